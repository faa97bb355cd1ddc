//! What the starter rules leave out is absent from every page of such a game.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use strum::VariantArray;

use super::tests::components;
use super::*;
use crate::ai::{self, Level};
use crate::discord::choice_tree::ChoiceTree;
use crate::rules::{Class, Dice, Format, Game, Orders, Policy, Rules};
use crate::service::CatchUp;

/// Words, or their beginnings, for what is left out.
const LEFT_OUT: &str = "structure cannon turret teleporter idol bench rails fortif hack building \
    builds builder engineering overtime language speak tank artillery night sleep companion rizz \
    catgirl catboy exhaust weather fog storm rain calendar annustar disaster breaker shockwave \
    hoop basketball zombie ophanim god ammunition shots pivotal meta spark miscast deck";
/// Pages with a picture are slow, so they are read at only one decision in this many.
const SAMPLE_EVERY: usize = 40;

/// The first word of `text` for something that is left out.
fn left_out_word(text: &str) -> Option<String> {
    // The party builder keeps its name.
    let text = text.replace("Build my party", "").replace("Build your", "").to_lowercase();
    let is_left_out =
        |word: &&str| *word == "build" || LEFT_OUT.split(' ').any(|stem| word.starts_with(stem));
    text.split(|c: char| !c.is_alphabetic()).find(is_left_out).map(str::to_owned)
}

/// All that a person can read on `page`, the alt text of its picture too.
fn words(page: Page) -> String {
    let (body, _) = page.into_reply(true);
    let mut parts = components(&body);
    let listed = |part: &Value, key: &str| part[key].as_array().cloned().unwrap_or_default();
    let inner = parts.iter().flat_map(|part| [listed(part, "options"), listed(part, "items")]);
    let inner: Vec<_> = inner.flatten().collect();
    parts.extend(&inner);
    let keys = ["content", "label", "description", "placeholder"];
    let texts = parts.iter().flat_map(|part| keys.map(|key| part[key].as_str()));
    texts.flatten().collect::<Vec<_>>().join("\n")
}

/// Gives `read` what the players of a seeded game are shown, from its lobby to its end.
fn read_game(rules: Rules, seed: u64, mut read: impl FnMut(String)) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let classes = Class::VARIANTS.iter().cycle().skip(4 * seed as usize).take(4);
    let sheets: Vec<_> = classes.map(|class| rules.ready_made(*class)).collect();
    let (mut game, opening) =
        Game::with_rules(rules, Format::Quick, &sheets, Dice::seeded(seed)).unwrap();
    *game.orders_mut(Seat::Red) = Orders::all(Policy::Ask);

    let stored = StoredGame::fixture(&game, "Ada");
    read(words(lobby(&stored.as_lobby())));
    for sheet in sheets {
        read(words(builder(stored.id, rules, sheet, Some(Class::Engineer.ready_made()))));
    }
    for order in rules.orders().map(Some).chain([None]) {
        read(words(orders(&stored, Seat::Red, order)));
    }

    let mut history = vec![HistoryEntry::from(opening)];
    while let Some((seat, _)) = game.waiting().next() {
        let (stored, view) = (StoredGame::fixture(&game, "Ada"), game.view(seat));
        let (position, recent) = (game.position(), &history[history.len().saturating_sub(20)..]);
        let catch_up =
            CatchUp { reader: Some(seat), entries: recent.to_vec(), own_turn_was_shown: false };
        read(turn::turn_text(&stored, position, &catch_up));
        read(text::hand(view).iter().map(|card| format!("{card:?}")).collect());
        read(view.choices().iter().map(|it| format!("{:?}", text::explain(view, *it))).collect());
        let panel = ActPanel::new(&stored, seat).unwrap();
        let mut pages = vec![panel.first_page(), board_in_words(&stored, position, None)];
        if history.len() % SAMPLE_EVERY == 1 {
            let player = stored.player(seat).unwrap();
            pages.extend([
                turn(&stored, recent, &catch_up, None),
                ephemeral_hand(&stored, seat, recent),
                details(stored.id, position, Some(seat), recent, None),
                recap(&stored, position, Some(seat), recent),
                party(&stored, player),
                more(&stored, player.user().unwrap()),
            ]);
            let tree = ChoiceTree::new(view);
            pages.extend(tree.kinds().into_iter().map(|kind| panel.branch(kind.fingerprint())));
        }
        pages.into_iter().map(words).for_each(&mut read);
        let level = *[Level::Random, Level::Normal, Level::Normal].choose(&mut rng).unwrap();
        let choice = ai::choose(view, level, rng.random()).unwrap();
        history.push(game.apply(seat, choice).unwrap().into());
    }
    let events = events(&history);
    read(text::highlights(&events).join("\n"));
    for section in text::narrate(rules, &events, Some(Seat::Red)) {
        read(section.period.to_string());
        section.lines.into_iter().for_each(|line| read(line.text));
    }
}

#[test]
fn no_page_of_a_starter_game_names_what_is_left_out() {
    for seed in 0..2 {
        read_game(Rules::starter(), seed, |text| {
            assert_eq!(left_out_word(&text), None, "seed {seed}:\n{text}");
        });
    }
}

#[test]
fn the_same_search_finds_those_words_on_a_complete_games_pages() {
    let rules = Rules::newest();
    let sheets = [rules.ready_made(Class::Archer); 2];
    let (game, _) = Game::with_rules(rules, Format::Quick, &sheets, Dice::seeded(0)).unwrap();
    let stored = StoredGame::fixture(&game, "Ada");
    for page in [
        lobby(&stored.as_lobby()),
        builder(stored.id, rules, sheets[0], None),
        orders(&stored, Seat::Red, None),
        board_in_words(&stored, game.position(), None),
        party(&stored, &stored.players[0]),
        turn(&stored, &[], &CatchUp::default(), None),
    ] {
        let text = words(page);
        assert!(left_out_word(&text).is_some(), "{text}");
    }
}
