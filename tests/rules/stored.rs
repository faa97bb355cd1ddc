//! Stored games and events, and the choices that posted buttons name, still read as they did.
//!
//! `stored.jsonl` has a game at every kind of question and of every edition, and an event and a
//! choice of each kind that random play meets. `ADD_STORED=1` appends the kinds that it lacks. No
//! line is ever rewritten.

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::layout::*;
use super::prompts::games_at_every_prompt;
use super::random_play::{random_choice, random_game};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rules/stored.jsonl");

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredValue {
    Game(Box<Game>),
    Event(Event),
    Choice(Choice),
}

impl StoredValue {
    fn kind(&self) -> String {
        let (sort, debug) = match self {
            Self::Game(game) if game.position().rules() != Rules::first() => {
                return format!("game of edition {}", game.position().rules().edition());
            }
            Self::Game(game) => ("game", format!("{:?}", game.waiting().next().map(|at| at.1))),
            Self::Event(event) => ("event", format!("{:?}", Some(event))),
            Self::Choice(choice) => ("choice", format!("{:?}", Some(choice))),
        };
        format!("{sort} {}", debug.split(['(', ')', ' ']).nth(1).unwrap_or_default())
    }
}

fn current_values() -> Vec<StoredValue> {
    let mut all: Vec<_> =
        games_at_every_prompt().into_iter().map(|at| StoredValue::Game(at.0.into())).collect();
    for seed in 0..40 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let rules = if seed < 30 { Rules::first() } else { Rules::newest() };
        let mut game = random_game(rules, seed, &mut rng);
        if seed == 30 {
            all.push(StoredValue::Game(game.clone().into()));
        }
        while let Some((seat, _)) = game.waiting().next() {
            let choice = random_choice(&game.view(seat).choices(), &mut rng);
            all.extend(game.apply(seat, choice).unwrap().into_iter().map(StoredValue::Event));
            all.push(StoredValue::Choice(choice));
        }
    }
    all
}

/// Whether `now` has every field and value of `then`. It may have more.
fn includes(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| includes(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| includes(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn every_stored_form_reads_whole_and_every_kind_has_one() {
    let mut kinds = HashSet::new();
    for line in std::fs::read_to_string(FILE).unwrap().lines() {
        let read: StoredValue = serde_json::from_str(line).expect(line);
        assert!(includes(&json!(read), &serde_json::from_str(line).unwrap()), "{line}");
        if let StoredValue::Choice(_) = read {
            assert_eq!(serde_json::to_string(&read).unwrap(), line, "its buttons would break");
        }
        kinds.insert(read.kind());
    }
    for value in current_values().iter().filter(|value| kinds.insert(value.kind())) {
        let adding = std::env::var_os("ADD_STORED").is_some();
        assert!(adding, "{} is new: run with ADD_STORED=1", value.kind());
        let mut file = File::options().append(true).open(FILE).unwrap();
        writeln!(file, "{}", serde_json::to_string(value).unwrap()).unwrap();
    }
}
