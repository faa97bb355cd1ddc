//! A hand of cards, each with what it does and whether it can be played.

use super::label::card_effect;
use super::names::Named;
use crate::rules::{Card, Hindrance, Part, Rules, Spell, Targets, View};

/// One card of a hand.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct CardLine {
    pub card: Card,
    pub name: &'static str,
    /// Its school and range: "Elemental, range 3 to 6".
    pub kind: String,
    /// What it does, with this party's own numbers.
    pub effect: String,
    /// Whether it can be played now.
    pub playable: bool,
    /// That it can be played, or why not.
    pub status: String,
}

/// The cards of `view`, oldest first.
pub(crate) fn hand(view: View<'_>) -> Vec<CardLine> {
    let line = |&card: &Card| {
        let hindrance = view.hindrance(card);
        CardLine {
            card,
            name: card.name(),
            kind: kind(view.rules(), card),
            effect: card_effect(view, card),
            playable: hindrance.is_none(),
            status: hindrance.map_or_else(|| ready(view, card).into(), |why| why_not(view, why)),
        }
    };
    view.hand().iter().map(line).collect()
}

pub(super) fn kind(rules: Rules, card: Card) -> String {
    let Some(spell) = card.spell() else { return "Meta-magic".into() };
    let range = match spell.info(rules).ranges[..] {
        [] if spell == Spell::VineWhip => "random range".into(),
        [] => "on yourself".into(),
        [only] => format!("range {only}"),
        [free, .., most] => format!("range {free} (up to {most}, but weaker)"),
    };
    format!("{}, {range}", spell.school().name())
}

fn ready(view: View<'_>, card: Card) -> &'static str {
    let class = view.party().sheet.class;
    match card.spell().map(Spell::school) {
        None => "Ready to play with a spell",
        Some(school) if !view.rules().knows(class, school) => {
            "Ready to cast with Spark of Intelligence. A full hand may drop it"
        }
        Some(school) if view.rules().is_proficient(class, school) => {
            "Ready to cast, even as a bonus action"
        }
        Some(_) => "Ready to cast",
    }
}

fn why_not(view: View<'_>, hindrance: Hindrance) -> String {
    match hindrance {
        Hindrance::UnknownSchool(school) => format!(
            "Your {} casts {} spells only with a Spark of Intelligence card",
            view.party().sheet.class.name(),
            school.name(),
        ),
        Hindrance::Reaction => "Cast for you when it is needed, as your standing order says".into(),
        Hindrance::NotYourTurn => "Waits for your turn".into(),
        Hindrance::AlreadyCast => "You have cast this turn's one spell".into(),
        Hindrance::TooLate => "Too late in this turn".into(),
        Hindrance::Interrupted => "Waits for the open question to be answered".into(),
        Hindrance::Party(condition) => format!("Your party is {}", condition.name()),
        Hindrance::NoCaster => "You have no piece on the pathway that can act".into(),
        Hindrance::MustCast(spell) => {
            format!("You kept {} when the deck ran out, and must cast that", spell.name())
        }
        Hindrance::Rain => "No fire starts in the rain".into(),
        Hindrance::NoMove => "None of your pieces can make that move".into(),
        Hindrance::NoTarget(Targets::Line, range) => format!("No enemy within {range}"),
        Hindrance::NoTarget(Targets::Entity, range) if !view.rules().has(Part::Structures) => {
            format!("No enemy within {range} in a straight line")
        }
        Hindrance::NoTarget(targets, range) => {
            format!("No {} within {range} in a straight line", target(targets))
        }
        Hindrance::NoSpell => "Needs a spell that it can go with".into(),
    }
}

/// What a spell may be aimed at, with no article.
pub(super) fn target(targets: Targets) -> &'static str {
    match targets {
        Targets::Party => "party of yours",
        Targets::Own | Targets::Steps | Targets::OwnOrTeammate => "piece of yours",
        Targets::Teammate => "other piece of yours",
        Targets::Opponent => "opposing piece",
        Targets::OpponentOrCreature => "opposing piece or creature",
        Targets::Entity | Targets::Line => "opposing piece, creature or structure",
        Targets::TeammateOrEntity => "friend or enemy",
        Targets::Space => "free space",
    }
}
