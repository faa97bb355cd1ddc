//! The highlights of a finished game, such as its hardest hit.

use std::cmp::Reverse;

use enum_map::EnumMap;

use super::names::{name_of, owner};
use super::prose::{count, list, sentence};
use crate::rules::{Cause, Condition, Entity, Event, Seat, Test, Travel};

/// The most lines that are given.
const LINES: usize = 6;

/// A few lines about a whole game, from its public events.
pub(crate) fn highlights(events: &[Event]) -> Vec<String> {
    let happened = |wanted: fn(&Event) -> bool| events.iter().filter(|event| wanted(event)).count();
    let basketballs = happened(|event| matches!(event, Event::Basketball { hoop: Some(_), .. }));
    let breakers = happened(|event| matches!(event, Event::Breaker(_)));
    let leader = |title: &str, verb: &str, noun, whose: fn(Event) -> Option<Seat>| {
        let (seats, times) = most(events.iter().copied().filter_map(whose))?;
        Some(format!("{title}: {seats}, {verb} {}", count(times, noun)))
    };
    let lines = [
        (basketballs > 0).then(|| format!("{} fell from space", count(basketballs, "basketball"))),
        hardest_hit(events),
        most(successful_ambushers(events).into_iter()).map(|(seats, times)| {
            format!("Sneakiest: {seats}, who ambushed {}", count(times, "piece"))
        }),
        leader("Most magical", "who cast", "spell", |event| match event {
            Event::Cast { seat, .. } => Some(seat),
            _ => None,
        }),
        leader("Most battered", "who suffered", "knockout", |event| match event {
            Event::Gained { who, condition: Condition::Unconscious, .. } => owner(who),
            Event::Moved { piece, how: Travel::Imprisoned, .. } => Some(piece.seat),
            _ => None,
        }),
        match breakers {
            0 => None,
            1 => Some("too much magic brought a disaster once".into()),
            _ => Some(format!("too much magic brought a disaster {breakers} times")),
        },
        leader("Best builder", "who finished", "structure", |event| match event {
            Event::Built { site, .. } => Some(site.plot.owner()),
            _ => None,
        }),
        most(events.iter().filter_map(roller_of_a_six)).map(|(seats, sixes)| match sixes {
            1 => format!("Most sixes: {seats}, who rolled one"),
            _ => format!("Most sixes: {seats}, who rolled {sixes}"),
        }),
    ];
    lines.into_iter().flatten().take(LINES).map(|line| sentence(&line)).collect()
}

fn roller_of_a_six(event: &Event) -> Option<Seat> {
    match *event {
        Event::MovementRoll { seat, roll } if roll.face == 6 => Some(seat),
        _ => None,
    }
}

/// The attacker's seat, once for each ambush that worked. Only a complex ambush can fail.
fn successful_ambushers(events: &[Event]) -> Vec<Seat> {
    let mut seats = Vec::new();
    for event in events {
        match *event {
            Event::Ambushed { by, .. } => seats.push(by.seat),
            Event::Contest { test: Test::Ambush, contest, .. } if !contest.succeeded() => {
                seats.pop();
            }
            _ => {}
        }
    }
    seats
}

/// The parties that come up most often, and how often, unless too many tie to be worth naming.
fn most(seats: impl Iterator<Item = Seat>) -> Option<(String, usize)> {
    let mut tally = EnumMap::<Seat, usize>::default();
    for seat in seats {
        tally[seat] += 1;
    }
    let best = tally.values().copied().max()?;
    let leaders: Vec<_> =
        tally.iter().filter(|(_, times)| **times == best).map(|(seat, _)| name_of(seat)).collect();
    (best > 0 && leaders.len() <= 2).then(|| (list(leaders), best))
}

fn hardest_hit(events: &[Event]) -> Option<String> {
    let (mut round, mut attacker) = (1, String::new());
    let mut hits: Vec<(u8, String, Entity, u16)> = Vec::new();
    for event in events {
        match *event {
            Event::TurnBegan { round: now, .. } => round = now,
            Event::Attacked { by, .. } => attacker = name_of(by).to_string(),
            Event::TankFired { seat, .. } => attacker = format!("{}'s tank", name_of(seat)),
            Event::Damaged { target, amount, cause: Cause::Attack, .. } => {
                hits.push((amount, attacker.clone(), target, round));
            }
            Event::Damaged { target, amount, cause: Cause::Spell(spell), .. } => {
                hits.push((amount, spell.name().to_owned(), target, round));
            }
            _ => {}
        }
    }
    let (amount, source, target, round) = hits.into_iter().min_by_key(|hit| Reverse(hit.0))?;
    Some(format!("Hardest hit: {source} dealt {amount} to {} in round {round}", name_of(target)))
}
