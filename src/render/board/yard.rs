//! A seat's ground: its yard with the structure spaces, and its home area.

use super::badge::{self, Badge};
use super::{grid, token};
use crate::render::geometry::{Area, Point, xy};
use crate::render::icons;
use crate::render::outline::Outline;
use crate::render::palette::{
    self, AMBER, BLOOD, GOLD, INK, Livery, PAPER, ROSE, SAND, STEEL, VACANT, VIOLET, WATER, WHITE,
};
use crate::render::scene::{Scene, Type};
use crate::rules::{
    Companion, CompanionKind, Direction, Focus, PieceId, Place, Plot, Position, Seat, Structure,
    StructureKind,
};

/// The columns of red's home lane, in the order that they are filled.
const HOME_PLACES: [u8; 4] = [5, 4, 3, 2];

pub(super) fn livery(position: &Position, seat: Seat) -> Livery {
    if position[seat].is_playing() { palette::livery(seat) } else { VACANT }
}

pub(super) fn draw(scene: &mut Scene, position: &Position, seat: Seat) {
    let (party, livery) = (&position[seat], livery(position, seat));
    scene.plate(grid::corner(seat, 6).grown(-3.), 22., livery.main);
    home(scene, position, seat);
    if !party.is_playing() {
        return;
    }
    for plot in seat.plots() {
        let square = Area::around(grid::centre(plot.cell()), 58., 58.);
        scene.plate(square, 10., livery.main.mix(livery.shade, 0.35));
        if position.structure_on(plot).is_none() {
            scene.icon(icons::SITE, square.centre(), 26., livery.main);
        }
    }
    let is_rails = |structure: &&Structure| structure.site.kind == StructureKind::Rails;
    for structure in party.structures.iter().filter(is_rails) {
        rails(scene, position, structure);
    }
    for structure in party.structures.iter().filter(|structure| !is_rails(structure)) {
        for plot in structure.site.plots() {
            building(scene, position, structure, plot);
        }
    }
    if let Some(who) = party.companion {
        companion(scene, who, grid::of(seat, 0, 5));
    }
    if position.god == seat {
        let at = grid::of(seat, 5, 0);
        scene.rimmed(&Outline::disc(at, 22.), GOLD, 3., INK);
        scene.icon(icons::GOD, at, 42., VIOLET);
    }
}

/// A lane from the door, with a place for each piece that the party needs to win.
fn home(scene: &mut Scene, position: &Position, seat: Seat) {
    let livery = livery(position, seat);
    scene.plate(grid::home(seat).grown(-3.), 14., livery.main);
    if !position[seat].is_playing() {
        return;
    }
    let door = grid::of(seat, 1, 7);
    let inward = (grid::MIDDLE - door).unit();
    for along in [-6., 16.] {
        let (tip, wing) = (door + inward * along, inward.right() * 14.);
        let chevron = [tip - inward * 13. + wing, tip, tip - inward * 13. - wing];
        scene.stroke(&Outline::line(&chevron), 7., livery.main.mix(livery.shade, 0.7));
    }
    let arrived = position[seat].home();
    for (index, column) in HOME_PLACES.into_iter().enumerate().skip(arrived) {
        let at = grid::of(seat, column, 7);
        if index < position.goal() {
            scene.disc(at, 27., livery.shade);
            scene.icon(icons::HOME, at, 36., livery.pale);
        } else {
            scene.disc(at, 6., livery.shade);
        }
    }
}

/// Where a piece stands once it is home.
pub(super) fn home_place(position: &Position, piece: PieceId) -> Point {
    let before = piece.seat.pieces().take_while(|other| *other != piece);
    let index = before.filter(|other| position[*other].place == Place::Home).count();
    grid::of(piece.seat, HOME_PLACES[index.min(HOME_PLACES.len() - 1)], 7)
}

pub(super) fn arrivals(scene: &mut Scene, position: &Position, seat: Seat) {
    for piece in seat.pieces().filter(|piece| position[*piece].place == Place::Home) {
        token::resting(scene, piece, home_place(position, piece), 25.);
    }
}

/// Its HP out of the most that it can have, or its work points out of those that it needs.
fn points(position: &Position, structure: &Structure) -> (u8, u8) {
    let (info, sheet) =
        (structure.site.kind.info(position.rules()), position[structure.site.plot.owner()].sheet);
    let fortitude = sheet.focus_bonus(Focus::IncreasedFortitude);
    let most = if structure.built { info.hp.saturating_add_signed(fortitude) } else { info.work };
    (structure.points, most)
}

fn rails(scene: &mut Scene, position: &Position, rails: &Structure) {
    let plot = rails.site.plot;
    let centre = grid::centre(plot.cell());
    let along = Point::toward(plot.beside().heading(Direction::Forward));
    let colour = if rails.built { PAPER } else { palette::livery(plot.owner()).shade };
    for tie in [-24., -8., 8., 24.] {
        let (at, half) = (centre + along * tie, along.right() * 22.);
        scene.stroke(
            &Outline::line(&[at - half, at + half]),
            7.,
            palette::livery(plot.owner()).deep,
        );
    }
    for side in [-13., 13.] {
        let (at, half) = (centre + along.right() * side, along * 36.);
        scene.stroke(&Outline::line(&[at - half, at + half]), 4., colour);
    }
    if position.structure_on(plot) == Some(rails.site.id()) {
        let (points, most) = points(position, rails);
        let label = if rails.built { points.to_string() } else { format!("{points}/{most}") };
        badge::tag(scene, &label, centre, 16., if rails.built { BLOOD } else { INK }, WHITE);
        let badges = Badge::conditions(&rails.conditions);
        badge::row(scene, &badges, (centre + xy(23., -23.), xy(-1., 0.)), 10., 46.);
    }
}

/// A finished structure is on paper, with its HP. A site is dark, with its work points.
fn building(scene: &mut Scene, position: &Position, structure: &Structure, plot: Plot) {
    let (centre, livery) = (grid::centre(plot.cell()), palette::livery(plot.owner()));
    let (points, most) = points(position, structure);
    let (plate, ink, bar, label) = if structure.built {
        (PAPER, INK, BLOOD, points.to_string())
    } else {
        (livery.deep, livery.pale, AMBER, format!("{points}/{most}"))
    };
    scene.rimmed(&Outline::rounded(Area::around(centre, 58., 58.), 9.), plate, 2., INK);
    scene.icon(icons::structure(structure.site.kind), centre - xy(0., 8.), 38., ink);
    let foot = centre + xy(0., 19.);
    scene.gauge(Area::around(foot, 52., 15.), (points, most), bar, STEEL);
    scene.text(&label, foot, Type::centred(14., WHITE));

    let mut badges = Badge::conditions(&structure.conditions);
    if structure.built && position.is_interrupted() {
        badges.push(Badge::new(icons::SHUT_DOWN, STEEL));
    }
    let beneath = position[plot.owner()]
        .structures
        .iter()
        .find(|other| other.site.kind == StructureKind::Rails && other.site.takes(plot));
    if let Some(rails) = beneath {
        let (icon, corner) = (icons::structure(rails.site.kind), centre + xy(-25., -24.));
        let mut badges = Badge::conditions(&rails.conditions);
        badges.insert(
            0,
            Badge::new(icon, if rails.built { STEEL } else { AMBER }).noting(rails.points),
        );
        badge::row(scene, &badges, (corner, xy(0., 1.)), 10., 30.);
    }
    badge::row(scene, &badges, (centre + xy(24., -24.), xy(0., 1.)), 10., 30.);
    if let Some(exit) = structure.site.exit {
        let pad = if plot == exit { "out" } else { "in" };
        badge::tag(scene, pad, centre + xy(0., -28.), 13., INK, SAND);
    }
}

fn companion(scene: &mut Scene, companion: Companion, centre: Point) {
    let colour = match companion.kind {
        CompanionKind::Catgirl => ROSE,
        CompanionKind::Catboy => WATER,
    };
    Badge::new(icons::COMPANION, colour).noting(companion.relationship).draw(scene, centre, 22.);
}
