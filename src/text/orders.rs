//! Standing orders and their policies.

use super::Label;
use crate::rules::{Order, Policy};

/// An order's name, and when it is asked.
pub(crate) fn order(order: Order) -> Label {
    let (title, detail) = match order {
        Order::Tackle => ("Tackle", "An opposing piece would pass one of yours that faces it."),
        Order::OpportunityAttack => {
            ("Opportunity attack", "An opposing piece sets off from right in front of yours.")
        }
        Order::Retaliation => ("Retaliation", "A weapon misses your piece, which can hit back."),
        Order::CounterPunch => ("Counter-punch", "Someone tackles your running punch."),
        Order::Recover => ("Recover", "A shove or grapple only grazes your piece."),
        Order::FollowUp => {
            ("Free attack", "A rival rolls a 1 to grapple you, or you struggle free with a 6.")
        }
        Order::Athletic => ("Athletic", "You miss a free kick, and have the Athletic perk."),
        Order::AvoidAmbush => ("Avoid Ambush", "Your piece is ambushed while you hold that card."),
        Order::Counterspell => ("Counterspell", "A spell is cast at you while you hold that card."),
        Order::Shield => ("Shield", "A weapon attacks your piece while you hold that card."),
        Order::Revenge => ("Revenge", "Your piece is hurt while you hold that card."),
        Order::Tank => ("Tank", "You roll without having told your tank what to do."),
        Order::HolyIdol => {
            ("Holy Idol", "Your idol could help a free kick, or a roll to wake up or stand firm.")
        }
        Order::Creatures => {
            ("Creatures", "A creature that you command acts, such as your Phantom King.")
        }
        Order::MindReader => ("Mind Reader", "You must pick the cards to show a Mind Reader."),
        Order::DeckReset => ("Deck reset", "The deck runs out, and you may keep a spell."),
        Order::Night => ("Night", "The round ends: sleep, seek a companion or try an ambush."),
    };
    Label::new(title, detail)
}

/// A policy's name, and what it does for that order.
pub(crate) fn policy(order: Order, policy: Policy) -> Label {
    let (title, detail) = match policy {
        Policy::Sensible => ("Sensibly", sensibly(order)),
        Policy::Always => ("Always", "Do it whenever it is legal."),
        Policy::Never if order == Order::Night => ("Sleep", never(order)),
        Policy::Never if order == Order::Tank => ("Stay put", never(order)),
        Policy::Never => ("Never", never(order)),
        Policy::Ask => {
            ("Ask me", "The game waits for your answer, and everyone sees that it does.")
        }
        Policy::Guard => ("Guard", "Always shield your party."),
        Policy::Hunt => {
            ("Hunt", "Shoot a piece, or else a tank. Shield only with nothing to shoot.")
        }
        Policy::Oldest => ("Oldest cards", "Show the cards that you have held longest."),
        Policy::Rizz => ("Seek a companion", "Seek a companion while you have none, else sleep."),
        Policy::Ambush => ("Ambush", "Try an ambush whenever a rival is in reach, else sleep."),
    };
    Label::new(title, detail)
}

fn sensibly(order: Order) -> &'static str {
    match order {
        Order::Tackle => {
            "Tackle a piece that is ahead of your best, or would get home or ambush you."
        }
        Order::OpportunityAttack => "Strike with your weapon, but not with a stone.",
        Order::Retaliation => "Strike back with your weapon, but not with a stone.",
        Order::CounterPunch => "Punch whoever tackled you.",
        Order::Recover => "Get up from the shove, or slip the grapple.",
        Order::FollowUp => "Take the free attack as a punch.",
        Order::Athletic => "Retake every missed kick.",
        Order::AvoidAmbush => "Cast it if any roll would get the piece away.",
        Order::Counterspell => "Counter any spell but Mind Reader and Mass Hex.",
        Order::Shield => "Cast it if the hit could fell your piece, but never against a Wand.",
        Order::Revenge => "Cast it only at a piece or a creature.",
        Order::Tank => "Shoot a piece if there is one to shoot, and otherwise shield your party.",
        Order::HolyIdol => "Take its bonus, unless using it would break the Annustar.",
        Order::Creatures => "Attack the leading rival in reach, or close in on one.",
        Order::MindReader => "Show the cards that you have least use for.",
        Order::DeckReset => "Keep a spell that you can cast, best of all one that needs no target.",
        Order::Night => {
            "Sleep when exhausted, else seek a companion, else ambush if a rival is near."
        }
    }
}

fn never(order: Order) -> &'static str {
    match order {
        Order::Tank => "The tank stays on its space, and shoots from there if it can.",
        Order::Creatures => "They stay where they are.",
        Order::DeckReset => "Keep nothing.",
        Order::Night => "Sleep every night.",
        Order::AvoidAmbush | Order::Counterspell | Order::Shield | Order::Revenge => {
            "Hold on to the card."
        }
        Order::Tackle
        | Order::OpportunityAttack
        | Order::Retaliation
        | Order::CounterPunch
        | Order::Recover
        | Order::FollowUp
        | Order::Athletic
        | Order::HolyIdol
        | Order::MindReader => "Let it pass.",
    }
}
