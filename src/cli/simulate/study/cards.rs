//! What drawing each card is worth.
//!
//! A random part of the cards that players draw is discarded before they can use it. A card's worth
//! is how much more often those who kept it won than those who lost it.

use std::collections::BTreeMap;

use rand::RngExt;

use super::{Findings, Regression, findings};
use crate::ai::win_chance;
use crate::cli::simulate::parallel::{Sum, sum_games};
use crate::cli::simulate::party::name;
use crate::cli::simulate::play::Setup;
use crate::rules::{Card, Choice, Event, Prompt, Seat};

/// The part of all draws that is discarded. More would measure faster, but change the game more.
const DISCARDED: f64 = 0.25;

/// For each card, winning against having kept it.
#[derive(Default)]
struct Draws(BTreeMap<Card, Regression>);

impl Sum for Draws {
    fn add(&mut self, other: Self) {
        for (card, line) in other.0 {
            self.0.entry(card).or_default().add(line);
        }
    }
}

struct Draw {
    seat: Seat,
    card: Card,
    kept: bool,
    /// The seat's estimated chance of winning just before. Taking it off the result removes noise,
    /// and cannot bias the difference, as it is known before the card's fate is.
    chance: f32,
}

pub(super) fn study(setup: &Setup, games: u32) -> anyhow::Result<Findings> {
    let Draws(lines) = sum_games(games, |number, draws| play(setup, number, draws))?;
    let worth = |card| lines.get(&card).copied().unwrap_or_default().slope();
    let cards = setup.rules.cards();
    let good = cards.clone().filter(|card| worth(*card).is_measurably_good()).count();
    let table = findings("Drawing", cards.clone().map(|card| (name(card), worth(card))).collect());
    Ok(Findings {
        json: serde_json::json!({ "cards": table.json, "measurably_good": good }),
        text: format!("{}\n\n{good} of {} are measurably good.", table.text, cards.count()),
    })
}

fn play(setup: &Setup, number: u32, sums: &mut Draws) -> anyhow::Result<()> {
    let (mut run, mut events) = setup.start(&setup.lineup(number), setup.game_rng(number))?;
    let (mut undecided, mut draws) = (Vec::new(), Vec::new());
    loop {
        undecided.extend(events.iter().filter_map(|event| match *event {
            Event::Drew { seat, card } => Some((seat, card)),
            _ => None,
        }));
        let Some(seat) = run.next_seat() else { break };
        let mut discard = None;
        // A card can be discarded only in its holder's own turn.
        while discard.is_none()
            && run.game.view(seat).prompt() == Some(Prompt::Turn)
            && let Some(index) = undecided.iter().position(|(holder, _)| *holder == seat)
        {
            let (_, card) = undecided.remove(index);
            if run.choices.contains(&Choice::Discard(card)) {
                let kept = !run.rng.random_bool(DISCARDED);
                let chance = win_chance::by_formula(&run.game, seat);
                draws.push(Draw { seat, card, kept, chance });
                discard = (!kept).then_some(Choice::Discard(card));
            }
        }
        events = match discard {
            Some(choice) => run.apply(seat, choice)?,
            None => run.play(seat)?,
        };
    }
    let winner = run.game.position().winner();
    for Draw { seat, card, kept, chance } in draws {
        let surprise = f64::from(winner == Some(seat)) - f64::from(chance);
        sums.0.entry(card).or_default().record(kept.into(), surprise);
    }
    Ok(())
}
