//! The graph of each seat's chance of winning, turn by turn.

use super::Names;
use super::board::emblem;
use super::drawing::{Drawing, TextStyle};
use super::geometry::{Point, Rect, xy};
use super::outline::Outline;
use super::palette::{self, CREAM, GOLD, LIGHT_GREY, NAVY, SLATE, STEEL, WHITE};
use crate::rules::Seat;
use crate::text::Named;

const WIDTH: f32 = 760.;
const HEIGHT: f32 = 640.;
/// The edges of the plot.
const LEFT: f32 = 92.;
const RIGHT: f32 = WIDTH - 28.;
const TOP: f32 = 100.;
const BOTTOM: f32 = HEIGHT - 160.;
/// Its digits are 9 pixels high when the picture is 380 wide.
const TEXT_SIZE: f32 = 26.;
/// About how many shapes mark each line, and the most rounds that are numbered.
const MARKS: usize = 6;
const NUMBERED_ROUNDS: u16 = 10;
const BADGE_RADIUS: f32 = 19.;

/// A turn's round, and each seat's chance in percent as it began.
pub type GraphPoint = (u16, [u8; 4]);

/// `swings` are the indexes of the turns to number, in order.
pub(super) fn drawing(points: &[GraphPoint], swings: &[usize], names: &Names) -> Drawing {
    let mut drawing = Drawing::new(WIDTH as u32, HEIGHT as u32, NAVY);
    let x = |turn: usize| LEFT + (RIGHT - LEFT) * turn as f32 / (points.len().max(2) - 1) as f32;
    drawing.text("Chance of winning", xy(WIDTH / 2., 26.), TextStyle::centred(30., WHITE));
    draw_swings(&mut drawing, swings, x);
    draw_axes(&mut drawing, points, x);

    let has_played = |seat: &Seat| points.iter().any(|(_, chances)| chances[*seat as usize] > 0);
    let seats: Vec<_> = Seat::ALL.into_iter().filter(has_played).collect();
    let line = |seat: Seat| -> Vec<Point> {
        let chances = points.iter().map(|(_, chances)| chances[seat as usize]);
        chances.enumerate().map(|(turn, chance)| xy(x(turn), y(chance))).collect()
    };
    for &seat in &seats {
        let outline = Outline::line(&line(seat));
        drawing.stroke(&outline, 9., NAVY);
        drawing.stroke(&outline, 5., palette::seat_colours(seat).main);
    }
    let gap = points.len().div_ceil(MARKS).max(seats.len());
    for (index, &seat) in seats.iter().enumerate() {
        // Each line has its shapes on other turns, so that they do not cover each other.
        for mark in line(seat).into_iter().skip(index * gap / seats.len()).step_by(gap) {
            emblem::draw(&mut drawing, seat, mark, 11.);
        }
        let corner = xy(40. + (index % 2) as f32 * 370., BOTTOM + 84. + (index / 2) as f32 * 44.);
        emblem::draw(&mut drawing, seat, corner, 14.);
        let name = names[seat].fitted(300. / TEXT_SIZE).unwrap_or_else(|| seat.name().into());
        drawing.text(&name, corner + xy(28., 0.), TextStyle::left(TEXT_SIZE, CREAM).within(310.));
    }
    drawing
}

fn y(percent: u8) -> f32 {
    BOTTOM - (BOTTOM - TOP) * f32::from(percent) / 100.
}

/// A band behind each of those turns, with its number above.
fn draw_swings(drawing: &mut Drawing, swings: &[usize], x: impl Fn(usize) -> f32) {
    // The numbers are placed from the right, and moved left where they would touch.
    let mut limit = WIDTH - BADGE_RADIUS - 4.;
    for (index, &turn) in swings.iter().enumerate().rev() {
        let (from, to) = (x(turn), x(turn + 1).max(x(turn) + 4.));
        drawing.rounded_rect(Rect::between(xy(from, TOP), xy(to, BOTTOM)), 0., SLATE);
        let middle = (from + to) / 2.;
        let badge = xy(middle.min(limit), TOP - BADGE_RADIUS - 12.);
        limit = badge.x - 2. * BADGE_RADIUS - 4.;
        drawing.stroke(&Outline::line(&[badge, xy(middle, TOP)]), 3., GOLD);
        drawing.disc(badge, BADGE_RADIUS, GOLD);
        drawing.text(&(index + 1).to_string(), badge, TextStyle::centred(TEXT_SIZE, NAVY));
    }
}

fn draw_axes(drawing: &mut Drawing, points: &[GraphPoint], x: impl Fn(usize) -> f32) {
    for percent in [0, 25, 50, 75, 100] {
        drawing.stroke(&Outline::line(&[xy(LEFT, y(percent)), xy(RIGHT, y(percent))]), 2., STEEL);
        let style = TextStyle::right(TEXT_SIZE, LIGHT_GREY);
        drawing.text(&format!("{percent}%"), xy(LEFT - 8., y(percent)), style);
    }
    let row = BOTTOM + 32.;
    drawing.text("Round", xy(4., row), TextStyle::left(TEXT_SIZE, LIGHT_GREY).within(LEFT - 20.));
    let rounds = points.last().map_or(1, |(round, _)| *round);
    for round in (1..=rounds).step_by(rounds.div_ceil(NUMBERED_ROUNDS).max(1).into()) {
        if let Some(turn) = points.iter().position(|(at, _)| *at == round) {
            let style = TextStyle::centred(TEXT_SIZE, LIGHT_GREY);
            drawing.text(&round.to_string(), xy(x(turn), row), style);
        }
    }
}
