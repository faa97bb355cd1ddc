//! A party's structures, each on its plot beside the pathway.

use super::badge::{self, Badge};
use super::grid;
use crate::render::drawing::Drawing;
use crate::render::geometry::{Point, Rect};
use crate::render::icons;
use crate::render::outline::Outline;
use crate::render::palette::{CREAM, LIGHT_GREY, NAVY, STEEL};
use crate::rules::{Direction, Party, Plot, Position, Seat, Structure, StructureKind};

/// A finished structure is on a light tile, and a building site on a dark one.
pub(super) fn draw(drawing: &mut Drawing, position: &Position, seat: Seat) {
    for structure in &position[seat].structures {
        for plot in structure.site.plots() {
            if position.structure_on(plot).is_some_and(|top| top.kind == structure.site.kind) {
                draw_tile(drawing, structure, plot);
            }
        }
    }
}

fn draw_tile(drawing: &mut Drawing, structure: &Structure, plot: Plot) {
    let tile = grid::cell(plot.cell()).grown(-5.);
    let (fill, colour) = if structure.built { (CREAM, NAVY) } else { (NAVY, LIGHT_GREY) };
    drawing.fill_with_border(&Outline::rounded(tile, 7.), fill, 2., colour);

    let kind = structure.site.kind;
    if kind == StructureKind::Rails {
        // A party may have many rails, so each shows its own points.
        let along = Point::toward(plot.beside().heading(Direction::Forward));
        for side in [-20., 20.] {
            let (centre, half) = (tile.centre() + along.right() * side, along * 24.);
            drawing.stroke(&Outline::line(&[centre - half, centre + half]), 4., STEEL);
        }
        let mut badges = vec![Badge::text(structure.points, STEEL)];
        badges.extend(Badge::conditions(&structure.conditions));
        badge::draw_row(drawing, &badges, Rect::around(tile.centre(), 58., 30.));
    } else if structure.site.exit == Some(plot) {
        drawing.icon(icons::TELEPORTER_EXIT, tile.centre(), 44., colour);
    } else {
        drawing.icon(icons::structure(kind), tile.centre(), 44., colour);
    }
}

/// The panel's badges for what the tiles have no room for: a building's HP or work points and its
/// conditions, and the same for rails beneath it.
pub(super) fn badges(position: &Position, seat: Seat) -> Vec<Badge> {
    let mut badges = Vec::new();
    for structure in &position[seat].structures {
        let kind = structure.site.kind;
        let is_on_top = position.structure_on(structure.site.plot) == Some(structure.site.id());
        if kind == StructureKind::Rails && is_on_top {
            continue;
        }
        let mut badge = Badge::icon(icons::structure(kind));
        for condition in structure.conditions.iter() {
            badge = badge.with_icon(icons::condition(condition));
        }
        if structure.built && position.is_interrupted() {
            badge = badge.with_icon(icons::SHUT_DOWN);
        }
        badges.push(if structure.built {
            badge.with_text(structure.points)
        } else {
            badge.with_text(format!("{}/{}", structure.points, kind.info(position.rules()).work))
        });
    }
    badges
}

/// What is left of `area`, a part of `party`'s yard, without the row or column of each structure.
pub(super) fn free_area(party: &Party, area: Rect) -> Rect {
    const CLEARANCE: f32 = 4.;
    let (mut first, mut last) = (area.corner, area.corner + area.size);
    for plot in party.structures.iter().flat_map(|structure| structure.site.plots()) {
        let (cell, beside) = (plot.cell(), plot.beside().cell());
        let tile = grid::cell(cell).grown(CLEARANCE);
        let tile_end = tile.corner + tile.size;
        if beside.column > cell.column {
            last.x = last.x.min(tile.corner.x);
        } else if beside.column < cell.column {
            first.x = first.x.max(tile_end.x);
        } else if beside.row > cell.row {
            last.y = last.y.min(tile.corner.y);
        } else {
            first.y = first.y.max(tile_end.y);
        }
    }
    Rect::between(first, last)
}
