//! Turning a finished game into its rows of the ledger: who placed where, and for whom it counts.

use super::stints::{Stint, Stints};
use crate::rules::{Ending, Position, Presence, Seat};
use crate::service::game::{Absence, EndReason, GameKind, HistoryEntry, Person, Stage, StoredGame};
use crate::store::{Departure, GameResult};

/// The turns that a person must have played to be rated. A game is under way once two people have.
pub const MIN_TURNS: u32 = 2;
/// A game is a person's own play if the computer played at most one in this many of their turns.
const COMPUTER_SHARE: u32 = 3;

/// One person's part in a game.
struct Part<'a> {
    person: &'a Person,
    seat: Seat,
    stint: Stint,
    departure: Option<Departure>,
    /// Whether the computer had their seat at the end.
    is_away: bool,
}

impl Part<'_> {
    fn has_played(&self) -> bool {
        self.stint.turns_played >= MIN_TURNS
    }

    /// Turns that they gave to the computer count here, or they could watch how a game goes at no risk.
    fn has_taken_part(&self) -> bool {
        self.stint.turns_played + self.stint.turns_given >= MIN_TURNS
    }

    fn turns(&self) -> u32 {
        self.stint.turns_played + self.stint.computer_turns
    }

    fn is_own_play(&self) -> bool {
        self.departure.is_none()
            && self.stint.computer_turns * COMPUTER_SHARE <= self.turns()
            && !(self.is_away && self.stint.computer_turns > 0)
    }
}

/// A row for each person who had a seat, best place first, with no rating yet. There are none for a
/// lobby, or for a game that a moderator ended or that expired.
pub(super) fn results(stored: &StoredGame, history: &[HistoryEntry]) -> Vec<GameResult> {
    let (Some(position), Stage::Over(reason)) = (stored.position(), stored.stage) else {
        return Vec::new();
    };
    if matches!(reason, EndReason::Stopped | EndReason::Expired) {
        return Vec::new();
    }
    let parts = parts(stored, position, Stints::read(history));
    let came_home = position.ending == Some(Ending::Home);
    let is_played_out = came_home || reason == EndReason::RoundCap;
    let have_played = parts.iter().filter(|part| part.has_played()).count();
    let took_part = parts.iter().filter(|part| part.has_taken_part()).count();
    let was_under_way = have_played > 0 && took_part >= parts.len().min(2)
        || is_played_out && (have_played > 0 || parts.iter().any(Part::is_own_play));

    let mut ranking = position.ranking();
    let seats = ranking.len() as u8;
    ranking.retain(|&seat| {
        position[seat].is_playing() && stored.player(seat).is_some_and(|p| !p.is_claimable())
    });
    let ended_at = stored.closed_at.map_or(0, |at| (at.0 + stored.downtime) / 1000);
    let row = |part: &Part<'_>| {
        let Part { person, seat, ref stint, departure, .. } = *part;
        let place = (1..).zip(&ranking).find(|(_, ranked)| departure.is_none() && **ranked == seat);
        let place = place.map_or(seats, |(place, _)| place);
        let own_play = part.is_own_play();
        let has_earned = own_play && (part.has_played() || is_played_out && !stint.substitute);
        let won = was_under_way && place == 1 && has_earned;
        let left_at_once = departure.is_some() && part.turns() < MIN_TURNS;
        let counted = if stint.substitute { won } else { was_under_way && !left_at_once };
        GameResult {
            game: stored.id,
            user: Some(person.id),
            name: person.name.clone(),
            ended_at,
            edition: stored.rules.edition(),
            format: stored.format,
            tournament: stored.kind == GameKind::Tournament,
            seats,
            seat,
            class: position[seat].sheet.class,
            place,
            departure,
            substitute: stint.substitute,
            turns_played: stint.turns_played,
            turns_missed: stint.turns_missed,
            computer_turns: stint.computer_turns,
            hints: stint.hints,
            own_play,
            counted,
            won,
            feats: if counted && own_play { stint.deeds.feats(won && came_home) } else { 0 },
            rated: counted && stored.is_rated() && !stint.substitute && part.has_taken_part(),
            rating_before: 0.,
            rating_change: 0.,
            repeats: [0; 4],
            carried_over: false,
            annulled: false,
        }
    };
    let mut results: Vec<_> = parts.iter().map(row).collect();
    results.sort_by_key(|result| (result.place, result.departure.is_some()));
    let candidates = results.clone();
    for result in &mut results {
        result.rated = candidates.iter().any(|other| beats(result, other) || beats(other, result));
    }
    results
}

/// Whether `winner` gains rating from `loser`. Only one's own play wins anything, so two who left
/// are not rated against each other, and nobody loses to a seat that the computer played.
pub(super) fn beats(winner: &GameResult, loser: &GameResult) -> bool {
    let is_ahead = winner.place < loser.place || loser.departure.is_some();
    winner.rated && loser.rated && winner.own_play && is_ahead
}

/// Each person's part. Someone who lost their seat and later took one again has only their first.
fn parts<'a>(stored: &'a StoredGame, position: &Position, stints: Stints) -> Vec<Part<'a>> {
    // Turns that only an autopilot played are not the play of someone who never clicked.
    let chosen = |stint: &Stint, has_chosen: bool| match has_chosen {
        true => stint.clone(),
        false => stint.without_own_turns(),
    };
    let former = stored.former_players.iter().filter_map(|former| {
        let is_theirs = |(seat, stint): &&(Seat, Stint)| {
            *seat == former.seat && stint.handed_over_in == Some(former.entry)
        };
        let (_, stint) = stints.earlier.iter().find(is_theirs)?;
        Some(Part {
            person: &former.person,
            seat: former.seat,
            stint: chosen(stint, former.has_chosen),
            departure: departure(former.absence).or(Some(Departure::Replaced)),
            is_away: false,
        })
    });
    let present = stored.players.iter().filter_map(|player| {
        let has_resigned = matches!(position[player.seat].presence, Presence::Resigned(_));
        Some(Part {
            person: player.person()?,
            seat: player.seat,
            stint: chosen(&stints.last[player.seat], player.last_turn.is_some()),
            departure: has_resigned.then_some(Departure::Resigned).or(departure(player.absence)),
            is_away: player.absence.is_some(),
        })
    });
    let mut parts: Vec<Part<'_>> = Vec::new();
    for part in former.chain(present) {
        if parts.iter().all(|earlier| earlier.person.id != part.person.id) {
            parts.push(part);
        }
    }
    parts
}

fn departure(absence: Option<Absence>) -> Option<Departure> {
    match absence? {
        Absence::Away => None,
        Absence::Missing => Some(Departure::Deserted),
        Absence::Gone => Some(Departure::LeftServer),
    }
}
