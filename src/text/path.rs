//! A choice as a path through nested menus, such as Cast, Fireball, from A, at Green C.

use super::label::{cleansed, creature_move, label};
use super::names::{self, Named, name_of};
use super::prose::capital;
use crate::rules::{Aim, Card, Cast, Choice, Perk, Pivotal, Site, Spell, View};

/// The parts of a legal choice, from its kind to its last detail.
///
/// Among the legal choices no path is a prefix of another, and no menu has more than 23 entries.
pub(crate) fn path(view: View<'_>, choice: Choice) -> Vec<String> {
    let sheet = &view.party().sheet;
    let under = |kind: &str| vec![kind.into(), label(view, choice).title];
    match choice {
        Choice::Turn(_) | Choice::DropProne(_) => under("Turn round or drop prone"),
        Choice::Discard(card) => vec!["Discard".into(), card.name().into()],
        Choice::Pivotal(pivotal) => {
            let mut parts = vec![sheet.class.info(view.rules()).pivotal.name.clone()];
            match pivotal {
                Pivotal::TrueAim | Pivotal::SecondWind | Pivotal::DeepStudy | Pivotal::IllOmen => {}
                Pivotal::CunningStance(stance) => parts.push(stance.name().into()),
                Pivotal::CunningStruggle(piece) => {
                    parts.push(format!("Struggle: {}", piece.name()));
                }
                Pivotal::Cleansing { piece, condition } => {
                    parts.push(piece.map_or("your party", Named::name).into());
                    parts.push(cleansed(piece, condition));
                }
                Pivotal::Breakthrough(site) => parts.extend(site_parts(site)),
            }
            parts
        }
        Choice::Attack { by, with, target } => vec![
            "Attack".into(),
            names::attack(with, sheet.weapon(view.rules())).into(),
            format!("from {}", by.name()),
            format!("at {}", name_of(target)),
        ],
        Choice::RunningPunch => under("Attack"),
        Choice::Struggle(_) => under("Struggle"),
        Choice::Stance(_) => under("Dodge, ready or sneak"),
        Choice::Taunt { .. } => under("Taunt"),
        Choice::Revive { .. } => under("Revive"),
        Choice::Cast(cast) => cast_parts(cast),
        Choice::Fortify { site, overtime } => {
            let mut parts = vec!["Build".into()];
            parts.extend(site_parts(site));
            if sheet.perk == Perk::Overtime {
                parts.push(if overtime { "with Overtime" } else { "without Overtime" }.into());
            }
            parts
        }
        Choice::Fire(_) | Choice::Teleport(_) | Choice::Slide { .. } => under("Use a structure"),
        Choice::Demolish { .. } => under("Destroy a structure"),
        Choice::Hack { .. } => under("Hack"),
        Choice::Tank(_) => under("Tank"),
        Choice::Command { to, target } => vec![
            creature_move(view, to),
            target.map_or_else(|| "attack nobody".into(), |at| format!("attack {}", name_of(at))),
        ],
        Choice::Show(cards) => cards.iter().map(|card| card.name().into()).collect(),
        Choice::Keep(saved) => vec![
            saved.spell.map_or("No spell", |spell| Card::from(spell).name()).into(),
            saved.meta.map_or("No meta-magic", |meta| Card::from(meta).name()).into(),
        ],
        Choice::Roll
        | Choice::Rizz
        | Choice::Move(_)
        | Choice::Dash(_)
        | Choice::RunInto { .. }
        | Choice::Ambush(_)
        | Choice::Accept
        | Choice::Decline
        | Choice::Night(_) => vec![label(view, choice).title],
    }
}

/// A part of a path, as a heading or a menu option shows it. The parts themselves cannot be
/// reworded, as the custom ids of menus that are already posted hold their hash.
pub(crate) fn path_heading(part: &str) -> String {
    match part.strip_prefix("by ") {
        Some(space) => format!("Beside space {space}"),
        None => capital(part),
    }
}

fn site_parts(site: Site) -> impl Iterator<Item = String> {
    let exit = site.exit.map(|exit| format!("to {}", exit.beside()));
    let entry = format!("{} {}", if exit.is_some() { "from" } else { "by" }, site.plot.beside());
    [site.kind.name().into(), entry].into_iter().chain(exit)
}

fn cast_parts(cast: Cast) -> Vec<String> {
    let mut parts =
        vec!["Cast".into(), cast.spell.name().to_owned(), format!("from {}", cast.by.name())];
    match cast.aim {
        Aim::Own => {}
        Aim::Steps(steps) => parts.push(format!("move {steps}")),
        Aim::At(target) => parts.push(format!("at {}", name_of(target))),
        Aim::Toward(direction) => parts.push(direction.name().into()),
        Aim::Space(space) => parts.push(format!("on {space}")),
        Aim::Several(targets) => {
            let noun = if cast.spell == Spell::MagicMissile { "dart" } else { "target" };
            let numbered = (1..).zip(targets.iter());
            parts
                .extend(numbered.map(|(nth, target)| format!("{noun} {nth}: {}", name_of(target))));
        }
    }
    let timing = if cast.bonus { "as your bonus action" } else { "as your action" };
    parts.push(match cast.meta {
        Some(meta) => format!("{timing}, with {}", Card::from(meta).name()),
        None => timing.into(),
    });
    parts
}
