//! The odds and risks of a choice, and the actions that it skips.

use super::{build, spell};
use crate::rules::{Cast, Choice, Cost, Feature, Landing, Phase, Position, Prompt, Spell, View};
use crate::text::names::name_of;
use crate::text::numbers::percent;

/// The odds and damage of a choice, and the hazards at the end of a move.
pub(super) fn odds_and_risks(view: View<'_>, choice: Choice) -> Vec<String> {
    if let Choice::Fortify { site, overtime } = choice {
        return vec![build::schedule(view.position(), site, overtime)];
    }
    let mut parts = view.landing(choice).map_or_else(Vec::new, |to| hazards(view.position(), to));
    if let Some(forecast) = view.forecast(choice) {
        let chance = percent(forecast.odds);
        match choice {
            Choice::Teleport(_) => parts.push(format!("{chance} to stay awake")),
            _ if forecast.odds.win < 1.0 || forecast.damage.is_none() => parts.push(chance),
            _ => {}
        }
        parts.extend(forecast.damage.map(|dice| match choice {
            Choice::Cast(Cast { spell: Spell::HealingRemarks, .. }) => {
                format!("heals {dice}")
            }
            _ if dice.count == 0 => format!("{dice} damage"),
            _ => dice.to_string(),
        }));
    }
    if let Choice::Cast(cast) = choice {
        parts.extend(spell::risks(view, cast));
    }
    parts
}

/// The same without the odds and the damage.
pub(super) fn risks(view: View<'_>, choice: Choice) -> Vec<String> {
    let mut risks = view.landing(choice).map_or_else(Vec::new, |to| hazards(view.position(), to));
    if let Choice::Cast(cast) = choice {
        risks.extend(spell::risks(view, cast));
    }
    risks
}

fn hazards(position: &Position, landing: Landing) -> Vec<String> {
    let ambush = landing.ambush.map(|target| {
        let verb = if position[target].is_up() { "ambush" } else { "eliminate" };
        format!("{verb} {}", name_of(target))
    });
    let star = landing.to.space().and_then(|space| position.feature(space)) == Some(Feature::Star);
    let others = [
        (star, "on a star"),
        (landing.trap, "a trap"),
        (landing.bonfire, "burnt by a Bonfire"),
        (landing.entangled, "stopped by Fauna"),
    ];
    let others = others.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.into());
    ambush.into_iter().chain(others).collect()
}

/// The warning that a choice from a later phase gives up those before it.
pub(super) fn skipped_actions_warning(view: View<'_>, choice: Choice) -> Option<&'static str> {
    let phase = view.position().turn.phase;
    let has_action = view.position().has_action(view.seat());
    match choice.cost() {
        _ if view.prompt() != Some(Prompt::Turn) => None,
        Cost::Bonus if has_action => Some("Take your action first, or you lose it."),
        Cost::Tank if phase <= Phase::BonusAction => Some("You cannot attack or cast after this."),
        _ => None,
    }
}
