//! What the turn message tells, how long it is, and the pages that are one tap away from it.

use super::harness::{Harness, assert_contains, is_final_message};
use super::player::{PlayStyle, click_and_read, run_and_read};
use super::positions::{face_to_face, game_from_position, start_with_dice};
use super::whole_games::numbered_game;
use crate::rules::layout::*;

/// Plays `LUDO_GAMES` quick games of four seats through the Act panel. Returns the median and the
/// 90th percentile of the words in the message that begins a person's turn.
async fn words_a_turn(people: &[&str]) -> (usize, usize) {
    // One person has a quarter of the turns that four have.
    let default = if people.len() == 1 { 5 } else { 2 };
    let games = std::env::var("LUDO_GAMES").map_or(default, |games| games.parse().unwrap());
    let show_messages = std::env::var_os("LUDO_SHOW_MESSAGES").is_some();
    let mut words = Vec::new();
    for number in 0..games {
        let harness = Harness::with_game(people, 4 - people.len()).await;
        let mut game = numbered_game(number, 4);
        for seat in Seat::ALL.into_iter().skip(people.len()) {
            *game.orders_mut(seat) =
                *harness.stored_game(harness.channel).await.view(seat).orders();
        }
        let mut turn = harness.replace_game(&game).await;
        while !is_final_message(&turn) {
            assert!(turn.embeds.is_empty(), "{turn:?}");
            if turn.has_button("Roll") {
                words.push(turn.text().split_whitespace().count());
                if show_messages {
                    println!("{}\n", turn.text());
                }
            }
            turn = harness.answer_question(&turn, PlayStyle::ActPanel).await;
        }
    }
    words.sort_unstable();
    let (turns, people) = (words.len(), people.len());
    let (median, ninetieth) = (words[turns / 2], words[turns * 9 / 10]);
    println!(
        "{people} of 4 seats are people, {turns} turns: median {median} words, 90th percentile {ninetieth}"
    );
    (median, ninetieth)
}

#[tokio::test]
async fn words_a_turn_are_few_among_four_people() {
    let (median, ninetieth) = words_a_turn(&["ada", "bob", "cy", "di"]).await;
    assert!(median <= 80 && ninetieth <= 120);
}

#[tokio::test]
async fn words_a_turn_are_few_against_three_computers() {
    let (median, ninetieth) = words_a_turn(&["ada"]).await;
    assert!(median <= 80 && ninetieth <= 120);
}

#[tokio::test]
async fn harm_from_two_turns_ago_comes_first_and_its_dice_are_one_tap_away() {
    // Red's tank rolls 18 against 2, and 4 + 4 damage. Yellow resists the stun with a 19.
    let layout =
        Layout::new(&[(Red, Class::Archer), (Green, Class::Archer), (Yellow, Class::Archer)])
            .put(Red.piece(A), 30)
            .put(Green.piece(A), 13)
            .put(Yellow.piece(A), 5)
            .order(Red, Order::Tank, Policy::Sensible);
    let harness = Harness::with_game(&["ada", "bob", "cy"], 0).await;
    let turn = harness.replace_game(&start_with_dice(layout, &[18, 2, 4, 4, 19, 1, 3])).await;
    let cy = &harness.people[2];
    let turn = harness.play_until(turn, cy).await;

    let lines: Vec<_> = turn.content.lines().collect();
    assert_eq!(lines[2], "💥 ada's tank shot your A for 8 (4 left).");
    assert_eq!(lines[3], "🔴 **ada** (Red): A to 31.");
    assert_eq!(lines[4], "🟢 **bob** (Green): Rolled 3. A to 16.");
    assert_contains(lines[5], "**To win:** 4 pieces home");
    for reader in [cy, &harness.moderator] {
        assert_contains(click_and_read(reader, &turn, "Details").await.text(), "18 against 2 + ");
    }

    assert_contains(turn.alt_text(), "Yellow, cy: Archer, 0/4 home, 4/12 HP");
    let in_words = click_and_read(cy, &turn, "Board in words").await.text();
    assert_contains(&in_words, "**Yellow** · cy · Archer, 0/4 home, 4/12 HP");
    assert_contains(
        &in_words,
        "A on 5, 20 steps from home. Ahead: Red's tank fire in 1, a star in 3.",
    );
}

#[tokio::test]
async fn a_server_can_swap_the_slang_for_neutral_words() {
    let companion = Companion { kind: CompanionKind::Catboy, relationship: 2 };
    let layout = Layout::duel(Class::Archer, Class::Archer)
        .put(Red.piece(A), 4)
        .with(|position| position[Red].companion = Some(companion));
    let (harness, turn) = game_from_position(&start_with_dice(layout, &[])).await;
    let (ada, channel) = (&harness.people[0], harness.channel);
    assert_contains(&turn.content, "Rizz up your catboy, or it leaves");

    run_and_read(&harness.moderator, channel, "ludo-mod settings", &[("neutral", "true")]).await;
    let suggestion = ada.autocomplete(channel, "ludo act", &[("choice", "cheer")]).await.remove(0);
    assert_eq!(suggestion.name, "Cheer your companion");
    let mut pages =
        vec![run_and_read(ada, channel, "ludo act", &[("choice", &suggestion.value)]).await];
    pages
        .push(harness.turn_message_when(|m| m.content.contains("Your helper will now stay")).await);
    for place in [channel, ada.dm()] {
        for topic in ["companion", "Seeking Through the Night", "bonus action"] {
            pages.push(run_and_read(ada, place, "ludo rules", &[("topic", topic)]).await);
        }
        for command in ["ludo log", "ludo party", "ludo orders", "ludo recap"] {
            pages.push(run_and_read(ada, place, command, &[]).await);
        }
    }
    for page in pages {
        let words = format!("{} {:?} {:?}", page.text(), page.buttons(), page.options());
        let words = words.to_lowercase();
        assert!(
            ["rizz", "catboy", "catgirl"].iter().all(|slang| !words.contains(slang)),
            "{page:?}"
        );
    }
}

#[tokio::test]
async fn an_undone_choice_leaves_the_story() {
    let (harness, _) = game_from_position(&start_with_dice(face_to_face(Class::Archer), &[])).await;
    let (ada, channel) = (&harness.people[0], harness.channel);
    let panel = run_and_read(ada, channel, "ludo act", &[("choice", "dodge")]).await;
    harness.turn_message_when(|message| message.content.contains("You dodged")).await;
    click_and_read(ada, &panel, "Undo").await;
    let turn = harness.turn_message_when(|message| !message.content.contains("dodged")).await;
    let log = run_and_read(ada, channel, "ludo log", &[]).await;
    for text in [turn.text(), log.text()] {
        assert!(!text.contains("dodge") && !text.contains("took a choice back"), "{text}");
    }
}
