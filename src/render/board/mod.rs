//! Lays out the board: a position as a drawing.
//!
//! Structures, tanks, companions, the weather and the Annustar are each drawn by a function of
//! their own, which draws nothing while there is nothing unusual to show.

mod badge;
mod centre;
mod effects;
pub(super) mod emblem;
mod empty_seat;
pub(super) mod grid;
mod home;
mod landings;
mod panel;
mod pathway;
mod pieces;
mod spaces;
mod structures;
mod trails;

pub(super) use grid::SIDE;
pub(crate) use landings::Landings;
pub(super) use panel::Highlight;

use super::Names;
use super::drawing::Drawing;
use super::palette::NAVY;
use crate::rules::{Event, Position, Presence, Seat};
use trails::Trails;

pub(super) fn drawing(
    position: &Position,
    names: &Names,
    recent: &[Event],
    landings: &Landings,
    highlight: Highlight,
) -> Drawing {
    let mut drawing = Drawing::new(SIDE, SIDE, NAVY);
    for seat in Seat::ALL {
        if position[seat].presence == Presence::Empty {
            empty_seat::draw(&mut drawing, position, seat);
        } else {
            panel::draw(&mut drawing, position, seat, &names[seat], highlight);
        }
        if position[seat].is_playing() {
            structures::draw(&mut drawing, position, seat);
            home::draw(&mut drawing, position, seat, landings);
        }
    }
    centre::draw(&mut drawing, position);

    // While a move is being chosen, the possible moves replace the past ones.
    let trails = if landings.is_empty() {
        Trails::of_events(position, recent)
    } else {
        Trails::of_landings(position, landings)
    };
    pathway::draw(&mut drawing, position, landings);
    trails.draw(&mut drawing, position);
    spaces::draw(&mut drawing, position, landings, &trails);
    drawing
}
