//! The house rules of the second edition. The expected numbers are worked out from its manual.

use super::layout::*;

fn second() -> Rules {
    Rules::of_edition(2).unwrap()
}

/// Red's A on 5 faces Yellow's A on 7, and nobody has any momentum.
fn duel(red: Class) -> Layout {
    let layout = Layout::with_rules(second(), &[(Red, red), (Yellow, Class::Archer)]);
    layout.put(Red.piece(A), 5).put(Yellow.piece(A), 7)
}

fn holding(layout: Layout, momentum: u8) -> Layout {
    layout.with(|position| position[Red].momentum = momentum)
}

fn with_structure(layout: Layout, kind: StructureKind, beside: u8, exit: Option<u8>) -> Layout {
    let site = Site { kind, plot: plot(beside), exit: exit.map(plot) };
    layout.with(|position| position[Red].structures.push(finished(site)))
}

const SHOT: Choice =
    Choice::Attack { by: A, with: Attack::Weapon, target: Entity::Piece(Yellow.piece(A)) };

#[test]
fn each_point_of_damage_to_a_rival_earns_a_point_of_momentum() {
    let mut game = duel(Class::Archer).start();
    let events = game.play(Red, SHOT, [15, 5, 4, 19]);
    assert!(events.contains(&Event::GainedMomentum { seat: Red, gained: 4, total: 4 }));
    assert_eq!((game[Red].momentum, game[Yellow].momentum), (4, 0));
}

#[test]
fn a_miss_earns_nothing() {
    let mut game = duel(Class::Archer).start();
    game.play(Red, SHOT, [2, 15]);
    assert_eq!(game[Red].momentum, 0);
}

#[test]
fn the_first_edition_has_no_momentum() {
    let layout = Layout::duel(Class::Archer, Class::Archer);
    let layout = layout.put(Red.piece(A), 5).put(Yellow.piece(A), 7);
    let mut game = layout.start();
    game.play(Red, SHOT, [15, 5, 4, 19]);
    assert_eq!(game[Red].momentum, 0);
}

#[test]
fn a_party_holds_at_most_12() {
    let mut game = holding(duel(Class::Archer), 10).start();
    let events = game.play(Red, SHOT, [15, 5, 4, 19]);
    assert!(events.contains(&Event::GainedMomentum { seat: Red, gained: 2, total: 12 }));
    let too_much = holding(duel(Class::Archer), 13).0.start();
    assert_eq!(too_much.err(), Some(SetupError::Momentum(Red)));
}

#[test]
fn a_spell_on_a_rival_earns_4_even_if_the_rival_saves() {
    let mut game = duel(Class::Witch).hand(Red, [Spell::Hypnotize]).start();
    let spell = cast(Spell::Hypnotize, A, Aim::At(Yellow.piece(A).into()));
    game.play(Red, Choice::Cast(spell), [3, 6]);
    assert_eq!((game[Red].momentum, game[Yellow.piece(A)].has(Condition::Hypnotized)), (4, false));
}

#[test]
fn a_fireball_earns_for_its_damage_to_rivals_and_not_to_friends() {
    let layout = duel(Class::Wizard).put(Red.piece(B), 8).hand(Red, [Spell::Fireball]);
    let mut game = layout.start();
    let spell = cast(Spell::Fireball, A, Aim::At(Yellow.piece(A).into()));
    game.play(Red, Choice::Cast(spell), [2, 15, 15, 1, 2, 19, 19]);
    assert_eq!((game[Red].hp, game[Yellow].hp, game[Red].momentum), (9, 9, 3 + 4));
}

#[test]
fn a_countered_spell_and_a_spell_on_oneself_earn_nothing() {
    let layout = duel(Class::Witch).hand(Red, [Spell::Hypnotize, Spell::SpecialBlessings]);
    let layout = layout.hand(Yellow, [Spell::Counterspell]);
    let game = layout.order(Yellow, Order::Counterspell, Policy::Always).start();
    for spell in [
        cast(Spell::Hypnotize, A, Aim::At(Yellow.piece(A).into())),
        cast(Spell::SpecialBlessings, A, Aim::Own),
    ] {
        let mut game = game.clone();
        game.play(Red, Choice::Cast(spell), []);
        assert_eq!(game[Red].momentum, 0, "{spell:?}");
    }
}

#[test]
fn a_party_whose_piece_is_knocked_out_earns_2_and_its_neuroticism() {
    for (neuroticism, earned) in [(-2, 0), (0, 2), (2, 4)] {
        let layout = duel(Class::Archer).score(Yellow, Score::Neuroticism, neuroticism);
        let mut game = layout.with(|position| position[Yellow].hp = 3).start();
        game.play(Red, SHOT, [15, 5, 5]);
        assert_eq!((game[Red].momentum, game[Yellow].momentum), (5, earned));
    }
}

#[test]
fn firing_a_turret_earns_6_and_engineering_hit_or_miss() {
    for (engineering, earned) in [(-2, 4), (0, 6), (2, 8)] {
        let layout = duel(Class::Archer).score(Red, Score::Engineering, engineering);
        let mut game = with_structure(layout, StructureKind::Turret, 8, None).start();
        game.play(Red, Choice::Fire(Yellow.piece(A).into()), [2, 15]);
        assert_eq!(game[Red].momentum, earned);
    }
}

#[test]
fn a_teleport_fills_a_party_s_momentum() {
    let layout = duel(Class::Archer).put(Red.piece(A), 0);
    let mut game = with_structure(layout, StructureKind::Teleporter, 0, Some(3)).start();
    game.play(Red, Choice::Teleport(A), [1]);
    assert_eq!((game.at(Red.piece(A)), game[Red].momentum), (Some(3), 12));
}

#[test]
fn calling_on_a_holy_idol_earns_7() {
    let layout = duel(Class::Archer).put(Red.piece(A), 50);
    let layout = layout.order(Red, Order::HolyIdol, Policy::Always);
    let mut game = with_structure(layout, StructureKind::HolyIdol, 0, None).start();
    game.play(Red, Choice::Roll, [1, 2]);
    assert_eq!(game[Red].momentum, 7);
}

#[test]
fn a_dash_adds_all_of_it_to_the_roll() {
    let mut game = holding(duel(Class::Archer), 5).start();
    game.play(Red, Choice::Roll, [1]);
    assert_eq!(game.view(Red).choices(), [Choice::Move(A), Choice::Dash(A)]);
    let landing = game.view(Red).landing(Choice::Dash(A)).unwrap();
    assert_eq!(landing.to, Place::Pathway(space(11)));

    let mut walked = game.clone();
    walked.play(Red, Choice::Move(A), []);
    assert_eq!((walked.at(Red.piece(A)), walked[Red].momentum), (Some(6), 5));
    let events = game.play(Red, Choice::Dash(A), []);
    assert!(events.contains(&Event::Dashed { piece: Red.piece(A), spent: 5 }));
    assert_eq!((game.at(Red.piece(A)), game[Red].momentum), (Some(11), 0));
}

#[test]
fn a_dash_can_ambush() {
    let mut game = holding(duel(Class::Archer), 1).start();
    game.play(Red, Choice::Roll, [1]);
    game.play(Red, Choice::Dash(A), []);
    assert!(matches!(game.view(Red).prompt(), Some(Prompt::Ambush { .. })));
}

#[test]
fn a_dash_is_never_forced() {
    // A's roll is blocked by B, which is held. The others are at home, so none can enter.
    let layout = holding(duel(Class::Archer), 3).put(Red.piece(B), 6).with(|position| {
        position[Red.piece(B)].conditions.add(Condition::Restrained, Some(2));
        (position[Red.piece(C)].place, position[Red.piece(D)].place) = (Place::Home, Place::Home);
    });
    let mut game = layout.start();
    game.play(Red, Choice::Roll, [1]);
    assert_eq!(game.view(Red).choices(), [Choice::Dash(A), Choice::Decline]);
}

#[test]
fn no_dash_is_offered_that_would_change_nothing() {
    let mut game = holding(duel(Class::Archer).put(Red.piece(A), 49), 5).start();
    game.play(Red, Choice::Roll, [3, 2]);
    assert_eq!((game[Red.piece(A)].place, game[Red].momentum), (Place::Home, 5));
}

#[test]
fn the_roll_of_a_running_punch_has_no_dash() {
    let mut game = holding(duel(Class::Archer).put(Red.piece(A), 20), 5).start();
    game.play(Red, Choice::RunningPunch, []);
    game.play(Red, Choice::Roll, [2]);
    assert_eq!((game.at(Red.piece(A)), game[Red].momentum), (Some(22), 5));
}

#[test]
fn starting_momentum_follows_speed_the_turn_order_and_a_seat_of_three() {
    let start = |speeds: &[i8], rolls: &[u8]| {
        let focuses = [Focus::IncreasedArmor];
        let sheet =
            |speed| plain_sheet(Class::Archer, Perk::Athletic, &[(Score::Speed, speed)], &focuses);
        let sheets: Vec<_> = speeds.iter().copied().map(sheet).collect();
        let mut dice = Dice::seeded(0);
        dice.script(rolls.iter().copied());
        let (game, _) = Game::with_rules(second(), Format::Quick, &sheets, dice).unwrap();
        Seat::ALL.map(|seat| game.position()[seat].momentum)
    };
    assert_eq!(start(&[0, 0, 0, 0], &[1, 20, 1, 1]), [7, 1, 3, 5]);
    assert_eq!(start(&[-2, 2], &[20, 1]), [0, 0, 7, 0]);
    assert_eq!(start(&[0, 0, 0], &[20, 1, 1]), [4, 5, 5, 0]);
}

#[test]
fn a_piece_that_fails_to_wake_is_carried_back_20_less_3_for_each_adaptability() {
    for (from, adaptability, to) in [(45, 0, 25), (45, 2, 31), (45, -2, 19), (12, 0, 0)] {
        let layout = duel(Class::Archer).put(Red.piece(A), from).put(Red.piece(B), 3);
        let layout = layout.score(Red, Score::Adaptability, adaptability).with(|position| {
            position[Red.piece(A)].conditions.add(Condition::Unconscious, Some(1));
        });
        let mut game = layout.start();
        game.play(Red, Choice::Roll, [1, 3]);
        let piece = game[Red.piece(A)];
        assert_eq!(game.at(Red.piece(A)), Some(to));
        assert!(piece.is_up() && piece.has(Condition::Prone));
    }
}

#[test]
fn cleansing_cannot_wake_a_piece() {
    let layout = duel(Class::Druid).with(|position| {
        position[Red.piece(A)].conditions.add(Condition::Unconscious, Some(2));
        position[Red.piece(A)].conditions.add(Condition::Wet, Some(2));
    });
    let choices = layout.start().view(Red).choices();
    let cleansing = |condition| Choice::Pivotal(Pivotal::Cleansing { piece: Some(A), condition });
    assert!(choices.contains(&cleansing(Condition::Wet)));
    assert!(!choices.contains(&cleansing(Condition::Unconscious)));
}

/// What Red's Archer draws from a deck that begins with `draws`, and the deck's bottom card after.
fn first_draw(layout: Layout, draws: [Spell; 2]) -> (Option<Spell>, Option<Spell>) {
    let mut scenario = layout.0;
    scenario.draws = draws.map(Card::from).to_vec();
    let (game, _) = scenario.start().unwrap();
    (game.view(Red).hand().last().and_then(|card| card.spell()), game.deck()[0].spell())
}

#[test]
fn a_spell_that_cannot_be_cast_goes_under_the_deck() {
    let draws = [Spell::Terrify, Spell::Splash];
    assert_eq!(first_draw(duel(Class::Archer), draws), (Some(Spell::Splash), Some(Spell::Terrify)));
}

#[test]
fn a_spark_of_intelligence_lets_one_such_spell_into_the_hand() {
    let with_spark = || duel(Class::Archer).hand(Red, [Meta::SparkOfIntelligence]);
    let draws = [Spell::Terrify, Spell::Splash];
    assert_eq!(first_draw(with_spark(), draws).0, Some(Spell::Terrify));
    assert_eq!(first_draw(with_spark().hand(Red, [Spell::Fauna]), draws).0, Some(Spell::Splash));
}

#[test]
fn a_deck_with_nothing_castable_left_is_still_drawn_from() {
    let mut layout = duel(Class::Archer);
    layout.0.deck_ends = true;
    assert_eq!(first_draw(layout, [Spell::Terrify, Spell::Fauna]).0, Some(Spell::Terrify));
}

#[test]
fn explosive_warp_is_passed_over_before_round_6_of_a_game_of_two() {
    let draws = [Spell::ExplosiveWarp, Spell::Splash];
    let in_round = |round| duel(Class::Archer).with(|position| position.round = round);
    assert_eq!(first_draw(in_round(5), draws).0, Some(Spell::Splash));
    assert_eq!(first_draw(in_round(6), draws).0, Some(Spell::ExplosiveWarp));
    let three = [Red, Green, Yellow].map(|seat| (seat, Class::Archer));
    assert_eq!(
        first_draw(Layout::with_rules(second(), &three), draws).0,
        Some(Spell::ExplosiveWarp)
    );
}

#[test]
fn a_companion_never_leaves_and_a_work_bench_earns_6_on_a_supply_day() {
    let companion = Some(Companion { kind: CompanionKind::Catboy, relationship: 1 });
    let layout = duel(Class::Archer).with(|position| {
        (position[Red].companion, position.day, position.turn.seat) = (companion, 6, Yellow);
    });
    let mut game = with_structure(layout, StructureKind::WorkBench, 0, None).start();
    game.play(Yellow, Choice::Roll, [1, 1, 1, 1, 1]);
    assert_eq!((game[Red].companion, game[Red].momentum), (companion, 6));
}
