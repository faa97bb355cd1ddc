//! A person whom the game waits for is never stuck, whichever page they are looking at.

use strum::VariantArray;

use super::tests::{components, each_decision};
use super::*;
use crate::discord::choice_tree::ChoiceTree;
use crate::discord::custom_id::PlayAction;
use crate::rules::{
    Choice, Class, Cost, Format, Game, Letter, Place, Position, Prompt, Saved, Scenario, Space,
    Spell, View,
};
use crate::service::CatchUp;

fn button_ids(page: Page) -> Vec<CustomId> {
    let (body, _) = page.into_reply(true);
    let ids = components(&body).into_iter().filter_map(|button| button["custom_id"].as_str());
    ids.filter_map(|id| id.parse().ok()).collect()
}

/// Whether `id` makes a legal choice that brings the end of the turn nearer. A free one does not.
fn moves_on(view: View<'_>, id: CustomId) -> bool {
    let CustomId::Play(_, PlayAction::Choose(_, made) | PlayAction::ChooseAndRoll(_, made)) = id
    else {
        return false;
    };
    let is_free =
        |choice: Choice| view.prompt() == Some(Prompt::Turn) && choice.cost() == Cost::Free;
    view.choices().into_iter().any(|choice| Fingerprint::of(&choice) == made && !is_free(choice))
}

/// The panel's first page must move the game on. Any other page must do that, or open the panel.
fn assert_not_stuck(game: &Game, seat: Seat, with_pictures: bool) {
    let (stored, view) = (StoredGame::fixture(game, "Ada"), game.view(seat));
    let panel = ActPanel::new(&stored, seat).unwrap();
    let first_page = panel.first_page();
    let is_way_on = |id| moves_on(view, id);
    assert!(button_ids(first_page.clone()).into_iter().any(is_way_on), "{first_page:#?}");

    let mut pages = vec![
        panel.branch(ChoiceTree::root()),
        more(&stored, stored.player(seat).unwrap().user().unwrap()),
    ];
    pages.extend(ChoiceTree::new(view).kinds().iter().map(|kind| panel.branch(kind.fingerprint())));
    if with_pictures {
        let turn = turn(&stored, &[], &CatchUp::default(), None);
        pages.extend([
            turn_in_dm(turn.clone(), &stored, seat, &[]),
            turn,
            hand_in_dm(&stored, seat, &[], None),
            ephemeral_hand(&stored, seat, &[]),
        ]);
    }
    let opens_panel = |id| matches!(id, CustomId::Open(_, OpenPage::Act | OpenPage::Branch(_)));
    for page in pages {
        let ids = button_ids(page);
        assert!(ids.iter().any(|id| is_way_on(*id) || opens_panel(*id)), "{ids:?}");
    }
}

#[test]
fn every_page_of_an_awaited_person_has_a_button_that_moves_the_game_on() {
    each_decision(|game, seat, _| assert_not_stuck(game, seat, true));
}

#[test]
fn a_kept_spell_that_blocks_the_roll_has_a_button_however_useless_it_is() {
    let mut blocked = 0;
    for &spell in Spell::VARIANTS {
        // Between them, these two know every school.
        for (class, rival_at) in [(Class::Wizard, 7), (Class::Wizard, 30), (Class::Druid, 7)] {
            let rules = Rules::first();
            let parties = [Seat::Red, Seat::Yellow].map(|seat| (seat, rules.ready_made(class)));
            let mut position = Position::opening(Format::Full, &parties);
            for (seat, at) in [(Seat::Red, 5), (Seat::Yellow, rival_at)] {
                position[seat.piece(Letter::A)].place = Place::Pathway(Space::new(at).unwrap());
            }
            position[Seat::Red].saved = Saved { spell: Some(spell), meta: None };
            let mut scenario = Scenario::new(position);
            scenario.hands[Seat::Red] = vec![spell.into()];
            let (game, _) = scenario.start().unwrap();

            let view = game.view(Seat::Red);
            if !view.choices().contains(&Choice::Roll) {
                assert!(text::question(view).contains("must cast it before you roll"));
                assert_not_stuck(&game, Seat::Red, blocked == 0);
                blocked += 1;
            }
        }
    }
    assert!(blocked > Spell::VARIANTS.len(), "{blocked}");
}
