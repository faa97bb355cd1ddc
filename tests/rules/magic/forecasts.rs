//! The odds that a player is shown for a spell are those of the engine run over every die.

use super::fixtures::*;
use super::reaction::SHOT;

/// The mean, over every way in which the first `depth` dice of `play` can go on from `script`, of
/// the first value that `measure` finds in an event, or 0 where it finds none.
fn mean(
    game: &Game,
    play: &[(Seat, Choice)],
    script: &[u8],
    measure: &dyn Fn(&Event) -> Option<f64>,
    depth: usize,
) -> f64 {
    let mut trial = game.clone();
    trial.dice_mut().script(script.iter().copied());
    let events: Vec<_> = (play.iter())
        .flat_map(|(seat, choice)| trial.apply(*seat, *choice).expect("it is legal"))
        .collect();
    match trial.dice().first_unscripted().filter(|_| script.len() < depth) {
        None => events.iter().find_map(measure).unwrap_or(0.0),
        Some(sides) => {
            let branch = |face| mean(game, play, &[script, &[face]].concat(), measure, depth);
            (1..=sides).map(branch).sum::<f64>() / f64::from(sides)
        }
    }
}

#[track_caller]
fn assert_close(shown: f32, found: f64, choice: Choice) {
    assert!((f64::from(shown) - found).abs() < 1e-5, "{choice:?}: shown {shown}, found {found}");
}

/// Compares the forecast with the first contest or save, which the first `depth` dice decide.
#[track_caller]
fn assert_odds(game: &ScriptedGame, choice: Choice, depth: usize) {
    let odds = game.view(Red).forecast(choice).expect("a forecast").odds;
    for (shown, verdict) in [(odds.win, Verdict::Win), (odds.tie, Verdict::Tie)] {
        let measure = |event: &Event| match event {
            Event::Contest { contest, .. } => Some(f64::from(contest.verdict() == verdict)),
            Event::Save { save, .. } => {
                Some(f64::from(!save.succeeded() && verdict == Verdict::Win))
            }
            _ => None,
        };
        assert_close(shown, mean(game, &[(Red, choice)], &[], &measure, depth), choice);
    }
}

/// Compares the forecast's dice with what is dealt or healed by the `count` dice after `script`.
#[track_caller]
fn assert_amount(game: &ScriptedGame, seat: Seat, choice: Choice, script: &[u8], count: usize) {
    let dice = game.view(seat).forecast(choice).and_then(|forecast| forecast.damage);
    let measure = |event: &Event| match *event {
        Event::Damaged { amount, .. } | Event::Healed { amount, .. } => Some(f64::from(amount)),
        _ => None,
    };
    let found = mean(game, &[(seat, choice)], script, &measure, script.len() + count);
    assert_close(dice.expect("dice").mean(), found, choice);
}

#[test]
fn an_elemental_spell_shows_its_true_odds_with_its_band_and_exhaustion() {
    for (spell, distance) in [(Fireball, 4), (Splash, 2), (WindCharge, 5)] {
        let layout = face_off(Wizard, spell, distance).score(Red, Score::Magic, 2);
        assert_odds(&layout.with(|p| p[Red].exhaustion = 2).start(), at(spell, FOE), 2);
    }
}

#[test]
fn a_spell_at_a_creature_or_a_structure_shows_its_true_odds() {
    assert_odds(
        &caster_with(Wizard, Fireball).with(zombie_on(16)).start(),
        at(Fireball, ZOMBIE),
        1,
    );
    assert_odds(&caster_with(Wizard, Terrify).with(zombie_on(15)).start(), at(Terrify, ZOMBIE), 2);
    let (layout, bench) = facing_work_bench(Wizard, Splash, 2);
    assert_odds(&layout.start(), at(Splash, bench), 1);
}

#[test]
fn vine_whip_counts_the_chance_of_falling_short() {
    let layout = face_off(Wizard, VineWhip, 4).with(|p| p.wind = Wind::Light(Compass::North));
    assert_odds(&layout.start(), WHIP, 3);
}

#[test]
fn a_spell_with_a_save_shows_its_true_odds_with_meta_magic_and_an_ill_omen() {
    for spell in [ForcedPolymorph, Hypnotize, MindReader, Terrify] {
        let layout = face_off(Witch, spell, 3).score(Yellow, Score::Constitution, 1);
        let mut game = layout.hand(Red, [IncreasedPower]).start();
        assert_odds(&game, with_meta(at(spell, FOE), IncreasedPower), 2);
        game.play(Red, Choice::Pivotal(Pivotal::IllOmen), []);
        assert_odds(&game, at(spell, FOE), 2);
    }
}

#[test]
fn mind_break_shows_the_odds_of_the_save_to_come() {
    let game = face_off(Witch, MindBreak, 2).score(Red, Score::Intelligence, 2).start();
    let choice = at(MindBreak, FOE);
    let play = [choice, Choice::Roll, Choice::Move(D)].map(|choice| (Red, choice));
    let skipped = |event: &Event| matches!(event, Event::TurnSkipped { .. }).then_some(1.0);
    let shown = game.view(Red).forecast(choice).expect("a forecast").odds.win;
    assert_close(shown, mean(&game, &play, &[NO_NOSEBLEED, 1], &skipped, 3), choice);
}

#[test]
fn avoid_ambush_shows_the_odds_of_getting_away() {
    let layout = face_off(Archer, Splash, 3).put(FRIEND, 17).score(Yellow, Score::Magic, -1);
    let mut game =
        layout.hand(Yellow, [AvoidAmbush]).order(Yellow, Order::AvoidAmbush, Policy::Ask).start();
    walk(&mut game, A, 3, []);
    let fled = |event: &Event| matches!(event, Event::Moved { piece: FOE, .. }).then_some(1.0);
    let shown = game.view(Yellow).forecast(Choice::Accept).expect("a forecast").odds.win;
    assert_close(shown, mean(&game, &[(Yellow, Choice::Accept)], &[], &fled, 1), Choice::Accept);
    assert_close(shown, 4.0 / 6.0, Choice::Accept);
}

#[test]
fn a_spell_shows_the_dice_that_it_deals_or_heals() {
    for (spell, choice, script, count) in [
        (Fireball, at(Fireball, FOE), &[HIGH, LOW][..], 2),
        (Splash, at(Splash, FOE), &[HIGH, LOW], 2),
        (VineWhip, WHIP, &[6, HIGH, LOW], 3),
        (WindCharge, at(WindCharge, FOE), &[HIGH, LOW, 1], 1),
        (MagicMissile, at_all(MagicMissile, [FOE; 3]), &[], 3),
        (MassHex, at_all(MassHex, [FOE]), &[], 0),
    ] {
        assert_amount(&face_off(Wizard, spell, 2).start(), Red, choice, script, count);
    }
    assert_amount(&face_off(Soldier, Parasite, 1).start(), Red, at(Parasite, FOE), &[], 1);

    let layout = caster_with(Soldier, HealingRemarks).put(FRIEND, 17).with(down_to(Red, 1));
    assert_amount(&layout.start(), Red, at(HealingRemarks, FRIEND), &[], 2);

    let layout = face_off(Archer, Splash, 3).hand(Yellow, [Revenge]).score(Yellow, Score::Magic, 2);
    let game = after(layout.order(Yellow, Order::Revenge, Policy::Ask), SHOT, [HIGH, LOW, 1]);
    assert_amount(&game, Yellow, Choice::Accept, &[], 1);
}
