//! Hands and standing orders. Most of this is private.

use super::narrator::{Narrator, Thread};
use crate::rules::{Card, Choice, Discard, Few, NightAction, Order, Saved, Seat};
use crate::text::label::kept;
use crate::text::names::{Named, the};
use crate::text::orders;
use crate::text::prose::list;

impl Narrator<'_> {
    pub(super) fn drew(&mut self, card: Card) {
        let mut cards = vec![card];
        while let Some(card) = self.take_draw() {
            cards.push(card);
        }
        self.confide(&format!("you draw {}", list(cards.into_iter().map(Card::name))));
    }

    pub(super) fn discarded(&mut self, card: Card, why: Discard) {
        let name = card.name();
        self.confide(&match why {
            Discard::Chosen => format!("you discard {name}"),
            Discard::MadeRoom => format!("your full hand drops {name}, which you cannot cast"),
            Discard::Miscast => format!("the miscast costs you {name}"),
            Discard::Uncast => format!("you lose {name}, which you kept and did not cast"),
        });
    }

    pub(super) fn shown(&mut self, by: Seat, cards: Few<Card>) {
        self.confide(&match cards.is_empty() {
            true => format!("{} has no cards to show you", the(by)),
            false => format!("{} shows you {}", the(by), list(cards.iter().map(Card::name))),
        });
    }

    pub(super) fn kept(&mut self, seat: Seat, saved: Saved) {
        let cards = kept(saved).unwrap_or_else(|| "nothing".into());
        self.join(Thread::Kept, &format!("{} keeps {cards}", the(seat)));
    }

    pub(super) fn order_fired(&mut self, order: Order, choice: Choice) {
        let did = match choice {
            Choice::Show(cards) => format!("showed {}", list(cards.iter().map(Card::name))),
            Choice::Keep(saved) => format!("kept {}", kept(saved).unwrap_or_default()),
            Choice::Night(NightAction::Rizz(_)) => "chose to seek a companion".into(),
            Choice::Night(NightAction::Ambush) => "chose to try an ambush".into(),
            Choice::Move(piece) => format!("sent {} to ambush", piece.name()),
            Choice::Ambush(_) => "chose a simple ambush".into(),
            Choice::Tank(_) => "fired the tank".into(),
            Choice::Command { .. } => "made an attack".into(),
            _ if order == Order::HolyIdol => "called on it".into(),
            _ if order == Order::FollowUp => "took it".into(),
            _ => "spent your reaction".into(),
        };
        let text = format!("your standing order ({}) {did}", orders::order(order).title);
        match order {
            // These fire in nearly every round, and spend nothing that the player holds.
            Order::Night | Order::Tank | Order::Creatures => self.whisper(&text),
            _ => self.confide(&text),
        }
    }
}
