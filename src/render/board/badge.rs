//! Small round signs: conditions, and whatever else lasts for a while.

use super::token;
use crate::render::geometry::{Area, Point, spread, xy};
use crate::render::icons::{self, Icon};
use crate::render::lettering::Line;
use crate::render::outline::Outline;
use crate::render::palette::{
    self, AMBER, BLOOD, Colour, FLAME, INK, LEAF, ROSE, STEEL, VIOLET, WATER, WHITE,
};
use crate::render::scene::{Scene, Type};
use crate::rules::{Card, Condition, Conditions, Seat};

/// An icon on a disc, with perhaps a number below it and a seat's shape above.
#[derive(Debug, Clone)]
pub(super) struct Badge {
    pub icon: Icon,
    pub colour: Colour,
    pub note: Option<String>,
    pub seat: Option<Seat>,
}

impl Badge {
    pub fn new(icon: Icon, colour: Colour) -> Self {
        Self { icon, colour, note: None, seat: None }
    }

    pub fn card(card: impl Into<Card>) -> Self {
        let card = card.into();
        Self::new(icons::card(card), palette::school(card))
    }

    pub fn condition(condition: Condition) -> Self {
        use Condition::*;
        let colour = match condition {
            Unconscious | Prone | Exhausted => STEEL,
            Restrained | Grappled | Taunted | Hacked => BLOOD,
            OnFire => FLAME,
            Wet | Airborne | Dodging | Ready | Sneaking => WATER,
            Hypnotized => ROSE,
            Morphed | Blessed => LEAF,
            Stunned => AMBER,
            Cursed => VIOLET,
        };
        Self::new(icons::condition(condition), colour)
    }

    /// One for each condition, with the turns that it has left.
    pub fn conditions(conditions: &Conditions) -> Vec<Self> {
        let badge = |condition| Self {
            note: conditions.turns(condition).map(|turns| turns.to_string()),
            ..Self::condition(condition)
        };
        conditions.iter().map(badge).collect()
    }

    pub fn noting(self, note: impl ToString) -> Self {
        Self { note: Some(note.to_string()), ..self }
    }

    pub fn draw(&self, scene: &mut Scene, centre: Point, radius: f32) {
        scene.disc(centre, radius + 1.5, WHITE);
        scene.disc(centre, radius, self.colour);
        scene.icon(self.icon, centre, radius * 1.5, WHITE);
        if let Some(seat) = self.seat {
            token::emblem(scene, seat, centre + xy(0.8, -0.75) * radius, radius * 0.36);
        }
        if let Some(note) = &self.note {
            tag(scene, note, centre + xy(0.8, 0.7) * radius, (radius * 0.8).max(12.), INK, WHITE);
        }
    }
}

/// Badges in a row from `first` along `step`, closed up so that the last is within `room` of it.
pub(super) fn row(
    scene: &mut Scene,
    badges: &[Badge],
    (first, step): (Point, Point),
    radius: f32,
    room: f32,
) {
    let places: Vec<_> = spread(badges.len(), radius * 2.6, room).collect();
    // Where they overlap, each one's note stays on top of the next.
    for (badge, along) in badges.iter().zip(places).rev() {
        badge.draw(scene, first + step * along, radius);
    }
}

/// A word or number on a plate just large enough for it.
pub(super) fn tag(scene: &mut Scene, text: &str, at: Point, size: f32, plate: Colour, ink: Colour) {
    let width = (Line::of(text).width + 0.4).max(1.05) * size;
    scene.fill(&Outline::rounded(Area::around(at, width, size * 1.1), size * 0.35), plate);
    scene.text(text, at, Type::centred(size, ink));
}
