//! Hands, the deck and the discards.

use crate::rules::{Card, Discard, Event, Game, Meta, Part, Saved, Seat, Spell};

/// Takes the first copy of `card` out of `cards`.
pub(super) fn take(cards: &mut Vec<Card>, card: Card) -> Option<Card> {
    let index = cards.iter().position(|other| *other == card)?;
    Some(cards.remove(index))
}

impl Game {
    pub(in crate::rules) fn holds(&self, seat: Seat, card: impl Into<Card>) -> bool {
        self.secrets[seat].hand.contains(&card.into())
    }

    /// How many of `card` the hand holds.
    pub(in crate::rules) fn copies_held(&self, seat: Seat, card: Card) -> usize {
        self.secrets[seat].hand.iter().filter(|held| **held == card).count()
    }

    /// The hand without its repeats, oldest first.
    pub(in crate::rules) fn different_cards(
        &self,
        seat: Seat,
    ) -> impl Iterator<Item = Card> + Clone {
        let hand = &self.secrets[seat].hand;
        hand.iter()
            .enumerate()
            .filter(|(at, card)| !hand[..*at].contains(card))
            .map(|(_, card)| *card)
    }

    /// An empty deck is reset even for a full hand, or the reset's timing would reveal what it holds.
    pub(in crate::rules) fn draw(&mut self, seat: Seat) {
        if self.deck.is_empty() && self.rules().has(Part::DeckReset) {
            return self.reset_deck(seat);
        }
        let party = &self.position[seat];
        if party.cards >= self.position.hand_limit(seat) {
            let useless = |card: &Card| {
                card.spell().is_some_and(|spell| !self.position.knows(seat, spell.school()))
                    && !party.saved.includes(*card)
            };
            let Some(card) = self.secrets[seat].hand.iter().copied().find(useless) else {
                return self.emit(Event::HandFull { seat });
            };
            self.discard(seat, card, Discard::MadeRoom);
        }
        if !self.pass_over_cards(seat) && !self.rules().has(Part::DeckReset) {
            self.deck.append(&mut self.discards);
            self.dice.shuffle(&mut self.deck);
            self.pass_over_cards(seat);
        }
        if let Some(card) = self.deck.pop() {
            self.give(seat, card);
            self.emit(Event::Drew { seat, card });
        }
    }

    /// Puts the top cards under the deck until one is on top that `seat` draws. If none is, the
    /// deck stays as it is, and this returns `false`. Nobody sees this, as the deck keeps its size.
    fn pass_over_cards(&mut self, seat: Seat) -> bool {
        let (position, drawing) = (&self.position, &self.rules().house().drawing);
        let known_only = drawing.passes_uncastable && !self.has_spark_without_spell(seat);
        let no_warp = position.round < drawing.duel_warp_round && position.seats().count() == 2;
        let is_drawn = |card: &Card| match card.spell() {
            Some(Spell::ExplosiveWarp) => !no_warp,
            Some(spell) => !known_only || position.knows(seat, spell.school()),
            None => true,
        };
        let Some(passed) = self.deck.iter().rev().position(is_drawn) else { return false };
        self.deck.rotate_right(passed);
        true
    }

    /// Whether `seat` holds a Spark of Intelligence, and no spell that it needs one for.
    fn has_spark_without_spell(&self, seat: Seat) -> bool {
        let mut spells = self.secrets[seat].hand.iter().filter_map(|card| card.spell());
        self.holds(seat, Meta::SparkOfIntelligence)
            && spells.all(|spell| self.position.knows(seat, spell.school()))
    }

    fn give(&mut self, seat: Seat, card: Card) {
        self.secrets[seat].hand.push(card);
        self.position[seat].cards += 1;
    }

    /// Moves a card from the hand to the discards. Of two copies, one that was kept at a deck reset
    /// stays.
    pub(super) fn spend(&mut self, seat: Seat, card: Card) {
        let hand = &mut self.secrets[seat].hand;
        self.discards.extend(take(hand, card));
        let party = &mut self.position[seat];
        party.cards = hand.len() as u8;
        if party.saved.includes(card) && !hand.contains(&card) {
            party.saved.remove(card);
        }
    }

    /// Moves a card that was just spent back to the hand.
    pub(super) fn return_to_hand(&mut self, seat: Seat, card: Card) {
        if let Some(card) = take(&mut self.discards, card) {
            self.give(seat, card);
        }
    }

    pub(in crate::rules) fn discard(&mut self, seat: Seat, card: Card, why: Discard) {
        self.spend(seat, card);
        self.emit(Event::Discarded { seat, card, why });
    }

    pub(super) fn discard_at_random(&mut self, seat: Seat) {
        let hand = &self.secrets[seat].hand;
        if !hand.is_empty() {
            let card = hand[self.dice.below(hand.len())];
            let saved = self.position[seat].saved;
            self.discard(seat, card, Discard::Miscast);
            self.discard_unpaired_meta(seat, saved);
        }
    }

    /// Passes every hand to the next seat.
    pub(in crate::rules) fn pass_hands(&mut self) {
        let seats = self.position.seats();
        let mut passed = Vec::new();
        // The first seat comes round again, to receive the last one's hand.
        for seat in seats.clone().chain(seats.take(1)) {
            std::mem::swap(&mut passed, &mut self.secrets[seat].hand);
            let party = &mut self.position[seat];
            (party.cards, party.saved) = (self.secrets[seat].hand.len() as u8, Saved::default());
        }
    }

    /// Replaces everything that `seat` cannot see with a random deal, and others' orders with defaults.
    pub(in crate::rules) fn redeal_hidden_cards(&mut self, seat: Seat) {
        for other in Seat::ALL.into_iter().filter(|other| *other != seat) {
            self.secrets[other] = Default::default();
            self.secrets[other].hand.extend(self.position[other].saved.cards());
        }
        self.discards.clear();
        self.deck = self.rules().deck().collect();
        for card in self.secrets.values().flat_map(|secrets| &secrets.hand) {
            take(&mut self.deck, *card);
        }
        self.dice.shuffle(&mut self.deck);
        for (other, secrets) in &mut self.secrets {
            let missing =
                usize::from(self.position[other].cards).saturating_sub(secrets.hand.len());
            secrets.hand.extend(self.deck.drain(self.deck.len().saturating_sub(missing)..));
        }
    }
}
