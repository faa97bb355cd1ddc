//! Encodes drawings as PNG files.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::drawing::Drawing;
use super::{Error, colour_table, paint, tiles};

/// Flat colours compress best unfiltered, and higher levels cost far more than they save.
const LEVEL: u8 = 2;

/// An indexed PNG, for a board. `image` cannot write one, so this uses the `png` crate directly.
pub(super) fn indexed(drawing: &Drawing) -> Result<Vec<u8>, Error> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, drawing.width, drawing.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colour_table::table().as_flattened());
    encoder.set_deflate_compression(png::DeflateCompression::Level(LEVEL));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&tiles::paint(drawing)?)?;
    writer.finish()?;
    Ok(file)
}

/// An RGB PNG, for a hand, which has colours of its own and little in common with the last.
pub(super) fn rgb(drawing: &Drawing) -> Result<Vec<u8>, Error> {
    let picture = paint::rgb(drawing);
    let mut file = Vec::new();
    let level = CompressionType::Level(LEVEL);
    picture.write_with_encoder(PngEncoder::new_with_quality(
        &mut file,
        level,
        FilterType::NoFilter,
    ))?;
    Ok(file)
}
