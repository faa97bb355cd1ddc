//! What happened, in brief and for one reader: outcomes without their dice, in the past tense.
//!
//! The lines hold only public facts, so they can be posted where everyone reads them. The full
//! account, with every die, is [`narrate`](super::narrate()).

mod actions;
mod effects;
mod fact;
mod group;
mod nights;
mod rolls;
mod spells;
mod voice;

pub(crate) use voice::Audience;

use self::fact::Fact;
use self::group::Turn;
use self::voice::Voice;
use super::narrate::Period;
use crate::rules::{Event, Place, Position, Seat};

/// One or a few sentences.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct BriefLine {
    pub topic: LineTopic,
    pub text: String,
}

/// What a line is about. The caller shows this as a label, so the text does not repeat it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineTopic {
    /// Something that harmed the reader.
    Harm,
    /// What the reader's standing orders did.
    Orders,
    /// The rest of that player's turn.
    Turn(Seat),
    Night,
    /// A turn that autopilot played for the reader.
    Autopilot,
    /// The reader's turn that is in progress.
    ThisTurn,
    /// The roll to begin, or a turn whose player is not known.
    Other,
}

/// How much of the events to tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Every turn, each in full.
    All,
    /// From the last turn that the reader played, without other players' minor news.
    SinceOwnTurn,
    /// The same, where the events begin within that turn and an earlier message told the rest of
    /// it. Of that turn, only harm and standing orders are told.
    AfterOwnTurn,
    /// Like those, where autopilot played each of the reader's turns that begins in the events. Of
    /// what came before the last, only those turns, harm and standing orders are told.
    WithAutopilot,
}

/// Tells `events`, which end at `position`: first what happened to the reader, then each turn and
/// night in a line. No fact is in two lines.
pub(crate) fn brief(
    position: &Position,
    events: &[Event],
    audience: &Audience,
    scope: Scope,
) -> Vec<BriefLine> {
    let mut turns = group::group(events, audience.reader);
    turns[0].period = match turns[0].facts.first().map(|fact| fact.head) {
        Some(Event::Initiative { .. }) => Period::Opening,
        _ => Period::before(turns.get(1).map(|turn| turn.period), position),
    };
    let first =
        if scope == Scope::All { 0 } else { last_played_turn(&turns, audience).unwrap_or(0) };
    let current = turns.len() - 1;
    // Whoever played last reads here what came of their roll, so that turn is told in full.
    let latest_person = turns[..current]
        .iter()
        .rposition(|turn| turn.period.seat().is_some_and(|seat| audience.names[seat].is_some()));

    let (harm, orders, lines) = Default::default();
    let mut writer = Writer { position, events, audience, harm, orders, turns: lines };
    let skipped = if scope == Scope::WithAutopilot { 0 } else { first };
    for (index, turn) in turns.iter().enumerate().skip(skipped) {
        let is_own = turn.period.seat().is_some_and(|seat| audience.is_reader(seat));
        let mut facts: Vec<_> = turn.facts.iter().collect();
        if is_own && index == current {
            writer.add_turn(LineTopic::ThisTurn, turn.period, &facts, true);
            continue;
        }
        // The line on the race gives the total that these led to.
        facts.retain(|fact| !matches!(fact.head, Event::GainedMomentum { .. }));
        facts.retain(|fact| !writer.add_if_personal(fact));
        let was_shown =
            index == 0 && is_own && matches!(scope, Scope::AfterOwnTurn | Scope::WithAutopilot);
        if was_shown || (index < first && !is_own) {
            continue;
        }
        let topic = match turn.period {
            _ if is_own && scope == Scope::WithAutopilot => LineTopic::Autopilot,
            Period::Turn { seat, .. } => LineTopic::Turn(seat),
            Period::Night { .. } => LineTopic::Night,
            Period::Opening | Period::Continued => LineTopic::Other,
        };
        let in_full = is_own || index == current || Some(index) == latest_person;
        if !in_full && scope != Scope::All {
            facts.retain(|fact| fact.minor_news_of().is_none_or(|seat| audience.is_reader(seat)));
        }
        writer.add_turn(topic, turn.period, &facts, in_full);
    }
    let mut lines = writer.harm;
    if !writer.orders.is_empty() {
        lines.push(BriefLine { topic: LineTopic::Orders, text: writer.orders.join(" ") });
    }
    lines.extend(writer.turns);
    lines
}

/// The index of the reader's last finished turn that was not lost to Mind-break.
fn last_played_turn(turns: &[Turn], audience: &Audience) -> Option<usize> {
    turns[..turns.len() - 1].iter().rposition(|turn| {
        let was_skipped =
            turn.facts.iter().any(|fact| matches!(fact.head, Event::TurnSkipped { .. }));
        !was_skipped && turn.period.seat().is_some_and(|seat| audience.is_reader(seat))
    })
}

struct Writer<'a> {
    position: &'a Position,
    events: &'a [Event],
    audience: &'a Audience,
    harm: Vec<BriefLine>,
    /// A sentence for each thing that the reader's standing orders did.
    orders: Vec<String>,
    turns: Vec<BriefLine>,
}

impl Writer<'_> {
    /// Tells `fact` ahead of the turns if it harmed the reader or their orders did it, and returns
    /// whether it did.
    fn add_if_personal(&mut self, fact: &Fact) -> bool {
        let voice = Voice { audience: self.audience, implied: None };
        if self.audience.reader.is_some_and(|reader| fact.harms(reader)) {
            if let Some(clause) = self.clause(voice, fact) {
                let text = self.audience.sentence(&clause);
                self.harm.push(BriefLine { topic: LineTopic::Harm, text });
            }
            return true;
        }
        if fact.by_order
            && let Some(clause) = actions::describe(self.position.rules(), voice, fact)
        {
            self.orders.push(self.audience.sentence(&clause));
        }
        fact.by_order
    }

    fn add_turn(&mut self, topic: LineTopic, period: Period, facts: &[&Fact], with_rolls: bool) {
        let implied = if topic == LineTopic::ThisTurn { None } else { period.seat() };
        let voice = Voice { audience: self.audience, implied };
        let first_roll = facts.iter().position(|fact| rolls::roll(fact).is_some());
        let mut clauses = Vec::new();
        clauses.extend(self.opening(facts));
        for (index, fact) in facts.iter().enumerate() {
            match fact.head {
                Event::MovementRoll { seat, .. } if with_rolls && Some(index) == first_roll => {
                    clauses.extend(self.rolls(voice, topic, seat, facts));
                }
                _ if rolls::is_superseded(fact, &facts[index + 1..]) => {}
                _ => clauses.extend(self.clause(voice, fact)),
            }
        }
        let mut sentences = Vec::new();
        for same in clauses.chunk_by(|a, b| a == b) {
            let times = if same.len() > 1 { format!(" (×{})", same.len()) } else { String::new() };
            sentences.push(self.audience.sentence(&format!("{}{times}", same[0])));
        }
        if !sentences.is_empty() {
            self.turns.push(BriefLine { topic, text: sentences.join(" ") });
        }
    }

    fn rolls(
        &self,
        voice: Voice<'_>,
        topic: LineTopic,
        seat: Seat,
        facts: &[&Fact],
    ) -> Option<String> {
        let mut facts = facts;
        // If a roll still waits for its move, the question names it.
        if topic == LineTopic::ThisTurn
            && let [earlier @ .., last] = facts
            && rolls::roll(last).is_some()
        {
            facts = earlier;
        }
        if facts.iter().all(|fact| rolls::roll(fact).is_none()) {
            return None;
        }
        let rolled = rolls::describe(voice, seat, facts);
        let has_six = facts.iter().filter_map(|fact| rolls::roll(fact)).any(|roll| roll.face == 6);
        let came_out =
            facts.iter().any(|fact| matches!(fact.head, Event::Moved { from: Place::Yard, .. }));
        match rolls::blocked_start(self.position, self.events, seat) {
            Some(reason) if has_six && !came_out => Some(format!("{rolled} ({reason})")),
            _ => Some(rolled),
        }
    }

    fn clause(&self, voice: Voice<'_>, fact: &Fact) -> Option<String> {
        // Once the disaster has come, the warning of it is old news.
        let limit = self.position.rules().book().annustar_limit;
        if matches!(fact.head, Event::Annustar { .. }) && self.position.annustar < limit {
            return None;
        }
        let clause = actions::describe(self.position.rules(), voice, fact)?;
        Some(if fact.by_order { format!("by standing order, {clause}") } else { clause })
    }

    /// Who won the roll to begin, if that is among `facts`.
    fn opening(&self, facts: &[&Fact]) -> Option<String> {
        let rolls =
            facts.iter().filter(|fact| matches!(fact.head, Event::Initiative { .. })).count();
        let tie = if rolls > self.position.ranking().len() { ", after a tie" } else { "" };
        let first = self.audience.player(self.position.first);
        (rolls > 0).then(|| format!("{first} won the roll to go first{tie}"))
    }
}
