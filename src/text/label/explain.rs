//! A choice in full sentences, for the place beside its button.

use super::amounts::range;
use super::forecast::{risks, skipped_actions_warning};
use super::{Label, build, describe, momentum_earned};
use crate::rules::{
    Card, Cast, Choice, Forecast, NightAction, Pivotal, Prompt, School, Spell, TankMove, View,
};
use crate::text::names::{self, Named};
use crate::text::numbers::percent;
use crate::text::prose::{commas, sentence};

/// All that a player needs to weigh one choice. Unlike a [`Label`], it is never cut short.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Explanation {
    /// Who does what to whom: "A: Longbow at Green C".
    pub name: String,
    /// How likely it is to work, what it deals, earns and risks. It may be empty.
    pub odds: String,
    /// What it does, and what it gives up.
    pub effect: String,
}

/// Explains one of the legal choices of `view`.
pub(crate) fn explain(view: View<'_>, choice: Choice) -> Explanation {
    let Label { title: name, detail } = describe(view, choice);
    let mut odds = Vec::new();
    if let Choice::Fortify { site, overtime } = choice {
        odds.push(sentence(&build::schedule(view.position(), site, overtime)));
    }
    odds.extend(view.forecast(choice).map(|forecast| chances(choice, forecast)));
    odds.extend(momentum_earned(view, choice));
    let risks = risks(view, choice);
    if !risks.is_empty() {
        odds.push(sentence(&commas(risks)));
    }
    let mut effect = vec![detail];
    effect.extend(skipped_actions_warning(view, choice).map(String::from));
    Explanation { name, odds: odds.join(" "), effect: effect.join(" ") }
}

fn chances(choice: Choice, forecast: Forecast) -> String {
    let chance = percent(forecast.odds);
    let Some(amount) = forecast.damage.map(range) else {
        return match choice {
            Choice::Teleport(_) => format!("{chance} to arrive awake."),
            _ => format!("{chance} to succeed."),
        };
    };
    match choice {
        Choice::Cast(Cast { spell: Spell::HealingRemarks, .. }) => format!("Heals {amount} HP."),
        _ if forecast.odds.win >= 1.0 => format!("{amount} damage, and never misses."),
        // Some of these spells do part of their harm even when they lose the roll.
        Choice::Cast(cast) if cast.spell.school() == School::Elemental => {
            format!("{chance} to outroll the target. {amount} damage.")
        }
        _ => format!("{chance} to hit, for {amount} damage."),
    }
}

/// A word or two for the button beside a choice's explanation. On a phone, a longer label would
/// leave that text no room. Several choices may have the same.
pub(crate) fn short_name(view: View<'_>, choice: Choice) -> String {
    let sheet = &view.party().sheet;
    let is_second_summon = matches!(view.prompt(), Some(Prompt::ReplaceSummon(_)));
    let name = match choice {
        Choice::Turn(letter) => return format!("Turn {}", letter.name()),
        Choice::DropProne(letter) => return format!("Drop {}", letter.name()),
        Choice::Discard(_) => "Discard",
        Choice::Pivotal(Pivotal::CunningStance(stance)) => {
            return format!("Free {}", stance.name());
        }
        Choice::Pivotal(_) => &sheet.class.info(view.rules()).pivotal.name,
        Choice::Attack { with, .. } => names::attack(with, sheet.weapon(view.rules())),
        Choice::Struggle(_) => "Struggle",
        Choice::Taunt { .. } => "Taunt",
        Choice::Revive { target, .. } => return format!("Revive {}", target.name()),
        Choice::Cast(cast) => Card::from(cast.spell).name(),
        Choice::Fortify { site, .. } => return format!("Build {}", site.kind.name()),
        Choice::Fire(_) => "Fire",
        Choice::Teleport(letter) => return format!("Teleport {}", letter.name()),
        Choice::Demolish { .. } => "Destroy",
        Choice::Hack { .. } => "Hack",
        Choice::Slide { to, .. } => return format!("Slide to {}", to.beside()),
        Choice::Rizz => "Rizz up",
        Choice::Tank(TankMove::Shield) => "Shield",
        Choice::Tank(TankMove::Attack(Some(_)) | TankMove::AntiTank(Some(_))) => "Fire the tank",
        Choice::Tank(_) => "Move the tank",
        Choice::Move(letter) => {
            return format!("{}{}", letter.name(), super::phrases::leads_to(view, choice));
        }
        Choice::Dash(letter) => {
            return format!("Dash {}{}", letter.name(), super::phrases::leads_to(view, choice));
        }
        Choice::RunInto { by, .. } => return format!("Punch with {}", by.name()),
        Choice::Command { target: Some(_), .. } => "Attack",
        Choice::Command { target: None, .. } => "Move",
        Choice::Show(_) => "Show",
        Choice::Keep(saved) if saved.cards().next().is_some() => "Keep",
        Choice::Night(NightAction::Ambush) => "Ambush",
        Choice::Accept if is_second_summon => "End the old summon",
        Choice::Decline if is_second_summon => "Keep the old summon",
        Choice::Roll
        | Choice::RunningPunch
        | Choice::Stance(_)
        | Choice::Ambush(_)
        | Choice::Accept
        | Choice::Decline
        | Choice::Keep(_)
        | Choice::Night(_) => return describe(view, choice).title,
    };
    name.to_owned()
}
