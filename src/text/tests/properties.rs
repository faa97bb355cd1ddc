use std::collections::{HashMap, HashSet};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use crate::ai::{self, Level};
use crate::rules::{
    Choice, Class, Dice, Event, Format, Game, Order, Orders, Policy, Rules, Seat, View,
};
use crate::text::prose::fits;
use crate::text::tips::tip;
use crate::text::*;

const GAMES: u64 = 6;
const DECISIONS: usize = 500;
/// The options of a menu, less two for navigation.
const BRANCHES: usize = 23;

/// The rules of the game with this seed. The seeds go through every edition, and a made-up one.
fn rules_for(seed: u64) -> Rules {
    let editions: Vec<_> = Rules::all().chain([Rules::made_up()]).collect();
    editions[seed as usize % editions.len()]
}

/// Plays a game in which everyone is asked everything, and calls `check` at each decision.
fn play(seed: u64, mut check: impl FnMut(&Game, Seat)) -> Vec<Event> {
    let rules = rules_for(seed);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let sheets: Vec<_> =
        Class::VARIANTS.sample(&mut rng, 4).map(|class| rules.ready_made(*class)).collect();
    let (mut game, mut events) =
        Game::with_rules(rules, Format::Standard, &sheets, Dice::seeded(seed)).unwrap();
    for seat in Seat::ALL {
        *game.orders_mut(seat) =
            Orders::all(if seat == Seat::Blue { Policy::Sensible } else { Policy::Ask });
    }
    for _ in 0..DECISIONS {
        let Some((seat, _)) = game.waiting().next() else { break };
        check(&game, seat);
        let level = if rng.random() { Level::Random } else { Level::Normal };
        let choice = ai::choose(game.view(seat), level, rng.random()).unwrap();
        events.extend(game.apply(seat, choice).unwrap());
    }
    events
}

fn each_decision(mut check: impl FnMut(&Game, Seat)) {
    for seed in 0..GAMES {
        play(seed, &mut check);
    }
}

fn assert_well_formed(text: &str, most: usize) {
    assert!(!text.is_empty() && fits(text, most), "{text:?}");
    for flaw in ["  ", " .", " ,", "..", "!.", "()", "*", "_", "`"] {
        assert!(!text.contains(flaw), "{text:?}");
    }
}

/// Checks the labels and the paths of every legal choice.
pub(super) fn check_choices(view: View<'_>) {
    let mut titles = HashSet::new();
    let mut leaves = HashSet::new();
    let mut branches = HashMap::<Vec<String>, HashSet<String>>::new();
    for choice in view.choices() {
        let Label { title, detail } = label(view, choice);
        assert_well_formed(&title, 80);
        assert_well_formed(&detail, 100);
        assert!(!title.ends_with('…'), "{title}");
        assert!(titles.insert(title), "{choice:?} has the title of another");

        // A button has 38 characters, and the panel may add ", then roll".
        assert_well_formed(&short_name(view, choice), 27);
        assert_well_formed(&caption(view, choice, 38), 38);
        assert_well_formed(&explain(view, choice).effect, 250);

        let path = path(view, choice);
        for (depth, part) in path.iter().enumerate() {
            assert_well_formed(part, 80);
            branches.entry(path[..depth].to_vec()).or_default().insert(part.clone());
        }
        assert!(leaves.insert(path), "{choice:?} has the path of another");
    }
    for (node, parts) in branches {
        assert!(parts.len() <= BRANCHES, "{node:?} leads to {parts:?}");
        assert!(!leaves.contains(&node), "{node:?} is both a choice and a group");
    }
}

#[test]
fn every_choice_has_its_own_title_and_its_own_menu_path() {
    each_decision(|game, seat| check_choices(game.view(seat)));
}

#[test]
fn typing_a_title_finds_its_choice_alone() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    play(0, |game, seat| {
        let view = game.view(seat);
        let among: Vec<Choice> = view.choices().sample(&mut rng, 12).copied().collect();
        let title = label(view, among[0]).title;
        assert_eq!(find(view, &title.to_uppercase(), &among), [among[0]], "{title}");
    });
}

#[test]
fn the_position_and_the_question_can_always_be_told() {
    each_decision(|game, seat| {
        let (view, position) = (game.view(seat), game.position());
        assert_well_formed(&alt(position), 1024);
        assert_well_formed(&question(view), 250);
        let waiting = waiting_for(position, seat, view.prompt().unwrap());
        assert_well_formed(&waiting, 250);
        assert!(waiting.starts_with(seat.name()));
        for line in party(position, seat) {
            assert_well_formed(&line, 250);
        }
        for card in hand(view) {
            assert_well_formed(&card.status, 100);
        }
    });
}

#[test]
fn the_opportunities_named_in_public_do_not_depend_on_the_hand() {
    let mut named = 0;
    each_decision(|game, seat| {
        // To a rival, this game is the same: only the hands and the deck differ.
        let rival = game.position().seats_from(seat).nth(1).unwrap();
        let same_in_public = game.view(rival).imagine(7);
        let real = best_opportunity(game.view(seat));
        assert_eq!(real, best_opportunity(same_in_public.view(seat)));
        named += usize::from(real.is_some());
    });
    assert!(named > 0);
}

#[test]
fn the_public_story_is_the_same_whatever_secrets_are_among_the_events() {
    for seed in 0..GAMES {
        let events = play(seed, |_, _| {});
        let public: Vec<_> =
            events.iter().copied().filter(|event| event.is_seen_by(None)).collect();
        let story = narrate(rules_for(seed), &public, None);
        assert_eq!(narrate(rules_for(seed), &events, None), story);
        for seat in Seat::ALL {
            let mut own = narrate(rules_for(seed), &events, Some(seat));
            assert!(own.iter().flat_map(|section| &section.lines).any(|line| line.private));
            for section in &mut own {
                section.lines.retain(|line| !line.private);
            }
            assert_eq!(own, story);
        }
    }
}

#[test]
fn a_story_can_be_cut_anywhere() {
    for seed in 0..GAMES {
        let events = play(seed, |_, _| {});
        for slice in [1, 2, 3, 7, events.len()].into_iter().flat_map(|size| events.chunks(size)) {
            for line in narrate(rules_for(seed), slice, Some(Seat::Blue))
                .iter()
                .flat_map(|section| &section.lines)
            {
                assert_well_formed(&line.text, 1000);
                assert!(line.text.ends_with(['.', '!']), "{line:?}");
            }
        }
    }
}

#[test]
fn a_tip_is_one_line_and_keeps_secrets() {
    let mut texts = HashMap::new();
    for event in play(0, |_, _| {}) {
        for (seat, tip) in
            Seat::ALL.into_iter().filter_map(|seat| Some((seat, tip(rules_for(0), &event, seat)?)))
        {
            assert!(event.is_seen_by(Some(seat)));
            assert_well_formed(&tip.text, 120);
            assert_eq!(*texts.entry(tip.key).or_insert(tip.text.clone()), tip.text);
        }
    }
    assert!(texts.len() > 10);
}

#[test]
fn every_fixed_label_fits_a_menu_option() {
    use crate::rules::{Focus, Perk, Score};
    let policies = |&one: &Order| one.policies().iter().map(move |each| policy(one, *each));
    let labels = (Order::VARIANTS.iter().flat_map(policies))
        .chain(Order::VARIANTS.iter().copied().map(order))
        .chain(Perk::VARIANTS.iter().copied().map(perk))
        .chain(Focus::VARIANTS.iter().copied().map(focus))
        .chain(Score::VARIANTS.iter().map(|one| score(Rules::newest(), *one)))
        .chain(Format::VARIANTS.iter().map(|one| format(Rules::newest(), *one)));
    for label in labels {
        assert_well_formed(&label.title, 80);
        assert_well_formed(&label.detail, 100);
    }
}

#[test]
fn tips_quote_the_numbers_of_the_games_own_edition() {
    let text = |rules, event| tip(rules, &event, Seat::Red).unwrap().text;
    let damaged = Event::Annustar { change: 1, total: 12 };
    assert!(text(Rules::first(), damaged).contains("At 20, a disaster"));
    assert!(text(Rules::made_up(), damaged).contains("At 13, a disaster"));
    let target = Seat::Green.piece(crate::rules::Letter::A);
    let fired = Event::TankFired { seat: Seat::Red, target };
    assert!(text(Rules::first(), fired).contains("the two artillery spaces"));
    assert!(text(Rules::made_up(), fired).contains("the artillery space beside"));
}

#[test]
fn the_brief_story_can_be_cut_anywhere_and_holds_no_secret() {
    for seed in 0..GAMES {
        let mut position = None;
        let events = play(seed, |game, _| position = Some(game.position().clone()));
        let position = position.unwrap();
        // Blue's standing orders answer for it.
        let audience = Audience { reader: Some(Seat::Blue), ..Audience::default() };
        let tell = |events: &[Event]| brief(&position, events, &audience, Scope::All);
        for slice in [1, 3, 7, 60].into_iter().flat_map(|size| events.chunks(size)) {
            let lines = tell(slice);
            for line in &lines {
                assert_well_formed(&line.text, 1000);
            }
            let mut without_secrets = slice.to_vec();
            without_secrets.retain(|event| event.may_inform_public_story(Seat::Blue));
            assert_eq!(tell(&without_secrets), lines);
        }
    }
}
