//! What a player could do in place of rolling, as a reminder in the turn message.

use super::names::{self, Named, name_of};
use super::numbers::percent;
use super::prose::sentence;
use crate::rules::{Attack, Choice, Prompt, View};

/// The relationship at which a companion is worth a reminder.
const LOW_RELATIONSHIP: u8 = 3;

/// The best thing that Roll would skip, as a sentence. It depends only on public facts.
pub(crate) fn best_opportunity(view: View<'_>) -> Option<String> {
    // With a kept spell to cast, what else is legal can depend on the rest of the hand.
    if view.prompt() != Some(Prompt::Turn) || view.party().saved.spell.is_some() {
        return None;
    }
    let mut choices = view.choices();
    let odds = |choice: &Choice| view.forecast(*choice).map_or(0.0, |f| f.odds.success());
    choices.retain(|choice| !matches!(choice, Choice::Cast(_)));
    choices.sort_by(|a, b| odds(b).total_cmp(&odds(a)));
    // Of two attacks, name one on a piece before one on a structure, then a weapon before a stone,
    // and only then the likelier.
    choices.sort_by_key(|choice| match *choice {
        Choice::Attack { with, target, .. } => {
            (target.piece().is_none(), with == Attack::AimedStone)
        }
        _ => (false, false),
    });
    let found = choices.into_iter().filter_map(|choice| opportunity(view, choice));
    found.min_by_key(|(rank, _)| *rank).map(|(_, text)| sentence(&text))
}

/// Kinds of opportunity, the most urgent first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Opportunity {
    Revive,
    Struggle,
    Gun,
    Attack,
    Teleport,
    Hack,
    Build,
    Rizz,
}

fn opportunity(view: View<'_>, choice: Choice) -> Option<(Opportunity, String)> {
    let party = view.party();
    let odds =
        || view.forecast(choice).map_or_else(String::new, |f| format!(" ({})", percent(f.odds)));
    Some(match choice {
        Choice::Revive { by, target } => {
            (Opportunity::Revive, format!("{} can revive {}{}", by.name(), target.name(), odds()))
        }
        Choice::Struggle(piece) => {
            (Opportunity::Struggle, format!("{} can struggle free", piece.name()))
        }
        Choice::Fire(target) => {
            let gun = party.structure()?.site.kind.name();
            (Opportunity::Gun, format!("your {gun} reaches {}{}", name_of(target), odds()))
        }
        Choice::Attack {
            with: with @ (Attack::Weapon | Attack::DoubleShot | Attack::AimedStone),
            target,
            ..
        } => {
            let name = names::attack(with, party.sheet.weapon(view.rules())).to_lowercase();
            let reach = if name.ends_with('s') { "reach" } else { "reaches" };
            (Opportunity::Attack, format!("your {name} {reach} {}{}", name_of(target), odds()))
        }
        Choice::Teleport(piece) => {
            (Opportunity::Teleport, format!("{} can teleport", piece.name()))
        }
        Choice::Hack { by, target } => {
            (Opportunity::Hack, format!("{} can hack {}{}", by.name(), name_of(target), odds()))
        }
        Choice::Fortify { site, .. } => {
            let done = view.position().structure(site.id())?.points;
            let (name, work) = (site.kind.name(), site.kind.info(view.rules()).work);
            (Opportunity::Build, format!("finish your {name} ({done}/{work} built)"))
        }
        Choice::Rizz if !view.rules().house().companion_stays => {
            let companion = party.companion.filter(|own| own.relationship <= LOW_RELATIONSHIP)?;
            (Opportunity::Rizz, format!("rizz up your {}, or it leaves", companion.kind.name()))
        }
        _ => return None,
    })
}
