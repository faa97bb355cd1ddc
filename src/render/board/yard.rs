//! A seat's part of the board: its yard with the structure spaces, and its home area.

use super::badge::{self, Badge};
use super::{grid, pieces};
use crate::render::drawing::{Drawing, TextStyle};
use crate::render::geometry::{Point, Rect, xy};
use crate::render::icons;
use crate::render::outline::Outline;
use crate::render::palette::{
    self, AMBER, AZURE, CREAM, CRIMSON, EMPTY_SEAT, GOLD, NAVY, ROSE, SAND, STEEL, SeatColours,
    VIOLET, WHITE,
};
use crate::rules::{
    Companion, CompanionKind, Direction, Focus, PieceId, Place, Plot, Position, Seat, Structure,
    StructureKind,
};

/// The columns of red's home lane, in the order that they are filled.
const HOME_PLACES: [u8; 4] = [5, 4, 3, 2];

pub(super) fn seat_colours(position: &Position, seat: Seat) -> SeatColours {
    if position[seat].is_playing() { palette::seat_colours(seat) } else { EMPTY_SEAT }
}

pub(super) fn draw(drawing: &mut Drawing, position: &Position, seat: Seat) {
    let (party, colours) = (&position[seat], seat_colours(position, seat));
    drawing.rounded_rect(grid::corner(seat, 6).grown(-3.), 22., colours.main);
    home(drawing, position, seat);
    if !party.is_playing() {
        return;
    }
    for plot in seat.plots() {
        let square = Rect::around(grid::centre(plot.cell()), 58., 58.);
        drawing.rounded_rect(square, 10., colours.main.mix(colours.shade, 0.35));
        if position.structure_on(plot).is_none() {
            drawing.icon(icons::SITE, square.centre(), 26., colours.main);
        }
    }
    let is_rails = |structure: &&Structure| structure.site.kind == StructureKind::Rails;
    for structure in party.structures.iter().filter(is_rails) {
        rails(drawing, position, structure);
    }
    for structure in party.structures.iter().filter(|structure| !is_rails(structure)) {
        for plot in structure.site.plots() {
            building(drawing, position, structure, plot);
        }
    }
    if let Some(who) = party.companion {
        companion(drawing, who, grid::of(seat, 0, 5));
    }
    if position.god == seat {
        let at = grid::of(seat, 5, 0);
        drawing.fill_with_border(&Outline::disc(at, 22.), GOLD, 3., NAVY);
        drawing.icon(icons::GOD, at, 42., VIOLET);
    }
}

/// A lane from the door, with a place for each piece that the party needs to win.
fn home(drawing: &mut Drawing, position: &Position, seat: Seat) {
    let colours = seat_colours(position, seat);
    drawing.rounded_rect(grid::home(seat).grown(-3.), 14., colours.main);
    if !position[seat].is_playing() {
        return;
    }
    let door = grid::of(seat, 1, 7);
    let inward = (grid::MIDDLE - door).unit();
    for along in [-6., 16.] {
        let (tip, wing) = (door + inward * along, inward.right() * 14.);
        let chevron = [tip - inward * 13. + wing, tip, tip - inward * 13. - wing];
        drawing.stroke(&Outline::line(&chevron), 7., colours.main.mix(colours.shade, 0.7));
    }
    let arrived = position[seat].home();
    for (index, column) in HOME_PLACES.into_iter().enumerate().skip(arrived) {
        let at = grid::of(seat, column, 7);
        if index < position.goal() {
            drawing.disc(at, 27., colours.shade);
            drawing.icon(icons::HOME, at, 36., colours.pale);
        } else {
            drawing.disc(at, 6., colours.shade);
        }
    }
}

/// Where a piece stands once it is home.
pub(super) fn home_place(position: &Position, piece: PieceId) -> Point {
    let before = piece.seat.pieces().take_while(|other| *other != piece);
    let index = before.filter(|other| position[*other].place == Place::Home).count();
    grid::of(piece.seat, HOME_PLACES[index.min(HOME_PLACES.len() - 1)], 7)
}

pub(super) fn pieces_at_home(drawing: &mut Drawing, position: &Position, seat: Seat) {
    for piece in seat.pieces().filter(|piece| position[*piece].place == Place::Home) {
        pieces::off_pathway(drawing, piece, home_place(position, piece), 25.);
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

fn rails(drawing: &mut Drawing, position: &Position, rails: &Structure) {
    let plot = rails.site.plot;
    let centre = grid::centre(plot.cell());
    let along = Point::toward(plot.beside().heading(Direction::Forward));
    let colour = if rails.built { CREAM } else { palette::seat_colours(plot.owner()).shade };
    for tie in [-24., -8., 8., 24.] {
        let (at, half) = (centre + along * tie, along.right() * 22.);
        drawing.stroke(
            &Outline::line(&[at - half, at + half]),
            7.,
            palette::seat_colours(plot.owner()).deep,
        );
    }
    for side in [-13., 13.] {
        let (at, half) = (centre + along.right() * side, along * 36.);
        drawing.stroke(&Outline::line(&[at - half, at + half]), 4., colour);
    }
    if position.structure_on(plot) == Some(rails.site.id()) {
        let (points, most) = points(position, rails);
        let label = if rails.built { points.to_string() } else { format!("{points}/{most}") };
        drawing.label(&label, centre, 16., if rails.built { CRIMSON } else { NAVY }, WHITE);
        let badges = Badge::conditions(&rails.conditions);
        badge::row(drawing, &badges, (centre + xy(23., -23.), xy(-1., 0.)), 10., 46.);
    }
}

/// A finished structure is light, with its HP. A site is dark, with its work points.
fn building(drawing: &mut Drawing, position: &Position, structure: &Structure, plot: Plot) {
    let (centre, colours) = (grid::centre(plot.cell()), palette::seat_colours(plot.owner()));
    let (points, most) = points(position, structure);
    let (rounded_rect, text_colour, bar, label) = if structure.built {
        (CREAM, NAVY, CRIMSON, points.to_string())
    } else {
        (colours.deep, colours.pale, AMBER, format!("{points}/{most}"))
    };
    drawing.fill_with_border(
        &Outline::rounded(Rect::around(centre, 58., 58.), 9.),
        rounded_rect,
        2.,
        NAVY,
    );
    drawing.icon(icons::structure(structure.site.kind), centre - xy(0., 8.), 38., text_colour);
    let foot = centre + xy(0., 19.);
    drawing.progress_bar(Rect::around(foot, 52., 15.), (points, most), bar, STEEL);
    drawing.text(&label, foot, TextStyle::centred(14., WHITE));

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
            Badge::new(icon, if rails.built { STEEL } else { AMBER }).with_note(rails.points),
        );
        badge::row(drawing, &badges, (corner, xy(0., 1.)), 10., 30.);
    }
    badge::row(drawing, &badges, (centre + xy(24., -24.), xy(0., 1.)), 10., 30.);
    if let Some(exit) = structure.site.exit {
        let pad = if plot == exit { "out" } else { "in" };
        drawing.label(pad, centre + xy(0., -28.), 13., NAVY, SAND);
    }
}

fn companion(drawing: &mut Drawing, companion: Companion, centre: Point) {
    let colour = match companion.kind {
        CompanionKind::Catgirl => ROSE,
        CompanionKind::Catboy => AZURE,
    };
    Badge::new(icons::COMPANION, colour)
        .with_note(companion.relationship)
        .draw(drawing, centre, 22.);
}
