//! Things are drawn where the rules say that they are.

use std::collections::HashMap;

use super::{difference, pixels, sample};
use crate::render::colour_table::{self, IndexedImage};
use crate::render::palette::{NAVY, seat_colours};
use crate::render::{Names, board, tiles};
use crate::rules::*;

/// The picture is the 15 cells, and half a cell of frame on each side.
fn middle(cell: Cell) -> [i32; 2] {
    let pitch = board::SIDE as i32 / (i32::from(Cell::SIDE) + 1);
    [cell.column, cell.row].map(|index| (i32::from(index) + 1) * pitch)
}

fn near(picture: &IndexedImage, cell: Cell, [right, down]: [i32; 2]) -> [u8; 3] {
    let [x, y] = middle(cell);
    let [index] = picture.get_pixel((x + right) as u32, (y + down) as u32).0;
    colour_table::table()[usize::from(index)]
}

fn bare() -> Position {
    let mut position = sample::opening();
    for party in position.parties.values_mut() {
        party.pieces = Default::default();
    }
    position
}

fn draw(position: &Position, recent: &[Event]) -> IndexedImage {
    pixels(position, &Names::default(), recent)
}

/// Whether what differs has its corners in these two cells, give or take a pointer.
fn spans(changed: Option<[u32; 4]>, first: Cell, last: Cell) -> bool {
    let corners = [middle(first), middle(last)].concat();
    changed.unwrap().iter().zip(corners).all(|(&edge, middle)| (edge as i32 - middle).abs() < 48)
}

#[test]
fn a_piece_stands_on_its_cell_and_points_the_way_that_it_faces() {
    for (space, facing) in Space::all().flat_map(|space| Direction::BOTH.map(|way| (space, way))) {
        let mut position = bare();
        position[Seat::Blue.piece(Letter::A)] =
            Piece { facing, ..Piece::at(Place::Pathway(space)) };
        let picture = draw(&position, &[]);
        let [x, y] = match space.heading(facing) {
            Compass::North => [0, -1],
            Compass::East => [1, 0],
            Compass::South => [0, 1],
            Compass::West => [-1, 0],
        };
        let along = |distance| near(&picture, space.cell(), [x * distance, y * distance]);
        assert_eq!(
            [along(27), along(-26)],
            [NAVY.0, seat_colours(Seat::Blue).main.0],
            "{space} {facing:?}"
        );
    }
}

#[test]
fn two_pieces_face_to_face_both_show_their_pointers() {
    let mut position = bare();
    let [left, right] = [2, 3].map(|number| Seat::Red.space(number));
    position[Seat::Green.piece(Letter::A)] = Piece::at(Place::Pathway(left));
    position[Seat::Blue.piece(Letter::A)] =
        Piece { facing: Direction::Backward, ..Piece::at(Place::Pathway(right)) };
    let picture = draw(&position, &[]);
    for x in [21, 25, 29] {
        assert_eq!(
            [near(&picture, left.cell(), [x, 0]), near(&picture, right.cell(), [-x, 0])],
            [NAVY.0; 2]
        );
    }
}

#[test]
fn a_structure_stands_on_its_cell() {
    let empty = draw(&bare(), &[]);
    for plot in Seat::ALL.into_iter().flat_map(Seat::plots) {
        let mut position = bare();
        let site = Site { kind: StructureKind::Turret, plot, exit: None };
        let turret = Structure { site, built: true, points: 9, conditions: Conditions::default() };
        position[plot.owner()].structures.push(turret);
        let changed = difference(&empty, &draw(&position, &[]));
        assert!(spans(changed, plot.cell(), plot.cell()), "{plot:?}: {changed:?}");
    }
}

#[test]
fn spaces_show_the_same_icon_exactly_if_they_have_the_same_feature() {
    let mut position = bare();
    position[Seat::Blue].presence = Presence::Empty;
    let picture = draw(&position, &[]);
    let mut signs = HashMap::new();
    for space in Space::all().filter(|space| position.feature(*space) != Some(Feature::Start)) {
        // Below where any number is printed.
        let background = near(&picture, space.cell(), [-28, 28]);
        let strip = (-20..30).map(|x| near(&picture, space.cell(), [x, 19]));
        let sign: Vec<_> = strip.map(|colour| colour != background).collect();
        let feature = position.feature(space);
        assert_eq!(sign.contains(&true), feature.is_some(), "{space}");
        assert_eq!(*signs.entry(sign).or_insert(feature), feature, "{space}");
    }
}

#[test]
fn a_trail_follows_the_pathway_either_way() {
    let (piece, position) = (Seat::Red.piece(Letter::A), bare());
    let [near, far] = [1, 7].map(|number| Seat::Red.space(number));
    for (from, to, how) in [(near, far, Travel::Walked), (far, near, Travel::Pushed)] {
        let moved = Event::Moved { piece, from: Place::Pathway(from), to: Place::Pathway(to), how };
        let changed = difference(&draw(&position, &[]), &draw(&position, &[moved]));
        let [left, top, right, bottom] = changed.unwrap().map(|edge| edge as i32);
        let ([x, y], [far_x, far_y]) = (middle(near.cell()), middle(far.cell()));
        assert!((left - x).abs() < 40 && (bottom - y).abs() < 40, "{how:?}: {changed:?}");
        assert!((right - far_x).abs() < 40 && (top - far_y).abs() < 40, "{how:?}: {changed:?}");
    }
}

#[test]
fn an_attack_is_drawn_from_where_the_attacker_then_stood() {
    let on = |number| Place::Pathway(Seat::Red.space(number));
    let (piece, target) = (Seat::Red.piece(Letter::A), Seat::Green.piece(Letter::A));
    let mut position = bare();
    (position[piece].place, position[target].place) = (on(30), on(3));
    let shot = Event::Attacked { by: piece.into(), with: Means::Punch, target: target.into() };
    let moved = Event::Moved { piece, from: on(0), to: on(30), how: Travel::Warped };
    let changed = difference(&draw(&position, &[moved]), &draw(&position, &[shot, moved]));
    // It bends over red's home lane, which is the row below.
    assert!(spans(changed, Cell { column: 1, row: 6 }, Cell { column: 4, row: 7 }), "{changed:?}");
}

#[test]
fn cached_tiles_match_freshly_painted_ones() {
    for (game, recent) in sample::played(Format::Quick, 1).take(6) {
        let drawing =
            board::drawing(game.position(), &sample::names(), &recent, board::Highlight::On);
        let picture = tiles::paint(&drawing).unwrap();
        for tile in tiles::split(&drawing) {
            let fresh = tile.paint(1);
            for (y, row) in tile.ys.clone().zip(fresh.chunks(fresh.width() as usize)) {
                let at = (y * picture.width() + tile.xs.start) as usize;
                assert!(picture.as_raw()[at..].starts_with(row), "{:?} {y}", tile.xs);
            }
        }
    }
}
