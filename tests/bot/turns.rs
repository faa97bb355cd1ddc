//! Taking a turn: the turn message, the Act panel, and typed choices.

use std::collections::HashSet;

use super::harness::{HOUR, Harness, assert_contains};
use super::player::{click_and_read, pick_and_read, run_and_read};
use super::positions::{adjacent_soldier, face_to_face, game_from_position, start_with_dice};
use crate::rules::layout::*;
use crate::standin::{Fault, Message, Person, Route};

#[tokio::test]
async fn the_turn_message_lists_possible_attacks_and_where_each_move_ends() {
    let (harness, turn) =
        game_from_position(&start_with_dice(face_to_face(Class::Archer), &[3])).await;
    let ada = &harness.people[0];
    assert_eq!(
        turn.buttons(),
        ["Roll", "Act", "Hand", "More", "Details", "Board in words", "Legend"]
    );
    assert!(turn.pinged(ada.id) && turn.pings.len() == 1);
    assert_contains(&turn.content, "longbow reaches Yellow A");
    assert_contains(&turn.content, "<t:");

    ada.click(&turn, "Roll").acknowledged().await;
    let moves = harness.turn_message_after(&turn).await;
    assert_eq!(moves.buttons()[..2], ["A to 8: ambush Yellow A, on a star", "B to 18"]);
    assert_eq!(moves.id, turn.id);
}

#[tokio::test]
async fn the_picture_stays_current_after_an_edit_by_interaction_token_or_bot_token() {
    let layout = face_to_face(Class::Archer).put(Yellow.piece(A), 9);
    let (mut harness, turn) = game_from_position(&start_with_dice(layout, &[6, 2])).await;
    let ada = harness.people[0].clone();
    ada.click(&turn, "Roll").acknowledged().await;
    let rolled = harness.turn_message_after(&turn).await;

    // After a restart the bot has no interaction token for the message, and a slash command
    // provides none, so it must edit with its bot token.
    harness.bot.restart().await;
    run_and_read(&ada, harness.channel, "ludo move", &[("piece", "b")]).await;
    let moved = harness.turn_message_after(&rolled).await;
    assert_eq!((moved.id, rolled.attachments.len(), moved.attachments.len()), (turn.id, 1, 1));
    assert_ne!(moved.attachments[0].bytes, rolled.attachments[0].bytes);
    assert_contains(moved.attachments[0].alt_text.as_ref().unwrap(), "B on 21");
}

#[tokio::test]
async fn an_edit_sends_the_picture_again_only_if_it_has_changed() {
    let layout = face_to_face(Class::Archer).put(Yellow.piece(A), 9);
    let (harness, turn) = game_from_position(&start_with_dice(layout, &[6, 2])).await;
    let ada = &harness.people[0];
    // Winding up changes the story, but nothing on the board.
    run_and_read(ada, harness.channel, "ludo attack", &[("attack", "running punch")]).await;
    let wound_up = harness.turn_message_when(|turn| turn.content.contains("wound up")).await;
    assert_eq!(wound_up.attachments[0].id, turn.attachments[0].id);

    ada.click(&wound_up, "Roll").acknowledged().await;
    let rolled = harness.turn_message_after(&wound_up).await;
    let [picture] = &rolled.attachments[..] else { panic!("no one picture on:\n{rolled:?}") };
    assert_eq!(rolled.id, turn.id);
    assert_ne!(picture.bytes, turn.attachments[0].bytes);
}

#[tokio::test]
async fn one_click_in_the_panel_attacks_and_rolls() {
    // A Soldier has no second attack to make. It hits for 1, its tank misses, and it rolls a 2.
    let layout = adjacent_soldier();
    let (harness, turn) = game_from_position(&start_with_dice(layout, &[15, 2, 1, 2, 19, 2])).await;
    let ada = &harness.people[0];
    let panel = click_and_read(ada, &turn, "Act").await;
    let longsword = "Longsword, then roll";
    assert_contains(panel.text_beside(longsword), "% to hit, for 1–10 damage.");
    assert_eq!(panel.buttons().last(), Some(&"Roll"));

    let panel = click_and_read(ada, &panel, longsword).await;
    assert_contains(panel.text(), "15 + 3 against 2 + 1");
    assert!(panel.has_button("A to 7") && panel.has_button("B to 17"), "{panel:?}");
    assert_eq!(harness.stored_game(harness.channel).await.position()[Yellow].hp, 11);
}

#[tokio::test]
async fn an_attack_can_be_made_without_rolling_and_a_stale_panel_is_refreshed() {
    let layout = adjacent_soldier();
    let (harness, turn) = game_from_position(&start_with_dice(layout, &[15, 2, 1])).await;
    let ada = &harness.people[0];
    let (old, panel) =
        (click_and_read(ada, &turn, "Act").await, click_and_read(ada, &turn, "Act").await);
    assert!(pick_and_read(ada, &panel, "Longsword").await.has_button("Roll"));

    let before = harness.stored_game(harness.channel).await;
    let redrawn = click_and_read(ada, &old, "Longsword").await;
    assert_contains(redrawn.text(), "out of date");
    assert!(redrawn.id == old.id && redrawn.has_button("Roll") && !redrawn.has_button("Longsword"));
    assert_eq!(harness.stored_game(harness.channel).await, before);
}

/// Opens every submenu below `page`, and collects the custom ids that make one choice.
async fn explore(person: &Person, page: &Message, depth: usize, found: &mut HashSet<String>) {
    assert!(depth <= 7, "too many clicks to reach:\n{page:?}");
    assert!(depth == 0 || page.has_button("Back"), "{page:?}");
    found.extend(
        page.button_ids().into_iter().filter(|id| id.contains("\"choose\"")).map(String::from),
    );
    for label in page.options() {
        if page.option(label).is_some_and(|(_, value)| value.contains("branch")) {
            let below = pick_and_read(person, page, label).await;
            Box::pin(explore(person, &below, depth + 1, found)).await;
        }
    }
}

#[tokio::test]
async fn menus_reach_every_choice_of_a_long_list_without_changing_the_game() {
    let mut layout = Layout::duel(Class::Wizard, Class::Archer)
        .score(Red, Score::Magic, 2)
        .put(Red.piece(A), 5)
        .hand(Red, [Spell::MagicMissile]);
    for (letter, number) in [(A, 6), (B, 7), (C, 8), (D, 9)] {
        layout = layout.put(Yellow.piece(letter), number);
    }
    let game = start_with_dice(layout, &[]);
    let legal = game.view(Red).choices();
    assert!(legal.iter().filter(|choice| matches!(choice, Choice::Cast(_))).count() > 25);

    let (harness, turn) = game_from_position(&game).await;
    let ada = &harness.people[0];
    let mut found = HashSet::new();
    explore(ada, &click_and_read(ada, &turn, "Act").await, 0, &mut found).await;
    assert_eq!(found.len(), legal.len());
    assert_eq!(harness.stored_game(harness.channel).await, game);
}

#[tokio::test]
async fn the_largest_magic_missile_list_fits_and_its_last_option_can_be_cast() {
    let classes = [Class::Wizard, Class::Archer, Class::Soldier, Class::Thief];
    let parties: Vec<_> = Seat::ALL.into_iter().zip(classes).collect();
    let metas = [Meta::IncreasedPower, Meta::QuickenedSpell, Meta::MaintainingFocus];
    let mut layout = Layout::new(&parties)
        .score(Red, Score::Magic, 2)
        .score(Red, Score::Intelligence, 2)
        .hand(Red, [Spell::MagicMissile, Spell::MassHex])
        .hand(Red, metas);
    for (letter, number) in [(A, 5), (B, 18), (C, 31), (D, 44)] {
        layout = layout.put(Red.piece(letter), number);
    }
    let rivals = [Green, Yellow, Blue].into_iter().flat_map(|s| [A, B, C, D].map(|l| s.piece(l)));
    for (piece, number) in rivals.zip([6, 7, 8, 9, 10, 19, 20, 21, 22, 23, 32, 33]) {
        layout = layout.put(piece, number);
    }
    let game = start_with_dice(layout, &[]);
    let legal = game.view(Red).choices().len();
    assert!(legal > 200, "{legal}");

    let harness = Harness::with_game(&["ada", "bob", "cy", "di"], 0).await;
    harness.replace_game(&game).await;
    let ada = &harness.people[0];
    let typed = [("spell", "magic-missile")];
    assert_eq!(ada.autocomplete(harness.channel, "ludo cast", &typed).await.len(), 25);
    let mut page = run_and_read(ada, harness.channel, "ludo cast", &typed).await;
    while let Some(last) = page.options().last() {
        assert!(page.has_button("Magic Missile") && page.has_button("Back"), "{page:?}");
        page = pick_and_read(ada, &page, last).await;
    }
    assert_eq!(harness.stored_game(harness.channel).await, game);
    click_and_read(ada, &page, page.buttons()[0]).await;
    let after = harness.stored_game(harness.channel).await;
    assert!(!after.view(Red).hand().contains(&Spell::MagicMissile.into()));
}

#[tokio::test]
async fn typed_choices_ignore_case_and_hyphens_and_are_refused_if_ambiguous() {
    let layout = face_to_face(Class::Wizard).hand(Red, [Spell::DoubleStep, Spell::PreciseMovement]);
    let game = start_with_dice(layout, &[]);
    let (harness, _) = game_from_position(&game).await;
    let (ada, channel) = (&harness.people[0], harness.channel);
    assert_contains(
        run_and_read(ada, channel, "ludo cast", &[("spell", "fireball")]).await.text(),
        "nothing was done",
    );
    assert_contains(
        run_and_read(ada, channel, "ludo cast", &[("spell", "precise")]).await.text(),
        "several things",
    );
    assert_contains(
        run_and_read(ada, channel, "ludo move", &[("piece", "A")]).await.text(),
        "before you roll",
    );
    assert_eq!(harness.stored_game(channel).await, game);

    assert_contains(
        run_and_read(ada, channel, "ludo cast", &[("spell", "DOUBLE-step")]).await.text(),
        "casts Double",
    );
    run_and_read(ada, channel, "ludo tank", &[("choice", "shield")]).await;
    assert_eq!(harness.stored_game(channel).await.position()[Red].tank.post, Post::Shield);
}

#[tokio::test]
async fn a_minor_choice_such_as_turning_round_gets_a_reply() {
    let (harness, _) = game_from_position(&start_with_dice(face_to_face(Class::Archer), &[])).await;
    let turn = [("choice", "turn A to face backward")];
    let answer = run_and_read(&harness.people[0], harness.channel, "ludo act", &turn).await;
    assert_contains(answer.text(), "Red A turns to face backward");
}

#[tokio::test]
async fn the_panel_fits_a_phone_and_recommends_nothing_that_is_worse_than_rolling() {
    let (harness, turn) =
        game_from_position(&start_with_dice(Layout::duel(Class::Archer, Class::Wizard), &[])).await;
    let ada = &harness.people[0];
    let panel = click_and_read(ada, &turn, "Act").await;
    assert_contains(panel.text(), "turns of building");
    assert!(panel.buttons().iter().all(|label| label.chars().count() <= 38), "{panel:?}");

    let (harness, turn) =
        game_from_position(&start_with_dice(face_to_face(Class::Archer), &[])).await;
    let ada = &harness.people[0];
    let panel = click_and_read(ada, &turn, "Act").await;
    assert!(panel.option("Turn round").is_none(), "{panel:?}");
    let others = pick_and_read(ada, &panel, "Unlikely to help").await;
    let turning = pick_and_read(ada, &others, "Turn round").await;
    assert_contains(turning.text(), "None of these looks better");
}

#[tokio::test]
async fn an_engineers_panel_recommends_different_kinds_of_action() {
    let (harness, turn) =
        game_from_position(&start_with_dice(face_to_face(Class::Engineer), &[])).await;
    let panel = click_and_read(&harness.people[0], &turn, "Act").await;
    let buttons = |words| panel.buttons().iter().filter(|label| label.contains(words)).count();
    assert_eq!(["Breakthrough", "Crossbow"].map(buttons), [1, 1], "{panel:?}");
    assert!(buttons("stone") <= 1, "{panel:?}");
}

#[tokio::test]
async fn undo_takes_back_a_choice_but_never_a_die() {
    let game = start_with_dice(face_to_face(Class::Archer), &[1]);
    let (harness, _) = game_from_position(&game).await;
    let (ada, channel) = (&harness.people[0], harness.channel);
    let panel = run_and_read(ada, channel, "ludo act", &[("choice", "dodge")]).await;
    let undone = click_and_read(ada, &panel, "Undo").await;
    assert_eq!(harness.stored_game(channel).await, game);

    assert!(!click_and_read(ada, &undone, "Roll").await.has_button("Undo"));
    assert_contains(click_and_read(ada, &panel, "Undo").await.text(), "out of date");
}

#[tokio::test]
async fn a_turn_message_too_old_to_edit_is_reposted_without_a_ping() {
    let (harness, turn) =
        game_from_position(&start_with_dice(face_to_face(Class::Archer), &[2])).await;
    harness.discord.fail_in(harness.channel, Route::EditMessage, 2, Fault::OldEditLimit(HOUR));
    run_and_read(&harness.people[0], harness.channel, "ludo roll", &[]).await;
    let moves = harness.turn_message_after(&turn).await;
    assert!(moves.id > turn.id && moves.pings.is_empty() && moves.has_button("B to 17"));
}

#[tokio::test]
async fn building_describes_the_structure_and_continuing_any_site_is_one_click() {
    // Red is about to win, so nothing that it builds could matter.
    let layout = || {
        Layout::duel(Class::Archer, Class::Wizard)
            .put(Red.piece(A), 50)
            .with(|position| position.format = Format::Quick)
    };
    let (harness, _) = game_from_position(&start_with_dice(layout(), &[])).await;
    let ada = &harness.people[0];
    let offer =
        run_and_read(ada, harness.channel, "ludo build", &[("structure", "turret")]).await.text();
    for words in ["Lets you shoot a rival on spaces", "for 1–6 damage", "turns of building"] {
        assert_contains(&offer, words);
    }

    let turret = Site { kind: StructureKind::Turret, plot: plot(3), exit: None };
    let turn = harness.replace_game(&start_with_dice(layout().begun(turret, 1), &[])).await;
    click_and_read(ada, &click_and_read(ada, &turn, "Act").await, "Build Turret").await;
    let after = harness.stored_game(harness.channel).await;
    assert!(after.position().structure(turret.id()).unwrap().points > 1);
}
