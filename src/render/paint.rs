//! Paints shapes into pixels. The loops are written to be fast in debug builds too.

use super::colour_table::{self, IndexedImage};
use super::drawing::Shape;
use super::mask::{self, Viewport};
use super::palette::Colour;

const SOLID: u8 = u8::MAX;

/// Paints one part of a picture as an indexed image.
pub(super) fn indexed(background: Colour, shapes: &[&Shape], viewport: &Viewport) -> IndexedImage {
    let (width, height) = (viewport.xs.len(), viewport.ys.len());
    let mut image = vec![colour_table::nearest(background.0); width * height];
    let (pixels, table) = (image.as_mut_slice(), colour_table::table());
    for shape in shapes {
        let solid = colour_table::nearest(shape.colour.0);
        mask::for_each_run(shape, viewport, |run, coverage| match coverage {
            SOLID => pixels[run].fill(solid),
            _ => {
                for pixel in &mut pixels[run] {
                    *pixel = colour_table::nearest(blend(
                        table[*pixel as usize],
                        shape.colour.0,
                        coverage,
                    ));
                }
            }
        });
    }
    IndexedImage::from_raw(width as u32, height as u32, image).unwrap_or_default()
}

fn blend(under: [u8; 3], over: [u8; 3], coverage: u8) -> [u8; 3] {
    let (more, less) = (coverage as u16, (SOLID - coverage) as u16);
    let channel =
        |at: usize| ((under[at] as u16 * less + over[at] as u16 * more + 127) / 255) as u8;
    [channel(0), channel(1), channel(2)]
}
