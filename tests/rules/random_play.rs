//! Seeded random games, with every invariant checked at every step.
//!
//! `RANDOM_GAMES` sets how many are played in each edition, and under the starter rules.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use strum::VariantArray;

use super::layout::*;

const GAMES: u64 = 200;
/// Saving, loading and trying other hands is slow, so only one game in this many does it.
const THOROUGH_EVERY: u64 = 50;
/// Far more decisions than any game needs.
const MAX_DECISIONS: usize = 200_000;

#[test]
fn random_games_keep_every_invariant_and_end() {
    let games = std::env::var("RANDOM_GAMES").map_or(GAMES, |n| n.parse().expect("a number"));
    for rules in editions().chain([Rules::starter()]) {
        (0..games).into_par_iter().for_each(|seed| {
            let played = std::panic::catch_unwind(|| play(rules, seed));
            assert!(played.is_ok(), "the game with seed {seed} broke under {rules:?}");
        });
    }
}

/// A game of any format, size and classes, in which each seat has any orders.
pub fn random_game(rules: Rules, seed: u64, rng: &mut ChaCha8Rng) -> Game {
    let format = Format::VARIANTS[seed as usize % 3];
    let sheets: Vec<_> = (0..2 + seed / 3 % 3)
        .map(|_| rules.ready_made(*Class::VARIANTS.choose(rng).expect("a class")))
        .collect();
    let (mut game, _) =
        Game::with_rules(rules, format, &sheets, Dice::seeded(seed)).expect("a legal game");
    for seat in Seat::ALL {
        let asks = rng.random_bool(0.5);
        for &order in Order::VARIANTS {
            let any = *order.policies().choose(rng).expect("a policy");
            game.orders_mut(seat).set(order, if asks { Policy::Ask } else { any }).expect("listed");
        }
    }
    game
}

/// Picks a kind of choice first, so that the many ways to build do not drown out the rest.
pub fn random_choice(choices: &[Choice], rng: &mut ChaCha8Rng) -> Choice {
    let kind = std::mem::discriminant;
    let kinds: Vec<_> = choices.chunk_by(|a, b| kind(a) == kind(b)).collect();
    *kinds.choose(rng).and_then(|kind| kind.choose(rng)).expect("every prompt has a choice")
}

fn play(rules: Rules, seed: u64) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut game = random_game(rules, seed, &mut rng);
    let thorough = seed.is_multiple_of(THOROUGH_EVERY);
    let resignations = if seed.is_multiple_of(7) { 0.004 } else { 0.0 };
    let mut earlier = Choice::Accept;
    for _ in 0..MAX_DECISIONS {
        check_board(&game);
        check_cards(&game);
        let waiting: Vec<_> = game.waiting().collect();
        assert_eq!(waiting.is_empty(), game.is_over());
        let Some(&(seat, prompt)) = waiting.choose(&mut rng) else {
            assert!(
                game.position().winner().is_some_and(|seat| game.position()[seat].is_playing())
            );
            return;
        };
        let choices = game.view(seat).choices();
        if thorough {
            check_refusals(&mut game, seat, &choices, earlier);
            check_secrets(&game, seat, rng.random());
            game = reloaded(&game);
        }
        if let Some(default) = game.view(seat).default_choice() {
            assert!(choices.contains(&default), "{default:?} does not answer {prompt:?}");
        }
        // Resigning while a reaction is pending is the hard case, so it is made the likely one.
        let chance = resignations * if prompt == Prompt::Turn { 0.1 } else { 1.0 };
        if rng.random_bool(chance) {
            let seats: Vec<_> = game.position().seats().collect();
            game.resign(*seats.choose(&mut rng).expect("a party")).expect("anyone may resign");
        } else {
            earlier = random_choice(&choices, &mut rng);
            game.apply(seat, earlier).expect("an offered choice applies");
        }
    }
    panic!("the game did not end");
}

fn check_board(game: &Game) {
    let position = game.position();
    let pieces = position.on_pathway().map(|(_, space)| space);
    let mut taken = 0_u64;
    for space in pieces.chain(position.creatures.iter().map(|creature| creature.space)) {
        assert_eq!(taken >> space.number() & 1, 0, "two things stand on {space}");
        taken |= 1 << space.number();
    }
    assert!(position.annustar <= 20);
    for seat in Seat::ALL {
        let party = &position[seat];
        let summoned = party.summon.map(|summon| summon.what);
        for id in seat.pieces() {
            let (letter, piece) = (id.letter, &position[id]);
            let exists = match letter {
                Letter::S => summoned == Some(Summoned::Simulacrum),
                _ => party.is_playing(),
            };
            assert_eq!(piece.place != Place::Absent, exists, "{seat:?} {letter:?}");
            match piece.place {
                Place::Pathway(space) => assert!(seat.progress(space) <= 50),
                Place::Prison(jailer) => assert!(jailer != seat && position[jailer].is_playing()),
                _ => assert!(piece.conditions.is_empty()),
            }
            let this = Entity::from(id);
            let holds =
                |g: &Grapple| this == g.offender.into() || (this == g.defender && !g.backfired);
            assert_eq!(piece.has(Condition::Grappled), position.grapples.iter().any(holds));
        }
        let kings = position.creatures.iter().filter(|creature| creature.id.owner == Some(seat));
        assert_eq!(kings.count(), usize::from(summoned == Some(Summoned::PhantomKing)));
        assert!((1..=position.rules().max_hp(&party.sheet)).contains(&party.hp));
        assert!(party.reactions <= 2 && party.exhaustion <= 3 && party.momentum <= 12);
        assert!(!(party.has(Condition::Cursed) && party.has(Condition::Blessed)));
        assert_eq!(party.has(Condition::Taunted), party.taunted_by.is_some());
        let towers = party.structures.iter().filter(|s| s.site.kind != StructureKind::Rails);
        assert!(towers.count() <= 1);
        assert!(party.structures.iter().all(|structure| structure.points > 0));
    }
}

fn check_cards(game: &Game) {
    let mut held = 0;
    for seat in Seat::ALL {
        let view = game.view(seat);
        assert_eq!(view.hand().len(), usize::from(view.party().cards));
        assert!(view.party().saved.cards().all(|card| view.hand().contains(&card)));
        held += view.hand().len();
    }
    let rules = game.position().rules();
    // The starter rules leave out the 16 meta-magic cards.
    let whole_deck = if rules.is_starter() { 88 } else { 104 };
    assert_eq!(held + game.deck().len() + game.discards().len(), whole_deck);
    if game.is_over() {
        let hands = Seat::ALL.into_iter().flat_map(|seat| game.view(seat).hand());
        let mut cards: Vec<_> = hands.chain(game.deck()).chain(game.discards()).copied().collect();
        cards.sort_unstable();
        assert_eq!(cards, rules.deck().collect::<Vec<_>>());
    }
}

fn check_refusals(game: &mut Game, seat: Seat, choices: &[Choice], earlier: Choice) {
    assert_eq!(choices.iter().collect::<HashSet<_>>().len(), choices.len(), "a choice is doubled");
    let before = game.clone();
    for other in [earlier, Choice::Roll, Choice::Decline, Choice::Move(Letter::S)] {
        assert!(choices.contains(&other) || game.apply(seat, other).is_err());
    }
    for bystander in Seat::ALL {
        assert!(
            game.view(bystander).prompt().is_some() || game.apply(bystander, choices[0]).is_err()
        );
    }
    assert_eq!(*game, before, "a refusal changed the game");
}

/// With every other secret dealt afresh, all that a seat can ask must have the same answer.
fn check_secrets(game: &Game, seat: Seat, seed: u64) {
    let other = game.view(seat).imagine(seed);
    let (real, imagined) = (game.view(seat), other.view(seat));
    assert_eq!(real.position(), imagined.position());
    assert_eq!(real.hand(), imagined.hand());
    assert_eq!(real.choices(), imagined.choices());
    assert_eq!(real.default_choice(), imagined.default_choice());
    assert_eq!(imagined.imagine(seed), other, "the imagined game depends on a secret");
}

fn reloaded(game: &Game) -> Game {
    let stored = serde_json::to_vec(game).expect("a game can be stored");
    let loaded = serde_json::from_slice(&stored).expect("a stored game can be loaded");
    assert_eq!(*game, loaded);
    loaded
}
