//! Hands and standing orders. Most of this is private.

use super::narrator::{LineGroup, Narrator};
use crate::rules::{Card, Choice, Discard, Few, NightAction, Order, Saved, Seat};
use crate::text::names::{Named, kept, name_of};
use crate::text::orders;
use crate::text::prose::list;

impl Narrator<'_> {
    pub(super) fn drew(&mut self, card: Card) {
        let mut cards = vec![card];
        while let Some(card) = self.take_draw() {
            cards.push(card);
        }
        self.add_private_line(&format!("you draw {}", list(cards.into_iter().map(Card::name))));
    }

    pub(super) fn discarded(&mut self, card: Card, why: Discard) {
        let name = card.name();
        self.add_private_line(&match why {
            Discard::Chosen => format!("you discard {name}"),
            Discard::MadeRoom => format!(
                "your hand was full, so you drop {name}, a spell from outside your class, to draw"
            ),
            Discard::Miscast => format!("the miscast costs you {name}"),
            Discard::Uncast => format!("you lose {name}, which you kept and did not cast"),
        });
    }

    pub(super) fn shown(&mut self, by: Seat, cards: Few<Card>) {
        self.add_private_line(&match cards.is_empty() {
            true => format!("{} has no cards to show you", name_of(by)),
            false => format!("{} shows you {}", name_of(by), list(cards.iter().map(Card::name))),
        });
    }

    pub(super) fn kept(&mut self, seat: Seat, saved: Saved) {
        let cards = kept(saved).unwrap_or_else(|| "nothing".into());
        self.append(LineGroup::Kept, &format!("{} keeps {cards}", name_of(seat)));
    }

    pub(super) fn order_fired(&mut self, order: Order, choice: Choice) {
        const SPENT_REACTION: &str = "spent your reaction";
        let did = match (order, choice) {
            (_, Choice::Show(cards)) => format!("showed {}", list(cards.iter().map(Card::name))),
            (_, Choice::Keep(saved)) => format!("kept {}", kept(saved).unwrap_or_default()),
            (_, Choice::Night(NightAction::Rizz(_))) => "chose to seek a companion".into(),
            (_, Choice::Night(NightAction::Ambush)) => "chose to try an ambush".into(),
            (_, Choice::Move(piece)) => format!("sent {} to ambush", piece.name()),
            (_, Choice::Ambush(_)) => "chose a simple ambush".into(),
            (Order::Tank, _) => "fired the tank".into(),
            (Order::Creatures, _) => "made an attack".into(),
            (Order::HolyIdol, _) => "called on it".into(),
            (Order::FollowUp, _) => "took it".into(),
            (Order::MindReader | Order::DeckReset | Order::Night, _) => "answered for you".into(),
            (
                Order::Tackle
                | Order::OpportunityAttack
                | Order::Retaliation
                | Order::CounterPunch
                | Order::Recover
                | Order::Athletic,
                _,
            ) => SPENT_REACTION.into(),
            (Order::AvoidAmbush | Order::Counterspell | Order::Shield | Order::Revenge, _) => {
                "played that card from your hand".into()
            }
        };
        let text = format!("your standing order ({}) {did}", orders::order(order).title);
        match order {
            // These fire in nearly every round, and spend nothing that the player holds.
            Order::Night | Order::Tank | Order::Creatures => self.add_private_minor_line(&text),
            // The public story tells what the reaction did.
            _ if did == SPENT_REACTION => self.add_private_minor_line(&text),
            _ => self.add_private_line(&text),
        }
    }
}
