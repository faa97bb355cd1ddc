//! Exact words of the brief story and of the race, for scripted dice.

use super::wording::{SHOT, duel, play, scenario, start};
use crate::rules::Letter::{A, B, C};
use crate::rules::Seat::{Green, Red};
use crate::rules::{
    Ambush, Choice, Class, Condition, Dice, Event, Format, Game, Order, Policy, Rules, Seat,
};
use crate::text::*;

/// Red is "ada" and Green is "bo".
fn audience(reader: Option<Seat>) -> Audience {
    let mut audience = Audience { reader, ..Audience::default() };
    audience.names[Red] = Some("ada".into());
    audience.names[Green] = Some("bo".into());
    audience
}

#[track_caller]
fn assert_brief(game: &Game, events: &[Event], reader: Seat, expected: &[(LineTopic, &str)]) {
    let lines = brief(game.position(), events, &audience(Some(reader)), Scope::SinceOwnTurn);
    let lines: Vec<_> = lines.iter().map(|line| (line.topic, line.text.as_str())).collect();
    assert_eq!(lines, expected);
}

#[test]
fn harm_comes_first_and_is_not_repeated_in_its_turns_line() {
    let mut game = duel();
    // 14 + 4 beats 9 + 3. The longbow's 4 + 1 comes off 12 HP, and a 19 resists the stun.
    let mut events = play(&mut game, Red, &[14, 9, 4, 19], &[SHOT]);
    assert_brief(
        &game,
        &events,
        Red,
        &[(LineTopic::ThisTurn, "Your A shot Green C for 5 (7 left).")],
    );
    events.extend(play(&mut game, Red, &[2], &[Choice::Roll]));
    assert_brief(
        &game,
        &events,
        Green,
        &[
            (LineTopic::Harm, "ada's A shot your C for 5 (7 left)."),
            (LineTopic::Turn(Red), "Rolled 2. A to 33."),
        ],
    );
}

#[test]
fn only_the_attacker_is_told_of_a_miss() {
    let mut game = duel();
    let events = play(&mut game, Red, &[5, 9], &[SHOT]);
    assert_brief(&game, &events, Red, &[(LineTopic::ThisTurn, "Your A missed Green C.")]);
    assert_brief(&game, &events, Green, &[]);
}

#[test]
fn a_night_that_changes_nothing_has_no_line() {
    let mut game = duel();
    play(&mut game, Red, &[1], &[Choice::Roll]);
    let quiet = play(&mut game.clone(), Green, &[1, 3, 7, 2, 5], &[Choice::Roll]);
    // The calendar's 3 leads from day 1 to day 4, which is rainy.
    let rainy = play(&mut game, Green, &[1, 3, 7, 3, 5], &[Choice::Roll]);
    let turn = (LineTopic::Turn(Green), "Rolled 1. C to 35.");
    assert_brief(&game, &quiet, Red, &[turn]);
    assert_brief(&game, &rainy, Red, &[turn]);
    let to_fog = |event| match event {
        Event::DayBroke { face, .. } => {
            Event::DayBroke { face, day: 10, weather: crate::rules::Weather::Fog }
        }
        other => other,
    };
    let foggy: Vec<_> = rainy.into_iter().map(to_fog).collect();
    assert_brief(&game, &foggy, Red, &[turn, (LineTopic::Night, "Fog: shots reach only 2.")]);
}

#[test]
fn a_standing_order_is_named_to_its_owner_alone() {
    // 5 is one of Red's artillery spaces.
    let mut position = scenario(Class::Archer, &[(Red, A, 31), (Green, C, 5)], &[]);
    position.orders[Red].set(Order::Tank, Policy::Sensible).unwrap();
    let mut game = start(position);
    let events = play(&mut game, Red, &[18, 2, 3, 3, 19, 2], &[Choice::Roll]);
    let first = |reader| {
        let line = brief(game.position(), &events, &audience(Some(reader)), Scope::All).remove(0);
        (line.topic, line.text)
    };
    assert_eq!(first(Red), (LineTopic::Orders, "Your tank shot Green C for 6 (6 left).".into()));
    assert_eq!(first(Green), (LineTopic::Harm, "ada's tank shot your C for 6 (6 left).".into()));
}

#[test]
fn a_six_says_why_no_piece_came_out_and_two_moves_fold_into_one() {
    let mut game = start(scenario(Class::Archer, &[(Red, A, 0)], &[]));
    let events = play(&mut game, Red, &[6, 1], &[Choice::Roll]);
    let text = "Rolled 6 and 1 (no new piece: A blocked the start). A to 7.";
    assert_brief(&game, &events, Green, &[(LineTopic::Turn(Red), text)]);
}

#[test]
fn a_choice_of_moves_says_why_others_are_missing() {
    let mut position = scenario(Class::Archer, &[(Red, A, 0), (Red, B, 20), (Red, C, 30)], &[]);
    position.position[Red.piece(C)].conditions.add(Condition::Restrained, Some(2));
    let mut game = start(position);
    play(&mut game, Red, &[6], &[Choice::Roll]);
    assert_eq!(
        missing_moves(game.view(Red)),
        ["C cannot move: it is held.", "No piece can come out: your A is on your start."]
    );
}

#[test]
fn the_goal_counts_the_steps_of_the_pieces_that_must_get_home() {
    let mut position =
        scenario(Class::Archer, &[(Red, A, 31), (Red, B, 40), (Green, C, 3)], &[]).position;
    // Red's door is 50 and Green's is 11, and home is one step past the door.
    position.format = Format::Quick;
    assert_eq!(goal(&position, &audience(Some(Red))), "1 piece home, 11 steps away (bo: 9).");
    position.format = Format::Standard;
    assert_eq!(goal(&position, &audience(Some(Red))), "2 pieces home, 31 steps away (you lead).");
}

#[test]
fn what_lies_ahead_is_listed_by_the_roll_that_reaches_it() {
    let position =
        scenario(Class::Archer, &[(Red, A, 13), (Red, B, 48), (Green, C, 17)], &[]).position;
    // Green's trap is on 15, and its artillery spaces are 18 and 19.
    assert_eq!(
        ahead(&position, Red),
        [
            "A on 13, 38 steps from home. Ahead: a trap in 2, Green C in 4, Green's tank fire in 5, \
         Green's tank fire in 6.",
            "B on 48, 3 steps from home. Ahead: home in 3.",
        ]
    );
}

#[test]
fn a_failed_ambush_is_not_a_highlight() {
    let is_sneakiest = |dice: &[u8]| {
        let mut game = duel();
        play(&mut game, Red, &[3], &[Choice::Roll]);
        let events = play(&mut game, Red, dice, &[Choice::Ambush(Ambush::Complex)]);
        highlights(&events).contains(&"Sneakiest: Red, who ambushed 1 piece.".to_owned())
    };
    assert!(is_sneakiest(&[15, 5]));
    assert!(!is_sneakiest(&[5, 15]));
}

#[test]
fn a_tie_to_go_first_is_marked() {
    let mut dice = Dice::seeded(0);
    dice.script([9, 9, 4, 12]);
    let (game, events) = Game::new(Format::Quick, &[Class::Archer.ready_made(); 2], dice).unwrap();
    let log = narrate(Rules::first(), &events, None).remove(0).lines;
    assert!(log[0].text.ends_with("Red and Yellow tie, and roll again."), "{log:?}");
    assert!(log[1].text.ends_with("Yellow goes first."), "{log:?}");
    assert_brief(
        &game,
        &events,
        Seat::Yellow,
        &[(LineTopic::Other, "You won the roll to go first, after a tie.")],
    );
}

#[test]
fn neutral_words_find_the_choice_that_they_name() {
    let mut position = scenario(Class::Archer, &[], &[]);
    let kind = crate::rules::CompanionKind::Catboy;
    position.position[Red].companion = Some(crate::rules::Companion { kind, relationship: 3 });
    let game = start(position);
    let view = game.view(Red);
    for typed in ["rizz", "cheer"] {
        assert_eq!(find(view, typed, &view.choices()), [Choice::Rizz], "{typed}");
    }
}
