//! What is printed in a yard that nobody has: the game's name, or a key to the pathway.

use super::pathway::{self, Face};
use super::{grid, token};
use crate::render::geometry::{Area, spread, xy};
use crate::render::palette::{GOLD, MIST, PAPER};
use crate::render::scene::{Scene, Type};
use crate::rules::{Feature, Seat};

/// Blue's is the first seat to stay empty, so it has the key.
pub(super) fn draw(scene: &mut Scene, seat: Seat) {
    let yard = grid::corner(seat, 6);
    if seat == Seat::Blue { key(scene, yard) } else { title(scene, yard) }
}

fn title(scene: &mut Scene, yard: Area) {
    let row = |down: f32| yard.centre() + xy(0., down);
    scene.text("LUDICROUS", row(-84.), Type::centred(52., PAPER).within(300.));
    scene.text("LUDO", row(-4.), Type::centred(116., GOLD).within(306.));
    for (seat, x) in Seat::ALL.into_iter().zip(spread(4, 80., 240.)) {
        token::emblem(scene, seat, row(96.) + xy(x - 120., 0.), 22.);
    }
}

fn key(scene: &mut Scene, yard: Area) {
    let features = [
        (Feature::Star, "Star", "A save against an ambush"),
        (Feature::Trap, "Trap", "Hurts and holds opponents"),
        (Feature::Artillery, "Artillery", "That yard's tank can fire here"),
        (Feature::Hoop, "Hoop", "A basketball may fall at night"),
    ];
    let mut rows = spread(5, 76., 304.).map(|y| yard.corner + xy(66., 64. + y));
    let label = |scene: &mut Scene, at, name, meaning| {
        scene.text(name, at + xy(46., -13.), Type::left(25., PAPER));
        scene.text(meaning, at + xy(46., 15.), Type::left(19., MIST).within(296.));
    };
    for ((feature, name, meaning), at) in features.into_iter().zip(&mut rows) {
        let face = Face::new(Some(feature), Seat::Red);
        scene.plate(Area::around(at, 56., 56.), 7., face.ground);
        if let Some((icon, tint)) = face.sign {
            scene.icon(icon, at, 42., tint);
        }
        label(scene, at, name, meaning);
    }
    if let Some(at) = rows.next() {
        pathway::bridge(scene, at - xy(24., 0.), at + xy(24., 0.));
        label(scene, at, "Great divide", "Most ranges end here");
    }
}
