use super::*;

/// A night on which the Annustar breaks, with the d6 and any dice after it.
fn after_breaker(layout: Layout, dice: &[u8]) -> ScriptedGame {
    let layout = layout.with(|position| position.annustar = 20);
    let (game, _) = night(layout, &[&QUIET_NIGHT, dice].concat());
    assert_eq!(game.position().annustar, 0);
    game
}

fn creatures(game: &ScriptedGame) -> Vec<(CreatureKind, u8)> {
    game.position().creatures.iter().map(|c| (c.id.kind, c.space.number())).collect()
}

#[test]
fn below_20_the_damage_drops_by_1_to_no_less_than_0() {
    for (before, after) in [(19, 18), (1, 0), (0, 0)] {
        let (game, _) =
            night(last_turn().with(|position| position.annustar = before), &QUIET_NIGHT);
        assert_eq!(game.position().annustar, after);
    }
}

#[test]
fn a_1_raises_a_zombie_on_or_next_to_each_star() {
    // Yellow's D has just stepped onto the star on 34.
    let game = after_breaker(last_turn(), &[1]);
    assert_eq!(creatures(&game), [8, 21, 35, 47].map(|at| (CreatureKind::Zombie, at)));
}

#[test]
fn a_2_brings_the_ophanim_6_ahead_of_the_leading_piece() {
    let game = after_breaker(last_turn().put(YELLOW_A, 14), &[2]);
    assert_eq!(creatures(&game), [(CreatureKind::Ophanim, 20)]);
}

#[test]
fn a_3_interrupts_electronics_for_3_rounds() {
    let mut game = after_breaker(last_turn(), &[3]);
    for _ in 0..3 {
        assert!(game.position().is_interrupted());
        game.pass(2);
    }
    assert!(!game.position().is_interrupted());
}

#[test]
fn a_4_passes_every_hand_to_the_next_seat() {
    let layout = last_turn().join(Green).hand(Red, [Spell::Fireball]).hand(Green, [Spell::Bonfire]);
    let game = after_breaker(layout.hand(Yellow, [Spell::Shield]), &[4]);
    let oldest = [Red, Green, Yellow].map(|seat| game.view(seat).hand()[0]);
    assert_eq!(oldest, [Spell::Shield, Spell::Fireball, Spell::Bonfire].map(Card::from));
}

#[test]
fn a_5_pushes_back_a_d6_each_piece_that_fails_a_luck_save_against_4() {
    let game =
        after_breaker(last_turn().put(RED_A, 12).score(Red, Score::Luck, 1), &[5, 3, 2, 4, 3, 2]);
    let spaces = [RED_A, Red.piece(D), Yellow.piece(D)].map(|piece| game.at(piece));
    assert_eq!(spaces, [12, 35, 32].map(Some));
}

#[test]
fn a_6_curses_every_structure_for_3_turns() {
    let (turret, rails) = (site(StructureKind::Turret, 0), site(StructureKind::Rails, 26));
    let mut game = after_breaker(last_turn().built(turret).built(rails), &[6]);
    game.pass(8);
    assert_eq!((game.points(turret), game.points(rails)), (Some(12), Some(7)));
}
