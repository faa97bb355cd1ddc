//! A hand, laid out as cards.

use super::geometry::{Area, Point, xy};
use super::icons;
use super::lettering::wrap;

use super::palette::{self, Colour, GOLD, INK, MIST, PAPER, SEPIA, SLATE, STEEL, WHITE};
use super::scene::{Scene, Type};
use crate::rules::{Card, Condition, DiceSpec, Hindrance};

const WIDTH: f32 = 288.;
const HEIGHT: f32 = 432.;
const GAP: f32 = 18.;

/// The cards in rows, each with what keeps it from being played.
pub(super) fn scene(cards: &[(Card, Option<Hindrance>)]) -> Scene {
    let columns = if matches!(cards.len(), 4 | 7..) { 4 } else { 3 };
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
            draw(&mut scene, card, hindrance, corner);
        }
    }
    scene
}

fn draw(scene: &mut Scene, card: Card, hindrance: Option<Hindrance>, corner: Point) {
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
        scene.plate(whole.grown(4.), 22., GOLD);
    }
    scene.plate(whole, 18., school);
    scene.text(card.name(), row(32.), Type::centred(31., white).within(WIDTH - 28.));

    let art = Area::new(corner + xy(10., 60.), WIDTH - 20., 136.);
    scene.plate(art, 10., school.mix(INK, 0.55));
    for (radius, depth) in [(64., 0.3), (56., 0.)] {
        scene.disc(art.centre(), radius, school.mix(INK, depth));
    }
    for (x, y, size) in [(98., -30., 30.), (112., 14., 16.), (84., 42., 21.)] {
        for side in [1., -1.] {
            scene.icon(icons::SPARKLE, art.centre() + xy(x, y) * side, size, school);
        }
    }
    scene.icon(icons::card(card), art.centre(), 82., white);

    let kind = card.spell().map_or("Meta-magic".into(), |spell| format!("{:?}", spell.school()));
    scene.text(&kind.to_uppercase(), row(213.), Type::centred(18., white));

    scene.plate(Area::new(corner + xy(10., 230.), WIDTH - 20., 156.), 10., dim(PAPER));
    let has_figures = figures(scene, card, row(250.), dim(SEPIA).mix(INK, 0.4));
    let lines = wrap(card.text(), (WIDTH - 40.) / 19.);
    let middle = if has_figures { 325. } else { 308. };
    for (index, line) in lines.iter().enumerate() {
        let y = middle + (index as f32 - (lines.len() - 1) as f32 / 2.) * 23.;
        scene.text(line, row(y), Type::centred(19., INK));
    }
    let status = hindrance.map_or("Ready to play", excuse);
    scene.text(status, row(408.), Type::centred(21., WHITE).within(WIDTH - 28.));
}

/// Sets a spell's range and dice side by side, and says whether it has either.
fn figures(scene: &mut Scene, card: Card, centre: Point, ink: Colour) -> bool {
    let Some(info) = card.spell().map(|spell| spell.info()) else { return false };
    let range = match info.ranges[..] {
        [] => None,
        [only] => Some(format!("Range {only}")),
        [nearest, .., furthest] => Some(format!("Range {nearest}–{furthest}")),
    };
    let range = range.map(|range| (icons::RANGE, range));
    let dice = (info.damage != DiceSpec::default()).then(|| (icons::DICE, info.damage.to_string()));
    let offsets = if range.is_some() && dice.is_some() { [-48., 84.] } else { [0., 0.] };
    let mut any = false;
    for ((icon, text), x) in range.into_iter().chain(dice).zip(offsets) {
        scene.caption(icon, ink, &text, centre + xy(x, 0.), Type::centred(22., ink));
        any = true;
    }
    any
}

fn excuse(hindrance: Hindrance) -> &'static str {
    match hindrance {
        Hindrance::UnknownSchool(_) => "Not your school",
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
