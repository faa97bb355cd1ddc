//! A hand, laid out as cards. They show only what can be read on a phone: what each does is left to
//! the message.

use super::drawing::{Drawing, TextStyle};
use super::geometry::{Point, Rect, xy};
use super::icons;
use super::palette::{self, CREAM, Colour, GOLD, LIGHT_GREY, NAVY, SLATE, STEEL, WHITE};
use crate::rules::{Card, Condition, Hindrance, Rules};

const WIDTH: f32 = 204.;
const HEIGHT: f32 = 228.;
const GAP: f32 = 14.;

/// The cards in rows, each with what keeps it from being played.
pub(super) fn drawing(rules: Rules, cards: &[(Card, Option<Hindrance>)]) -> Drawing {
    let columns = match cards.len() {
        4 => 2,
        7.. => 4,
        _ => 3,
    };
    let rows = cards.len().div_ceil(columns);
    let width = columns as f32 * (WIDTH + GAP) + GAP;
    let height = (rows as f32 * (HEIGHT + GAP) + GAP).max(120.);
    let mut drawing = Drawing::new(width as u32, height as u32, NAVY);
    if cards.is_empty() {
        let middle = xy(width, height) * 0.5;
        drawing.icon_and_text(
            icons::CARDS,
            LIGHT_GREY,
            "No cards",
            middle,
            TextStyle::centred(40., LIGHT_GREY),
        );
    }
    for (row, cards) in cards.chunks(columns).enumerate() {
        let left = (width - cards.len() as f32 * (WIDTH + GAP) + GAP) / 2.;
        for (column, &(card, hindrance)) in cards.iter().enumerate() {
            let corner =
                xy(left + column as f32 * (WIDTH + GAP), GAP + row as f32 * (HEIGHT + GAP));
            draw(&mut drawing, rules, card, hindrance, corner);
        }
    }
    drawing
}

fn draw(
    drawing: &mut Drawing,
    rules: Rules,
    card: Card,
    hindrance: Option<Hindrance>,
    corner: Point,
) {
    // A card that only waits for its moment is dimmed less than one that the party cannot use.
    let dim = |colour: Colour| match hindrance {
        None => colour,
        Some(Hindrance::UnknownSchool(_)) => colour.mix(STEEL, 0.45).mix(NAVY, 0.3),
        Some(_) => colour.mix(SLATE, 0.32),
    };
    let row = |y: f32| corner + xy(WIDTH / 2., y);
    let (school, white) = (dim(palette::school(card)), dim(WHITE).mix(WHITE, 0.4));
    let whole = Rect::new(corner, WIDTH, HEIGHT);
    if hindrance.is_none() {
        drawing.rounded_rect(whole.grown(4.), 20., GOLD);
    }
    drawing.rounded_rect(whole, 16., school);
    drawing.text(card.name(), row(25.), TextStyle::centred(25., white).within(WIDTH - 18.));

    let art = Rect::new(corner + xy(8., 46.), WIDTH - 16., 104.);
    drawing.rounded_rect(art, 8., school.mix(NAVY, 0.55));
    drawing.disc(art.centre(), 46., school);
    for (x, y, size) in [(70., -24., 24.), (66., 28., 16.)] {
        for side in [1., -1.] {
            drawing.icon(icons::SPARKLE, art.centre() + xy(x, y) * side, size, school);
        }
    }
    drawing.icon(icons::card(card), art.centre(), 66., white);

    let strip = Rect::new(corner + xy(8., 156.), WIDTH - 16., 34.);
    drawing.rounded_rect(strip, 8., dim(CREAM));
    figures(drawing, rules, card, strip.centre());
    let status = hindrance.map_or("Ready to play", hindrance_text);
    drawing.text(status, row(208.), TextStyle::centred(20., WHITE).within(WIDTH - 20.));
}

/// Draws a spell's range and dice side by side, or the kind of a card that has neither.
fn figures(drawing: &mut Drawing, rules: Rules, card: Card, centre: Point) {
    let style = TextStyle::centred(22., NAVY);
    let Some(spell) = card.spell() else { return drawing.text("Meta-magic", centre, style) };
    let info = spell.info(rules);
    let dice = (info.damage.count > 0).then(|| info.damage.to_string());
    let range = info.ranges.last();
    match (range, dice) {
        (None, None) => drawing.text(&format!("{:?}", spell.school()), centre, style),
        (None, Some(dice)) => drawing.icon_and_text(icons::DICE, NAVY, &dice, centre, style),
        (Some(range), None) => {
            drawing.icon_and_text(icons::RANGE, NAVY, &format!("Up to {range}"), centre, style);
        }
        (Some(range), Some(dice)) => {
            drawing.icon_and_text(
                icons::RANGE,
                NAVY,
                &format!("≤{range}"),
                centre - xy(46., 0.),
                style,
            );
            drawing.icon_and_text(icons::DICE, NAVY, &dice, centre + xy(44., 0.), style);
        }
    }
}

fn hindrance_text(hindrance: Hindrance) -> &'static str {
    match hindrance {
        Hindrance::UnknownSchool(_) => "Needs a Spark",
        Hindrance::Reaction => "Waits for its moment",
        Hindrance::NotYourTurn => "On your turn",
        Hindrance::AlreadyCast => "One spell a turn",
        Hindrance::TooLate => "Too late this turn",
        Hindrance::Interrupted => "After the open question",
        Hindrance::Party(Condition::Taunted) => "You are taunted",
        Hindrance::Party(_) => "You are stunned",
        Hindrance::NoCaster => "No piece can cast it",
        Hindrance::MustCast(_) => "Your kept spell first",
        Hindrance::Rain => "Not in the rain",
        Hindrance::NoMove => "No move to make",
        Hindrance::NoTarget(..) => "No target in range",
        Hindrance::NoSpell => "Needs a spell",
    }
}
