//! The board: a position as a scene.

mod arrows;
mod badge;
mod grid;
mod panel;
mod pathway;
mod sky;
mod token;
mod vacant;
mod yard;

pub(super) use grid::SIDE;

use super::Names;
use super::palette::INK;
use super::scene::Scene;
use crate::rules::{Event, Position, Presence, Seat};

/// Whether the panel of the party to play is lit. In an animation that would flash.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Spotlight {
    On,
    Off,
}

pub(super) fn scene(
    position: &Position,
    names: &Names,
    recent: &[Event],
    spotlight: Spotlight,
) -> Scene {
    let mut scene = Scene::new(SIDE, SIDE, INK);
    let arrows = arrows::trace(position, recent);
    let pieces = position.on_pathway().map(|(_, space)| space);
    let taken: Vec<_> = pieces.chain(position.creatures.iter().map(|c| c.space)).collect();
    sky::calendar(&mut scene, position);
    for seat in Seat::ALL {
        yard::draw(&mut scene, position, seat);
        match position[seat].presence {
            Presence::Empty => vacant::draw(&mut scene, seat),
            _ => panel::draw(&mut scene, position, seat, &names[seat], spotlight),
        }
    }
    sky::dial(&mut scene, position);
    pathway::ground(&mut scene, position);
    arrows.moves(&mut scene, &taken);
    pathway::faces(&mut scene, position, &taken);
    pathway::occupants(&mut scene, position, &taken);
    for seat in Seat::ALL {
        yard::arrivals(&mut scene, position, seat);
    }
    arrows.flights(&mut scene);
    token::pointers(&mut scene, position);

    scene
}
