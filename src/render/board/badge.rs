//! Badges: small coloured pills that hold icons and perhaps a number.

use super::emblem;
use super::grid::NUMBER_SIZE;
use crate::render::drawing::{Drawing, TextStyle};
use crate::render::font::ShapedText;
use crate::render::geometry::{Point, Rect, xy};
use crate::render::icons::{self, Icon};
use crate::render::palette::{
    self, AMBER, AZURE, CRIMSON, Colour, GREEN, NAVY, ORANGE, ROSE, STEEL, VIOLET, WHITE,
};
use crate::rules::{Card, Condition, Conditions, Seat};

/// Its contents are drawn left to right: icons, a seat's shape, and text.
#[derive(Debug, Clone)]
pub(super) struct Badge {
    colour: Colour,
    icons: Vec<Icon>,
    seat: Option<Seat>,
    text: Option<String>,
}

impl Badge {
    pub fn new(icon: Icon, colour: Colour) -> Self {
        Self { colour, icons: vec![icon], seat: None, text: None }
    }

    /// A badge in a neutral colour.
    pub fn icon(icon: Icon) -> Self {
        Self::new(icon, STEEL)
    }

    /// A badge of text alone.
    pub fn text(text: impl ToString, colour: Colour) -> Self {
        Self { colour, icons: Vec::new(), seat: None, text: Some(text.to_string()) }
    }

    /// A badge of a seat's shape alone.
    pub fn seat(seat: Seat) -> Self {
        Self { colour: WHITE, icons: Vec::new(), seat: Some(seat), text: None }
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
            text: conditions.turns(condition).map(|turns| turns.to_string()),
            ..Self::condition(condition)
        };
        conditions.iter().map(badge).collect()
    }

    pub fn with_text(self, text: impl ToString) -> Self {
        Self { text: Some(text.to_string()), ..self }
    }

    pub fn with_icon(mut self, icon: Icon) -> Self {
        self.icons.push(icon);
        self
    }

    pub fn with_seat(self, seat: Option<Seat>) -> Self {
        Self { seat, ..self }
    }

    pub fn with_colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    /// Only its first icon, for when there is no room for more. A badge with no icon stays whole.
    pub fn shortened(&self) -> Self {
        match self.icons.first() {
            Some(&icon) => Self::new(icon, self.colour),
            None => self.clone(),
        }
    }

    pub fn width(&self, height: f32) -> f32 {
        let symbols = self.icons.len() + usize::from(self.seat.is_some());
        let text = self.text.as_deref().map_or(0., |text| ShapedText::of(text).width * NUMBER_SIZE);
        let side = (height * SYMBOL_SHARE).round();
        let width = symbols as f32 * side + text + (height - side);
        width.max(height).round()
    }

    /// Draws it with the middle of its left end at `left`.
    pub fn draw(&self, drawing: &mut Drawing, left: Point, height: f32) {
        let width = self.width(height);
        let pill = Rect::new((left - xy(0., height / 2.)).to_nearest(1.), width, height);
        drawing.rounded_rect(pill, 7., self.colour);

        let colour = if self.colour == WHITE { NAVY } else { WHITE };
        let side = (height * SYMBOL_SHARE).round();
        let padding = (height - side) / 2.;
        let mut x = pill.corner.x + padding;
        let y = pill.centre().y;
        for &icon in &self.icons {
            drawing.icon(icon, xy(x + side / 2., y), side, colour);
            x += side;
        }
        if let Some(seat) = self.seat {
            emblem::draw(drawing, seat, xy(x + side / 2., y), side / 2. - 3.);
            x += side;
        }
        if let Some(text) = &self.text {
            let right = pill.corner.x + width - padding;
            drawing.text(text, xy((x + right) / 2., y), TextStyle::centred(NUMBER_SIZE, colour));
        }
    }
}

/// The side of an icon, as a fraction of the badge's height. The rest is padding.
const SYMBOL_SHARE: f32 = 0.82;
/// The space between two badges.
const GAP: f32 = 2.;

/// The width of `badges` side by side.
fn row_width(badges: &[Badge], height: f32) -> f32 {
    badges.iter().map(|badge| badge.width(height) + GAP).sum::<f32>() - GAP
}

/// Draws `badges` centred in `row`. If they do not fit, they are shortened, and then overlapped
/// with the first on top.
pub(super) fn draw_row(drawing: &mut Drawing, badges: &[Badge], row: Rect) {
    let height = row.size.y;
    let mut badges = badges.to_vec();
    if row_width(&badges, height) > row.size.x {
        badges = badges.iter().map(Badge::shortened).collect();
    }
    let width = row_width(&badges, height);
    let overlap = (width - row.size.x).max(0.) / badges.len().saturating_sub(1).max(1) as f32;
    let mut right = row.centre().x + width.min(row.size.x) / 2.;
    for badge in badges.iter().rev() {
        let left = right - badge.width(height);
        badge.draw(drawing, xy(left, row.centre().y), height);
        right = left - GAP + overlap;
    }
}
