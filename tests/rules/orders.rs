//! Standing orders, except those that cast spells or pick cards.

use Policy::{Always, Guard, Hunt, Never, Sensible};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use super::prompts::games_at_every_prompt;
use super::random_play::{random_choice, random_game};
use super::shorthand::*;

/// What `seat`'s orders choose, leaving out passive answers, once `choices` are made.
fn fired(layout: Layout, seat: Seat, choices: &[Choice], dice: &[u8]) -> Option<Choice> {
    let mut game = layout.start();
    let player = game.asked().0;
    game.dice_mut().script(dice.iter().copied());
    let events = choices.iter().flat_map(|choice| game.apply(player, *choice).unwrap());
    events.collect::<Vec<_>>().into_iter().find_map(|event| match event {
        Event::OrderFired { seat: whose, choice, .. } if whose == seat => Some(choice),
        _ => None,
    })
}

const MOVE: &[Choice] = &[Choice::Roll, Choice::Move(A)];

#[test]
fn a_sensible_tackle_stops_a_leader_an_ambush_or_a_run_for_home() {
    let tackles = |policy, layout: Layout| {
        fired(layout.order(Yellow, Order::Tackle, policy), Yellow, MOVE, &[4]).is_some()
    };
    let passing = |at| Layout::face_off(Class::Archer, 1).put(RED_A, at).put(YELLOW_A, at + 1);
    assert!(!tackles(Sensible, passing(12)) && tackles(Always, passing(12)));
    assert!(tackles(Sensible, passing(12).put(YELLOW_B, 16)));
    assert!(tackles(Sensible, passing(44)) && !tackles(Never, passing(44)));
    assert!(tackles(Sensible, passing(48).put(YELLOW_B, 24)));
}

#[test]
fn a_sensible_counter_attack_uses_the_weapon_and_only_always_a_stone() {
    let missing = [attack(A, Attack::Weapon, YELLOW_A)];
    for (order, choices) in [(Order::OpportunityAttack, MOVE), (Order::Retaliation, &missing)] {
        for (policy, ammunition, with) in [
            (Sensible, 1, Some(Attack::Weapon)),
            (Sensible, 0, None),
            (Always, 1, Some(Attack::Weapon)),
            (Always, 0, Some(Attack::SnatchedStone)),
            (Never, 1, None),
        ] {
            let layout = Layout::face_off(Class::Archer, 1).order(Yellow, order, policy);
            let layout = layout.with(|position| position[Yellow].ammunition = ammunition);
            let expected = with.map(|with| attack(A, with, RED_A));
            assert_eq!(fired(layout, Yellow, choices, &[2, 19]), expected, "{order:?} {policy:?}");
        }
    }
}

#[test]
fn by_default_a_party_punches_back_recovers_follows_up_and_retakes_its_kick() {
    let expected = |prompt: Prompt| match prompt {
        Prompt::CounterPunch { .. } => Some(attack(A, Attack::Punch, YELLOW_A)),
        Prompt::FollowUp { .. } => Some(attack(A, Attack::Punch, RED_A)),
        Prompt::Recover { .. } | Prompt::Athletic => Some(Choice::Accept),
        _ => None,
    };
    let games: Vec<_> =
        games_at_every_prompt().into_iter().filter(|g| expected(g.asked().1).is_some()).collect();
    assert_eq!(games.len(), 4);
    for game in games {
        let (seat, prompt) = game.asked();
        assert_eq!(game.view(seat).default_choice(), expected(prompt));
    }
}

#[test]
fn each_tank_policy_picks_its_space() {
    let post = |policy, target: bool| {
        let layout = Layout::runners(Class::Archer).put(YELLOW_A, if target { 5 } else { 14 });
        let mut game = layout.order(Red, Order::Tank, policy).start();
        game.apply(Red, Choice::Roll).unwrap();
        game[Red].tank.post
    };
    for (policy, with_target, without) in [
        (Sensible, Post::Attack, Post::Shield),
        (Guard, Post::Shield, Post::Shield),
        (Hunt, Post::Attack, Post::AntiTank),
        (Never, Post::Attack, Post::Attack),
    ] {
        assert_eq!((post(policy, true), post(policy, false)), (with_target, without), "{policy:?}");
    }
}

#[test]
fn the_idol_is_sensibly_spared_when_it_would_break_the_annustar() {
    for (policy, annustar, used) in
        [(Sensible, 18, true), (Sensible, 19, false), (Always, 19, true), (Never, 0, false)]
    {
        let layout = Layout::runners(Class::Archer).built(site(StructureKind::HolyIdol, 0));
        let layout = layout.put(RED_A, 50).with(|position| position.annustar = annustar);
        let choice = fired(layout.order(Red, Order::HolyIdol, policy), Red, MOVE, &[1, 2]);
        assert_eq!(choice.is_some(), used, "{policy:?} at {annustar}");
    }
}

#[test]
fn a_creature_sensibly_attacks_the_leading_rival() {
    let command = |policy| {
        let layout = Layout::runners(Class::Archer).turn_of(Yellow).creature(ZOMBIE, 14);
        let layout = layout.put(RED_A, 13).put(RED_B, 17).put(YELLOW_A, 15);
        let choices = [Choice::Roll, Choice::Move(D)];
        fired(layout.order(Yellow, Order::Creatures, policy), Yellow, &choices, &[1])
    };
    assert_eq!(
        command(Sensible),
        Some(Choice::Command { to: space(16), target: Some(RED_B.into()) })
    );
    assert_eq!(command(Never), None);
}

#[test]
fn each_night_policy_picks_its_action() {
    let action = |policy, exhaustion, companion: bool, rival_at| {
        let mut layout = Layout::runners(Class::Archer).turn_of(Yellow).put(RED_A, 12);
        layout = layout.put(YELLOW_A, rival_at).with(|p| p[Red].exhaustion = exhaustion);
        if companion {
            layout = layout.companion(Red, 8);
        }
        let choices = [Choice::Roll, Choice::Move(D)];
        match fired(layout.order(Red, Order::Night, policy), Red, &choices, &[1; 5]) {
            Some(Choice::Night(NightAction::Rizz(_))) => "rizz",
            Some(Choice::Night(NightAction::Ambush)) => "ambush",
            _ => "sleep",
        }
    };
    let (near, far) = (18, 19);
    assert_eq!(action(Sensible, 0, false, near), "rizz");
    assert_eq!(action(Sensible, 0, true, near), "ambush");
    assert_eq!(action(Sensible, 0, true, far), "sleep");
    assert_eq!(action(Sensible, 1, false, near), "sleep");
    assert_eq!(action(Policy::Rizz, 2, false, near), "rizz");
    assert_eq!(action(Policy::Rizz, 0, true, near), "sleep");
    assert_eq!(action(Policy::Ambush, 2, false, near), "ambush");
    assert_eq!(action(Policy::Ambush, 0, false, far), "sleep");
    assert_eq!(action(Never, 0, false, near), "sleep");
}

#[test]
fn an_order_takes_only_its_own_policies_and_every_order_can_ask() {
    let mut orders = Orders::default();
    assert_eq!(orders.set(Order::Tackle, Hunt), Err(Refusal::NoSuchPolicy));
    assert_eq!(orders, Orders::default());
    for &order in Order::VARIANTS {
        assert_eq!(orders.set(order, Policy::Ask), Ok(()));
    }
}

#[test]
fn with_the_defaults_a_game_waits_only_for_the_party_whose_turn_it_is() {
    for seed in 0..27 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut game = ScriptedGame(random_game(Rules::first(), seed, &mut rng));
        Seat::ALL.into_iter().for_each(|seat| *game.orders_mut(seat) = Orders::default());
        while !game.is_over() {
            let (seat, prompt) = game.asked();
            assert!(game.position().is_turn_of(seat), "seed {seed}: {seat:?} is asked {prompt:?}");
            let choice = random_choice(&game.choices(), &mut rng);
            game.apply(seat, choice).unwrap();
        }
    }
}
