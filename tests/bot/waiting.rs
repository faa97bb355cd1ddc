//! Autopilot, quiet hours, the spare pace, holidays and estimates, as people meet them.

use std::time::{Duration, SystemTime};

use super::harness::{HOUR, Harness, assert_contains, waits_for};
use super::player::{click_and_read, run_and_read};
use super::positions::{game_from_position, start_with_dice};
use crate::rules::layout::*;
use crate::standin::Message;

/// Each has one piece out, far from the other's, and no card to cast. Every roll is a 1.
fn nothing_to_decide() -> Game {
    use Spell::{AvoidAmbush, Counterspell, Hypnotize, MindBreak, MindReader, Terrify};
    let mut layout =
        Layout::duel(Class::Archer, Class::Archer).put(Red.piece(A), 5).put(Yellow.piece(A), 31);
    // In a longer game, building would be worth a decision.
    layout.0.position.format = Format::Quick;
    let cards = [AvoidAmbush, Counterspell, Hypnotize, MindBreak, MindReader, Terrify];
    layout.0.draws = cards.map(Into::into).repeat(2);
    let mut game = layout.start().0;
    game.dice_mut().script([1; 40]);
    game
}

fn deadline(message: &Message) -> Option<u64> {
    message.content.split("<t:").nth(1)?.split_once(':')?.0.parse().ok()
}

#[tokio::test]
async fn autopilot_is_offered_once_and_the_next_turn_message_says_what_it_did() {
    let (harness, turn) = game_from_position(&nothing_to_decide()).await;
    let [ada, bob] = &harness.people[..] else { unreachable!() };
    let offer = click_and_read(ada, &turn, "Roll").await;
    assert_contains(offer.text(), "hint at a weak hand");
    let page = click_and_read(ada, &offer, "Turn autopilot on").await;
    assert_contains(page.text(), "Autopilot is on");

    let mut turn = harness.turn_message_after(&turn).await;
    for _ in 0..4 {
        assert!(turn.pinged(bob.id), "{turn:?}");
        bob.click(&turn, "Roll").acknowledged().await;
        turn = harness.turn_message_after(&turn).await;
    }
    assert!(turn.pinged(ada.id));
    assert_eq!(turn.content.matches("**Your autopilot:** Rolled 1").count(), 3, "{turn:?}");

    let more = click_and_read(ada, &turn, "More").await;
    assert!(click_and_read(ada, &more, "Autopilot").await.has_button("Turn autopilot off"));
    let off = run_and_read(ada, ada.dm(), "ludo-me autopilot", &[("on", "false")]).await;
    assert_contains(off.text(), "Autopilot is off");
    let rolled = run_and_read(ada, harness.channel, "ludo roll", &[]).await;
    assert!(!rolled.has_button("Turn autopilot on"));
}

#[tokio::test]
async fn quiet_hours_are_set_as_typed_and_bad_input_changes_nothing() {
    let harness = Harness::new(&["ada"]).await;
    let ada = &harness.people[0];
    let quiet = async |options: &[(&str, &str)]| {
        run_and_read(ada, harness.channel, "ludo-me quiet", options).await
    };
    assert_contains(quiet(&[("from", "11pm"), ("until", "7")]).await.text(), "also need `zone`");
    let set = quiet(&[("from", "23:00"), ("until", "7am"), ("zone", "Berlin")]).await;
    assert_contains(set.text(), "**23:00 to 07:00**, Europe/Berlin time");
    for (option, cause) in [
        (("zone", "Berlni"), "Did you mean `Europe/Berlin`?"),
        (("zone", "@everyone"), "I do not know that time zone"),
        (("from", "25:00"), "no such time"),
        (("from", "11"), "at most 10 hours"),
        (("until", "dawn"), "Try `23:00`"),
    ] {
        assert_contains(quiet(&[option]).await.text(), cause);
    }
    assert_eq!(quiet(&[]).await.text(), set.text());
    let suggested = ada.autocomplete(harness.channel, "ludo-me quiet", &[("zone", "new y")]).await;
    assert_contains(format!("{:?}", suggested[0]), "America/New");

    let question = run_and_read(ada, harness.channel, "ludo forget-me", &[]).await;
    click_and_read(ada, &question, "Yes").await;
    assert_contains(quiet(&[]).await.text(), "no quiet hours");
}

#[tokio::test]
async fn a_turn_that_begins_in_quiet_hours_is_silent_until_they_end_and_shows_no_zone() {
    let (harness, turn) = game_from_position(&nothing_to_decide()).await;
    let [ada, bob] = &harness.people[..] else { unreachable!() };
    let hour = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() / 3600;
    let [from, until] = [hour, hour + 5].map(|hour| (hour % 24).to_string());
    let options = [("from", from.as_str()), ("until", until.as_str()), ("zone", "Reykjavik")];
    run_and_read(bob, bob.dm(), "ludo-me quiet", &options).await;
    bob.take_notifications();

    ada.click(&turn, "Roll").acknowledged().await;
    let silent = harness.turn_message_when(|message| waits_for(message, bob)).await;
    // A day of waking time begins when they end, and has the next five quiet hours in it.
    assert_eq!(deadline(&silent), Some((hour + 5 + 29) * 3600));
    assert!(bob.take_notifications().is_empty());
    harness.advance_clock(HOUR * 5);
    let pinged = harness.turn_message_when(|message| message.pinged(bob.id)).await;
    assert_eq!((deadline(&pinged), bob.take_notifications().len()), (deadline(&silent), 1));
    assert!(!harness.discord.transcript(harness.channel).contains("Reykjavik"));
}

#[tokio::test]
async fn the_spare_pace_moves_the_deadline_once_and_a_reminder_can_play_the_turn() {
    let harness = Harness::new(&["ada", "bob"]).await;
    let turn = harness.start_game(harness.channel, &[], 0).await;
    let (late, other) = (harness.awaited_person(&turn), harness.idle_person(&turn));
    let reminder_of = async |person: &crate::standin::Person| {
        let is_theirs = |m: &Message| m.has_button("Play it for me") && m.pinged(person.id);
        harness.discord.wait_for(harness.channel, is_theirs).await
    };
    harness.advance_clock(HOUR * 20);
    let reminder = reminder_of(late).await;
    assert_contains(&reminder.content, "gets as long again");
    harness.advance_clock(HOUR * 5);
    let edited = harness.turn_message_when(|message| message.content.contains("spare")).await;
    assert_eq!((edited.id, deadline(&edited)), (turn.id, deadline(&turn).map(|at| at + 86_400)));

    assert_contains(click_and_read(other, &reminder, "Play it").await.text(), "not your turn");
    click_and_read(late, &reminder, "Play it for me").await;
    harness.turn_message_when(|message| waits_for(message, other)).await;
    harness.advance_clock(HOUR * 20);
    assert_contains(click_and_read(other, &reminder_of(other).await, "Roll").await.text(), "roll");
}

#[tokio::test]
async fn a_game_in_which_everyone_is_away_waits_for_the_date() {
    let harness = Harness::with_game(&["ada"], 1).await;
    let ada = &harness.people[0];
    let away = async |until| {
        run_and_read(ada, harness.channel, "ludo away", &[("until", until)]).await.text()
    };
    assert_contains(away("03/04").await, "`3 April` or `4 March`");
    assert_contains(away("2020-01-01").await, "in the past");
    assert_contains(away("1 year").await, "60 days");
    assert!(deadline(&harness.turn_message().await).is_some());

    assert_contains(away("3 days").await, "until <t:");
    let waiting = harness.turn_message_when(|message| message.has_button("I am back")).await;
    assert_contains(&waiting.content, "the game waits");
    assert!(deadline(&waiting).is_none() && !waiting.content.contains("computer plays"));
    let games = run_and_read(ada, harness.channel, "ludo games", &[]).await;
    assert_contains(games.text(), "everyone is away");

    harness.advance_clock(HOUR * 72);
    let back = harness.turn_message_when(|message| message.id > waiting.id).await;
    assert!(back.pinged(ada.id) && back.has_button("Roll") && deadline(&back).is_some());
}

#[tokio::test]
async fn a_player_offers_their_seat_and_anyone_claims_it() {
    let (harness, turn) = game_from_position(&start_with_dice(
        Layout::duel(Class::Archer, Class::Archer).put(Red.piece(A), 5),
        &[],
    ))
    .await;
    let (ada, cy) = (&harness.people[0], harness.discord.member(harness.server, "cy"));
    let question = click_and_read(ada, &click_and_read(ada, &turn, "More").await, "Offer my").await;
    assert!(click_and_read(ada, &question, "Yes").await.has_button("Keep my seat"));
    let offered = harness.turn_message_when(|message| message.has_button("Claim Red")).await;
    assert!(waits_for(&offered, ada));
    click_and_read(&cy, &offered, "Claim Red").await;
    assert!(!harness.turn_message_when(|message| message.pinged(cy.id)).await.has_button("Claim"));
}

#[tokio::test]
async fn a_lobby_gives_its_length_in_days_and_offers_a_live_pace() {
    let harness = Harness::new(&["ada"]).await;
    let lobby = harness.open_lobby(harness.channel, &[]).await;
    assert_contains(lobby.text(), "one spare pace");
    assert_contains(lobby.text(), " days (");
    let refused = click_and_read(&harness.people[0], &lobby, "Play live").await;
    assert_contains(refused.text(), "can change its pace");

    harness.moderator.click(&lobby, "Play live").acknowledged().await;
    let live = harness.lobby_showing(harness.channel, "Up to 2 minutes").await;
    assert!(live.text().contains(" minutes (") && !live.text().contains("spare"));
    harness.moderator.click(&live, "Back to the slow pace").acknowledged().await;
    harness.lobby_showing(harness.channel, "Up to 1 day").await;
}

#[tokio::test]
async fn after_downtime_the_turn_message_shows_the_true_deadline() {
    let mut harness = Harness::with_game(&["ada", "bob"], 0).await;
    let turn = harness.turn_message().await;
    harness.wait_for_delivery(harness.channel).await;
    harness.bot.kill().await;
    harness.advance_clock(HOUR * 30);
    harness.bot.restart().await;
    let edited = harness.turn_message_when(|message| deadline(message) != deadline(&turn)).await;
    let moved = Duration::from_secs(deadline(&edited).unwrap() - deadline(&turn).unwrap());
    assert!(edited.id == turn.id && (HOUR * 30..HOUR * 31).contains(&moved), "{moved:?}");
}
