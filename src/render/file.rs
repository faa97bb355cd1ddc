//! Scenes as PNG files.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::scene::Scene;
use super::{Error, inks, paint, tiles};

/// Flat colours compress best unfiltered, and higher levels cost far more than they save.
const LEVEL: u8 = 2;

/// For a board. `image` writes no table of colours, so this goes to the encoder beneath it.
pub(super) fn in_inks(scene: &Scene) -> Result<Vec<u8>, Error> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, scene.width, scene.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(inks::table().as_flattened());
    encoder.set_deflate_compression(png::DeflateCompression::Level(LEVEL));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&tiles::print(scene)?)?;
    writer.finish()?;
    Ok(file)
}

/// For a hand, which has colours of its own and little in common with the last.
pub(super) fn in_full_colour(scene: &Scene) -> Result<Vec<u8>, Error> {
    let picture = paint::in_full_colour(scene);
    let mut file = Vec::new();
    let level = CompressionType::Level(LEVEL);
    picture.write_with_encoder(PngEncoder::new_with_quality(
        &mut file,
        level,
        FilterType::NoFilter,
    ))?;
    Ok(file)
}
