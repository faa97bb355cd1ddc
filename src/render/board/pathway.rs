//! The 52 spaces, and what stands on them. Spaces are muted, so that the pieces stand out.

use super::badge::Badge;
use super::{emblem, grid, pieces};
use crate::render::drawing::{Drawing, TextStyle};
use crate::render::geometry::{Point, Rect, xy};
use crate::render::icons::{self, Icon};
use crate::render::outline::Outline;
use crate::render::palette::{
    self, AMBER, BROWN, CREAM, CRIMSON, Colour, GOLD, GREEN, NAVY, ORANGE, SAND, STEEL,
};
use crate::rules::{Creature, Direction, Feature, Piece, Position, Seat, Space, Summoned};

/// How a space is drawn.
pub(super) struct SpaceStyle {
    pub background: Colour,
    number: Colour,
    pub sign: Option<(Icon, Colour)>,
}

impl SpaceStyle {
    /// A space in `seat`'s quarter.
    pub fn new(feature: Option<Feature>, seat: Seat) -> Self {
        let colours = palette::seat_colours(seat);
        let (background, number, tint) = match feature {
            None => (CREAM, BROWN, BROWN),
            Some(Feature::Start) => {
                (colours.main.mix(colours.pale, 0.45), colours.deep, colours.deep)
            }
            Some(Feature::Trap | Feature::Artillery) => (
                colours.pale,
                colours.shade.mix(colours.deep, 0.3),
                colours.shade.mix(colours.pale, 0.3),
            ),
            Some(Feature::Star) => (CREAM, BROWN, AMBER.mix(GOLD, 0.45)),
            Some(Feature::Hoop) => (CREAM, BROWN, ORANGE.mix(CREAM, 0.35)),
        };
        Self { background, number, sign: feature.and_then(icons::feature).map(|icon| (icon, tint)) }
    }

    fn of(position: &Position, space: Space) -> Self {
        Self::new(position.feature(space), space.quarter())
    }
}

/// The bare spaces, and a bridge over each great divide.
pub(super) fn background(drawing: &mut Drawing, position: &Position) {
    for space in Space::all().filter(|space| space.faces_divide(Direction::Forward)) {
        bridge(drawing, grid::space(space), grid::space(space.step(Direction::Forward)));
    }
    for seat in Seat::ALL {
        for (from, to) in [((0, 6), (5, 6)), ((0, 6), (0, 8)), ((0, 8), (5, 8))] {
            let ends = [from, to].map(|(column, row)| grid::of(seat, column, row));
            drawing.rounded_rect(Rect::between(ends[0], ends[1]).grown(grid::CELL / 2.), 8., SAND);
        }
    }
    for space in Space::all() {
        let square = Rect::around(grid::space(space), grid::CELL, grid::CELL).grown(-1.);
        drawing.rounded_rect(square, 7., SpaceStyle::of(position, space).background);
    }
}

pub(super) fn bridge(drawing: &mut Drawing, from: Point, to: Point) {
    let (middle, along) = (from.lerp(to, 0.5), (to - from).unit());
    let deck = |reach: f32, half: f32| {
        let (reach, half) = (along * reach, along.right() * half);
        let corners = [reach + half, half - reach, xy(0., 0.) - reach - half, reach - half];
        Outline::polygon(&corners.map(|corner| middle + corner), 2.)
    };
    let reach = (to - from).length() / 2.;
    drawing.fill_with_border(&deck(reach, 22.), SAND, 4., NAVY);
    for plank in [-12., 0., 12.] {
        let (at, half) = (middle + along * plank, along.right() * 21.);
        drawing.stroke(&Outline::line(&[at + half, at - half]), 2.5, BROWN);
    }
}

/// The number and the sign of every space, over any trail that crosses it.
pub(super) fn numbers_and_icons(drawing: &mut Drawing, position: &Position, taken: &[Space]) {
    for space in Space::all().filter(|space| !taken.contains(space)) {
        let (centre, style) = (grid::space(space), SpaceStyle::of(position, space));
        let number = space.to_string();
        let summoned = position.obstacle(space).map(|(_, what)| obstacle(what));
        if let Some((icon, tint)) = summoned.or(style.sign) {
            drawing.icon(
                icon,
                centre + xy(8., 9.),
                if summoned.is_some() { 52. } else { 42. },
                tint,
            );
            drawing.text(&number, centre + xy(-31., -21.), TextStyle::left(23., style.number));
        } else {
            drawing.text(&number, centre, TextStyle::centred(28., style.number));
        }
        if position.feature(space) == Some(Feature::Start) {
            let heading = Point::toward(space.heading(Direction::Forward));
            drawing
                .fill(&Outline::arrowhead(centre + heading * 33., heading, 11., 22.), style.number);
        }
    }
}

fn obstacle(what: Summoned) -> (Icon, Colour) {
    (icons::card(what.spell()), if matches!(what, Summoned::Bonfire(_)) { ORANGE } else { GREEN })
}

/// Pieces and creatures, in layers, so that no number or badge is hidden by a neighbour.
pub(super) fn occupants(drawing: &mut Drawing, position: &Position, taken: &[Space]) {
    for creature in &position.creatures {
        pieces::creature(drawing, creature.id, grid::space(creature.space));
    }
    for (id, space) in position.on_pathway() {
        pieces::on_pathway(drawing, id, &position[id], space);
    }
    for &space in taken {
        let (centre, style) = (grid::space(space), SpaceStyle::of(position, space));
        let at = centre + xy(-26., -28.);
        drawing.label(&space.to_string(), at, 14., style.background, style.number);
    }

    for space in Space::all() {
        signs(drawing, position, space, taken.contains(&space));
    }
}

/// The badges of whatever is on a space, and in small the sign that it covers.
fn signs(drawing: &mut Drawing, position: &Position, space: Space, is_taken: bool) {
    let summoned = position.obstacle(space);
    if !is_taken && summoned.is_none() {
        return;
    }
    let (centre, style) = (grid::space(space), SpaceStyle::of(position, space));
    if let Some((icon, tint)) = style.sign {
        drawing.disc(centre + xy(26., -26.), 9., style.background);
        drawing.icon(icon, centre + xy(26., -26.), 18., tint.mix(style.number, 0.3));
    }

    let mut badges = Vec::new();
    if let Some(id) = position.occupant(space).and_then(|occupant| occupant.piece()) {
        badges = piece_badges(&position[id]);
    } else if let Some(creature) = position.creatures.iter().find(|c| c.space == space) {
        badges = creature_badges(creature);
    }
    if let Some((seat, what)) = summoned {
        let (icon, colour) = obstacle(what);
        let turns = position[seat].summon.map_or(0, |summon| summon.turns);
        if is_taken {
            badges.push(Badge { seat: Some(seat), ..Badge::new(icon, colour).with_note(turns) });
        } else {
            let (at, text_colour) = (centre + xy(-21., 20.), palette::seat_colours(seat).letter);
            emblem::draw(drawing, seat, at, 11.);
            drawing.text(&turns.to_string(), at, TextStyle::centred(15., text_colour));
        }
    }
    // The first two take the lower corners, and so leave the piece and its pointer clear.
    const ROOM: f32 = 48.;
    let step = ROOM / badges.len().saturating_sub(1).max(1) as f32;
    for (index, badge) in badges.iter().enumerate().rev() {
        let x = step * index as f32 - 26.;
        badge.draw(drawing, centre + xy(x, if x.abs() < 20. { 29. } else { 24. }), 11.);
    }
}

fn piece_badges(piece: &Piece) -> Vec<Badge> {
    let mut badges = Badge::conditions(&piece.conditions);
    if piece.overkill > 0 {
        badges.push(Badge::new(icons::OVERKILL, CRIMSON).with_note(piece.overkill));
    }
    badges
}

fn creature_badges(creature: &Creature) -> Vec<Badge> {
    let mut badges = vec![Badge::new(icons::HEART, CRIMSON).with_note(creature.hp)];
    badges.extend(Badge::conditions(&creature.conditions));
    if creature.id.owner.is_none() {
        badges.push(Badge::new(icons::NIGHT, STEEL).with_note(creature.nights));
    }
    badges
}
