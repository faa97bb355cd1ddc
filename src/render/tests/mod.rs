mod colour_table;
mod editions;
mod facts;
mod game;
mod geometry;
mod hand;
mod landings;
mod legibility;
mod names;
mod replay;
mod sample;
mod snapshots;

use std::sync::LazyLock;

use super::board::{self, Highlight, Landings};
use super::colour_table::IndexedImage;
use super::drawing::{Drawing, Shape};
use super::font::ShapedText;
use super::geometry::Rect;
use super::{Names, tiles};
use crate::ai::{self, Level};
use crate::rules::{Class, Dice, Event, Format, Game, Position, Rules};

/// All that a board is drawn from.
struct BoardInput {
    position: Position,
    recent: Vec<Event>,
    landings: Landings,
}

impl BoardInput {
    fn drawing(&self) -> Drawing {
        board::drawing(
            &self.position,
            &sample::names(),
            &self.recent,
            &self.landings,
            Highlight::On,
        )
    }
}

/// The crowded board, and boards from seeded games of each format, size and edition.
static BOARDS: LazyLock<Vec<BoardInput>> = LazyLock::new(|| {
    let (position, recent) = sample::crowded();
    let mut boards = vec![BoardInput { position, recent, landings: Landings::default() }];
    for rules in [Rules::first(), Rules::made_up()] {
        for (format, players) in [(Format::Quick, 2), (Format::Full, 3), (Format::Standard, 4)] {
            boards.extend(boards_of_game(rules, format, players));
        }
    }
    boards
});

/// The board after every seventh choice of a game, and at its end.
fn boards_of_game(rules: Rules, format: Format, players: usize) -> Vec<BoardInput> {
    let classes = [Class::Wizard, Class::Engineer, Class::Archer, Class::Druid];
    let parties: Vec<_> = classes[..players].iter().map(|class| rules.ready_made(*class)).collect();
    let (mut game, mut recent) =
        Game::with_rules(rules, format, &parties, Dice::seeded(3)).unwrap();
    let mut boards = Vec::new();
    for count in 0..420 {
        let asked = game.waiting().next().map(|(seat, _)| seat);
        if count % 7 == 0 || asked.is_none() {
            let landings = asked.map(|seat| Landings::of(game.view(seat))).unwrap_or_default();
            let recent = std::mem::take(&mut recent);
            boards.push(BoardInput { position: game.position().clone(), recent, landings });
        }
        let Some(seat) = asked else { break };
        let choice = ai::choose(game.view(seat), Level::Normal, count).unwrap();
        recent.extend(game.apply(seat, choice).unwrap());
    }
    boards
}

fn layout(position: &Position, names: &Names, recent: &[Event]) -> Drawing {
    board::drawing(position, names, recent, &Landings::default(), Highlight::On)
}

fn pixels(position: &Position, names: &Names, recent: &[Event]) -> IndexedImage {
    tiles::paint(&layout(position, names, recent)).unwrap()
}

fn overlap(a: Rect, b: Rect) -> bool {
    let apart = a.centre() - b.centre();
    apart.x.abs() < (a.size.x + b.size.x) / 2. && apart.y.abs() < (a.size.y + b.size.y) / 2.
}

fn contains(outer: Rect, inner: Rect) -> bool {
    let apart = outer.centre() - inner.centre();
    apart.x.abs() <= (outer.size.x - inner.size.x) / 2.
        && apart.y.abs() <= (outer.size.y - inner.size.y) / 2.
}

/// The text that is drawn inside `area`, in the order that it is painted.
fn texts_in(drawing: &Drawing, area: Rect) -> Vec<&str> {
    let inside = drawing.shapes.iter().filter(|shape| contains(area.grown(1.), shape.bounds()));
    inside.filter_map(|shape| shape.text.as_deref()).collect()
}

/// The height of a flat digit in `shape`'s font size, when the picture is 380 pixels wide.
fn digit_height_on_a_phone(drawing: &Drawing, shape: &Shape) -> f32 {
    let one = ShapedText::of("1");
    one.outline.path.unwrap().bounds().height() * shape.scale * 380. / drawing.width as f32
}

fn assert_numbers_are_legible(drawing: &Drawing) {
    for shape in &drawing.shapes {
        if let Some(text) = &shape.text
            && text.contains(|c: char| c.is_ascii_digit())
        {
            let height = digit_height_on_a_phone(drawing, shape);
            assert!(height >= 9., "the digits of {text:?} are {height} pixels high");
        }
    }
}

/// The left, top, right and bottom of all that differs between two pictures of one size.
fn difference(a: &IndexedImage, b: &IndexedImage) -> Option<[u32; 4]> {
    assert_eq!(a.dimensions(), b.dimensions());
    let stride = a.width() as usize;
    let rows = (0..).zip(a.chunks(stride).zip(b.chunks(stride))).filter(|(_, (a, b))| a != b);
    rows.map(|(y, (a, b))| {
        let differs = |at: &usize| a[*at] != b[*at];
        let ends = [(0..stride).find(differs), (0..stride).rfind(differs)];
        let [left, right] = ends.map(|at| at.unwrap() as u32);
        [left, y, right, y]
    })
    .reduce(|all, row| [all[0].min(row[0]), all[1], all[2].max(row[2]), row[3]])
}
