//! Every card is drawn within its edges, and dimmed when it is hindered.

use std::collections::HashSet;

use crate::render::{encode, hand, icons};
use crate::rules::{Card, Hindrance, School, Spell};

#[test]
fn no_two_cards_share_an_icon() {
    let outlines = Card::all().map(|card| icons::card(card).outline());
    let drawn = outlines.filter(|outline| outline.path.is_some());
    let different: HashSet<_> = drawn.map(|outline| outline.hash).collect();
    assert_eq!(different.len(), Card::all().count());
}

#[test]
fn nothing_spills_over_the_edge_of_a_card() {
    for card in Card::all() {
        let drawing =
            hand::drawing(crate::rules::Rules::first(), &[(card, Some(Hindrance::NotYourTurn))]);
        let edge = drawing.shapes[0].bounds();
        for shape in &drawing.shapes {
            let bounds = shape.bounds();
            let (near, far) = (bounds.corner - edge.corner, edge.size - bounds.size);
            assert!((0. ..=far.x).contains(&near.x) && (0. ..=far.y).contains(&near.y), "{card:?}");
        }
    }
}

#[test]
fn a_card_is_dimmer_the_further_it_is_from_being_played() {
    let light = |hindrance| {
        let png = encode::rgb(&hand::drawing(
            crate::rules::Rules::first(),
            &[(Spell::Fireball.into(), hindrance)],
        ));
        let picture = image::load_from_memory(&png.unwrap()).unwrap().into_rgb8();
        picture.iter().step_by(11).map(|channel| u64::from(*channel)).sum::<u64>()
    };
    let [ready, waiting, unknown] =
        [None, Some(Hindrance::NotYourTurn), Some(Hindrance::UnknownSchool(School::Elemental))]
            .map(light);
    assert!(ready > waiting && waiting > unknown, "{ready} {waiting} {unknown}");
}

#[test]
fn a_hand_of_any_size_has_room_for_each_card() {
    for count in 0..=9 {
        let cards: Vec<_> = Card::all().take(count).map(|card| (card, None)).collect();
        let drawing = hand::drawing(crate::rules::Rules::first(), &cards);
        assert!(!drawing.shapes.is_empty());
        for shape in &drawing.shapes {
            let bounds = shape.bounds();
            let (first, last) = (bounds.corner, bounds.corner + bounds.size);
            assert!(first.x >= 0. && last.x <= drawing.width as f32, "{count} cards");
            assert!(first.y >= 0. && last.y <= drawing.height as f32, "{count} cards");
        }
    }
}
