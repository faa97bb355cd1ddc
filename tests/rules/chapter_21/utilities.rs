//! The Holy Idol, the Teleporter and the Work Bench.

use StructureKind::*;

use super::*;

fn with_holy_idol() -> Layout {
    Layout::runners(Class::Archer).built(site(HolyIdol, 0)).asking(Red, Order::HolyIdol)
}

fn on_pad(from: u8, to: u8) -> Layout {
    Layout::runners(Class::Archer).built(teleporter(from, to)).put(RED_A, from)
}

/// What a supply brings to a longbow that has `ammunition`.
fn supplied(layout: Layout, ammunition: u8) -> u8 {
    let layout = layout.turn_of(Yellow);
    let mut game = layout.with(|p| (p.day, p[Red].ammunition) = (6, ammunition)).start();
    game.pass(1);
    game[Red].ammunition - ammunition
}

fn bench() -> Layout {
    Layout::runners(Class::Archer).built(site(WorkBench, 0))
}

#[test]
fn s21_10_the_idol_adds_2_to_a_luck_contest_for_1_annustar_damage_if_asked_beforehand() {
    let effective = with_holy_idol().focus(Red, Focus::IncreasedEffectiveness, 2);
    for (layout, choice, total, annustar) in [
        (with_holy_idol(), Choice::Decline, 5, 0),
        (with_holy_idol(), Choice::Accept, 7, 1),
        (effective, Choice::Accept, 9, 1),
    ] {
        let mut game = layout.put(RED_A, 50).start();
        game.go(A, [1]);
        assert_eq!(game.asked(), (Red, Prompt::HolyIdol(LuckRoll::FreeKick)));
        assert_eq!(totals(&game.play(Red, choice, [5])), [(total, 11)]);
        assert_eq!((game.position().annustar, game[Red].reactions), (annustar, 1));
    }
}

#[test]
fn s21_10_the_idol_adds_1_to_a_luck_save_whatever_the_focus() {
    let layout = with_holy_idol().focus(Red, Focus::IncreasedEffectiveness, 2).put(RED_A, 12);
    let mut game = layout.with_condition(RED_A, Condition::Unconscious, 1).start();
    game.go(D, [1]);
    let events = game.play(Red, Choice::Accept, [3]);
    assert_eq!(saves(&events), [Save { face: 3, modifier: 1, goal: 4 }]);
    assert_eq!((game[RED_A].is_up(), game.position().annustar), (true, 1));
}

#[test]
fn s21_5_an_idol_that_is_shut_down_gives_nothing() {
    let mut game = with_holy_idol().put(RED_A, 50).weather(Weather::Storm).start();
    assert_eq!(totals(&game.go(A, [1, 5])), [(5, 11)]);
}

#[test]
fn s21_10_the_teleporter_sends_a_piece_on_for_3_annustar_damage() {
    let mut game = on_pad(1, 9).start();
    game.play(Red, Choice::Teleport(A), [4]);
    assert_eq!((game.at(RED_A), game[RED_A].is_up()), (Some(9), true));
    assert_eq!(game.position().annustar, 3);
    game.pass(2);
    assert!(!game.offers(Choice::Teleport(A)), "there is no way back");
}

#[test]
fn s21_10_the_teleporters_goal_is_half_the_distance_and_at_least_1() {
    for (to, goal) in [(1, 1), (3, 1), (6, 3), (7, 3), (9, 4)] {
        let events = on_pad(0, to).start().play(Red, Choice::Teleport(A), [6]);
        assert_eq!(saves(&events), [Save { face: 6, modifier: 0, goal }]);
    }
}

#[test]
fn s21_10_a_failed_save_leaves_the_piece_unconscious_at_the_far_pad() {
    let mut game = on_pad(0, 9).start();
    game.play(Red, Choice::Teleport(A), [3]);
    assert_eq!((game.at(RED_A), game[RED_A].is_up()), (Some(9), false));

    let mut game = on_pad(0, 9).focus(Red, Focus::IncreasedEffectiveness, 1).start();
    game.play(Red, Choice::Teleport(A), [3]);
    assert!(game[RED_A].is_up());
}

#[test]
fn s21_10_a_teleported_piece_is_pushed_on_from_a_taken_space() {
    let mut game = on_pad(0, 7).put(YELLOW_A, 7).put(RED_B, 8).start();
    game.play(Red, Choice::Teleport(A), [3]);
    assert_eq!((game.at(RED_A), game[YELLOW_A].is_up()), (Some(9), true));
}

#[test]
fn s21_10_the_work_bench_adds_1_to_a_supply_up_to_the_weapons_most() {
    assert_eq!(supplied(Layout::runners(Class::Archer), 0), 3);
    assert_eq!(supplied(bench(), 0), 4);
    assert_eq!(supplied(bench(), 8), 2);
}

#[test]
fn s21_10_an_effective_bench_adds_1_plus_engineering_from_1_to_the_supply() {
    for (engineering, gained) in [(-2, 4), (1, 5), (2, 6)] {
        let layout = bench().focus(Red, Focus::IncreasedEffectiveness, engineering);
        assert_eq!(supplied(layout, 0), gained);
    }
    let crossbow = Layout::runners(Class::Engineer).built(site(WorkBench, 0));
    assert_eq!(supplied(crossbow.focus(Red, Focus::IncreasedEffectiveness, 2), 0), 4);
}

#[test]
fn s21_5_a_bench_that_is_stunned_shut_down_or_unfinished_adds_nothing() {
    assert_eq!(
        supplied(bench().with_condition(site(WorkBench, 0).id(), Condition::Stunned, 1), 0),
        3
    );
    assert_eq!(supplied(bench().with(|position| position.interruption = 3), 0), 3);
    assert_eq!(supplied(Layout::runners(Class::Archer).begun(site(WorkBench, 0), 14), 0), 3);
}
