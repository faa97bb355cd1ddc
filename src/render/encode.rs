//! Encodes drawings as indexed PNG files.

use super::drawing::Drawing;
use super::{Error, colour_table, tiles};

/// Flat colours compress best unfiltered, and higher levels cost far more time than they save.
const LEVEL: u8 = 2;

/// `image` cannot write an indexed PNG, so this uses the `png` crate directly.
pub(super) fn png(drawing: &Drawing) -> Result<Vec<u8>, Error> {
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
