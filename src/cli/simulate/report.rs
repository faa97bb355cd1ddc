//! What `simulate` prints.

use std::collections::BTreeMap;

use serde::Serialize;

use super::play::Match;
use super::tally::{Rate, Tally};

const PLACES: [&str; 4] = ["first", "second", "third", "fourth"];

#[derive(Serialize)]
struct Summary<'a> {
    edition: u16,
    games: u64,
    finished: u64,
    wins: &'a [u64],
    class_win_rate: BTreeMap<&'static str, f64>,
    rounds_median: u16,
    rounds_p90: u16,
    decisions: u64,
    used: BTreeMap<&'static str, u64>,
}

pub(super) fn json(fixture: &Match, tally: &Tally) -> serde_json::Result<String> {
    serde_json::to_string(&Summary {
        edition: fixture.rules.edition(),
        games: tally.games,
        finished: tally.finished(),
        wins: &tally.wins[..fixture.players.len()],
        class_win_rate: tally
            .classes()
            .map(|(class, rate)| (class.into(), rate.fraction()))
            .collect(),
        rounds_median: tally.rounds(50),
        rounds_p90: tally.rounds(90),
        decisions: tally.decisions,
        used: tally.usage.named().collect(),
    })
}

pub(super) fn tables(fixture: &Match, tally: &Tally) -> String {
    let seats = fixture.players.len();
    let wins = |hits| Rate { hits, of: tally.finished() };
    let players = fixture.players.iter().map(ToString::to_string).zip(tally.wins.map(wins));
    let places = PLACES.map(String::from).into_iter().zip(tally.place_wins.map(wins)).take(seats);
    let classes = tally.classes().map(|(class, rate)| (class.name().to_owned(), rate));
    [
        overview(fixture, tally),
        win_rates("Player", players),
        win_rates("Turn order", places),
        win_rates("Class", classes),
        uses(tally),
    ]
    .join("\n\n")
}

fn overview(fixture: &Match, tally: &Tally) -> String {
    let per_player =
        |count| Rate { hits: count, of: tally.games * fixture.players.len() as u64 }.fraction();
    let built = Rate { hits: tally.games_with_structure, of: tally.games };
    let rows = [
        (
            "Format",
            format!(
                "{}, seed {}, edition {}",
                <&str>::from(fixture.format),
                fixture.seed,
                fixture.rules.edition()
            ),
        ),
        ("Games", format!("{}, of which {} finished", tally.games, tally.finished())),
        ("Rounds", format!("median {}, 90th percentile {}", tally.rounds(50), tally.rounds(90))),
        ("Decisions", tally.decisions.to_string()),
        ("Spells", format!("{:.1} a player a game", per_player(tally.usage.spells()))),
        ("Attacks", format!("{:.1} a player a game", per_player(tally.usage.attacks()))),
        (
            "Structures",
            format!("completed in {} of games ({})", percent(built.fraction()), interval(built)),
        ),
    ];
    rows.map(|(name, value)| format!("{name:<12}{value}")).join("\n")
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
fn uses(tally: &Tally) -> String {
    let cell = |(name, count): (&str, u64)| {
        format!("{name:<28}{:>8.2}", Rate { hits: count, of: tally.games }.fraction())
    };
    let cells: Vec<_> = tally.usage.named().map(cell).collect();
    let (left, right) = cells.split_at(cells.len().div_ceil(2));
    let mut lines = vec!["Uses a game".to_owned()];
    lines.extend(left.iter().enumerate().map(|(row, cell)| match right.get(row) {
        Some(beside) => format!("{cell}    {beside}"),
        None => cell.clone(),
    }));
    lines.join("\n")
}

fn percent(fraction: f64) -> String {
    format!("{:.1}%", 100.0 * fraction)
}

fn interval(rate: Rate) -> String {
    let (low, high) = rate.interval();
    format!("{} to {}", percent(low), percent(high))
}
