//! The board in characters, from the rules' own geometry. Each party's state is in its yard, and
//! the key is at the right.

use super::progress::YOU;
use crate::rules::{
    Cell, Compass, CreatureKind, Direction, Entity, Feature, PieceId, Place, Position, Seat, Space,
    StructureKind, Summoned,
};
use crate::text::Named;

const SIDE: usize = Cell::SIDE as usize;
const CELL_WIDTH: usize = 4;
/// The cells along each side of a yard that no structure can take.
const PANEL_CELLS: usize = 5;

/// Fifteen lines of at most 80 characters. Momentum is shown only `with_momentum`.
pub(super) fn draw(position: &Position, with_momentum: bool) -> String {
    let mut rows = vec![" ".repeat(SIDE * CELL_WIDTH); SIDE];
    let mut put = |cell: Cell, text: &str| {
        let column = usize::from(cell.column) * CELL_WIDTH;
        overwrite(&mut rows[usize::from(cell.row)], column, &format!("{text:>CELL_WIDTH$}"));
    };
    for space in Space::all() {
        put(space.cell(), &contents(position, space));
    }
    for seat in position.seats() {
        // Home is one step from the door, in the direction that a piece leaves the start.
        put(Cell::of(seat, 1, 7), &arrow(seat.space(0).heading(Direction::Forward)).to_string());
        put(Cell::of(seat, 2, 7), if seat == YOU { "HOME" } else { "H" });
        for plot in seat.plots() {
            if let Some(structure) = position.structure_on(plot) {
                put(plot.cell(), &format!("[{}]", initials(structure.kind)));
            }
        }
    }
    overwrite(&mut rows[SIDE / 2], 27, &format!("Round {}", position.round));
    for seat in position.seats() {
        let (near, far) = (Cell::of(seat, 0, 0), Cell::of(seat, 4, 4));
        let column = usize::from(near.column.min(far.column)) * CELL_WIDTH + 1;
        let lines = panel(position, seat, with_momentum);
        for (row, line) in rows[usize::from(near.row.min(far.row))..].iter_mut().zip(lines) {
            overwrite(row, column, &format!("{line:.*}", PANEL_CELLS * CELL_WIDTH - 1));
        }
    }
    let mut key = key(position).into_iter();
    let lines = rows.iter().map(|row| format!("{row} | {}", key.next().unwrap_or_default()));
    lines.map(|line| line.trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

/// Both strings are ASCII, so bytes are columns.
fn overwrite(row: &mut String, column: usize, text: &str) {
    row.replace_range(column..column + text.len(), text);
}

/// At most [`PANEL_CELLS`] lines.
fn panel(position: &Position, seat: Seat, with_momentum: bool) -> Vec<String> {
    let party = &position[seat];
    let you = if seat == YOU { " (you)" } else { "" };
    let mut lines = vec![
        format!("{} {}{you}", seat.name(), party.sheet.class.name()),
        format!(
            "HP {}/{}, home {}/{}",
            party.hp,
            position.max_hp(seat),
            party.home(),
            position.goal()
        ),
    ];
    let pieces = || Seat::ALL.into_iter().flat_map(Seat::pieces);
    let is_in_yard = |piece: &PieceId| piece.seat == seat && position[*piece].place == Place::Yard;
    let is_prisoner = |piece: &PieceId| position[*piece].place == Place::Prison(seat);
    let name = |piece: PieceId| format!(" {}{}", initial(piece.seat), piece.letter.name());
    let yard: String = pieces().filter(is_in_yard).map(name).collect();
    let prison: String = pieces().filter(is_prisoner).map(name).collect();
    lines.extend((!yard.is_empty()).then(|| format!("Yard:{yard}")));
    lines.extend((!prison.is_empty()).then(|| format!("Prison:{prison}")));
    if with_momentum && party.momentum > 0 {
        lines.push(format!("Momentum {}", party.momentum));
    }
    lines
}

/// What each mark that is on the board means, in lines of at most 17 characters.
fn key(position: &Position) -> Vec<&'static str> {
    let has = |feature| Space::all().any(|space| position.feature(space) == Some(feature));
    let any_fallen = position.on_pathway().any(|(piece, _)| !position[piece].is_up());
    let any_structure = position.seats().any(|seat| !position[seat].structures.is_empty());
    let any_summoned =
        !position.creatures.is_empty() || Space::all().any(|at| position.obstacle(at).is_some());
    let entries: [(bool, &[&str]); 9] = [
        (true, &["RA> Red's piece A", "    facing right"]),
        (true, &["H   rival's home"]),
        (any_fallen, &["RAz knocked out"]),
        (has(Feature::Star), &["*   star: may", "    foil ambushes"]),
        (has(Feature::Trap), &["!   trap: hurts", "    rivals on it"]),
        (has(Feature::Artillery), &["+   a tank shoots", "    rivals on it"]),
        (has(Feature::Hoop), &["o   a ball may,", "    rarely, hit"]),
        (any_structure, &["[ ] a structure"]),
        (any_summoned, &["Other words: what", "    magic brought"]),
    ];
    let shown = entries.into_iter().filter(|(is_shown, _)| *is_shown);
    shown.flat_map(|(_, lines)| lines).copied().collect()
}

fn contents(position: &Position, space: Space) -> String {
    match (position.occupant(space), position.obstacle(space)) {
        (Some(Entity::Piece(id)), _) => {
            let piece = &position[id];
            let pointer = if piece.is_up() { arrow(space.heading(piece.facing)) } else { 'z' };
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

fn arrow(toward: Compass) -> char {
    match toward {
        Compass::North => '^',
        Compass::East => '>',
        Compass::South => 'v',
        Compass::West => '<',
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
