//! Hidden information: hands, standing orders, and the reaction windows that those open.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::harness::{HOUR, Harness, assert_contains, waits_for};
use super::player::{PlayStyle, click_and_read, pick_and_read, run_and_read};
use super::positions::{face_to_face, game_from_position, start_with_dice};
use crate::rules::layout::*;
use crate::standin::Message;

/// Red can shoot Yellow, who holds `card` and whose standing order for Shield is `policy`.
fn yellow_in_range(card: Spell, policy: Policy) -> Game {
    let layout =
        face_to_face(Class::Archer).hand(Yellow, [card]).order(Yellow, Order::Shield, policy);
    start_with_dice(layout, &[])
}

async fn shoot(harness: &Harness, turn: &Message) {
    run_and_read(&harness.people[0], turn.channel, "ludo attack", &[("attack", "longbow")]).await;
}

/// Everything that a spectator can see of a message, except the time of its deadline.
fn spectator_view(message: &Message) -> impl PartialEq + std::fmt::Debug + use<> {
    let text = message.text();
    let timeless = text.split("<t:").map(|part| part.split_once(":R>").map_or(part, |(_, s)| s));
    let pictures = message.attachments.iter().map(|file| {
        let mut hasher = DefaultHasher::new();
        file.bytes.hash(&mut hasher);
        (hasher.finish(), file.alt_text.clone())
    });
    let buttons = message.buttons().join("|");
    (timeless.collect::<String>(), buttons, pictures.collect::<Vec<_>>(), message.pings.clone())
}

#[tokio::test]
async fn two_games_that_differ_only_in_hidden_hands_look_the_same_in_public() {
    let harness = Harness::new(&["ada", "bob"]).await;
    let bob = &harness.people[1];
    let mut seen = Vec::new();
    for (red, yellow) in [(Spell::Fireball, Spell::Shield), (Spell::Revenge, Spell::Splash)] {
        let mut layout = face_to_face(Class::Archer).hand(Red, [red]).hand(Yellow, [yellow]);
        layout = layout.order(Yellow, Order::Shield, Policy::Ask);
        let channel = harness.discord.channel(harness.server);
        harness.start_game(channel, &[], 0).await;
        let game = start_with_dice(layout, &[12, 3, 1, 2, 1, 1, 1, 1, 1, 1, 1]);
        let first = harness.replace_game_in(channel, &game).await;

        shoot(&harness, &first).await;
        let window = harness.turn_message_in(channel, |message| waits_for(message, bob)).await;
        let options = click_and_read(bob, &window, "Act").await;
        assert_eq!(options.has_button("Cast Shield"), yellow == Spell::Shield);
        click_and_read(bob, &options, "Let it pass").await;
        let mut turn = harness.turn_message_after(&window).await;
        let mut turn_messages = vec![window, turn.clone()];
        for _ in 0..2 {
            turn = harness.answer_question(&turn, PlayStyle::RollOnly).await;
            turn_messages.push(turn.clone());
        }
        // The rest of the first message still tells of the game that was replaced.
        let chances =
            first.content.lines().filter(|line| line.contains("**Act:**")).collect::<String>();
        assert_contains(&chances, "Yellow A");
        seen.push((chances, turn_messages.iter().map(spectator_view).collect::<Vec<_>>()));
    }
    assert_eq!(seen[0], seen[1]);
}

#[tokio::test]
async fn a_reaction_window_and_its_buttons_survive_a_kill() {
    let (mut harness, turn) =
        game_from_position(&yellow_in_range(Spell::Shield, Policy::Ask)).await;
    let bob = harness.people[1].clone();
    shoot(&harness, &turn).await;
    let window = harness.turn_message_when(|message| waits_for(message, &bob)).await;
    assert!(window.pinged(bob.id) && !window.text().contains("Shield"), "{window:?}");
    let options = click_and_read(&bob, &window, "Act").await;

    harness.bot.kill().await;
    harness.advance_clock(HOUR * 24 * 21);
    harness.bot.restart().await;
    assert_contains(click_and_read(&bob, &options, "Cast Shield").await.text(), "Shield");
    harness.turn_message_when(|turn| turn.text().contains("Shield")).await;
    assert!(harness.stored_game(harness.channel).await.view(Yellow).hand().is_empty());
}

#[tokio::test]
async fn only_its_owner_sees_how_a_standing_order_is_set() {
    let (harness, turn) = game_from_position(&yellow_in_range(Spell::Shield, Policy::Never)).await;
    let [ada, bob] = &harness.people[..] else { unreachable!() };
    let orders =
        click_and_read(bob, &click_and_read(bob, &turn, "More").await, "Standing orders").await;
    assert_contains(orders.text(), "**Shield: Never**");
    for order in orders.options() {
        assert!(pick_and_read(bob, &orders, order).await.has_button("Ask me"));
    }
    click_and_read(bob, &pick_and_read(bob, &orders, "Shield").await, "Always").await;
    assert_contains(
        run_and_read(bob, harness.channel, "ludo orders", &[]).await.text(),
        "**Shield: Always**",
    );
    assert_eq!(
        harness.turn_message().await.edits,
        turn.edits,
        "an order is nobody else's business"
    );

    shoot(&harness, &turn).await;
    let fired = "standing order (Shield)";
    bob.wait_for(bob.dm(), |hand| hand.text().contains(fired)).await;
    assert_contains(run_and_read(bob, harness.channel, "ludo recap", &[]).await.text(), fired);
    assert!(!run_and_read(ada, harness.channel, "ludo log", &[]).await.text().contains(fired));
    assert!(
        !harness.turn_message_when(|b| b.text().contains("Shield")).await.text().contains(fired)
    );
}

#[tokio::test]
async fn what_a_mind_reader_sees_reaches_only_its_caster() {
    let layout = face_to_face(Class::Witch)
        .put(Yellow.piece(A), 6)
        .hand(Red, [Spell::MindReader])
        .hand(Yellow, [Spell::ExplosiveWarp]);
    let (harness, _) = game_from_position(&start_with_dice(layout, &[6, 1])).await;
    let (ada, channel) = (&harness.people[0], harness.channel);
    let ways = ada.autocomplete(channel, "ludo cast", &[("spell", "mind reader")]).await;
    let result = run_and_read(ada, channel, "ludo cast", &[("spell", &ways[0].value)]).await;
    assert_contains(result.text(), "Explosive Warp");
    ada.wait_for(ada.dm(), |hand| hand.text().contains("Explosive Warp")).await;

    harness.turn_message_when(|message| message.text().contains("Mind Reader")).await;
    for command in ["ludo log", "ludo recap", "ludo party"] {
        run_and_read(&harness.moderator, channel, command, &[]).await;
    }
    for message in harness.moderator.messages(channel) {
        assert!(!format!("{message:?}").contains("Explosive Warp"), "{message:?}");
    }
}

#[tokio::test]
async fn players_whose_night_order_is_ask_are_all_asked_at_the_same_time() {
    let layout = Layout::duel(Class::Archer, Class::Wizard)
        .put(Red.piece(A), 5)
        .order(Red, Order::Night, Policy::Ask)
        .order(Yellow, Order::Night, Policy::Ask)
        .with(|position| position.first = Yellow);
    let (harness, turn) = game_from_position(&start_with_dice(layout, &[1])).await;
    let night = harness.answer_question(&turn, PlayStyle::RollOnly).await;
    assert!(harness.people.iter().all(|person| night.pinged(person.id)), "{night:?}");

    let [ada, bob] = &harness.people[..] else { unreachable!() };
    let (for_ada, for_bob) =
        (click_and_read(ada, &night, "Act").await, click_and_read(bob, &night, "Act").await);
    click_and_read(bob, &for_bob, "Sleep").await;
    assert_contains(click_and_read(ada, &for_ada, "Sleep").await.text(), "sleep");
    assert!(waits_for(&harness.turn_message_when(|message| message.has_button("Roll")).await, bob));
}
