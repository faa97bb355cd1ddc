//! The race home in words: how far each player has to go, and what lies ahead of their pieces.

use super::brief::Audience;
use super::names::{Named, name_of, whereabouts};
use super::party::summoned;
use super::prose::{commas, count, list};
use crate::rules::{
    Choice, Condition, Direction, Entity, Feature, Letter, PieceId, Place, Position, Prompt, Seat,
    Space, View,
};

/// The spaces that one die can reach.
const DIE_REACH: u8 = 6;

/// What follows "To win:": the pieces to get home, how far off that is, the nearest rival, and
/// the reader's momentum.
pub(crate) fn goal(position: &Position, audience: &Audience) -> String {
    let steps = |seat| steps_to_win(position, seat);
    let rivals = position.seats().filter(|seat| !audience.is_reader(*seat));
    let Some(rival) = rivals.min_by_key(|seat| steps(*seat)) else { return String::new() };
    let name = audience.player(rival);
    let Some(reader) = audience.reader else {
        let (pieces, steps) = (count(position.goal(), "piece"), count(steps(rival), "step"));
        return format!("{pieces} home. {name} is nearest, {steps} away.");
    };
    let home = position[reader].home();
    let pieces =
        count(position.goal().saturating_sub(home), if home > 0 { "more piece" } else { "piece" });
    let lead = if steps(reader) < steps(rival) {
        "you lead".into()
    } else {
        format!("{name}: {}", steps(rival))
    };
    let momentum = match position[reader].momentum {
        0 => String::new(),
        saved => format!(" Momentum: {saved}."),
    };
    format!("{pieces} home, {} away ({lead}).{momentum}", count(steps(reader), "step"))
}

/// What a dash would do, if one is among the choices of `view`. It is public.
pub(crate) fn dash_offer(view: View<'_>) -> Option<String> {
    let can_dash = view.choices().iter().any(|choice| matches!(choice, Choice::Dash(_)));
    can_dash.then(|| {
        format!("A dash adds your {} momentum to the roll, and spends it.", view.party().momentum)
    })
}

/// The steps that `seat`'s most advanced pieces need to win the game.
fn steps_to_win(position: &Position, seat: Seat) -> u16 {
    let pieces = seat.pieces().filter(|piece| piece.letter != Letter::S);
    let mut steps: Vec<_> = pieces.map(|piece| u16::from(steps_home(position, piece))).collect();
    steps.sort_unstable();
    steps.into_iter().take(position.goal()).sum()
}

/// Coming out of the yard counts as one step.
fn steps_home(position: &Position, piece: PieceId) -> u8 {
    match position[piece].place {
        Place::Home => 0,
        Place::Pathway(space) => (Seat::DOOR + 1).saturating_sub(piece.seat.progress(space)),
        Place::Absent | Place::Yard | Place::Prison(_) => Seat::DOOR + 2,
    }
}

/// A line for each of `seat`'s pieces on the pathway: what each roll of the die would reach.
pub(crate) fn ahead(position: &Position, seat: Seat) -> Vec<String> {
    let mut lines = Vec::new();
    for (piece, space) in position.on_pathway().filter(|(piece, _)| piece.seat == seat) {
        let to_home = steps_home(position, piece);
        let mut sights = Vec::new();
        for steps in 1..=DIE_REACH.min(to_home) {
            let things = if steps == to_home {
                "home".into()
            } else {
                list(things_on(position, seat, space.steps(Direction::Forward, steps)))
            };
            if !things.is_empty() {
                sights.push(format!("{things} in {steps}"));
            }
        }
        let sights =
            if sights.is_empty() { format!("nothing within {DIE_REACH}") } else { commas(sights) };
        let (letter, steps) = (piece.letter.name(), count(to_home, "step"));
        lines.push(format!("{letter} on {space}, {steps} from home. Ahead: {sights}."));
    }
    lines
}

/// What on `space` matters to a piece of `seat`.
fn things_on(position: &Position, seat: Seat, space: Space) -> Vec<String> {
    let mut things = Vec::new();
    things.extend(position.occupant(space).map(|occupant| name_of(occupant).to_string()));
    things.extend(position.obstacle(space).map(|(_, what)| summoned(what)));
    let owner = space.quarter();
    match position.feature(space) {
        Some(Feature::Star) => things.push("a star".into()),
        Some(Feature::Trap) if owner != seat => things.push("a trap".into()),
        Some(Feature::Artillery) if owner != seat => {
            things.push(format!("{}'s tank fire", owner.name()));
        }
        Some(Feature::Trap | Feature::Artillery | Feature::Hoop | Feature::Start) | None => {}
    }
    things
}

/// Why a move that a Ludo player would expect is not among those of `view`. It is public.
pub(crate) fn missing_moves(view: View<'_>) -> Vec<String> {
    let Some(Prompt::Move(roll)) = view.prompt() else { return Vec::new() };
    let (position, seat, choices) = (view.position(), view.seat(), view.choices());
    let is_offered = |letter: Letter| {
        choices.iter().any(|choice| {
            matches!(*choice, Choice::Move(by) | Choice::RunInto { by, .. } if by == letter)
        })
    };
    let mut reasons = Vec::new();
    for (piece, _) in position.on_pathway().filter(|(piece, _)| piece.seat == seat) {
        if !is_offered(piece.letter) {
            let reason = why_stuck(position, piece, roll.total());
            let can_dash = choices.contains(&Choice::Dash(piece.letter));
            let limit = if can_dash { "can only dash" } else { "cannot move" };
            reasons.push(format!("{} {limit}: {reason}.", piece.letter.name()));
        }
    }
    let mut in_yard =
        seat.pieces().filter(|piece| position[*piece].place == Place::Yard).peekable();
    if roll.face == 6
        && in_yard.peek().is_some()
        && !in_yard.any(|piece| is_offered(piece.letter))
        && let Some(blocker) = position.occupant(seat.space(0))
    {
        reasons.push(format!(
            "No piece can come out: {} is on your start.",
            blocker_name(seat, blocker)
        ));
    }
    reasons
}

fn why_stuck(position: &Position, piece: PieceId, total: u8) -> String {
    let state = &position[piece];
    if state.has(Condition::Unconscious) {
        return "it is knocked out".into();
    }
    if state.has(Condition::Hypnotized) {
        return "it is hypnotized".into();
    }
    let Some(space) = state.space().filter(|_| !state.is_restrained()) else {
        return "it is held".into();
    };
    let end = space.steps(Direction::Forward, position.move_length(piece, total));
    match position.occupant(end) {
        Some(blocker) => {
            format!("{} is {}", blocker_name(piece.seat, blocker), whereabouts(Place::Pathway(end)))
        }
        None => "its way is blocked".into(),
    }
}

/// Another party's piece blocks a space only while it is airborne.
fn blocker_name(seat: Seat, blocker: Entity) -> String {
    match blocker.piece() {
        Some(piece) if piece.seat == seat => format!("your {}", piece.letter.name()),
        Some(piece) => format!("the flying {}", name_of(piece)),
        None => name_of(blocker).to_string(),
    }
}
