//! Small round signs: conditions, and whatever else lasts for a while.

use super::emblem;
use crate::render::drawing::Drawing;
use crate::render::geometry::{Point, spread, xy};
use crate::render::icons::{self, Icon};
use crate::render::palette::{
    self, AMBER, AZURE, CRIMSON, Colour, GREEN, NAVY, ORANGE, ROSE, STEEL, VIOLET, WHITE,
};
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
            Restrained | Grappled | Taunted | Hacked => CRIMSON,
            OnFire => ORANGE,
            Wet | Airborne | Dodging | Ready | Sneaking => AZURE,
            Hypnotized => ROSE,
            Morphed | Blessed => GREEN,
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

    pub fn with_note(self, note: impl ToString) -> Self {
        Self { note: Some(note.to_string()), ..self }
    }

    pub fn draw(&self, drawing: &mut Drawing, centre: Point, radius: f32) {
        drawing.disc(centre, radius + 1.5, WHITE);
        drawing.disc(centre, radius, self.colour);
        drawing.icon(self.icon, centre, radius * 1.5, WHITE);
        if let Some(seat) = self.seat {
            emblem::draw(drawing, seat, centre + xy(0.8, -0.75) * radius, radius * 0.36);
        }
        if let Some(note) = &self.note {
            drawing.label(
                note,
                centre + xy(0.8, 0.7) * radius,
                (radius * 0.8).max(12.),
                NAVY,
                WHITE,
            );
        }
    }
}

/// Badges in a row from `first` along `step`, closed up so that the last is within `max_width` of it.
pub(super) fn row(
    drawing: &mut Drawing,
    badges: &[Badge],
    (first, step): (Point, Point),
    radius: f32,
    max_width: f32,
) {
    let places: Vec<_> = spread(badges.len(), radius * 2.6, max_width).collect();
    // Where they overlap, each one's note stays on top of the next.
    for (badge, along) in badges.iter().zip(places).rev() {
        badge.draw(drawing, first + step * along, radius);
    }
}
