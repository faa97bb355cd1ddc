//! The deck reset, and the cards that are kept through it (13.19).

use super::deck::take;
use crate::rules::ask::ChoiceSink;
use crate::rules::step::Step;
use crate::rules::{Card, Cast, Choice, Discard, Event, Game, Meta, Prompt, Saved, Seat, Spell};

impl Saved {
    /// The kept cards: none, one or two.
    pub fn cards(self) -> impl Iterator<Item = Card> {
        self.spell.map(Card::Spell).into_iter().chain(self.meta.map(Card::Meta))
    }

    pub(in crate::rules) fn includes(self, card: Card) -> bool {
        self.cards().any(|saved| saved == card)
    }

    pub(super) fn remove(&mut self, card: Card) {
        match card {
            Card::Spell(spell) if self.spell == Some(spell) => self.spell = None,
            Card::Meta(meta) if self.meta == Some(meta) => self.meta = None,
            _ => {}
        }
    }
}

impl Game {
    /// Asks everyone what they keep, and then makes `drawer`'s draw.
    pub(super) fn reset_deck(&mut self, drawer: Seat) {
        self.emit(Event::DeckReset);
        self.schedule([Step::Reshuffle, Step::Draw(drawer)]);
        for seat in self.position.seats() {
            self.secrets[seat].keep = Saved::default();
            self.ask(seat, Prompt::Keep);
        }
    }

    /// Offers every way to keep up to one spell and up to one meta-magic card.
    pub(in crate::rules) fn keep_choices(&self, seat: Seat, offer: &mut impl ChoiceSink) {
        let cards = self.different_cards(seat);
        for spell in cards.clone().filter_map(Card::spell).map(Some).chain([None]) {
            for meta in std::iter::once(None).chain(cards.clone().filter_map(Card::meta).map(Some))
            {
                offer(Choice::Keep(Saved { spell, meta }));
            }
        }
    }

    pub(in crate::rules) fn reshuffle(&mut self) {
        for seat in self.position.seats() {
            let secrets = &mut self.secrets[seat];
            let saved = std::mem::take(&mut secrets.keep);
            let kept: Vec<_> =
                saved.cards().filter_map(|card| take(&mut secrets.hand, card)).collect();
            let party = &mut self.position[seat];
            (party.saved, party.cards) = (saved, kept.len() as u8);
            self.discards.extend(std::mem::replace(&mut secrets.hand, kept));
            if saved != Saved::default() {
                self.emit(Event::Kept { seat, saved });
            }
        }
        // Cards kept in the middle of a turn fall due in the next one.
        self.position.turn.saved_due = false;
        self.deck.append(&mut self.discards);
        // Sort first, so that the shuffled order does not depend on who held what.
        self.deck.sort_unstable();
        for spell in self.live_spells() {
            self.discards.extend(take(&mut self.deck, spell.into()));
        }
        self.dice.shuffle(&mut self.deck);
    }

    /// The spells whose cards mark something on the table, and so stay out of a reset.
    fn live_spells(&self) -> Vec<Spell> {
        let mut spells = Vec::new();
        for party in self.position.parties.values() {
            spells.extend(party.summon.map(|summon| summon.what.spell()));
            spells.extend(party.curses.iter().map(|c| c.spell).filter(|s| *s != Spell::MassHex));
            spells.extend(party.mind_breaks.iter().map(|_| Spell::MindBreak));
        }
        spells
    }

    /// Whether `seat` holds a copy of `meta` that may go with `spell`. One that was kept together
    /// with a spell goes only with that spell.
    pub(super) fn has_meta_for(&self, seat: Seat, meta: Meta, spell: Spell) -> bool {
        let saved = self.position[seat].saved;
        let reserved = saved.meta == Some(meta) && saved.spell.is_some_and(|kept| kept != spell);
        self.copies_held(seat, meta.into()) > usize::from(reserved)
    }

    /// Spends the cards of `cast`, using the kept copies where it may.
    pub(super) fn spend_for(&mut self, seat: Seat, cast: Cast) {
        let saved = self.position[seat].saved;
        let uses_kept_cards = saved.spell.is_none_or(|kept| kept == cast.spell);
        for card in [Some(cast.spell.into()), cast.meta.map(Card::Meta)].into_iter().flatten() {
            if uses_kept_cards {
                self.position[seat].saved.remove(card);
            }
            self.spend(seat, card);
        }
        self.discard_unpaired_meta(seat, saved);
    }

    /// Discards a kept meta-magic card if the spell that was kept with it has gone since `before`,
    /// so that it cannot go with another.
    pub(super) fn discard_unpaired_meta(&mut self, seat: Seat, before: Saved) {
        let turn = self.position.turn;
        // No other spell can be cast in this turn, and its end discards the card.
        let lost_anyway = self.position.is_turn_of(seat) && turn.saved_due && turn.cast;
        if before.spell.is_some() && self.position[seat].saved.spell.is_none() && !lost_anyway {
            self.discard_saved(seat);
        }
    }

    pub(in crate::rules) fn discard_saved(&mut self, seat: Seat) {
        for card in std::mem::take(&mut self.position[seat].saved).cards() {
            self.discard(seat, card, Discard::Uncast);
        }
    }
}
