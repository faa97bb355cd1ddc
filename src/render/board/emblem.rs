//! Each seat's shape, so that colour is never the only way to tell seats apart.

use crate::render::drawing::Drawing;
use crate::render::geometry::{Point, Rect, xy};
use crate::render::outline::Outline;
use crate::render::palette::{self, NAVY};
use crate::rules::Seat;

/// Red's circle, green's square, yellow's diamond or blue's cross, all of about the same area.
pub(super) fn outline(seat: Seat, centre: Point, radius: f32) -> Outline {
    // Repeats the corners of the top side on the other three sides.
    let four_sided = |top: &[Point], rounding: f32| {
        let mut corners = Vec::new();
        let mut side = top.to_vec();
        for _ in 0..4 {
            for corner in &mut side {
                corners.push(centre + *corner * radius);
                *corner = corner.right();
            }
        }
        Outline::polygon(&corners, radius * rounding)
    };
    match seat {
        Seat::Red => Outline::disc(centre, radius * 1.02),
        Seat::Green => {
            let side = (radius * 0.92).round() * 2.;
            Outline::rounded(Rect::around(centre, side, side), radius * 0.12)
        }
        Seat::Yellow => four_sided(&[xy(0., -1.22)], 0.3),
        Seat::Blue => four_sided(&[xy(-0.54, -1.04), xy(0.54, -1.04), xy(0.54, -0.54)], 0.1),
    }
}

/// A seat's shape in its colour, to say whose something is.
pub(in crate::render) fn draw(drawing: &mut Drawing, seat: Seat, centre: Point, radius: f32) {
    let colour = palette::seat_colours(seat).main;
    drawing.fill_with_border(&outline(seat, centre, radius), colour, 3., NAVY);
}
