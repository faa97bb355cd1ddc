//! Taking a turn: the turn message, the Act panel, and typed choices.

use std::collections::HashSet;

use super::player::{pick, press};
use super::scene::{HOUR, Scene, says};
use super::setups::{ask, begin, duel, facing};
use crate::rules::layout::*;
use crate::standin::{Fault, Message, Person, Route};

#[tokio::test]
async fn the_turn_message_names_chances_and_its_moves_say_where_they_lead() {
    let (scene, board) = duel(&begin(facing(Class::Archer), &[3])).await;
    let ada = &scene.people[0];
    assert_eq!(board.buttons(), ["Roll", "Act", "Hand", "More"]);
    assert!(board.pinged(ada.id) && board.pings.len() == 1);
    says(&board.content, "longbow reaches Yellow A");
    says(&board.content, "<t:");

    ada.click(&board, "Roll").acknowledged().await;
    let moves = scene.board_after(&board).await;
    assert_eq!(moves.buttons()[..2], ["A to 8: ambush Yellow A, on a star", "B to 18"]);
    assert_eq!(moves.id, board.id);
}

#[tokio::test]
async fn the_board_is_still_there_and_current_after_an_edit_by_either_token() {
    let layout = facing(Class::Archer).put(Yellow.piece(A), 9);
    let (mut scene, board) = duel(&begin(layout, &[6, 2])).await;
    let ada = scene.people[0].clone();
    ada.click(&board, "Roll").acknowledged().await;
    let rolled = scene.board_after(&board).await;

    // After a restart the bot holds no click's token, and a command gives it none.
    scene.bot.restart().await;
    ask(&ada, scene.channel, "ludo move", &[("piece", "b")]).await;
    let moved = scene.board_after(&rolled).await;
    assert_eq!((moved.id, rolled.attachments.len(), moved.attachments.len()), (board.id, 1, 1));
    assert_ne!(moved.attachments[0].bytes, rolled.attachments[0].bytes);
    says(moved.attachments[0].alt_text.as_ref().unwrap(), "B on 21");
}

#[tokio::test]
async fn an_edit_sends_the_picture_again_only_if_it_has_changed() {
    let layout = facing(Class::Archer).put(Yellow.piece(A), 9);
    let (scene, board) = duel(&begin(layout, &[6, 2])).await;
    scene.people[0].click(&board, "Roll").acknowledged().await;
    let rolled = scene.board_after(&board).await;
    assert_eq!(rolled.attachments[0].id, board.attachments[0].id);

    scene.people[0].click(&rolled, "B to").acknowledged().await;
    let moved = scene.board_after(&rolled).await;
    let [picture] = &moved.attachments[..] else { panic!("no one picture on:\n{moved:?}") };
    assert_eq!(moved.id, board.id);
    assert_ne!(picture.bytes, board.attachments[0].bytes);
}

fn toe_to_toe() -> Layout {
    facing(Class::Soldier).put(Yellow.piece(A), 6).order(Red, Order::Tank, Policy::Sensible)
}

#[tokio::test]
async fn one_click_in_the_panel_attacks_and_rolls() {
    // A Soldier has no second attack to make. It hits for 1, its tank misses, and it rolls a 2.
    let layout = toe_to_toe();
    let (scene, board) = duel(&begin(layout, &[15, 2, 1, 2, 19, 2])).await;
    let ada = &scene.people[0];
    let panel = press(ada, &board, "Act").await;
    let longsword = panel.buttons().into_iter().find(|label| label.contains("Longsword")).unwrap();
    assert!(longsword.contains('%') && longsword.ends_with("1d10, then roll"), "{panel:?}");
    assert_eq!(panel.buttons().last(), Some(&"Roll"));

    let panel = press(ada, &panel, longsword).await;
    says(panel.text(), "15 + 3 against 2 + 1");
    assert!(panel.has_button("A to 7") && panel.has_button("B to 17"), "{panel:?}");
    assert_eq!(scene.stored_game(scene.channel).await.position()[Yellow].hp, 11);
}

#[tokio::test]
async fn the_same_attack_can_be_made_without_rolling_and_a_stale_panel_redraws_itself() {
    let layout = toe_to_toe();
    let (scene, board) = duel(&begin(layout, &[15, 2, 1])).await;
    let ada = &scene.people[0];
    let (old, panel) = (press(ada, &board, "Act").await, press(ada, &board, "Act").await);
    assert!(pick(ada, &panel, "Longsword").await.has_button("Roll"));

    let before = scene.stored_game(scene.channel).await;
    let redrawn = press(ada, &old, "Longsword").await;
    says(redrawn.text(), "out of date");
    assert!(redrawn.id == old.id && redrawn.has_button("Roll") && !redrawn.has_button("Longsword"));
    assert_eq!(scene.stored_game(scene.channel).await, before);
}

/// Opens every option below `page`, and gathers the choices that can be confirmed.
async fn explore(person: &Person, page: &Message, depth: usize, found: &mut HashSet<String>) {
    assert!(depth <= 7, "too many clicks to reach:\n{page:?}");
    if let Some(confirm) = page.button("Confirm") {
        assert!(page.has_button("Back"));
        found.insert(confirm.to_owned());
    }
    for label in page.options() {
        if page.option(label).is_some_and(|(_, value)| value.contains("branch")) {
            let below = pick(person, page, label).await;
            Box::pin(explore(person, &below, depth + 1, found)).await;
        }
    }
}

#[tokio::test]
async fn every_choice_of_a_long_list_is_in_reach_and_nothing_is_spent_on_the_way() {
    let mut layout = Layout::duel(Class::Wizard, Class::Archer)
        .score(Red, Score::Magic, 2)
        .put(Red.piece(A), 5)
        .hand(Red, [Spell::MagicMissile]);
    for (letter, number) in [(A, 6), (B, 7), (C, 8), (D, 9)] {
        layout = layout.put(Yellow.piece(letter), number);
    }
    let game = begin(layout, &[]);
    let legal = game.view(Red).choices();
    assert!(legal.iter().filter(|choice| matches!(choice, Choice::Cast(_))).count() > 25);

    let (scene, board) = duel(&game).await;
    let ada = &scene.people[0];
    let mut found = HashSet::new();
    explore(ada, &press(ada, &board, "Act").await, 0, &mut found).await;
    assert_eq!(found.len(), legal.len() - 1, "every choice but Roll, which has its own button");
    assert_eq!(scene.stored_game(scene.channel).await, game);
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
    let game = begin(layout, &[]);
    let legal = game.view(Red).choices().len();
    assert!(legal > 200, "{legal}");

    let scene = Scene::playing(&["ada", "bob", "cy", "di"], 0).await;
    scene.rig(&game).await;
    let ada = &scene.people[0];
    let typed = [("spell", "magic-missile")];
    assert_eq!(ada.autocomplete(scene.channel, "ludo cast", &typed).await.len(), 25);
    let mut page = ask(ada, scene.channel, "ludo cast", &typed).await;
    while let Some(last) = page.options().last() {
        assert!(page.has_button("Magic Missile") && page.has_button("Back"), "{page:?}");
        page = pick(ada, &page, last).await;
    }
    assert_eq!(scene.stored_game(scene.channel).await, game);
    press(ada, &page, "Confirm").await;
    let after = scene.stored_game(scene.channel).await;
    assert!(!after.view(Red).hand().contains(&Spell::MagicMissile.into()));
}

#[tokio::test]
async fn typed_choices_forgive_their_spelling_and_never_guess() {
    let layout = facing(Class::Wizard).hand(Red, [Spell::DoubleStep, Spell::PreciseMovement]);
    let game = begin(layout, &[]);
    let (scene, _) = duel(&game).await;
    let (ada, channel) = (&scene.people[0], scene.channel);
    says(ask(ada, channel, "ludo cast", &[("spell", "fireball")]).await.text(), "nothing was done");
    says(ask(ada, channel, "ludo cast", &[("spell", "precise")]).await.text(), "several things");
    says(ask(ada, channel, "ludo move", &[("piece", "A")]).await.text(), "before you roll");
    assert_eq!(scene.stored_game(channel).await, game);

    says(ask(ada, channel, "ludo cast", &[("spell", "DOUBLE-step")]).await.text(), "casts Double");
    ask(ada, channel, "ludo tank", &[("choice", "shield")]).await;
    assert_eq!(scene.stored_game(channel).await.position()[Red].tank.post, Post::Shield);
}

#[tokio::test]
async fn a_quiet_choice_is_answered_too() {
    let (scene, _) = duel(&begin(facing(Class::Archer), &[])).await;
    let turn = [("choice", "turn A to face backward")];
    let answer = ask(&scene.people[0], scene.channel, "ludo act", &turn).await;
    says(answer.content, "Red A turns to face backward");
}

#[tokio::test]
async fn the_panel_fits_a_phone_and_recommends_nothing_that_is_worse_than_rolling() {
    let (scene, board) = duel(&begin(Layout::duel(Class::Archer, Class::Wizard), &[])).await;
    let ada = &scene.people[0];
    let panel = press(ada, &board, "Act").await;
    says(panel.text(), "work a turn");
    assert!(panel.buttons().iter().all(|label| label.chars().count() <= 46), "{panel:?}");

    let (scene, board) = duel(&begin(facing(Class::Archer), &[])).await;
    let ada = &scene.people[0];
    let turning = pick(ada, &press(ada, &board, "Act").await, "Turn round").await;
    says(turning.text(), "None of these looks better");
}

#[tokio::test]
async fn an_engineers_best_choices_are_not_all_one_choice() {
    let (scene, board) = duel(&begin(facing(Class::Engineer), &[])).await;
    let panel = press(&scene.people[0], &board, "Act").await;
    let buttons = |words| panel.buttons().iter().filter(|label| label.contains(words)).count();
    assert_eq!(["Breakthrough", "Crossbow"].map(buttons), [1, 1], "{panel:?}");
    assert!(buttons("stone") <= 1, "{panel:?}");
}

#[tokio::test]
async fn undo_takes_back_a_choice_but_never_a_die() {
    let game = begin(facing(Class::Archer), &[1]);
    let (scene, _) = duel(&game).await;
    let (ada, channel) = (&scene.people[0], scene.channel);
    let panel = ask(ada, channel, "ludo act", &[("choice", "dodge")]).await;
    let undone = press(ada, &panel, "Undo").await;
    assert_eq!(scene.stored_game(channel).await, game);
    scene.board_when(|board| board.text().contains("took a choice back")).await;

    assert!(!press(ada, &undone, "Roll").await.has_button("Undo"));
    says(press(ada, &panel, "Undo").await.text(), "out of date");
}

#[tokio::test]
async fn a_board_that_is_too_old_to_edit_is_posted_anew_without_a_ping() {
    let (scene, board) = duel(&begin(facing(Class::Archer), &[2])).await;
    scene.discord.fail_in(scene.channel, Route::EditMessage, 2, Fault::OldEditLimit(HOUR));
    ask(&scene.people[0], scene.channel, "ludo roll", &[]).await;
    let moves = scene.board_after(&board).await;
    assert!(moves.id > board.id && moves.pings.is_empty() && moves.has_button("B to 17"));
}

#[tokio::test]
async fn building_says_what_it_gives_and_going_on_with_even_a_poor_site_is_one_click() {
    // Red is about to win, so nothing that it builds could matter.
    let layout = || {
        Layout::duel(Class::Archer, Class::Wizard)
            .put(Red.piece(A), 50)
            .with(|position| position.format = Format::Quick)
    };
    let (scene, _) = duel(&begin(layout(), &[])).await;
    let ada = &scene.people[0];
    let offer = ask(ada, scene.channel, "ludo build", &[("structure", "turret")]).await.text();
    for words in ["Fires unmanned for 1d6", "Covers ", " work a turn"] {
        says(&offer, words);
    }

    let turret = Site { kind: StructureKind::Turret, plot: plot(3), exit: None };
    let board = scene.rig(&begin(layout().begun(turret, 1), &[])).await;
    press(ada, &press(ada, &board, "Act").await, "Go on with Turret by 3").await;
    let after = scene.stored_game(scene.channel).await;
    assert!(after.position().structure(turret.id()).unwrap().points > 1);
}
