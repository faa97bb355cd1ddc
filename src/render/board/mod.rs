//! The board: a position as a drawing.

mod arrows;
mod badge;
mod calendar;
mod emblem;
mod empty_seat;
mod grid;
mod panel;
mod pathway;
mod pieces;
mod yard;

pub(super) use grid::SIDE;
pub(super) use panel::Highlight;

use super::Names;
use super::drawing::Drawing;
use super::palette::NAVY;
use crate::rules::{Event, Position, Presence, Seat};

pub(super) fn drawing(
    position: &Position,
    names: &Names,
    recent: &[Event],
    highlight: Highlight,
) -> Drawing {
    let mut drawing = Drawing::new(SIDE, SIDE, NAVY);
    let arrows = arrows::trace(position, recent);
    let occupied = position.on_pathway().map(|(_, space)| space);
    let taken: Vec<_> = occupied.chain(position.creatures.iter().map(|c| c.space)).collect();
    calendar::calendar(&mut drawing, position);
    for seat in Seat::ALL {
        yard::draw(&mut drawing, position, seat);
        match position[seat].presence {
            Presence::Empty => empty_seat::draw(&mut drawing, seat),
            _ => panel::draw(&mut drawing, position, seat, &names[seat], highlight),
        }
    }
    calendar::status_disc(&mut drawing, position);
    pathway::background(&mut drawing, position);
    arrows.moves(&mut drawing, &taken);
    pathway::numbers_and_icons(&mut drawing, position, &taken);
    pathway::occupants(&mut drawing, position, &taken);
    for seat in Seat::ALL {
        yard::pieces_at_home(&mut drawing, position, seat);
    }
    arrows.flights(&mut drawing);
    pieces::pointers(&mut drawing, position);

    drawing
}
