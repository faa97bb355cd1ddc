//! The starter rules: what they leave out, and what becomes of what depends on it.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use super::layout::*;
use super::random_play::{random_choice, random_game};

/// Red A on 13 faces Yellow A on 15, and it is Red's turn.
fn duel(red: Class) -> Scenario {
    let rules = Rules::starter();
    let parties = [(Red, rules.ready_made(red)), (Yellow, rules.ready_made(Class::Soldier))];
    let mut position = Position::opening_with_rules(rules, Format::Full, &parties);
    position[Red.piece(A)].place = Place::Pathway(space(13));
    position[Yellow.piece(A)].place = Place::Pathway(space(15));
    Scenario::new(position)
}

#[test]
fn random_games_offer_and_report_nothing_that_is_left_out() {
    const LEFT_OUT: [&str; 22] = [
        "Fortif",
        "Built",
        "Demolish",
        "Hack",
        "Tank",
        "Night",
        "Rizz",
        "Relationship",
        "Exhaust",
        "DayBroke",
        "WindSet",
        "Basketball",
        "Annustar",
        "Breaker",
        "Supplied",
        "Pivotal",
        "DoubleShot",
        "Meta(",
        "Miscast",
        "DeckReset",
        "Zombie",
        "Ophanim",
    ];
    let mut seen = String::new();
    for seed in 0..27 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut game = random_game(Rules::starter(), seed, &mut rng);
        while let Some((seat, _)) = game.waiting().next() {
            let (view, class) = (game.view(seat), game.position()[seat].sheet.class);
            let knows = |spell: Spell| Rules::starter().knows(class, spell.school());
            assert!(view.hand().iter().all(|card| card.spell().is_some_and(knows)), "seed {seed}");
            let choices = view.choices();
            let events = game.apply(seat, random_choice(&choices, &mut rng)).unwrap();
            let step = format!("{choices:?} {events:?}");
            let found = LEFT_OUT.iter().find(|name| step.contains(**name));
            assert_eq!(found, None, "seed {seed}: {step}");
            if seed < 3 {
                seen += &step;
            }
        }
    }
    for kept in ["Ambushed", "Attacked", "Cast {", "Dashed", "GameOver"] {
        assert!(seen.contains(kept), "{kept}");
    }
}

#[test]
fn one_round_follows_another_with_no_night() {
    let mut scenario = duel(Class::Archer);
    // With no dash to choose, each roll moves the one piece that is out.
    (scenario.position[Red].momentum, scenario.position[Yellow].momentum) = (0, 0);
    let (mut game, _) = scenario.start().unwrap();
    game.dice_mut().script([1, 1]);
    game.apply(Red, Choice::Roll).unwrap();
    let events = game.apply(Yellow, Choice::Roll).unwrap();
    assert!(events.contains(&Event::TurnBegan { seat: Red, round: 2 }), "{events:?}");
    assert_eq!((game.position().day, game.position().wind), (1, Wind::Calm));
}

#[test]
fn a_shot_spends_nothing_and_has_no_second() {
    let (mut game, _) = duel(Class::Archer).start().unwrap();
    let (before, target) = (game.position()[Red].ammunition, Yellow.piece(A).into());
    game.apply(Red, Choice::Attack { by: A, with: Attack::Weapon, target }).unwrap();
    assert_eq!(game.position()[Red].ammunition, before);
    let second = Choice::Attack { by: A, with: Attack::DoubleShot, target };
    assert!(!game.view(Red).choices().contains(&second));
}

#[test]
fn no_tank_adds_to_defence_and_only_starts_traps_and_stars_are_special() {
    let position = duel(Class::Archer).position;
    assert_eq!(position.defence(Red), Rules::starter().defence(&position[Red].sheet));
    let special = (0..13).filter_map(|number| Some((number, position.feature(space(number))?)));
    assert_eq!(
        special.collect::<Vec<_>>(),
        [(0, Feature::Start), (2, Feature::Trap), (8, Feature::Star)]
    );
}

#[test]
fn a_deck_with_nothing_to_draw_takes_the_discards_back_and_hands_stay() {
    // A Soldier cannot cast Fireball.
    for left in [vec![], vec![Card::from(Spell::Fireball)]] {
        let mut scenario = duel(Class::Soldier);
        (scenario.draws, scenario.deck_ends) = (left, true);
        scenario.hand_mut(Yellow).push(Spell::Shield.into());
        let (game, _) = scenario.start().unwrap();
        assert_eq!(game.view(Yellow).hand(), [Card::from(Spell::Shield)]);
        let [Card::Spell(drawn)] = *game.view(Red).hand() else { panic!("one spell is drawn") };
        assert!(Rules::starter().knows(Class::Soldier, drawn.school()));
        // The book's 104 cards, less 16 of meta-magic and the two in hands.
        assert_eq!((game.deck().len(), game.discards().len()), (86, 0));
    }
}

#[test]
fn a_party_has_no_engineering_and_no_overtime() {
    let rules = Rules::starter();
    for &class in Class::VARIANTS {
        let (mut lowered, mut overtime) = (rules.ready_made(class), rules.ready_made(class));
        lowered[Score::Engineering] = -1;
        overtime.perk = Perk::Overtime;
        for sheet in [lowered, overtime] {
            assert_eq!(rules.check(&sheet), Err(IllegalSheet::NoStructures));
        }
    }
}

#[test]
fn rules_are_stored_with_their_preset_and_without_one_are_complete() {
    let read = |stored| serde_json::from_str::<Rules>(stored).ok();
    let stored = r#"{"edition":2,"preset":"starter"}"#;
    assert_eq!(serde_json::to_string(&Rules::starter()).unwrap(), stored);
    assert_eq!(read(stored), Some(Rules::starter()));
    assert_eq!(read(r#"{"edition":2}"#).map(Rules::is_starter), Some(false));
    assert_eq!(read(r#"{"edition":1,"preset":"starter"}"#), None);
    assert_eq!(read(r#"{"edition":2,"preset":"expert"}"#), None);
}
