//! Section 13.13. The dice come as the nosebleed's d6, and then the save.

use super::fixtures::*;

#[test]
fn s13_2_a_psychic_spell_rolls_for_a_nosebleed_that_changes_nothing() {
    let mut bled = face_off(Witch, Hypnotize, 2).start();
    let events = bled.play(Red, at(Hypnotize, FOE), [1, 3]);
    assert!(events.contains(&Event::Rolled { seat: Red, die: Die::Nosebleed, face: 1 }));
    let dry = after(face_off(Witch, Hypnotize, 2), at(Hypnotize, FOE), [NO_NOSEBLEED, 3]);
    assert_eq!(bled.position(), dry.position());
}

#[test]
fn s13_13_hypnotize_is_saved_by_a_d6_and_constitution_meeting_4_and_magic() {
    for (face, hypnotized) in [(5, false), (4, true)] {
        let layout = face_off(Witch, Hypnotize, 2).score(Red, Score::Intelligence, 2);
        let game = after(
            layout.score(Yellow, Score::Constitution, 1),
            at(Hypnotize, FOE),
            [NO_NOSEBLEED, face],
        );
        assert_eq!(game[FOE].has(Hypnotized), hypnotized);
    }
}

#[test]
fn s13_13_hypnotize_turns_the_next_free_roll_into_a_push_back_and_its_6_earns_nothing() {
    let mut game = after(face_off(Witch, Hypnotize, 1), at(Hypnotize, FOE), [NO_NOSEBLEED, 1]);
    idle(&mut game, 1);
    assert!(!game.view(Yellow).choices().contains(&attack(A, Attack::Punch, CASTER)));
    game.play(Yellow, Choice::Roll, [6, 1, 1, 1, 1]);
    assert_eq!((game.at(FOE), game[FOE].has(Hypnotized)), (Some(7), false));
    assert_eq!((game.at(Yellow.piece(D)), game.position().turn.seat), (Some(42), Red));
}

#[test]
fn s13_13_mind_break_is_saved_against_as_the_next_turn_starts() {
    let mut game = after(face_off(Witch, MindBreak, 1), at(MindBreak, FOE), [NO_NOSEBLEED]);
    walk(&mut game, D, 1, [4]);
    assert_eq!((game.view(Yellow).prompt(), game[Yellow].cards), (Some(Prompt::Turn), 1));
}

#[test]
fn s13_13_mind_break_skips_one_whole_turn_which_draws_nothing_and_counts_nothing_down() {
    let layout = face_off(Witch, MindBreak, 1).with(|p| p[FOE].conditions.add(OnFire, Some(2)));
    let mut game = after(layout, at(MindBreak, FOE), [NO_NOSEBLEED]);
    let events = walk(&mut game, D, 1, [3, 1, 1, 1, 1]);
    assert!(events.contains(&Event::TurnSkipped { seat: Yellow }));
    assert_eq!((game[Yellow].cards, game[Yellow].hp), (0, 12));
    assert_eq!(game[FOE].conditions.turns(OnFire), Some(2));
    walk(&mut game, D, 1, []);
    assert_eq!(game.view(Yellow).prompt(), Some(Prompt::Turn));
}

#[test]
fn s13_13_mind_break_keeps_the_goal_of_the_turn_that_cast_it() {
    let mut game = after(face_off(Witch, MindBreak, 2), Choice::Pivotal(Pivotal::IllOmen), []);
    game.play(Red, at(MindBreak, FOE), [NO_NOSEBLEED]);
    let events = walk(&mut game, D, 1, [5]);
    let (who, save) = (Yellow.into(), Save { face: 5, modifier: 0, goal: 4 - 1 + 2 });
    assert!(events.contains(&Event::Save { who, peril: Peril::Spell(MindBreak), save }));
}

pub fn shown(events: &[Event]) -> Option<Vec<Card>> {
    events.iter().find_map(|event| match event {
        Event::Shown { by: Yellow, to: Red, cards } => Some(cards.iter().collect()),
        _ => None,
    })
}

#[test]
fn s13_13_mind_reader_sees_all_of_a_small_hand_unless_it_is_saved_against() {
    let hand = [Fireball, Splash, Shield].map(Card::from);
    for (face, seen) in [(3, Some(hand.to_vec())), (4, None)] {
        let layout = face_off(Witch, MindReader, 1).hand(Yellow, hand);
        let mut game = layout.order(Yellow, Order::MindReader, Policy::Ask).start();
        assert_eq!(shown(&game.play(Red, at(MindReader, FOE), [NO_NOSEBLEED, face])), seen);
        assert_eq!(game.view(Yellow).hand(), hand);
    }
}

#[test]
fn s13_13_mind_reader_sees_the_three_that_a_larger_hand_chooses() {
    let layout = face_off(Witch, MindReader, 1).hand(Yellow, [Fireball, Fireball, Splash, Shield]);
    let layout = layout.order(Yellow, Order::MindReader, Policy::Ask);
    let mut game = after(layout, at(MindReader, FOE), [NO_NOSEBLEED, 1]);
    let sets =
        [[Fireball, Fireball, Splash], [Fireball, Fireball, Shield], [Fireball, Splash, Shield]];
    let choices = sets.map(|set| Choice::Show(set.into_iter().map(Card::from).collect()));
    assert_eq!(game.view(Yellow).choices(), choices);
    assert_eq!(shown(&game.play(Yellow, choices[1], [])), Some(sets[1].map(Card::from).to_vec()));
}

#[test]
fn s13_13_terrify_drives_back_3_and_magic_past_other_pieces_unless_it_is_saved_against() {
    for (magic, face, end) in [(0, 3, 11), (2, 5, 9), (-2, 1, 13), (0, 4, 14)] {
        let layout = face_off(Witch, Terrify, 2).score(Red, Score::Intelligence, magic);
        assert_eq!(after(layout, at(Terrify, FOE), [NO_NOSEBLEED, face]).at(FOE), Some(end));
    }
}

#[test]
fn s13_13_terrify_stops_short_of_a_taken_space() {
    let layout = face_off(Witch, Terrify, 2).put(FRIEND, 11);
    assert_eq!(after(layout, at(Terrify, FOE), [NO_NOSEBLEED, 1]).at(FOE), Some(13));
}

#[test]
fn s13_13_terrify_stops_on_its_victims_start_or_before_a_piece_there() {
    let layout = || caster_with(Witch, Terrify).put(CASTER, 30).put(FOE, 28);
    assert_eq!(after(layout(), at(Terrify, FOE), [NO_NOSEBLEED, 1]).at(FOE), Some(26));
    assert_eq!(
        after(layout().put(OTHER_FOE, 26), at(Terrify, FOE), [NO_NOSEBLEED, 1]).at(FOE),
        Some(27)
    );
}

#[test]
fn s13_13_terrify_moves_a_creature_which_saves_at_0_but_no_structure() {
    let game = after(
        caster_with(Witch, Terrify).with(zombie_on(14)),
        at(Terrify, ZOMBIE),
        [NO_NOSEBLEED, 3],
    );
    assert_eq!(creature(&game, ZOMBIE).space, space(11));
    assert_eq!(aims(&facing_work_bench(Witch, Terrify, 2).0.start(), Terrify), []);
}
