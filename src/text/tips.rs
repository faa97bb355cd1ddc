//! One line about a mechanic, for the first time that a player meets it.

use super::names::owner;
use super::numbers::in_words;
use crate::rules::{
    Condition, Entity, Event, Feature, Part, Peril, Place, Rules, School, Seat, Space, Test,
    Travel, Weather,
};

/// Something worth knowing once.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Tip {
    /// A stable id, stored once the player has seen the tip.
    pub key: &'static str,
    pub text: String,
}

/// The tips that explain a blow to the player, or correct what Ludo has taught them. They come
/// before all others, in this order.
const URGENT: [&str; 14] = [
    "hp",
    "ambush",
    "star",
    "unconscious",
    "prison",
    "tank",
    "trap",
    "stunned",
    "restrained",
    "hypnotized",
    "frog",
    "taunted",
    "cursed",
    "on-fire",
];

impl Tip {
    /// Whether it is worth a message of its own, even if its subject came up in a rival's turn.
    pub fn is_urgent(&self) -> bool {
        URGENT.contains(&self.key)
    }
}

/// The tips that `events` call for, the most pressing first. Show the first that is new, and only
/// that one.
pub(crate) fn tips(rules: Rules, events: &[Event], seat: Seat) -> Vec<Tip> {
    let has_cast =
        events.iter().any(|event| matches!(*event, Event::Cast { seat: by, .. } if by == seat));
    // That event does not say whose spell it was.
    let touches_seat = |event: &&Event| has_cast || !matches!(event, Event::Annustar { .. });
    let touching = events.iter().filter(touches_seat);
    let mut tips: Vec<_> = touching.filter_map(|event| tip(rules, event, seat)).collect();
    tips.sort_by_key(|tip| URGENT.iter().position(|key| *key == tip.key).unwrap_or(URGENT.len()));
    tips
}

/// The tip that `event` calls for, if it involves `seat` and that seat may know of it.
pub(crate) fn tip(rules: Rules, event: &Event, seat: Seat) -> Option<Tip> {
    if !event.is_seen_by(Some(seat)) {
        return None;
    }
    let (key, text) = match *event {
        Event::Drew { card, .. } => match card.spell().map(|spell| spell.school()) {
            None => (
                "meta-magic",
                "A meta-magic card does nothing alone. Play it with a spell to improve that spell.",
            ),
            Some(School::Reaction) => (
                "reaction-spell",
                "A reaction spell casts itself when its moment comes, as your standing orders say.",
            ),
            Some(_) => (
                "spell",
                "You may cast one spell a turn, before you roll. Your hand says which are ready.",
            ),
        },
        Event::HandFull { .. } => {
            ("hand-full", "A full hand draws nothing. Cast or discard a card to make room.")
        }
        Event::OrderFired { .. } => (
            "orders",
            "Standing orders answer for you out of turn, so nobody waits. You can change them.",
        ),
        Event::MovementRoll { seat: own, roll } if own == seat && roll.face == 6 => {
            ("six", "A 6 earns another roll, and may bring a piece out of your yard.")
        }
        Event::Threatened { by, target } if by.seat == seat || target.seat == seat => (
            "ambush",
            "Landing on a rival is an ambush. It usually knocks the piece out, but may send it to its yard or to prison.",
        ),
        Event::Moved { piece, to, how, .. } if piece.seat == seat => match (to, how) {
            (Place::Prison(_), _) => (
                "prison",
                "A prisoner tries to escape on each of your turns. The emptier the jailer's yard, the easier.",
            ),
            (Place::Home, _) => (
                "home",
                "A piece that comes home earns a free kick, and a goal earns another roll.",
            ),
            (_, Travel::Stopped) => (
                "stopped",
                "A tackle or a failed ambush stops a piece short. Sneaking slips past tackles.",
            ),
            _ => return None,
        },
        Event::Contest { test: Test::Attack, seat: by, target, .. }
            if by == Some(seat) || target.and_then(|target| target.owner()) == Some(seat) =>
        {
            (
                "contest",
                "In an attack each side rolls a 20-sided die and adds its bonus. The higher total wins.",
            )
        }
        Event::Save { who, peril, .. } if owner(who) == Some(seat) => match peril {
            Peril::Star => (
                "star",
                "A star is not safe. It only gives a piece one roll to hold off an ambush.",
            ),
            Peril::Trap => (
                "trap",
                "A rival's trap hurts only a piece that lands on it. Passing over is safe.",
            ),
            Peril::Fright => {
                ("fright", "A piece that sees a teammate fall just ahead of it may flee.")
            }
            _ => (
                "save",
                "A save is one die plus one of your scores, and must reach the number that it needs.",
            ),
        },
        Event::Damaged { target, .. } if target.piece().is_some_and(|p| p.seat == seat) => (
            "hp",
            "HP is not how you lose. Your pieces share it: at 0, the piece that was hit is knocked out, and it refills.",
        ),
        Event::Gained { who, condition, .. } if owner(who) == Some(seat) => {
            return condition_tip(rules, condition);
        }
        Event::TankFired { seat: by, target } if by == seat || target.seat == seat => {
            return Some(tank_tip(rules, seat));
        }
        Event::Fortified { site, .. } if site.plot.owner() == seat => (
            "fortify",
            "Each piece in your yard adds a work point. Keep building on later turns to finish.",
        ),
        Event::NightFell { .. } => (
            "night",
            "Night follows every round, and changes the weather. A standing order says how you spend it.",
        ),
        Event::Relationship { seat: own, change: 1.., .. } if own == seat => (
            "companion",
            if rules.house().companion_stays {
                "A companion helps you build and guards your prison. It stays for the whole game."
            } else {
                "A companion helps you build and guards your prison. Rizz it up as a bonus action, or it leaves."
            },
        ),
        Event::GainedMomentum { seat: own, .. } if own == seat => (
            "momentum",
            if rules.has(Part::Structures) {
                "Hurting rivals and using structures earn momentum. After a roll, dash to move that many steps more."
            } else {
                "Hurting rivals earns momentum. After a roll, dash to move that many steps more."
            },
        ),
        Event::Exhaustion { seat: own, level: 1.. } if own == seat => (
            "exhaustion",
            "Each level of exhaustion is -1 on your contests. A night's sleep removes one.",
        ),
        Event::DayBroke { weather: Weather::Fog, .. } => {
            ("fog", "Fog shortens every range until the next night, but for psychic spells.")
        }
        Event::Annustar { change: 1.., .. } => {
            return Some(annustar_tip(rules));
        }
        Event::Attacked { by: Entity::Creature(_), target, .. } if target.owner() == Some(seat) => {
            (
                "creature",
                "A creature moves and attacks. You can fight it or pass it, but not land on it.",
            )
        }
        Event::DeckReset => (
            "deck-reset",
            "A spell that you keep through a deck reset must be cast on your next turn.",
        ),
        _ => return None,
    };
    Some(Tip { key, text: text.into() })
}

fn tank_tip(rules: Rules, seat: Seat) -> Tip {
    let is_artillery =
        |space: &Space| space.quarter() == seat && space.feature(rules) == Some(Feature::Artillery);
    let spaces = match Space::all().filter(is_artillery).count() {
        1 => "artillery space".into(),
        several => format!("{} artillery spaces", in_words(several)),
    };
    Tip {
        key: "tank",
        text: format!("A tank shoots rivals that stop on the {spaces} beside its yard."),
    }
}

fn annustar_tip(rules: Rules) -> Tip {
    let limit = rules.book().annustar_limit;
    let text = format!(
        "Magic damages the Annustar, the star in the middle. At {limit}, a disaster strikes that night."
    );
    Tip { key: "annustar", text }
}

fn condition_tip(rules: Rules, condition: Condition) -> Option<Tip> {
    let (key, text) = match condition {
        Condition::Unconscious if rules.house().setback.is_some() => (
            "unconscious",
            "A nearby teammate can revive a fallen piece. Left alone it soon wakes, but may be carried far back first.",
        ),
        Condition::Unconscious => (
            "unconscious",
            "A nearby teammate can revive a fallen piece. Left alone, it soon wakes or goes back to your yard.",
        ),
        Condition::Prone => ("prone", "A prone piece gets up by moving, at half its roll."),
        Condition::Restrained | Condition::Grappled => {
            ("restrained", "A held piece cannot move. Struggle, as your action, to free it.")
        }
        Condition::OnFire => {
            ("on-fire", "A burning piece costs you 1 HP a turn until the fire goes out.")
        }
        Condition::Wet => ("wet", "A wet piece moves 1 less, but cannot burn."),
        Condition::Hypnotized => (
            "hypnotized",
            "One roll pushes a hypnotized piece backward, in place of a move. That ends the spell.",
        ),
        Condition::Morphed => ("frog", "A frog cannot act, and only makes short hops."),
        Condition::Stunned => {
            ("stunned", "A stunned party loses its action and its reaction, but still moves.")
        }
        Condition::Taunted => (
            "taunted",
            "A taunted party casts nothing, and its action can only attack the taunter.",
        ),
        Condition::Cursed => ("cursed", "A curse costs 1 HP a turn. A blessing ends it."),
        _ => return None,
    };
    Some(Tip { key, text: text.into() })
}
