//! Standing orders, the windows that they open, and what stays private.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::player::{Style, pick, press};
use super::scene::{HOUR, Scene, awaits, says};
use super::setups::{ask, begin, duel, facing};
use crate::rules::layout::*;
use crate::standin::Message;

/// Red can shoot Yellow, who holds `card` and meets Shield with `policy`.
fn under_fire(card: Spell, policy: Policy) -> Game {
    let layout = facing(Class::Archer).hand(Yellow, [card]).order(Yellow, Order::Shield, policy);
    begin(layout, &[])
}

async fn shoot(scene: &Scene, board: &Message) {
    ask(&scene.people[0], board.channel, "ludo attack", &[("attack", "longbow")]).await;
}

/// All that a spectator can see of a message, but for the time of its deadline.
fn public_face(message: &Message) -> impl PartialEq + std::fmt::Debug + use<> {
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
    let scene = Scene::new(&["ada", "bob"]).await;
    let bob = &scene.people[1];
    let mut seen = Vec::new();
    for (red, yellow) in [(Spell::Fireball, Spell::Shield), (Spell::Revenge, Spell::Splash)] {
        let mut layout = facing(Class::Archer).hand(Red, [red]).hand(Yellow, [yellow]);
        layout = layout.order(Yellow, Order::Shield, Policy::Ask);
        let channel = scene.discord.channel(scene.server);
        scene.start_in(channel, &[], 0).await;
        let game = begin(layout, &[12, 3, 1, 2, 1, 1, 1, 1, 1, 1, 1]);
        let first = scene.rig_in(channel, &game).await;

        shoot(&scene, &first).await;
        let window = scene.board_in(channel, |board| awaits(board, bob)).await;
        let options = press(bob, &window, "Act").await;
        assert_eq!(options.has_button("Cast Shield"), yellow == Spell::Shield);
        press(bob, &options, "Let it pass").await;
        let mut board = scene.board_after(&window).await;
        let mut boards = vec![window, board.clone()];
        for _ in 0..2 {
            board = scene.step(&board, Style::Plain).await;
            boards.push(board.clone());
        }
        // The first board still tells the dice of the game that was swapped out.
        let chances = first.content.lines().skip(1).collect::<String>();
        seen.push((chances, boards.iter().map(public_face).collect::<Vec<_>>()));
    }
    assert_eq!(seen[0], seen[1]);
}

#[tokio::test]
async fn a_reaction_window_and_its_buttons_survive_a_kill() {
    let (mut scene, board) = duel(&under_fire(Spell::Shield, Policy::Ask)).await;
    let bob = scene.people[1].clone();
    shoot(&scene, &board).await;
    let window = scene.board_when(|board| awaits(board, &bob)).await;
    assert!(window.pinged(bob.id) && !window.text().contains("Shield"), "{window:?}");
    let options = press(&bob, &window, "Act").await;

    scene.bot.kill().await;
    scene.advance(HOUR * 24 * 21);
    scene.bot.restart().await;
    says(press(&bob, &options, "Cast Shield").await.text(), "Shield");
    says(scene.board_after(&window).await.text(), "Shield");
    assert!(scene.stored_game(scene.channel).await.view(Yellow).hand().is_empty());
}

#[tokio::test]
async fn players_see_their_orders_and_alone_hear_when_one_fired() {
    let (scene, board) = duel(&under_fire(Spell::Shield, Policy::Never)).await;
    let [ada, bob] = &scene.people[..] else { unreachable!() };
    let orders = press(bob, &press(bob, &board, "More").await, "Standing orders").await;
    says(orders.text(), "**Shield: Never**");
    for order in orders.options() {
        assert!(pick(bob, &orders, order).await.has_button("Ask me"));
    }
    press(bob, &pick(bob, &orders, "Shield").await, "Always").await;
    says(ask(bob, scene.channel, "ludo orders", &[]).await.text(), "**Shield: Always**");
    assert_eq!(scene.board().await.edits, board.edits, "an order is nobody else's business");

    shoot(&scene, &board).await;
    let fired = "standing order (Shield)";
    bob.wait_for(bob.dm(), |hand| hand.text().contains(fired)).await;
    says(ask(bob, scene.channel, "ludo recap", &[]).await.text(), fired);
    assert!(!ask(ada, scene.channel, "ludo log", &[]).await.text().contains(fired));
    assert!(!scene.board_when(|b| b.text().contains("Shield")).await.text().contains(fired));
}

#[tokio::test]
async fn what_a_mind_reader_sees_reaches_only_its_caster() {
    let layout = facing(Class::Witch)
        .put(Yellow.piece(A), 6)
        .hand(Red, [Spell::MindReader])
        .hand(Yellow, [Spell::ExplosiveWarp]);
    let (scene, _) = duel(&begin(layout, &[6, 1])).await;
    let (ada, channel) = (&scene.people[0], scene.channel);
    let ways = ada.autocomplete(channel, "ludo cast", &[("spell", "mind reader")]).await;
    let result = ask(ada, channel, "ludo cast", &[("spell", &ways[0].value)]).await;
    says(result.text(), "Explosive Warp");
    ada.wait_for(ada.dm(), |hand| hand.text().contains("Explosive Warp")).await;

    scene.board_when(|board| board.text().contains("Mind Reader")).await;
    for command in ["ludo log", "ludo recap", "ludo party"] {
        ask(&scene.moderator, channel, command, &[]).await;
    }
    for message in scene.moderator.messages(channel) {
        assert!(!format!("{message:?}").contains("Explosive Warp"), "{message:?}");
    }
}

#[tokio::test]
async fn everyone_who_asked_is_asked_about_the_night_at_once() {
    let layout = Layout::duel(Class::Archer, Class::Wizard)
        .put(Red.piece(A), 5)
        .order(Red, Order::Night, Policy::Ask)
        .order(Yellow, Order::Night, Policy::Ask)
        .with(|position| position.first = Yellow);
    let (scene, board) = duel(&begin(layout, &[1])).await;
    let night = scene.step(&board, Style::Plain).await;
    assert!(scene.people.iter().all(|person| night.pinged(person.id)), "{night:?}");

    let [ada, bob] = &scene.people[..] else { unreachable!() };
    let (hers, his) = (press(ada, &night, "Act").await, press(bob, &night, "Act").await);
    press(bob, &his, "Sleep").await;
    says(press(ada, &hers, "Sleep").await.text(), "sleep");
    assert!(awaits(&scene.board_when(|board| board.has_button("Roll")).await, bob));
}
