use StructureKind::*;

use super::*;

fn hack(site: Site) -> Choice {
    Choice::Hack { by: A, target: site.id() }
}

#[test]
fn s21_11_a_piece_hacks_within_3_spaces() {
    let turret = site(Turret, 29);
    assert!(near_enemy_structure(Class::Archer, 27, turret).start().offers(hack(turret)));
    assert!(!near_enemy_structure(Class::Archer, 26, turret).start().offers(hack(turret)));
}

#[test]
fn s21_11_only_an_opponents_finished_gun_or_teleporter_can_be_hacked() {
    for kind in [HolyIdol, WorkBench, Rails] {
        assert!(
            !near_enemy_structure(Class::Archer, 27, site(kind, 27))
                .start()
                .offers(hack(site(kind, 27)))
        );
    }
    let (own, cannon) = (site(Cannon, 1), site(Cannon, 27));
    assert!(near_enemy_structure(Class::Archer, 27, cannon).start().offers(hack(cannon)));
    assert!(!near_enemy_structure(Class::Archer, 1, own).start().offers(hack(own)));
    let unfinished = Layout::runners(Class::Archer).put(RED_A, 27).begun(cannon, 14);
    assert!(!unfinished.start().offers(hack(cannon)));
}

#[test]
fn s21_11_nobody_hacks_in_an_electronic_interruption() {
    let turret = site(Turret, 27);
    let layout = || near_enemy_structure(Class::Archer, 27, turret);
    assert!(!layout().weather(Weather::Storm).start().offers(hack(turret)));
    assert!(!layout().with(|position| position.interruption = 1).start().offers(hack(turret)));
}

#[test]
fn s21_11_a_hack_is_intelligence_against_engineering_less_4_across_languages() {
    let turret = site(Turret, 27);
    for (language, total) in [(Language::Common, 12), (Language::Runic, 8)] {
        let mut game = near_enemy_structure(Class::Archer, 27, turret)
            .score(Red, Score::Intelligence, 2)
            .score(Yellow, Score::Engineering, 1)
            .with(|position| position[Red].sheet.language = language)
            .start();
        assert_eq!(totals(&game.play(Red, hack(turret), [10, 15])), [(total, 16)]);
        assert!(!game.position().has(turret.id(), Condition::Hacked));
        assert_eq!(game.asked(), (Red, Prompt::Turn));
    }
}

#[test]
fn s21_5_the_hacker_uses_the_structure_once_for_free() {
    let turret = site(Turret, 27);
    let mut game = near_enemy_structure(Class::Archer, 26, turret).put(YELLOW_A, 29).start();
    game.play(Red, hack(turret), [10, 10]);
    assert!(game.position().has(turret.id(), Condition::Hacked));
    let fire = Choice::Fire(YELLOW_A.into());
    assert_eq!(game.choices(), [fire, Choice::Decline]);
    game.play(Red, fire, [15, 5, 1]);
    assert_eq!((game[Yellow].hp, game.position().turn.phase), (11, Phase::BonusAction));
    assert!(!game.offers(fire));
    game.pass(2);
    assert!(!game.offers(fire) && !game.position().has(turret.id(), Condition::Hacked));
}

#[test]
fn s21_5_a_hacked_teleporter_sends_the_hackers_piece() {
    let pads = teleporter(26, 35);
    let mut game = near_enemy_structure(Class::Archer, 26, pads).start();
    game.play(Red, hack(pads), [15, 5]);
    game.play(Red, Choice::Teleport(A), [4]);
    assert_eq!((game.at(RED_A), game.position().annustar), (Some(35), 3));
}

/// Red has just hacked `target`, which stands on rails that run by 26, 27 and 28.
fn hacked_on_rails(target: Site, layout: impl FnOnce(Layout) -> Layout) -> ScriptedGame {
    let mut near = near_enemy_structure(Class::Archer, 26, target);
    for beside in 26..=28 {
        near = near.built(site(Rails, beside));
    }
    let mut game = layout(near).start();
    game.play(Red, hack(target), [15, 5]);
    game
}

#[test]
fn s21_5_the_hacker_may_slide_a_turret_on_rails_instead_of_firing_it() {
    let mut game = hacked_on_rails(site(Turret, 27), |layout| layout.put(YELLOW_A, 29));
    let slide = |to| Choice::Slide { from: plot(27), to: plot(to) };
    let fire = Choice::Fire(YELLOW_A.into());
    assert_eq!(game.choices(), [fire, slide(28), slide(26), Choice::Decline]);
    game.play(Red, slide(28), []);
    assert_eq!(game[Yellow].structure().map(|turret| turret.site), Some(site(Turret, 28)));
    assert_eq!(game.asked(), (Red, Prompt::Turn));
    assert!(!game.offers(fire) && !game.position().turn.bonus_spent, "it is once, and free");
}

#[test]
fn s21_5_the_hacker_may_slide_a_cannon_with_no_target_or_a_teleporters_pad() {
    for target in [site(Cannon, 27), teleporter(27, 35)] {
        let mut game = hacked_on_rails(target, |layout| layout);
        game.play(Red, Choice::Slide { from: plot(27), to: plot(28) }, []);
        assert_eq!(game[Yellow].structure().map(|moved| moved.site.plot), Some(plot(28)));
    }
}
