//! Things are drawn where the rules say that they are.

use std::collections::HashMap;

use super::{contains, difference, layout, overlap, pixels, sample, texts_in};
use crate::render::board::grid;
use crate::render::colour_table::IndexedImage;
use crate::render::geometry::{Point, Rect, xy};
use crate::render::{Names, icons, tiles};
use crate::rules::*;

/// A board with no pieces.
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

/// The bounding box of what differs between two pictures.
fn changed(a: &IndexedImage, b: &IndexedImage) -> Rect {
    let [left, top, right, bottom] = difference(a, b).unwrap().map(|edge| edge as f32);
    Rect::between(xy(left, top), xy(right + 1., bottom + 1.))
}

fn piece_square(number: u8) -> Rect {
    grid::space(Seat::Red.space(number)).piece
}

#[test]
fn each_space_covers_its_cell_of_the_rules_and_no_other_space() {
    for space in Space::all() {
        let whole = grid::space(space).whole;
        assert!(contains(whole, grid::cell(space.cell())), "{space}");
        for other in Space::all().filter(|other| *other != space) {
            assert!(!overlap(whole, grid::space(other).whole), "{space} and {other}");
        }
    }
}

#[test]
fn a_piece_stands_on_its_space_with_an_arrow_only_if_it_faces_backward() {
    for (space, facing) in Space::all().flat_map(|space| Direction::BOTH.map(|way| (space, way))) {
        let mut position = bare();
        position[Seat::Blue.piece(Letter::A)] =
            Piece { facing, ..Piece::at(Place::Pathway(space)) };
        let (drawing, parts) = (layout(&position, &Names::default(), &[]), grid::space(space));
        assert_eq!(texts_in(&drawing, parts.piece), ["A"], "{space}");

        let arrow = icons::arrow(space.heading(facing)).outline().path;
        let mut label = drawing.shapes.iter().filter(|shape| contains(parts.label, shape.bounds()));
        let has_arrow = label.any(|shape| Some(&shape.path) == arrow.as_ref());
        assert_eq!(has_arrow, facing == Direction::Backward, "{space} {facing:?}");
    }
}

#[test]
fn home_is_directly_behind_the_door() {
    for seat in Seat::ALL {
        let drawing = layout(&bare(), &Names::default(), &[]);
        let door = grid::space(seat.space(Seat::DOOR)).whole;
        let inward = Point::toward(seat.space(0).heading(Direction::Forward));
        let behind = door.next_to(inward, 90.);
        let house = icons::HOME.outline().path;
        let mut houses = drawing.shapes.iter().filter(|shape| Some(&shape.path) == house.as_ref());
        assert!(houses.any(|shape| contains(behind, shape.bounds())), "{seat:?}");
    }
}

#[test]
fn a_structure_stands_on_its_cell() {
    let turret_icon = icons::structure(StructureKind::Turret).outline().path;
    for plot in Seat::ALL.into_iter().flat_map(Seat::plots) {
        let mut position = sample::opening();
        let site = Site { kind: StructureKind::Turret, plot, exit: None };
        let turret = Structure { site, built: true, points: 9, conditions: Conditions::default() };
        position[plot.owner()].structures.push(turret);
        let (drawing, cell) = (layout(&position, &sample::names(), &[]), grid::cell(plot.cell()));
        let mut shapes = drawing.shapes.iter().filter(|shape| overlap(cell, shape.bounds()));
        assert!(shapes.clone().all(|shape| shape.text.is_none()), "the panel overlaps {plot:?}");
        assert!(shapes.any(|shape| Some(&shape.path) == turret_icon.as_ref()), "{plot:?}");
    }
}

#[test]
fn spaces_show_the_same_icon_exactly_if_they_have_the_same_feature_in_each_edition() {
    for rules in [Rules::first(), Rules::made_up()] {
        let mut position = Position { rules, ..bare() };
        position[Seat::Blue].presence = Presence::Empty;
        let drawing = layout(&position, &Names::default(), &[]);
        let mut features = HashMap::new();
        for space in Space::all().filter(|space| position.feature(*space) != Some(Feature::Start)) {
            let (square, feature) = (grid::space(space).piece, position.feature(space));
            let icon = drawing.shapes.iter().find(|shape| contains(square, shape.bounds()));
            let icon = icon.map(|shape| shape.mask_hash);
            assert_eq!(icon.is_some(), feature.is_some(), "{space}");
            assert_eq!(*features.entry(icon).or_insert(feature), feature, "{space}");
        }
    }
}

#[test]
fn a_trail_follows_the_pathway_either_way() {
    let (piece, position) = (Seat::Red.piece(Letter::A), bare());
    let [near, far] = [1, 7].map(|number| Place::Pathway(Seat::Red.space(number)));
    for (from, to, how) in [(near, far, Travel::Walked), (far, near, Travel::Pushed)] {
        let moved = Event::Moved { piece, from, to, how };
        let trail = changed(&draw(&position, &[]), &draw(&position, &[moved]));
        let ends = piece_square(1).union(piece_square(7));
        assert!(contains(ends, trail) && contains(trail, ends.grown(-31.)), "{how:?}: {trail:?}");
    }
}

#[test]
fn an_attack_is_drawn_from_where_the_attacker_then_stood() {
    let on = |number| Place::Pathway(Seat::Red.space(number));
    let (piece, target) = (Seat::Red.piece(Letter::A), Seat::Green.piece(Letter::A));
    let mut position = bare();
    (position[piece].place, position[target].place) = (on(30), on(4));
    let shot = Event::Attacked { by: piece.into(), with: Means::Punch, target: target.into() };
    let moved = Event::Moved { piece, from: on(1), to: on(30), how: Travel::Warped };
    let attack = changed(&draw(&position, &[moved]), &draw(&position, &[shot, moved]));
    let ends = piece_square(1).union(grid::space(Seat::Red.space(4)).whole);
    assert!(contains(ends, attack) && overlap(attack, piece_square(1)), "{attack:?}");
}

#[test]
fn cached_tiles_match_freshly_painted_ones() {
    for (game, recent) in sample::played(Rules::first(), Format::Quick, 1).take(6) {
        let drawing = layout(game.position(), &sample::names(), &recent);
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
