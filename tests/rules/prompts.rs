//! Every kind of question that a game can wait on: each survives a restart and a resignation.

use std::collections::HashSet;

use strum::VariantArray;

use super::shorthand::*;

/// Red's A on 12 and yellow's so far ahead, with green looking on. Only `order` is asked.
fn asking(seat: Seat, order: Order, distance: u8) -> Layout {
    Layout::face_off(Class::Wizard, distance).join(Green).asking(seat, order)
}

fn after(layout: Layout, choice: Choice, dice: &[u8]) -> ScriptedGame {
    let mut game = layout.start();
    game.dice_mut().script(dice.iter().copied());
    game.apply(Red, choice).expect("a legal choice");
    game.dice_mut().script([]);
    game
}

fn moved(layout: Layout, letter: Letter, dice: &[u8]) -> ScriptedGame {
    let mut game = layout.start();
    game.go(letter, dice.iter().copied());
    game
}

fn hit(with: Attack) -> Choice {
    attack(A, with, YELLOW_A)
}

pub fn counter_punch() -> ScriptedGame {
    let layout = asking(Red, Order::CounterPunch, 2).order(Yellow, Order::Tackle, Policy::Always);
    let mut game = after(layout, Choice::RunningPunch, &[]);
    game.go(A, [4, 15, 5]);
    game
}

pub fn hacked() -> ScriptedGame {
    let turret = site(StructureKind::Turret, 27);
    let layout = asking(Red, Order::Tank, 1).built(turret).put(RED_A, 26).put(YELLOW_A, 29);
    after(layout, Choice::Hack { by: A, target: turret.id() }, &[15, 5])
}

fn by_day() -> Vec<ScriptedGame> {
    let holding = |order, spell: Spell| asking(Yellow, order, 1).hand(Yellow, [spell]);
    let reading = |layout: Layout| {
        let read = cast(Spell::MindReader, A, Aim::At(YELLOW_A.into()));
        let layout = layout.score(Yellow, Score::Intelligence, -2).score(Red, Score::Magic, 2);
        after(layout.hand(Red, [Spell::MindReader]), Choice::Cast(read), &[2, 1])
    };
    let four = [Spell::Fireball, Spell::Bonfire, Spell::Fauna, Spell::Shield];
    let idol = site(StructureKind::HolyIdol, 0);
    let mut spent_deck = asking(Yellow, Order::DeckReset, 1).hand(Yellow, four);
    spent_deck.0.deck_ends = true;
    let bonfire = Summon { what: Summoned::Bonfire(space(16)), turns: 3 };
    let summoning = asking(Red, Order::Tank, 2).hand(Red, [Spell::Fauna]);
    let summoning = summoning.with(|position| position[Red].summon = Some(bonfire));
    vec![
        asking(Red, Order::Tank, 2).start(),
        after(asking(Red, Order::Night, 2), Choice::Roll, &[4]),
        moved(asking(Red, Order::Night, 2), A, &[2]),
        hacked(),
        after(summoning, Choice::Cast(cast(Spell::Fauna, A, Aim::Space(space(13)))), &[]),
        moved(asking(Yellow, Order::Tackle, 2), A, &[4]),
        moved(asking(Yellow, Order::OpportunityAttack, 1), A, &[4]),
        after(asking(Yellow, Order::Retaliation, 1), hit(Attack::Weapon), &[2, 19]),
        counter_punch(),
        after(asking(Yellow, Order::Recover, 1), hit(Attack::Grapple), &[10, 10]),
        after(asking(Yellow, Order::FollowUp, 1), hit(Attack::Grapple), &[1, 10]),
        moved(asking(Red, Order::Athletic, 1).perk(Red, Perk::Athletic).put(RED_A, 50), A, &[1, 2]),
        moved(asking(Red, Order::HolyIdol, 1).built(idol).put(RED_A, 50), A, &[1]),
        after(asking(Red, Order::Tank, 1), Choice::Roll, &[]),
        moved(holding(Order::AvoidAmbush, Spell::AvoidAmbush), A, &[1]),
        after(holding(Order::Shield, Spell::Shield), hit(Attack::Weapon), &[]),
        after(holding(Order::Revenge, Spell::Revenge), hit(Attack::Punch), &[2]),
        reading(holding(Order::Counterspell, Spell::Counterspell)),
        reading(asking(Yellow, Order::MindReader, 1).hand(Yellow, four)),
        spent_deck.start(),
    ]
}

fn by_night() -> Vec<ScriptedGame> {
    let with_zombie = asking(Green, Order::Creatures, 2).creature(ZOMBIE, 13).turn_of(Yellow);
    let night = moved(asking(Red, Order::Night, 2).turn_of(Yellow), D, &[1; 5]);
    let mut night_ambush = night.clone();
    night_ambush.play(Red, Choice::Night(NightAction::Ambush), [2]);
    let mut ambush_kind = night_ambush.clone();
    ambush_kind.play(Red, Choice::Move(A), []);
    vec![moved(with_zombie, D, &[1]), night, night_ambush, ambush_kind]
}

/// A game that waits on each kind of prompt.
pub fn games_at_every_prompt() -> Vec<ScriptedGame> {
    by_day().into_iter().chain(by_night()).collect()
}

#[test]
fn a_game_waits_on_every_order_and_on_every_prompt_without_one() {
    let prompts: Vec<_> = games_at_every_prompt().iter().map(|game| game.asked().1).collect();
    for order in Order::VARIANTS {
        assert!(prompts.iter().any(|prompt| prompt.order() == Some(*order)), "{order:?}");
    }
    let unordered = prompts.iter().filter(|prompt| prompt.order().is_none());
    assert_eq!(unordered.map(std::mem::discriminant).collect::<HashSet<_>>().len(), 5);
}

#[test]
fn every_answer_plays_out_alike_after_a_save_and_a_load() {
    for game in games_at_every_prompt() {
        let stored = serde_json::to_string(&game.0).unwrap();
        let loaded: Game = serde_json::from_str(&stored).unwrap();
        let (seat, prompt) = game.asked();
        for choice in game.choices() {
            let (mut live, mut loaded) = (game.0.clone(), loaded.clone());
            assert_eq!(live.apply(seat, choice), loaded.apply(seat, choice), "{prompt:?}");
            assert_eq!(live, loaded, "{prompt:?}");
        }
    }
}

#[test]
fn whoever_resigns_at_a_prompt_the_others_reach_the_next_round() {
    for (waiting, leaver) in
        games_at_every_prompt().iter().flat_map(|w| [Red, Green, Yellow].map(|s| (w, s)))
    {
        let mut game = waiting.clone();
        game.resign(leaver).unwrap();
        while game.position().round < 3 {
            let (seat, _) = game.waiting().next().expect("someone to decide");
            assert_ne!(seat, leaver, "{:?}", waiting.asked());
            let first = game.view(seat).choices()[0];
            game.apply(seat, first).unwrap();
        }
    }
}
