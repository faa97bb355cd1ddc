//! Hands, the deck and its reset (13.19).

use crate::rules::ask::Offer;
use crate::rules::step::Step;
use crate::rules::{Card, Choice, Discard, Event, Game, Prompt, Saved, Seat, Spell};

impl Saved {
    /// The none, one or two cards.
    pub fn cards(self) -> impl Iterator<Item = Card> {
        self.spell.map(Card::Spell).into_iter().chain(self.meta.map(Card::Meta))
    }

    pub(in crate::rules) fn includes(self, card: Card) -> bool {
        self.cards().any(|saved| saved == card)
    }
}

/// Takes the first copy of `card` out of `cards`.
fn take(cards: &mut Vec<Card>, card: Card) -> Option<Card> {
    let index = cards.iter().position(|other| *other == card)?;
    Some(cards.remove(index))
}

impl Game {
    pub(in crate::rules) fn holds(&self, seat: Seat, card: impl Into<Card>) -> bool {
        self.secrets[seat].hand.contains(&card.into())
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

    /// An empty deck is reset even for a full hand, or the reset would tell of what that held.
    pub(in crate::rules) fn draw(&mut self, seat: Seat) {
        let Some(&card) = self.deck.last() else { return self.reset_deck(seat) };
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
        self.deck.pop();
        self.give(seat, card);
        self.emit(Event::Drew { seat, card });
    }

    /// Asks everyone what they keep, and then makes `drawer`'s draw.
    fn reset_deck(&mut self, drawer: Seat) {
        self.emit(Event::DeckReset);
        self.then([Step::Reshuffle, Step::Draw(drawer)]);
        for seat in self.position.seats() {
            self.secrets[seat].keep = Saved::default();
            self.ask(seat, Prompt::Keep);
        }
    }

    fn give(&mut self, seat: Seat, card: Card) {
        self.secrets[seat].hand.push(card);
        self.position[seat].cards += 1;
    }

    /// Moves a card from the hand to the discards.
    pub(super) fn spend(&mut self, seat: Seat, card: Card) {
        let hand = &mut self.secrets[seat].hand;
        self.discards.extend(take(hand, card));
        let party = &mut self.position[seat];
        party.cards = hand.len() as u8;
        party.saved.spell.take_if(|spell| card == Card::Spell(*spell));
        party.saved.meta.take_if(|meta| card == Card::Meta(*meta));
    }

    /// Moves a card that was just spent back to the hand.
    pub(super) fn retrieve(&mut self, seat: Seat, card: Card) {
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
            self.discard(seat, card, Discard::Miscast);
        }
    }

    pub(in crate::rules) fn discard_saved(&mut self, seat: Seat) {
        for card in self.position[seat].saved.cards() {
            self.discard(seat, card, Discard::Uncast);
        }
    }

    /// Up to one spell and up to one meta-magic card.
    pub(in crate::rules) fn keepings(&self, seat: Seat, offer: Offer<'_>) {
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
        // The order must not tell of what any hand held.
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

    /// Passes every hand to the next seat.
    pub(in crate::rules) fn pass_hands(&mut self) {
        let seats = self.position.seats();
        let mut passed = Vec::new();
        for seat in seats.clone().chain(seats.take(1)) {
            std::mem::swap(&mut passed, &mut self.secrets[seat].hand);
            let party = &mut self.position[seat];
            (party.cards, party.saved) = (self.secrets[seat].hand.len() as u8, Saved::default());
        }
    }

    /// Deals afresh everything that `seat` cannot see.
    pub(in crate::rules) fn forget_all_but(&mut self, seat: Seat) {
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
