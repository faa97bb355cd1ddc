//! How long games take and how many turns are missed, for modelled people on the real timers.
//!
//! ```sh
//! cargo test --lib waiting::benchmark -- --ignored --nocapture
//! ```

use std::fmt;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

const DAY_MS: i64 = 24 * HOUR_MS;
/// Everyone sleeps from 23:00 to 07:00, and looks in once in each third of the rest.
const WAKES_AT: i64 = 7 * HOUR_MS;
const THIRD_OF_A_DAY: i64 = 16 * HOUR_MS / 3;
/// Each person's hours ahead of UTC.
const GROUPS: [(&str, [i64; 4]); 2] = [("one", [1; 4]), ("four", [-8, -5, 1, 9])];

#[derive(Clone, Copy)]
struct Setup {
    name: &'static str,
    pace: &'static str,
    autopilot: bool,
    /// Whether there are quiet hours and a spare pace.
    eased: bool,
}

const SETUPS: [Setup; 5] = [
    Setup { name: "none", pace: "24h", autopilot: false, eased: false },
    Setup { name: "autopilot", pace: "24h", autopilot: true, eased: false },
    Setup { name: "all three", pace: "24h", autopilot: true, eased: true },
    Setup { name: "none", pace: "8h", autopilot: false, eased: false },
    Setup { name: "quiet hours, spare pace", pace: "8h", autopilot: false, eased: true },
];

/// Someone who plays as `normal` does whenever they look in, and whom no ping brings sooner.
struct ModelPerson {
    caller: Caller,
    hours_ahead: i64,
}

impl ModelPerson {
    /// When they first look in after `now`, in a game whose first day began at `midnight` in UTC.
    /// For one `seed`, their visits are the same in every setup.
    fn next_visit(&self, seed: u64, midnight: i64, now: i64) -> i64 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed * 100 + self.caller.id().0);
        let thirds = (-1..).flat_map(|day| (0..3).map(move |n| day * DAY_MS + n * THIRD_OF_A_DAY));
        let wakes = midnight + WAKES_AT - self.hours_ahead * HOUR_MS;
        let mut visits = thirds.map(|third| wakes + third + rng.random_range(0..THIRD_OF_A_DAY));
        visits.find(|visit| *visit > now).unwrap()
    }
}

#[derive(Default)]
struct Tally {
    days: Vec<f64>,
    turns: usize,
    missed: usize,
    /// The turns that autopilot played whole.
    skipped: usize,
}

impl Tally {
    fn median_days(&self) -> f64 {
        let mut days = self.days.clone();
        days.sort_by(f64::total_cmp);
        (days[(days.len() - 1) / 2] + days[days.len() / 2]) / 2.0
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let skipped = 100.0 * self.skipped as f64 / self.turns as f64;
        write!(f, "{:.2} | {} | {skipped:.1}% | {}", self.median_days(), self.turns, self.missed)
    }
}

/// Plays one game, which begins at a random time of day.
async fn play(harness: &mut Harness, people: &[ModelPerson], seed: u64, tally: &mut Tally) {
    let midnight = harness.advance_to_hour(0);
    let start = midnight + ChaCha8Rng::seed_from_u64(seed).random_range(0..DAY_MS);
    harness.advance_to(start);
    let callers: Vec<_> = people.iter().map(|person| person.caller.clone()).collect();
    let game = harness.real_game(&callers).await;
    let mut turns_autopilot_stopped_in = Vec::new();
    loop {
        let (stored, now) = (harness.get(game).await, harness.unix_millis());
        let Some(timer) = stored.due_at() else { break };
        let has_lost_seat = |user| stored.player_of(user).unwrap().is_claimable();
        // A visit changes nothing unless the game waits for them, or has opened their seat.
        let (visit, person) = (people.iter())
            .filter(|p| stored.waits_for(p.caller.id()) || has_lost_seat(p.caller.id()))
            .map(|person| (person.next_visit(seed, midnight, now), &person.caller))
            .min_by_key(|(visit, _)| *visit)
            .unwrap();
        let timer = timer.0 + stored.downtime;
        harness.advance_to(visit.min(timer));
        if visit < timer && has_lost_seat(person.id()) {
            harness.service.seats.set_away(person, Some(game), false).await.unwrap();
        }
        harness.run_pending_work().await;
        while visit < timer
            && let Some(before) = harness.choose_well(person, game).await
        {
            if before.autopilot_began_turn(before.seat_of(person.id()).unwrap()) {
                turns_autopilot_stopped_in.push(before.turn());
            }
            if !harness.get(game).await.waits_for(person.id()) {
                harness.run_pending_work().await;
            }
        }
    }
    tally.days.push((harness.unix_millis() - start) as f64 / DAY_MS as f64);
    for entry in harness.service.history.log(&moderator(), game).await.unwrap() {
        let notes = entry.service_events.iter();
        tally.missed += notes.clone().filter(|e| matches!(e, ServiceEvent::TimedOut(_))).count();
        tally.skipped += notes.filter(|e| matches!(e, ServiceEvent::Autopilot(_))).count();
        tally.turns += entry.events.iter().filter(|e| matches!(e, Event::TurnBegan { .. })).count();
    }
    turns_autopilot_stopped_in.dedup();
    tally.skipped -= turns_autopilot_stopped_in.len();
}

async fn measure(setup: Setup, offsets: [i64; 4], games: u64) -> Tally {
    let mut harness = Harness::new().await;
    harness.set_pace(setup.pace).await;
    let change = |settings: &mut ServerSettings| settings.no_spare_pace = !setup.eased;
    harness.service.settings.change(&moderator(), change).await.unwrap();
    let mut people = Vec::new();
    for (id, hours_ahead) in (11..).zip(offsets) {
        let caller = member(id, &format!("Person {id}"));
        harness.service.people.set_autopilot(caller.id(), setup.autopilot).await.unwrap();
        if setup.eased {
            harness.sleep_in(&caller, &format!("UTC{hours_ahead:+}")).await;
        }
        people.push(ModelPerson { caller, hours_ahead });
    }
    let mut tally = Tally::default();
    for seed in 0..games {
        play(&mut harness, &people, seed, &mut tally).await;
    }
    tally
}

#[tokio::test]
#[ignore = "a benchmark"]
async fn days_and_missed_turns() {
    let games = std::env::var("LUDO_GAMES").map_or(100, |games| games.parse().unwrap());
    println!("{games} quick games of four in each row");
    println!("| Zones | Pace | In use | Median days | Turns | By autopilot | Missed |");
    for (zones, offsets) in GROUPS {
        let mut tallies = Vec::new();
        for setup in SETUPS {
            let tally = measure(setup, offsets, games).await;
            println!("| {zones} | {} | {} | {tally} |", setup.pace, setup.name);
            tallies.push(tally);
        }
        println!(
            "In {zones}: autopilot takes {:.0}% of the days; at 8h, {:.0}% of the misses remain",
            100.0 * tallies[1].median_days() / tallies[0].median_days(),
            100.0 * tallies[4].missed as f64 / tallies[3].missed as f64,
        );
    }
}
