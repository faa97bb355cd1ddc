//! A hand, laid out as cards. Each says in a few words what it does for its holder.

pub(super) mod summary;

use super::drawing::{Drawing, TextStyle};
use super::font::ShapedText;
use super::geometry::{Point, Rect, xy};
use super::icons;
use super::palette::{self, CREAM, GOLD, LIGHT_GREY, NAVY, SLATE, WHITE};
use crate::rules::{Card, Condition, Hindrance, Position, Seat};

const COLUMNS: usize = 3;
const CARD_WIDTH: f32 = 212.;
const CARD_HEIGHT: f32 = 226.;
const GAP: f32 = 8.;
const HEADER_HEIGHT: f32 = 108.;
const FOOTER_HEIGHT: f32 = 32.;
const TEXT_WIDTH: f32 = CARD_WIDTH - 12.;
/// Its digits are 9 pixels high when the picture is 380 wide.
const TEXT_SIZE: f32 = 22.;

/// `seat`'s cards in rows, each with what keeps it from being played.
pub(super) fn drawing(
    position: &Position,
    seat: Seat,
    cards: &[(Card, Option<Hindrance>)],
) -> Drawing {
    let pitch = xy(CARD_WIDTH + GAP, CARD_HEIGHT + GAP);
    let width = COLUMNS as f32 * pitch.x + GAP;
    let height = (cards.len().div_ceil(COLUMNS) as f32 * pitch.y + GAP).max(120.);
    let mut drawing = Drawing::new(width as u32, height as u32, NAVY);
    if cards.is_empty() {
        let (middle, style) = (xy(width, height) * 0.5, TextStyle::centred(40., LIGHT_GREY));
        drawing.icon_and_text(icons::CARDS, LIGHT_GREY, "No cards", middle, style);
    }
    for (row, cards) in cards.chunks(COLUMNS).enumerate() {
        let left = (width - cards.len() as f32 * pitch.x + GAP) / 2.;
        for (column, &(card, hindrance)) in cards.iter().enumerate() {
            let corner = xy(left + column as f32 * pitch.x, GAP + row as f32 * pitch.y);
            let lines = summary::lines(position, seat, card);
            draw_card(&mut drawing, card, hindrance, &lines, corner);
        }
    }
    drawing
}

/// A card that can be played now is light, with a gold footer. The others are dark.
fn draw_card(
    drawing: &mut Drawing,
    card: Card,
    hindrance: Option<Hindrance>,
    lines: &[String],
    corner: Point,
) {
    let header = match hindrance {
        None => palette::school(card),
        Some(Hindrance::UnknownSchool(_)) => SLATE,
        Some(_) => palette::school(card).mix(NAVY, 0.5),
    };
    let (face, text, footer, status) = match hindrance {
        None => (CREAM, NAVY, GOLD, NAVY),
        Some(_) => (SLATE, WHITE, SLATE, LIGHT_GREY),
    };
    let band = |top: f32, height: f32| Rect::new(corner + xy(0., top), CARD_WIDTH, height);
    let row = |y: f32| corner + xy(CARD_WIDTH / 2., y);
    let face_height = CARD_HEIGHT - HEADER_HEIGHT - FOOTER_HEIGHT;
    drawing.rounded_rect(band(0., CARD_HEIGHT), 14., footer);
    drawing.rounded_rect(band(0., HEADER_HEIGHT + 14.), 14., header);
    drawing.rounded_rect(band(HEADER_HEIGHT, face_height), 0., face);

    let style = TextStyle::centred(25., WHITE).within(TEXT_WIDTH);
    match split_name(card.name()) {
        (name, None) => {
            drawing.icon(icons::card(card), row(39.), 60., WHITE);
            drawing.text(name, row(88.), style);
        }
        (first, Some(second)) => {
            drawing.icon(icons::card(card), row(28.), 44., WHITE);
            drawing.text(first, row(65.), style);
            drawing.text(second, row(91.), style);
        }
    }

    let mut y = HEADER_HEIGHT + face_height / 2. - 13. * (lines.len() as f32 - 1.);
    for line in lines {
        drawing.text(line, row(y), TextStyle::centred(TEXT_SIZE, text).within(TEXT_WIDTH));
        y += 26.;
    }
    let style = TextStyle::centred(20., status).within(TEXT_WIDTH);
    let words = hindrance.map_or("Ready to play", hindrance_text);
    drawing.text(words, row(CARD_HEIGHT - FOOTER_HEIGHT / 2. - 1.), style);
}

/// Breaks a name that is too long for one line at the space nearest its middle.
fn split_name(name: &str) -> (&str, Option<&str>) {
    let spaces = name.match_indices(' ').map(|(index, _)| index);
    match spaces.min_by_key(|index| index.abs_diff(name.len() / 2)) {
        Some(index) if ShapedText::of(name).width * 23. > TEXT_WIDTH => {
            (&name[..index], Some(&name[index + 1..]))
        }
        _ => (name, None),
    }
}

fn hindrance_text(hindrance: Hindrance) -> &'static str {
    match hindrance {
        Hindrance::UnknownSchool(_) => "Not your school",
        Hindrance::Reaction => "A reaction",
        Hindrance::NotYourTurn => "On your turn",
        Hindrance::AlreadyCast => "One spell a turn",
        Hindrance::TooLate => "Too late this turn",
        Hindrance::Interrupted => "Answer first",
        Hindrance::Party(Condition::Taunted) => "You are taunted",
        Hindrance::Party(_) => "You are stunned",
        Hindrance::NoCaster => "No piece can cast",
        Hindrance::MustCast(_) => "Kept spell first",
        Hindrance::Rain => "Not in the rain",
        Hindrance::NoMove => "No move to make",
        Hindrance::NoTarget(..) => "No target",
        Hindrance::NoSpell => "Needs a spell",
    }
}
