//! What is on each space: its number and badges in one half, and its piece or icon in the other.
//! The halves do not overlap, so nothing covers a piece or its number.

use super::badge::{self, Badge};
use super::grid::{self, NUMBER_SIZE};
use super::landings::Landings;
use super::pathway::SpaceStyle;
use super::pieces;
use super::trails::Trails;
use crate::render::drawing::{Drawing, TextStyle};
use crate::render::geometry::{Rect, xy};
use crate::render::icons::{self, Icon};
use crate::render::palette::{self, BROWN, CRIMSON, Colour, GREEN, NAVY, ORANGE, VIOLET, WHITE};
use crate::rules::{
    Condition, Creature, Direction, Entity, Feature, Piece, Place, Position, Space, Summoned,
};

const BADGE_HEIGHT: f32 = 29.;

pub(super) fn draw(
    drawing: &mut Drawing,
    position: &Position,
    landings: &Landings,
    trails: &Trails,
) {
    for space in Space::all() {
        draw_space(drawing, position, space, landings, trails);
    }
}

/// The piece square shows the first of an occupant, a landing, a summon and the space's icon. The
/// others become badges.
fn draw_space(
    drawing: &mut Drawing,
    position: &Position,
    space: Space,
    landings: &Landings,
    trails: &Trails,
) {
    let (layout, style) = (grid::space(space), SpaceStyle::of(position, space));
    let centre = layout.piece.centre();
    let occupant = position.occupant(space);
    let mut is_taken = occupant.is_some();
    let mut is_landing = false;
    let mut badges = Vec::new();

    for piece in landings.on(Place::Pathway(space)) {
        if is_taken {
            badges.push(Badge::text(pieces::letter(piece.letter), WHITE));
        } else {
            pieces::draw_hollow(drawing, piece, centre);
        }
        (is_taken, is_landing) = (true, true);
    }

    match occupant {
        Some(Entity::Piece(id)) => {
            if position[id].has(Condition::Unconscious) {
                pieces::draw_unconscious(drawing, id, centre);
            } else {
                pieces::draw(drawing, id, centre, pieces::RADIUS);
            }
            badges.extend(piece_badges(&position[id], space));
        }
        Some(Entity::Creature(id)) => {
            pieces::draw_creature(drawing, id, centre);
            badges.extend(position.creature(id).into_iter().flat_map(creature_badges));
        }
        Some(Entity::Structure(_)) | None => {}
    }
    badges.extend(occupant.and_then(|target| trails.attack_on(target)));

    if let Some((owner, what)) = position.obstacle(space) {
        let (icon, colour) = obstacle_icon(what);
        if is_taken {
            badges.push(Badge::new(icon, colour));
        } else {
            drawing.icon(icon, centre, 56., colour);
            badges.push(Badge::seat(owner));
        }
        is_taken = true;
    }

    if let Some((icon, colour)) = style.icon {
        if !is_taken {
            drawing.icon(icon, centre, 40., colour);
        } else if badges.is_empty() {
            badges.push(Badge::new(icon, BROWN));
        }
    } else if !is_taken && position.feature(space) == Some(Feature::Start) {
        let colour = palette::seat_colours(space.quarter()).shade;
        drawing.icon(icons::arrow(space.heading(Direction::Forward)), centre, 44., colour);
    }

    let is_start = position.feature(space) == Some(Feature::Start);
    let colour = match occupant {
        _ if is_landing => WHITE,
        Some(_) if !is_start => NAVY,
        _ => style.number,
    };
    draw_label(drawing, space, layout.label, colour, &badges);
}

/// The number is centred, or else above the badges.
fn draw_label(drawing: &mut Drawing, space: Space, label: Rect, colour: Colour, badges: &[Badge]) {
    let (centre, number) = (label.centre(), space.to_string());
    if badges.is_empty() {
        drawing.text(&number, centre, TextStyle::centred(NUMBER_SIZE + 2., colour));
        return;
    }
    let offset = xy(0., (label.size.y / 4.).floor());
    let row = Rect::around(centre + offset, label.size.x - 2., BADGE_HEIGHT);
    badge::draw_row(drawing, badges, row);
    drawing.text(&number, centre - offset, TextStyle::centred(NUMBER_SIZE, colour));
}

fn obstacle_icon(what: Summoned) -> (Icon, Colour) {
    let colour = if matches!(what, Summoned::Bonfire(_)) { ORANGE } else { GREEN };
    (icons::card(what.spell()), colour)
}

/// Facing forward is the usual, so only a piece that faces backward has an arrow.
fn piece_badges(piece: &Piece, space: Space) -> Vec<Badge> {
    let mut badges = Vec::new();
    if piece.facing == Direction::Backward {
        badges.push(Badge::new(icons::arrow(space.heading(piece.facing)), NAVY));
    }
    badges.extend(Badge::conditions(&piece.conditions));
    badges
}

fn creature_badges(creature: &Creature) -> Vec<Badge> {
    let mut badges = vec![Badge::text(creature.hp, CRIMSON)];
    badges.extend(Badge::conditions(&creature.conditions));
    if let Some(owner) = creature.id.owner {
        badges.push(Badge::seat(owner));
    } else if pieces::is_numbered(creature.id) {
        badges.push(Badge::new(icons::creature(creature.id.kind), VIOLET));
    }
    badges
}
