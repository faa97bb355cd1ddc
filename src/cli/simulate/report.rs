//! What `simulate` prints.

use std::collections::BTreeMap;

use serde::Serialize;

use super::play::Setup;
use super::rate::Rate;
use super::totals::Totals;
use crate::rules::{Preset, Seat};

const PLACES: [&str; 4] = ["first", "second", "third", "fourth"];

#[derive(Serialize)]
struct Summary<'a> {
    edition: u16,
    rules: Preset,
    games: u64,
    finished: u64,
    wins: &'a [u64],
    class_win_rate: BTreeMap<&'static str, f64>,
    rounds_median: u16,
    rounds_p90: u16,
    decisions: u64,
    used: BTreeMap<&'static str, u64>,
    uncastable_draws: f64,
    turns_with_a_decision: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped_turns: Option<f64>,
}

pub(super) fn json(setup: &Setup, totals: &Totals) -> serde_json::Result<String> {
    serde_json::to_string(&Summary {
        edition: setup.rules.edition(),
        rules: setup.rules.preset(),
        games: totals.games,
        finished: totals.finished(),
        wins: &totals.wins[..setup.players.len()],
        class_win_rate: totals
            .classes()
            .map(|(class, rate)| (class.into(), rate.fraction()))
            .collect(),
        rounds_median: totals.rounds(50),
        rounds_p90: totals.rounds(90),
        decisions: totals.decisions,
        used: totals.usage.named().collect(),
        uncastable_draws: totals.uncastable_draws.fraction(),
        turns_with_a_decision: totals.turns_with_a_decision.fraction(),
        skipped_turns: skipped_turns(totals),
    })
}

/// The fraction of its players' turns that autopilot played, if anyone used it.
fn skipped_turns(totals: &Totals) -> Option<f64> {
    (totals.skipped_turns.of > 0).then(|| totals.skipped_turns.fraction())
}

pub(super) fn tables(setup: &Setup, totals: &Totals) -> String {
    let seats = setup.players.len();
    let wins = |hits| Rate { hits, of: totals.finished() };
    let players = setup.players.iter().map(ToString::to_string).zip(totals.wins.map(wins));
    let places = PLACES.map(String::from).into_iter().zip(totals.place_wins.map(wins)).take(seats);
    let colours = Seat::for_players(seats).unwrap_or_default().iter();
    let colours = colours.map(|seat| (format!("{seat:?}"), wins(totals.seat_wins[*seat])));
    let classes = totals.classes().map(|(class, rate)| (class.name().to_owned(), rate));
    [
        overview(setup, totals),
        win_rates("Player", players),
        win_rates("Turn order", places),
        win_rates("Colour", colours),
        win_rates("Class", classes),
        uses(totals),
    ]
    .join("\n\n")
}

fn overview(setup: &Setup, totals: &Totals) -> String {
    let per_player =
        |count| Rate { hits: count, of: totals.games * setup.players.len() as u64 }.fraction();
    let built = Rate { hits: totals.games_with_structure, of: totals.games };
    let rows = [
        (
            "Format",
            format!(
                "{}, seed {}, edition {}{}",
                <&str>::from(setup.format),
                setup.seed,
                setup.rules.edition(),
                if setup.rules.is_starter() { ", starter rules" } else { "" }
            ),
        ),
        ("Games", format!("{}, of which {} finished", totals.games, totals.finished())),
        ("Rounds", format!("median {}, 90th percentile {}", totals.rounds(50), totals.rounds(90))),
        ("Decisions", totals.decisions.to_string()),
        ("Turns", format!("{} hold a decision", percent(totals.turns_with_a_decision.fraction()))),
        ("Draws", format!("{} cannot be cast", percent(totals.uncastable_draws.fraction()))),
        ("Spells", format!("{:.1} a player a game", per_player(totals.usage.spells()))),
        ("Attacks", format!("{:.1} a player a game", per_player(totals.usage.attacks()))),
        (
            "Structures",
            format!("completed in {} of games ({})", percent(built.fraction()), interval(built)),
        ),
    ];
    let autopilot = skipped_turns(totals)
        .map(|share| ("Autopilot", format!("plays {} of its players' turns", percent(share))));
    let rows = rows.into_iter().chain(autopilot);
    rows.map(|(name, value)| format!("{name:<12}{value}")).collect::<Vec<_>>().join("\n")
}

fn win_rates(heading: &str, rows: impl Iterator<Item = (String, Rate)>) -> String {
    let line = |name: &str, wins: &str, rate: &str, interval: &str| {
        format!("{name:<12}{wins:>8}{rate:>8}{interval:>18}")
    };
    let rows = rows.map(|(name, rate)| {
        line(&name, &rate.hits.to_string(), &percent(rate.fraction()), &interval(rate))
    });
    let lines: Vec<_> =
        [line(heading, "Wins", "Rate", "95% interval")].into_iter().chain(rows).collect();
    lines.join("\n")
}

/// Two columns, to be read downward.
fn uses(totals: &Totals) -> String {
    let cell = |(name, count): (&str, u64)| {
        format!("{name:<28}{:>8.2}", Rate { hits: count, of: totals.games }.fraction())
    };
    let cells: Vec<_> = totals.usage.named().map(cell).collect();
    let (left, right) = cells.split_at(cells.len().div_ceil(2));
    let mut lines = vec!["Uses a game".to_owned()];
    lines.extend(left.iter().enumerate().map(|(row, cell)| match right.get(row) {
        Some(beside) => format!("{cell}    {beside}"),
        None => cell.clone(),
    }));
    lines.join("\n")
}

pub(super) fn percent(fraction: f64) -> String {
    format!("{:.1}%", 100.0 * fraction)
}

pub(super) fn interval(rate: Rate) -> String {
    let (low, high) = rate.interval();
    format!("{} to {}", percent(low), percent(high))
}
