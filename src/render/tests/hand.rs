//! Every card says what it does for its holder, legibly and within its edges.

use std::collections::HashSet;

use super::{assert_numbers_are_legible, contains, sample};
use crate::render::drawing::Drawing;
use crate::render::geometry::{Rect, xy};
use crate::render::hand::summary;
use crate::render::{encode, hand, icons};
use crate::rules::*;

/// The opening, with this Magic for red's Soldier, who is proficient in no school.
fn with_magic(magic: i8) -> Position {
    let mut position = sample::opening();
    position[Seat::Red].sheet.class = Class::Soldier;
    position[Seat::Red].sheet.scores[Score::Magic] = magic;
    position
}

fn draw(cards: &[(Card, Option<Hindrance>)]) -> Drawing {
    hand::drawing(&with_magic(0), Seat::Red, cards)
}

fn lines(position: &Position, spell: Spell) -> Vec<String> {
    summary::lines(position, Seat::Red, spell.into())
}

#[test]
fn no_two_cards_share_an_icon() {
    let outlines = Card::all().map(|card| icons::card(card).outline());
    let drawn = outlines.filter(|outline| outline.path.is_some());
    let different: HashSet<_> = drawn.map(|outline| outline.hash).collect();
    assert_eq!(different.len(), Card::all().count());
}

#[test]
fn magic_missile_shows_three_darts_plus_the_holders_magic() {
    for (magic, darts) in [(-2, "1 dart of 1d4"), (0, "3 darts of 1d4"), (2, "5 darts of 1d4")] {
        assert_eq!(lines(&with_magic(magic), Spell::MagicMissile)[0], darts);
    }
}

#[test]
fn healing_and_revenge_include_the_holders_magic() {
    assert_eq!(lines(&with_magic(2), Spell::HealingRemarks)[0], "Heals 2d6+2");
    assert_eq!(lines(&with_magic(-1), Spell::Revenge)[1], "for 1d4-1");
}

#[test]
fn a_range_is_what_the_holder_can_pay_for_in_todays_weather() {
    // Fireball's bands are 3, 4, 5 and 6. Each after the first costs 1 Magic, down to -2.
    for (magic, range) in [(-2, "Range 3"), (0, "Range 3, max 5"), (2, "Range 3, max 6")] {
        assert_eq!(lines(&with_magic(magic), Spell::Fireball)[2], range);
    }
    let foggy = Position { weather: Weather::Fog, ..with_magic(2) };
    assert_eq!(lines(&foggy, Spell::Fireball)[2], "Range 2");
    assert_eq!(lines(&foggy, Spell::MindBreak)[2], "Range 1, max 3");
}

#[test]
fn every_card_fits_its_edges_with_numbers_at_least_9_pixels_high_on_a_phone() {
    for (rules, magic) in [(Rules::first(), -2), (Rules::first(), 2), (Rules::made_up(), 2)] {
        let position = Position { rules, ..with_magic(magic) };
        for card in Card::all() {
            let drawing = hand::drawing(&position, Seat::Red, &[(card, None)]);
            assert_numbers_are_legible(&drawing);
            let edge = drawing.shapes[0].bounds();
            assert!(drawing.shapes.iter().all(|shape| contains(edge, shape.bounds())), "{card:?}");
        }
    }
}

#[test]
fn a_card_is_dimmer_the_further_it_is_from_being_played() {
    let brightness = |hindrance| {
        let png = encode::png(&draw(&[(Spell::Fireball.into(), hindrance)])).unwrap();
        let picture = image::load_from_memory(&png).unwrap().into_luma8();
        picture.iter().step_by(11).map(|luma| u64::from(*luma)).sum::<u64>()
    };
    let [ready, waiting, unknown] =
        [None, Some(Hindrance::NotYourTurn), Some(Hindrance::UnknownSchool(School::Elemental))]
            .map(brightness);
    assert!(ready > waiting && waiting > unknown, "{ready} {waiting} {unknown}");
}

#[test]
fn a_hand_of_any_size_has_room_for_each_card() {
    for count in 0..=9 {
        let cards: Vec<_> = Card::all().take(count).map(|card| (card, None)).collect();
        let drawing = draw(&cards);
        let whole = Rect::new(xy(0., 0.), drawing.width as f32, drawing.height as f32);
        assert!(!drawing.shapes.is_empty());
        assert!(
            drawing.shapes.iter().all(|shape| contains(whole, shape.bounds())),
            "{count} cards"
        );
    }
}

#[test]
fn a_hand_of_five_is_at_most_25_kb() {
    let all: Vec<_> = Card::all().map(|card| (card, None)).collect();
    for cards in all.chunks(5) {
        let bytes = encode::png(&draw(cards)).unwrap().len();
        assert!(bytes <= 25_000, "{bytes} bytes for {cards:?}");
    }
}
