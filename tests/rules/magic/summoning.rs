//! Section 13.15, except the Phantom King.

use super::fixtures::*;

const SIMULACRUM: PieceId = Red.piece(Letter::S);

/// How many more of red's turns begin with the summon still there.
fn lifetime(mut game: ScriptedGame) -> usize {
    let survives = |_: &usize| {
        idle(&mut game, 2);
        game[Red].summon.is_some()
    };
    (0..8).take_while(survives).count()
}

/// Yellow has `what` on 14, two ahead of red A.
fn blocked_by(what: fn(Space) -> Summoned) -> Layout {
    caster_with(Druid, Bonfire).with(summoned(Yellow, what(space(14))))
}

fn sneaking(layout: Layout) -> ScriptedGame {
    after(layout, Choice::Stance(Stance::Sneak), [])
}

/// Red's Bonfire is on 16, and red has just cast Fauna on 14.
fn second_summon() -> ScriptedGame {
    let layout = caster_with(Druid, Fauna).with(summoned(Red, Summoned::Bonfire(space(16))));
    let game = after(layout, onto(Fauna, 14), []);
    assert!(matches!(game.asked(), (Red, Prompt::ReplaceSummon(_))));
    assert_eq!(game.choices(), [Choice::Accept, Choice::Decline]);
    game
}

#[test]
fn s13_2_the_caster_of_a_second_summon_may_end_the_old_one() {
    let mut game = second_summon();
    game.play(Red, Choice::Accept, []);
    assert_eq!(game.position().obstacle(space(16)), None);
    assert_eq!(game.position().obstacle(space(14)), Some((Red, Summoned::Fauna(space(14)))));
}

#[test]
fn s13_2_the_caster_of_a_second_summon_may_let_the_spell_fail() {
    let mut game = second_summon();
    let events = game.play(Red, Choice::Decline, []);
    assert!(events.contains(&Event::Fizzled { seat: Red, spell: Fauna }));
    assert_eq!(game.position().obstacle(space(16)), Some((Red, Summoned::Bonfire(space(16)))));
    assert_eq!((game.position().obstacle(space(14)), game.position().annustar), (None, 0));
    assert!(!holds(&game, Red, Fauna) && game.position().turn.cast);
    assert_eq!(game.asked(), (Red, Prompt::Turn));
}

#[test]
fn s13_6_every_summoning_spell_may_fail_and_then_has_no_effect() {
    let king = CreatureId { kind: CreatureKind::PhantomKing, owner: Some(Yellow), number: 1 };
    for (spell, choice) in [
        (AriseThePhantomKing, onto(AriseThePhantomKing, 13)),
        (Bonfire, onto(Bonfire, 13)),
        (Fauna, onto(Fauna, 13)),
        (SummoningSimulacrum, on_self(SummoningSimulacrum)),
    ] {
        let layout = caster_with(Druid, spell)
            .with(summoned(Red, Summoned::Fauna(space(16))))
            .with(summoned(Yellow, Summoned::PhantomKing))
            .creature(king, 20);
        let mut game = after(layout, choice, []);
        game.play(Red, Choice::Decline, []);
        assert_eq!(game[Red].summon.map(|summon| summon.what), Some(Summoned::Fauna(space(16))));
        assert_eq!(game.position().creatures, [Creature::new(king, space(20))], "{spell:?}");
        assert_eq!(game[Red.piece(Letter::S)].place, Place::Absent);
    }
}

#[test]
fn s13_17_a_summon_that_fails_still_returns_with_maintaining_focus() {
    let layout = caster_with(Druid, Fauna).hand(Red, [MaintainingFocus]);
    let layout = layout.with(summoned(Red, Summoned::Bonfire(space(16))));
    let mut game = after(layout, with_meta(onto(Fauna, 14), MaintainingFocus), []);
    game.play(Red, Choice::Decline, []);
    assert!(holds(&game, Red, Fauna) && !holds(&game, Red, MaintainingFocus));
}

#[test]
fn s13_6_a_summon_needs_a_free_space_and_passes_over_pieces() {
    let game =
        caster_with(Druid, AriseThePhantomKing).put(FOE, 13).put(FRIEND, 11).with(zombie_on(14));
    let mut spaces = aims(&game.start(), AriseThePhantomKing);
    spaces.sort_by_key(|aim| *aim != Aim::Space(space(10)));
    assert_eq!(spaces, [10, 15].map(|number| Aim::Space(space(number))));
}

#[test]
fn s13_15_bonfire_lasts_three_turns_whatever_the_magic() {
    let layout = caster_with(Druid, Bonfire).score(Red, Score::Magic, 2);
    assert_eq!(lifetime(after(layout, onto(Bonfire, 15), [])), 3);
}

#[test]
fn s13_15_bonfire_deals_2_to_a_piece_that_lands_on_it_or_passes_and_stays_lit() {
    for (face, dice, hp) in [(1, vec![], 12), (2, vec![NO_STUN], 10), (4, vec![NO_STUN], 10)] {
        let mut game = blocked_by(Summoned::Bonfire).start();
        walk(&mut game, A, face, dice);
        assert_eq!((game[Red].hp, game.at(CASTER)), (hp, Some(12 + face)));
        assert!(game[Yellow].summon.is_some());
    }
}

#[test]
fn s13_15_bonfire_burns_its_own_party() {
    let mut game = after(caster_with(Druid, Bonfire), onto(Bonfire, 13), []);
    walk(&mut game, A, 3, [NO_STUN]);
    assert_eq!(game[Red].hp, 10);
}

#[test]
fn s13_15_bonfire_spares_a_sneak_that_passes_but_not_one_that_lands() {
    for (face, dice, hp) in [(3, vec![], 12), (2, vec![NO_STUN], 10)] {
        let mut game = sneaking(blocked_by(Summoned::Bonfire));
        walk(&mut game, A, face, dice);
        assert_eq!(game[Red].hp, hp);
    }
}

#[test]
fn s13_15_bonfire_stops_a_piece_that_it_fells() {
    let mut game = blocked_by(Summoned::Bonfire).with(down_to(Red, 1)).start();
    walk(&mut game, A, 5, []);
    assert_eq!((game.at(CASTER), game[CASTER].has(Unconscious)), (Some(14), true));
}

#[test]
fn s13_15_bonfire_is_put_out_by_rain_and_is_not_lit_in_it() {
    let mut game = after(caster_with(Druid, Bonfire).with(|p| p.day = 3), onto(Bonfire, 15), []);
    idle(&mut game, 2);
    assert_eq!((game.position().weather, game[Red].summon), (Weather::Rain, None));
    let storm = caster_with(Druid, Bonfire).with(|position| position.weather = Weather::Storm);
    assert_eq!(aims(&storm.start(), Bonfire), []);
}

#[test]
fn s13_15_neither_bonfire_nor_fauna_touches_the_airborne_or_the_pushed() {
    for what in [Summoned::Bonfire, Summoned::Fauna] {
        let mut game = blocked_by(what).with(piece_has(CASTER, Airborne)).start();
        walk(&mut game, A, 2, []);
        assert_eq!((game.at(CASTER), game[Red].hp), (Some(14), 12));

        let layout = blocked_by(what).hand(Red, [WindCharge]).put(FRIEND, 13);
        let game = after(layout, at(WindCharge, FRIEND), [2]);
        assert_eq!((game.at(FRIEND), game[Red].hp), (Some(15), 12));
    }
}

#[test]
fn s13_15_fauna_lasts_5_and_magic_turns() {
    for (magic, number, turns) in [(0, 15, 5), (1, 15, 6), (0, 17, 3)] {
        let layout = caster_with(Druid, Fauna).score(Red, Score::Magic, magic);
        assert_eq!(lifetime(after(layout, onto(Fauna, number), [])), turns);
    }
}

#[test]
fn s13_15_fauna_stops_the_first_piece_to_enter_or_pass_and_vanishes() {
    for face in [2, 5] {
        let mut game = blocked_by(Summoned::Fauna).start();
        walk(&mut game, A, face, []);
        assert_eq!((game.at(CASTER), game[Yellow].summon), (Some(13), None));
    }
}

#[test]
fn s13_15_fauna_stops_its_own_party_even_before_the_first_step() {
    let mut game = after(caster_with(Druid, Fauna), onto(Fauna, 13), []);
    walk(&mut game, A, 4, []);
    assert_eq!((game.at(CASTER), game[Red].summon), (Some(12), None));
}

#[test]
fn s13_15_fauna_lets_a_sneak_through() {
    let mut game = sneaking(blocked_by(Summoned::Fauna));
    walk(&mut game, A, 4, []);
    assert_eq!((game.at(CASTER), game[Yellow].summon.is_some()), (Some(16), true));
}

fn simulacrum_summoned(layout: Layout) -> ScriptedGame {
    after(layout, on_self(SummoningSimulacrum), [])
}

fn simulacrum_on(number: u8) -> Layout {
    caster_with(Druid, Bonfire).with(summoned(Red, Summoned::Simulacrum)).put(SIMULACRUM, number)
}

#[test]
fn s13_15_simulacrum_comes_on_the_start_or_in_the_yard_if_anything_stands_there() {
    let layout = || caster_with(Druid, SummoningSimulacrum);
    assert_eq!(simulacrum_summoned(layout()).at(SIMULACRUM), Some(0));
    for taken in [layout().put(FRIEND, 0), layout().put(FOE, 0), layout().with(zombie_on(0))] {
        assert_eq!(simulacrum_summoned(taken)[SIMULACRUM].place, Place::Yard);
    }
}

#[test]
fn s13_15_simulacrum_lasts_5_and_magic_rounds() {
    for (magic, rounds) in [(-2, 3), (1, 6)] {
        let layout = caster_with(Druid, SummoningSimulacrum).score(Red, Score::Magic, magic);
        assert_eq!(lifetime(simulacrum_summoned(layout)), rounds);
    }
}

#[test]
fn s13_15_simulacrum_moves_and_attacks_like_any_piece() {
    let mut game =
        after(simulacrum_on(20).put(FOE, 19), attack(Letter::S, Attack::Punch, FOE), [3]);
    walk(&mut game, Letter::S, 3, []);
    assert_eq!((game[Yellow].hp, game.at(SIMULACRUM)), (11, Some(23)));
}

#[test]
fn s13_15_simulacrum_vanishes_when_it_is_eliminated() {
    let layout = simulacrum_on(20).with(|p| p[SIMULACRUM].conditions.add(Unconscious, Some(1)));
    let mut game = layout.start();
    idle(&mut game, 1);
    assert_eq!((game[SIMULACRUM].place, game[Red].summon), (Place::Absent, None));
}

#[test]
fn s13_15_simulacrum_earns_the_free_kick_at_home_but_never_the_win() {
    let mut game = simulacrum_on(50).with(|position| position.format = Format::Quick).start();
    let events = walk(&mut game, Letter::S, 1, [LOW]);
    assert!(
        events.iter().any(|event| matches!(event, Event::Contest { test: Test::FreeKick, .. }))
    );
    assert_eq!(
        (game[SIMULACRUM].place, game[Red].home(), game.is_over()),
        (Place::Absent, 0, false)
    );
}
