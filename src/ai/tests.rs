use strum::VariantArray;

use super::*;
use crate::rules::Letter::{A, B};
use crate::rules::Seat::{Green, Red, Yellow};
use crate::rules::{
    Attack, Class, Condition, Dice, Event, Format, Game, PieceId, Place, Position, Prompt,
    Scenario, Seat, Space, Spell,
};

/// Red's turn in a `quick` game of three, with these pieces on these spaces, the rest in their
/// yards, and a card on top of the deck that Red's Archer cannot cast.
fn layout(pieces: &[(PieceId, u8)]) -> Scenario {
    let parties = [(Red, Class::Archer), (Green, Class::Witch), (Yellow, Class::Witch)];
    let parties = parties.map(|(seat, class)| (seat, class.ready_made()));
    let mut position = Position::opening(Format::Full, &parties);
    position.format = Format::Quick;
    for &(piece, space) in pieces {
        position[piece].place = Place::Pathway(Space::new(space).unwrap());
    }
    Scenario { draws: vec![Spell::MindReader.into()], ..Scenario::new(position) }
}

fn start(scenario: Scenario) -> Game {
    scenario.start().unwrap().0
}

fn after_rolling(face: u8, pieces: &[(PieceId, u8)]) -> Game {
    let mut game = start(layout(pieces));
    game.dice_mut().script([face]);
    game.apply(Red, Choice::Roll).unwrap();
    game
}

fn first_ranked(game: &Game, wanted: impl Fn(Choice) -> bool) -> Ranked {
    ranked(game.view(Red)).into_iter().find(|ranked| wanted(ranked.choice)).unwrap()
}

/// Plays a game in which everyone is asked everything, and shows each decision to `check`.
fn play(level: Level, seed: u64, mut check: impl FnMut(View<'_>, Choice)) -> Vec<Event> {
    let classes = Class::VARIANTS.iter().cycle().skip(seed as usize).take(2 + seed as usize % 3);
    let sheets: Vec<_> = classes.map(|class| class.ready_made()).collect();
    let (mut game, mut events) = Game::new(Format::Standard, &sheets, Dice::seeded(seed)).unwrap();
    for seat in Seat::ALL {
        *game.orders_mut(seat) = Orders::all(Policy::Ask);
    }
    for step in 0..10_000 {
        let Some((seat, _)) = game.waiting().next() else { return events };
        let choice = choose(game.view(seat), level, step).unwrap();
        check(game.view(seat), choice);
        events.extend(game.apply(seat, choice).unwrap());
    }
    panic!("{level:?} did not finish the game with seed {seed}");
}

#[test]
fn a_winning_move_is_taken_at_every_level_that_thinks() {
    let game = after_rolling(3, &[(Red.piece(A), 20), (Red.piece(B), 49), (Green.piece(A), 23)]);
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        assert_eq!(choose(game.view(Red), level, 0), Some(Choice::Move(B)), "{level:?}");
    }
    let Hint { choice, reason, chances } = hint(game.view(Red), None).unwrap();
    assert_eq!((choice, reason, chances[0]), (Choice::Move(B), Reason::Wins, (choice, 1.0)));
    assert!(chances.len() > 1 && chances[1..].iter().all(|(_, chance)| *chance < 1.0));
}

#[test]
fn the_chances_add_up_and_favour_whoever_is_about_to_win() {
    let game = start(layout(&[(Red.piece(A), 49), (Green.piece(A), 16), (Yellow.piece(A), 30)]));
    let chances = win_chance::public(game.position());
    assert!((chances.values().sum::<f32>() - 1.0).abs() < 1e-5);
    assert!(chances[Red] > 0.8 && chances[Seat::Blue] == 0.0, "{chances:?}");
}

#[test]
fn a_rival_near_its_door_is_ambushed() {
    let game = after_rolling(4, &[(Red.piece(A), 30), (Red.piece(B), 7), (Green.piece(A), 11)]);
    assert_eq!(choose(game.view(Red), Level::Normal, 0), Some(Choice::Move(B)));
}

#[test]
fn of_two_targets_the_leader_comes_first() {
    let game = start(layout(&[(Red.piece(A), 20), (Green.piece(A), 19), (Yellow.piece(A), 22)]));
    let shot = first_ranked(&game, |choice| matches!(choice, Choice::Attack { .. }));
    let target = Yellow.piece(A).into();
    assert_eq!(shot.choice, Choice::Attack { by: A, with: Attack::Weapon, target });
    assert!(shot.useful);
}

#[test]
fn a_fallen_leader_is_revived() {
    let mut scenario = layout(&[(Red.piece(A), 41), (Red.piece(B), 40)]);
    scenario.position[Red.piece(A)].conditions.add(Condition::Unconscious, Some(2));
    let choice = choose(start(scenario).view(Red), Level::Normal, 0);
    assert_eq!(choice, Some(Choice::Revive { by: B, target: A }));
}

#[test]
fn a_fireball_that_would_fell_its_own_leader_is_not_useful() {
    let mut scenario = layout(&[(Red.piece(A), 44), (Yellow.piece(A), 45)]);
    scenario.position[Red].hp = 2;
    scenario.hands[Red].push(Spell::Fireball.into());
    assert!(!first_ranked(&start(scenario), |choice| matches!(choice, Choice::Cast(_))).useful);
}

#[test]
fn a_kept_spell_is_cast_even_when_it_does_harm() {
    let mut scenario = layout(&[(Red.piece(A), 44), (Yellow.piece(A), 45)]);
    scenario.position[Red].hp = 2;
    scenario.position[Red].saved.spell = Some(Spell::Fireball);
    scenario.hands[Red].push(Spell::Fireball.into());
    let game = start(scenario);
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        assert!(matches!(choose(game.view(Red), level, 0), Some(Choice::Cast(_))), "{level:?}");
    }
}

#[test]
fn a_seat_that_is_not_asked_gets_no_advice() {
    let game = start(layout(&[]));
    assert_eq!(choose(game.view(Green), Level::Hard, 0), None);
    assert_eq!(hint(game.view(Green), None), None);
    assert_eq!(ranked(game.view(Green)), []);
}

#[test]
fn other_hands_and_the_dice_change_nothing() {
    let mut decisions = 0;
    play(Level::Normal, 2, |view, _| {
        decisions += 1;
        let other = view.imagine(decisions);
        let other = other.view(view.seat());
        assert_eq!(ranked(view), ranked(other));
        assert_eq!(win_chance::own(view), win_chance::own(other));
        if decisions % 200 == 1 {
            assert_eq!(choose(view, Level::Hard, 7), choose(other, Level::Hard, 7));
        }
    });
}

#[test]
fn every_choice_is_ranked_and_roll_follows_the_useful_ones() {
    for seed in 0..4 {
        play(Level::Random, seed, |view, _| {
            let (ranked, choices) = (ranked(view), view.choices());
            assert_eq!(ranked.len(), choices.len());
            assert!(choices.iter().all(|choice| ranked.iter().any(|r| r.choice == *choice)));
            assert!(ranked.iter().all(|ranked| ranked.worth.is_finite()));
            if choices.contains(&Choice::Roll) {
                let useful = ranked.iter().filter(|ranked| ranked.useful).count();
                assert_eq!(ranked[useful].choice, Choice::Roll);
            }
        });
    }
}

#[test]
fn no_level_repeats_or_reverses_its_own_choice() {
    for (level, seed) in (0..6).flat_map(|seed| [(Level::Easy, seed), (Level::Normal, seed)]) {
        let mut this_turn = Vec::new();
        let mut turn = None;
        let events = play(level, seed, |view, choice| {
            let now = Some((view.position().round, view.position().turn.seat));
            if std::mem::replace(&mut turn, now) != now {
                this_turn.clear();
            }
            if view.prompt() == Some(Prompt::Turn) && !matches!(choice, Choice::Discard(_)) {
                assert!(!this_turn.contains(&choice), "{choice:?} twice in a turn");
                this_turn.push(choice);
            }
        });
        assert!(!events.iter().any(|e| matches!(e, Event::Destroyed { by_owner: true, .. })));
        let mut turned = Vec::new();
        for event in events {
            match event {
                Event::TurnBegan { .. } => turned.clear(),
                Event::Turned { piece, .. } if turned.contains(&piece) => {
                    panic!("{piece:?} turned twice in a turn, with seed {seed}");
                }
                Event::Turned { piece, .. } => turned.push(piece),
                _ => {}
            }
        }
    }
}

#[test]
fn autopilot_rolls_and_moves_when_nothing_else_is_worth_doing_but_not_a_fourth_time() {
    let alone = [(Red.piece(A), 20), (Red.piece(B), 5)];
    let game = start(layout(&alone));
    assert!(autopilot::choose(game.view(Red), 2).is_some());
    assert_eq!(autopilot::choose(game.view(Red), 3), None);
    assert_eq!(autopilot::choose(after_rolling(2, &alone).view(Red), 0), Some(Choice::Move(A)));
}

#[test]
fn autopilot_stops_for_a_useful_spell_an_ambush_and_a_roll_that_could_win() {
    let mut with_spell = layout(&[(Red.piece(A), 20)]);
    with_spell.hands[Red] = vec![Spell::DoubleStep.into()];
    let ambush = after_rolling(2, &[(Red.piece(A), 20), (Red.piece(B), 5), (Green.piece(A), 22)]);
    let near_home = start(layout(&[(Red.piece(A), 45)]));
    for game in [start(with_spell), ambush, near_home] {
        assert_eq!(autopilot::choose(game.view(Red), 0), None);
    }
}

#[test]
fn autopilot_makes_only_legal_choices_and_never_attacks_casts_or_dashes() {
    play(Level::Normal, 1, |view, _| {
        let Some(choice) = autopilot::choose(view, 0) else { return };
        assert!(view.choices().contains(&choice));
        assert!(!matches!(choice, Choice::Attack { .. } | Choice::Cast(_) | Choice::Dash(_)));
    });
}
