//! Paints shapes into pixels. The loops are written to be fast in debug builds too.

use image::RgbImage;

use super::colour_table::{self, IndexedImage};
use super::drawing::{Drawing, Shape};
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

/// Paints a whole drawing in RGB.
pub(super) fn rgb(drawing: &Drawing) -> RgbImage {
    let viewport = Viewport { xs: 0..drawing.width, ys: 0..drawing.height, downscale: 1 };
    let mut picture = drawing.background.0.repeat(viewport.xs.len() * viewport.ys.len());
    let (pixels, _) = picture.as_chunks_mut::<3>();
    for shape in &drawing.shapes {
        let solid = [shape.colour.0].repeat(shape.bounds().size.x as usize + 2);
        mask::for_each_run(shape, &viewport, |run, coverage| {
            match solid.get(..run.end - run.start) {
                Some(solid) if coverage == SOLID => pixels[run].copy_from_slice(solid),
                _ => {
                    for pixel in &mut pixels[run] {
                        *pixel = blend(*pixel, shape.colour.0, coverage);
                    }
                }
            }
        });
    }
    RgbImage::from_raw(drawing.width, drawing.height, picture).unwrap_or_default()
}

fn blend(under: [u8; 3], over: [u8; 3], coverage: u8) -> [u8; 3] {
    let (more, less) = (coverage as u16, (SOLID - coverage) as u16);
    let channel =
        |at: usize| ((under[at] as u16 * less + over[at] as u16 * more + 127) / 255) as u8;
    [channel(0), channel(1), channel(2)]
}
