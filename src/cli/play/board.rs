//! The board in characters, from the rules' own geometry.

use crate::rules::{
    Cell, Compass, CreatureKind, Entity, Feature, Position, Seat, Space, StructureKind, Summoned,
};
use crate::text::Named;

const SIDE: usize = Cell::SIDE as usize;

pub(super) const KEY: &str = "RA> is Red A facing right (z: unconscious). \
                              * star, ! trap, + artillery, o hoop, [..] structure.";

/// Fifteen lines, each of fifteen cells.
pub(super) fn draw(position: &Position) -> String {
    let mut grid: [[String; SIDE]; SIDE] = Default::default();
    let mut put = |cell: Cell, text| grid[usize::from(cell.row)][usize::from(cell.column)] = text;
    for space in Space::all() {
        put(space.cell(), contents(position, space));
    }
    for seat in position.seats() {
        put(Cell::of(seat, 2, 2), seat.name().chars().take(3).collect::<String>().to_uppercase());
        // The lane that leads home from the door.
        for column in 1..=5 {
            put(Cell::of(seat, column, 7), ".".into());
        }
        for plot in seat.plots() {
            if let Some(structure) = position.structure_on(plot) {
                put(plot.cell(), format!("[{}]", initials(structure.kind)));
            }
        }
    }
    let line = |row: &[String; SIDE]| {
        let cells: Vec<_> = row.iter().map(|cell| format!("{cell:>4}")).collect();
        cells.concat().trim_end().to_owned()
    };
    grid.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn contents(position: &Position, space: Space) -> String {
    match (position.occupant(space), position.obstacle(space)) {
        (Some(Entity::Piece(id)), _) => {
            let piece = &position[id];
            let pointer = match space.heading(piece.facing) {
                _ if !piece.is_up() => 'z',
                Compass::North => '^',
                Compass::East => '>',
                Compass::South => 'v',
                Compass::West => '<',
            };
            format!("{}{}{pointer}", initial(id.seat), id.letter.name())
        }
        (Some(Entity::Creature(id)), _) => match id.kind {
            CreatureKind::PhantomKing => "King".into(),
            CreatureKind::Zombie => format!("Zo{}", id.number),
            CreatureKind::Ophanim => "Oph".into(),
        },
        (_, Some((_, Summoned::Bonfire(_)))) => "Fire".into(),
        (_, Some(_)) => "Fau".into(),
        _ => {
            let mark = match position.feature(space) {
                Some(Feature::Star) => "*",
                Some(Feature::Trap) => "!",
                Some(Feature::Artillery) => "+",
                Some(Feature::Hoop) => "o",
                Some(Feature::Start) | None => "",
            };
            format!("{mark}{space}")
        }
    }
}

fn initial(seat: Seat) -> &'static str {
    &seat.name()[..1]
}

fn initials(kind: StructureKind) -> &'static str {
    match kind {
        StructureKind::Cannon => "Ca",
        StructureKind::HolyIdol => "HI",
        StructureKind::Teleporter => "Te",
        StructureKind::Turret => "Tu",
        StructureKind::WorkBench => "WB",
        StructureKind::Rails => "==",
    }
}
