//! The board: a position as a scene.

mod arrows;
mod badge;
mod grid;
mod panel;
mod pathway;
mod sky;
mod token;
mod yard;

pub(super) use grid::SIDE;

use super::Names;
use super::palette::INK;
use super::scene::Scene;
use crate::rules::{Event, Position, Seat};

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
    let occupied: Vec<_> = pieces.chain(position.creatures.iter().map(|c| c.space)).collect();
    sky::calendar(&mut scene, position);
    for seat in Seat::ALL {
        yard::draw(&mut scene, position, seat);
        panel::draw(&mut scene, position, seat, &names[seat], spotlight);
    }
    sky::dial(&mut scene, position);
    pathway::ground(&mut scene, position);
    arrows.moves(&mut scene);
    pathway::faces(&mut scene, position, &occupied);
    pathway::occupants(&mut scene, position);
    arrows.flights(&mut scene);
    pathway::labels(&mut scene, position, &occupied);
    scene
}
