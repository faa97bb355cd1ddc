//! What a player could do in place of rolling, so that nobody ends up playing plain Ludo.

use super::build;
use super::names::{self, Named, the};
use super::numbers::percent;
use super::prose::{count, sentence};
use crate::rules::{Attack, Choice, Prompt, View};

/// The most chances that are named at once.
const CHANCES: usize = 3;
/// The relationship at which a companion is worth a reminder.
const NEGLECTED: u8 = 3;

/// The best chances that Roll would pass up. They rest on public facts alone.
pub(crate) fn chances(view: View<'_>) -> Vec<String> {
    // With a kept spell to cast, what else is legal can depend on the rest of the hand.
    if view.prompt() != Some(Prompt::Turn) || view.party().saved.spell.is_some() {
        return Vec::new();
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
    let mut found: Vec<_> = choices.into_iter().filter_map(|choice| chance(view, choice)).collect();
    found.sort_by_key(|(rank, _)| *rank);
    found.dedup_by_key(|(rank, _)| *rank);
    found.into_iter().take(CHANCES).map(|(_, text)| sentence(&text)).collect()
}

/// Kinds of chance, the most pressing first. Only one of each is named.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Chance {
    Revive,
    Struggle,
    Gun,
    Attack,
    Teleport,
    Hack,
    Build,
    Rizz,
}

fn chance(view: View<'_>, choice: Choice) -> Option<(Chance, String)> {
    let party = view.party();
    let odds =
        || view.forecast(choice).map_or_else(String::new, |f| format!(" ({})", percent(f.odds)));
    Some(match choice {
        Choice::Revive { by, target } => {
            (Chance::Revive, format!("{} can revive {}{}", by.name(), target.name(), odds()))
        }
        Choice::Struggle(piece) => {
            (Chance::Struggle, format!("{} can struggle free", piece.name()))
        }
        Choice::Fire(target) => {
            let gun = party.structure()?.site.kind.name();
            (Chance::Gun, format!("your {gun} reaches {}{}", the(target), odds()))
        }
        Choice::Attack {
            with: with @ (Attack::Weapon | Attack::DoubleShot | Attack::AimedStone),
            target,
            ..
        } => {
            let name = names::attack(with, party.sheet.weapon(view.rules())).to_lowercase();
            let reach = if name.ends_with('s') { "reach" } else { "reaches" };
            (Chance::Attack, format!("your {name} {reach} {}{}", the(target), odds()))
        }
        Choice::Teleport(piece) => (Chance::Teleport, format!("{} can teleport", piece.name())),
        Choice::Hack { by, target } => {
            (Chance::Hack, format!("{} can hack {}{}", by.name(), the(target), odds()))
        }
        Choice::Fortify { site, .. } => {
            let done = view.position().structure(site.id())?.points;
            let left =
                count(site.kind.info(view.rules()).work.saturating_sub(done), "more work point");
            (Chance::Build, format!("your {} needs {left}", build::site(site)))
        }
        Choice::Rizz => {
            let companion = party.companion.filter(|own| own.relationship <= NEGLECTED)?;
            let nights = count(companion.relationship, "night");
            (
                Chance::Rizz,
                format!("your {} leaves in {nights} unless rizzed up", companion.kind.name()),
            )
        }
        _ => return None,
    })
}
