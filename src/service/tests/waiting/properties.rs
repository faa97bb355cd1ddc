//! Whole games with random quiet hours, paces, absences, restarts and outages.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

const ZONES: [&str; 5] = ["Berlin", "New York", "Kathmandu", "Sydney", "UTC-8"];
/// Far more steps than a game takes.
const MOST_STEPS: usize = 5000;

/// Gives a person random quiet hours, a way of being notified, and perhaps autopilot.
async fn choose_settings(harness: &Harness, person: &Caller, rng: &mut ChaCha8Rng) -> QuietHours {
    let (people, user) = (&harness.service.people, person.id());
    let from: u8 = rng.random_range(0..24);
    let until = (from + rng.random_range(4..=10)) % 24;
    let (from, until, zone) = (from.to_string(), until.to_string(), ZONES.choose(rng).copied());
    people.set_autopilot(user, rng.random()).await.unwrap();
    let way = if rng.random() { Notify::Dm } else { Notify::Channel };
    people.set_notify(user, way).await.unwrap();
    people.set_quiet_hours(user, Some(&from), Some(&until), zone).await.unwrap()
}

/// Lets up to six hours pass, in which something may go wrong or someone may go away.
async fn pass_time(mut harness: Harness, person: &Caller, rng: &mut ChaCha8Rng) -> Harness {
    let span = MINUTE * rng.random_range(1..360);
    match rng.random_range(0..40) {
        0 => return harness.restart_after(span * 6).await,
        1 | 2 => {
            harness.service.health.begin(Problem::DatabaseUnwritable);
            harness.advance(span);
            harness.service.health.end(Problem::DatabaseUnwritable);
            harness.service.timers.save_heartbeat().await;
            harness.service.timers.show_moved_deadlines().await;
            return harness;
        }
        3 => {
            let until = harness.unix_millis() + rng.random_range(1..72) * HOUR_MS;
            harness.service.seats.set_away_until(person, None, until).await.unwrap();
        }
        _ => {}
    }
    harness.advance(span);
    harness
}

/// Plays one game, and returns how many deadlines and notifications it checked.
async fn check_a_game(seed: u64) -> (usize, usize) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut harness = Harness::new().await;
    // Each game begins in the days before Europe's clocks next change.
    let berlin = jiff::tz::TimeZone::get("Europe/Berlin").unwrap();
    let change = berlin.following(jiff::Timestamp::now()).nth(1 + seed as usize % 2).unwrap();
    harness.advance_to(change.timestamp().as_millisecond() - rng.random_range(0..96) * HOUR_MS);
    harness.set_pace(["1h", "8h", "24h"][seed as usize % 3]).await;
    let people = &[ada(), ben(), cy()];
    let mut hours = Vec::new();
    for person in people {
        hours.push((person.id(), choose_settings(&harness, person, &mut rng).await));
    }
    let is_quiet = |user, instant| {
        hours.iter().any(|(who, quiet)| *who == user && quiet.ends_after(instant).is_some())
    };

    let game = harness.real_game(people).await;
    let (mut deadlines, mut notifications, mut seen, mut steps_after_end) = (0, 0, 0, 0);
    for _ in 0..MOST_STEPS {
        harness.run_pending_work().await;
        for user in harness.notified_since(std::mem::replace(&mut seen, harness.message_count())) {
            assert!(!is_quiet(user, harness.unix_millis()), "seed {seed}: {user} was woken");
            notifications += 1;
        }
        let stored = harness.get(game).await;
        for (player, user) in stored.players.iter().filter_map(|p| Some((p, p.user()?))) {
            let Some(deadline) = stored.deadline(player.seat) else { continue };
            assert!(!is_quiet(user, deadline as i64 * 1000), "seed {seed}: {user} is due at night");
            deadlines += 1;
        }
        // Whatever is held at the end comes afterwards.
        steps_after_end += usize::from(!stored.is_open());
        if steps_after_end > 10 {
            return (deadlines, notifications);
        }
        let person = people.choose(&mut rng).unwrap();
        while harness.choose_well(person, game).await.is_some() {}
        harness = pass_time(harness, person, &mut rng).await;
    }
    panic!("seed {seed}: the game never ends");
}

#[tokio::test]
async fn no_deadline_or_notification_falls_in_quiet_hours_and_every_game_ends() {
    let games = std::env::var("LUDO_GAMES").map_or(4, |games| games.parse().unwrap());
    for seed in 0..games {
        let (deadlines, notifications) = check_a_game(seed).await;
        assert!(deadlines > 0 && notifications > 0, "seed {seed} checked nothing");
    }
}
