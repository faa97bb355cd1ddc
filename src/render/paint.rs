//! Marks as pixels. The loops here are written to be quick without optimisation too.

use image::RgbImage;

use super::inks::{self, Print};
use super::palette::Colour;
use super::scene::{Mark, Scene};
use super::stencil::{self, Window};

const SOLID: u8 = u8::MAX;

/// Paints one part of a picture in the board's inks.
pub(super) fn in_inks(ground: Colour, marks: &[&Mark], window: &Window) -> Print {
    let (width, height) = (window.across.len(), window.down.len());
    let mut print = vec![inks::nearest(ground.0); width * height];
    let (pixels, table) = (print.as_mut_slice(), inks::table());
    for mark in marks {
        let solid = inks::nearest(mark.colour.0);
        stencil::trace(mark, window, |run, cover| match cover {
            SOLID => pixels[run].fill(solid),
            _ => {
                for pixel in &mut pixels[run] {
                    *pixel = inks::nearest(blend(table[*pixel as usize], mark.colour.0, cover));
                }
            }
        });
    }
    Print::from_raw(width as u32, height as u32, print).unwrap_or_default()
}

/// Paints a whole scene in its own colours.
pub(super) fn in_full_colour(scene: &Scene) -> RgbImage {
    let window = Window { across: 0..scene.width, down: 0..scene.height, shrink: 1 };
    let mut picture = scene.ground.0.repeat(window.across.len() * window.down.len());
    let (pixels, _) = picture.as_chunks_mut::<3>();
    for mark in &scene.marks {
        let solid = [mark.colour.0].repeat(mark.extent().size.x as usize + 2);
        stencil::trace(mark, &window, |run, cover| match solid.get(..run.end - run.start) {
            Some(solid) if cover == SOLID => pixels[run].copy_from_slice(solid),
            _ => {
                for pixel in &mut pixels[run] {
                    *pixel = blend(*pixel, mark.colour.0, cover);
                }
            }
        });
    }
    RgbImage::from_raw(scene.width, scene.height, picture).unwrap_or_default()
}

fn blend(under: [u8; 3], over: [u8; 3], cover: u8) -> [u8; 3] {
    let (more, less) = (cover as u16, (SOLID - cover) as u16);
    let channel =
        |at: usize| ((under[at] as u16 * less + over[at] as u16 * more + 127) / 255) as u8;
    [channel(0), channel(1), channel(2)]
}
