//! Each seat's shape, so that colour is never the only way to tell seats apart.

use crate::render::drawing::Drawing;
use crate::render::geometry::{Point, Rect, xy};
use crate::render::outline::Outline;
use crate::render::palette::{self, Colour, NAVY, WHITE};
use crate::rules::Seat;

/// Red's circle, green's square, yellow's diamond or blue's cross, all of about the same weight.
pub(super) fn outline(seat: Seat, centre: Point, radius: f32) -> Outline {
    let quarters = |corners: &[Point]| -> Vec<Point> {
        let turned = |turns| corners.iter().map(move |&c| (0..turns).fold(c, |c, _| c.right()));
        (0..4).flat_map(turned).map(|corner| centre + corner * radius).collect()
    };
    match seat {
        Seat::Red => Outline::disc(centre, radius),
        Seat::Green => {
            Outline::rounded(Rect::around(centre, radius * 1.76, radius * 1.76), radius * 0.12)
        }
        Seat::Yellow => Outline::polygon(&quarters(&[xy(0., -1.24)]), radius * 0.2),
        Seat::Blue => {
            let arm = [xy(-0.5, -1.06), xy(0.5, -1.06), xy(0.5, -0.5)];
            Outline::polygon(&quarters(&arm), radius * 0.13)
        }
    }
}

/// A seat's shape in its colour, to say whose something is.
pub(super) fn draw(drawing: &mut Drawing, seat: Seat, centre: Point, radius: f32) {
    bordered_shape(
        drawing,
        &outline(seat, centre, radius),
        radius,
        palette::seat_colours(seat).main,
    );
}

/// A dark border inside a white one is visible on any background.
pub(super) fn bordered_shape(
    drawing: &mut Drawing,
    outline: &Outline,
    radius: f32,
    colour: Colour,
) {
    let rim = (radius * 0.11).max(1.2);
    drawing.stroke(outline, rim * 3.2, WHITE);
    drawing.fill_with_border(outline, colour, rim, NAVY);
}
