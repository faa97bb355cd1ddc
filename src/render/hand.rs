//! A hand, laid out as cards. They bear only what can be read on a phone: what each does is left to
//! the message.

use super::geometry::{Area, Point, xy};
use super::icons;
use super::palette::{self, Colour, GOLD, INK, MIST, PAPER, SLATE, STEEL, WHITE};
use super::scene::{Scene, Type};
use crate::rules::{Card, Condition, Hindrance, Rules};

const WIDTH: f32 = 204.;
const HEIGHT: f32 = 228.;
const GAP: f32 = 14.;

/// The cards in rows, each with what keeps it from being played.
pub(super) fn scene(rules: Rules, cards: &[(Card, Option<Hindrance>)]) -> Scene {
    let columns = match cards.len() {
        4 => 2,
        7.. => 4,
        _ => 3,
    };
    let rows = cards.len().div_ceil(columns);
    let width = columns as f32 * (WIDTH + GAP) + GAP;
    let height = (rows as f32 * (HEIGHT + GAP) + GAP).max(120.);
    let mut scene = Scene::new(width as u32, height as u32, INK);
    if cards.is_empty() {
        let middle = xy(width, height) * 0.5;
        scene.caption(icons::CARDS, MIST, "No cards", middle, Type::centred(40., MIST));
    }
    for (row, cards) in cards.chunks(columns).enumerate() {
        let left = (width - cards.len() as f32 * (WIDTH + GAP) + GAP) / 2.;
        for (column, &(card, hindrance)) in cards.iter().enumerate() {
            let corner =
                xy(left + column as f32 * (WIDTH + GAP), GAP + row as f32 * (HEIGHT + GAP));
            draw(&mut scene, rules, card, hindrance, corner);
        }
    }
    scene
}

fn draw(scene: &mut Scene, rules: Rules, card: Card, hindrance: Option<Hindrance>, corner: Point) {
    // A card that only waits for its moment is dimmed less than one that the party cannot use.
    let dim = |colour: Colour| match hindrance {
        None => colour,
        Some(Hindrance::UnknownSchool(_)) => colour.mix(STEEL, 0.45).mix(INK, 0.3),
        Some(_) => colour.mix(SLATE, 0.32),
    };
    let row = |y: f32| corner + xy(WIDTH / 2., y);
    let (school, white) = (dim(palette::school(card)), dim(WHITE).mix(WHITE, 0.4));
    let whole = Area::new(corner, WIDTH, HEIGHT);
    if hindrance.is_none() {
        scene.plate(whole.grown(4.), 20., GOLD);
    }
    scene.plate(whole, 16., school);
    scene.text(card.name(), row(25.), Type::centred(25., white).within(WIDTH - 18.));

    let art = Area::new(corner + xy(8., 46.), WIDTH - 16., 104.);
    scene.plate(art, 8., school.mix(INK, 0.55));
    scene.disc(art.centre(), 46., school);
    for (x, y, size) in [(70., -24., 24.), (66., 28., 16.)] {
        for side in [1., -1.] {
            scene.icon(icons::SPARKLE, art.centre() + xy(x, y) * side, size, school);
        }
    }
    scene.icon(icons::card(card), art.centre(), 66., white);

    let strip = Area::new(corner + xy(8., 156.), WIDTH - 16., 34.);
    scene.plate(strip, 8., dim(PAPER));
    figures(scene, rules, card, strip.centre());
    let status = hindrance.map_or("Ready to play", excuse);
    scene.text(status, row(208.), Type::centred(20., WHITE).within(WIDTH - 20.));
}

/// Sets a spell's range and dice side by side, or the kind of a card that has neither.
fn figures(scene: &mut Scene, rules: Rules, card: Card, centre: Point) {
    let style = Type::centred(22., INK);
    let Some(spell) = card.spell() else { return scene.text("Meta-magic", centre, style) };
    let info = spell.info(rules);
    let dice = (info.damage.count > 0).then(|| info.damage.to_string());
    let range = info.ranges.last();
    match (range, dice) {
        (None, None) => scene.text(&format!("{:?}", spell.school()), centre, style),
        (None, Some(dice)) => scene.caption(icons::DICE, INK, &dice, centre, style),
        (Some(range), None) => {
            scene.caption(icons::RANGE, INK, &format!("Up to {range}"), centre, style);
        }
        (Some(range), Some(dice)) => {
            scene.caption(icons::RANGE, INK, &format!("≤{range}"), centre - xy(46., 0.), style);
            scene.caption(icons::DICE, INK, &dice, centre + xy(44., 0.), style);
        }
    }
}

fn excuse(hindrance: Hindrance) -> &'static str {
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
