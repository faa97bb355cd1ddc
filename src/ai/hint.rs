//! Advice for a person: a choice, and why.

use super::search::{Effort, Search};
use crate::rules::{
    Ambush, Attack, Cast, Choice, Entity, Landing, Letter, Pivotal, Place, Prompt, School, Spell,
    TankMove, View,
};

/// Why a choice is advised. `text::hint_reason` words it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reason {
    Wins,
    GetsHome,
    Ambushes,
    Enters,
    Advances,
    Dashes,
    Speeds,
    MayFell,
    Wounds,
    Hinders,
    Wakes,
    Recovers,
    Protects,
    Flies,
    AimsTank,
    StopsTank,
    Builds,
    FacesRival,
    MakesRoom,
    Boosts,
    SureThing,
    Imprisons,
    NothingBetter,
    Usual,
    PlayedOut,
    FreshSummon,
    OldSummon,
}

/// What the `hard` player would do, and why.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Hint {
    pub choice: Choice,
    pub reason: Reason,
    /// The chance of winning after each choice that it weighed, its own pick first.
    pub chances: Vec<(Choice, f32)>,
}

/// A hint for this seat, if it is being asked anything. `expected` is a legal choice that must be
/// among those weighed. Keep it off async threads.
pub(crate) fn hint(view: View<'_>, expected: Option<Choice>) -> Option<Hint> {
    view.prompt()?;
    let chances = Search::new(view, &view.choices(), expected, Effort::HINT, 0).chances();
    let &(choice, _) = chances.first()?;
    Some(Hint { choice, reason: reason(view, choice), chances })
}

/// What a legal choice has in its favour.
pub(crate) fn reason(view: View<'_>, choice: Choice) -> Reason {
    let replacing_summon = matches!(view.prompt(), Some(Prompt::ReplaceSummon(_)));
    let attack_reason = |target| attack_reason(view, choice, target);
    match choice {
        Choice::Accept if replacing_summon => Reason::FreshSummon,
        Choice::Decline if replacing_summon => Reason::OldSummon,
        Choice::Roll | Choice::Decline => Reason::NothingBetter,
        Choice::Move(letter) => {
            let enters = view.party().pieces[letter].place == Place::Yard;
            arrival(view, choice).unwrap_or(if enters { Reason::Enters } else { Reason::Advances })
        }
        Choice::Dash(_) => arrival(view, choice).unwrap_or(Reason::Dashes),
        Choice::Teleport(_) => Reason::Speeds,
        Choice::Ambush(Ambush::Simple) => Reason::SureThing,
        Choice::Ambush(Ambush::Complex) => Reason::Imprisons,
        Choice::Attack { with: Attack::Shove | Attack::Grapple, .. } | Choice::Taunt { .. } => {
            Reason::Hinders
        }
        Choice::Attack { target, .. } | Choice::RunInto { target, .. } | Choice::Fire(target) => {
            attack_reason(target)
        }
        Choice::Tank(TankMove::Attack(Some(target))) => attack_reason(target.into()),
        Choice::Tank(TankMove::Attack(None)) => Reason::AimsTank,
        Choice::Tank(TankMove::AntiTank(_)) => Reason::StopsTank,
        Choice::RunningPunch | Choice::Hack { .. } => Reason::Wounds,
        Choice::Cast(cast) => casting(view, cast),
        Choice::Revive { .. } => Reason::Wakes,
        Choice::Struggle(_)
        | Choice::Pivotal(
            Pivotal::SecondWind | Pivotal::CunningStruggle(_) | Pivotal::Cleansing { .. },
        ) => Reason::Recovers,
        Choice::Stance(_)
        | Choice::DropProne(_)
        | Choice::Tank(TankMove::Shield)
        | Choice::Pivotal(Pivotal::CunningStance(_)) => Reason::Protects,
        Choice::Fortify { .. }
        | Choice::Demolish { .. }
        | Choice::Slide { .. }
        | Choice::Rizz
        | Choice::Pivotal(Pivotal::Breakthrough(_)) => Reason::Builds,
        Choice::Pivotal(Pivotal::TrueAim | Pivotal::DeepStudy | Pivotal::IllOmen) => Reason::Boosts,
        Choice::Turn(_) => Reason::FacesRival,
        Choice::Discard(_) => Reason::MakesRoom,
        Choice::Accept
        | Choice::Command { .. }
        | Choice::Show(_)
        | Choice::Keep(_)
        | Choice::Night(_) => {
            if view.default_choice() == Some(choice) {
                Reason::Usual
            } else {
                Reason::PlayedOut
            }
        }
    }
}

/// What is special about where a move ends, if anything.
fn arrival(view: View<'_>, choice: Choice) -> Option<Reason> {
    let mover = match choice {
        Choice::Move(letter) | Choice::Dash(letter) | Choice::Cast(Cast { by: letter, .. }) => {
            letter
        }
        _ => return None,
    };
    let last = view.position().needs_one_more(view.seat()) && mover != Letter::S;
    match view.landing(choice)? {
        Landing { to: Place::Home, .. } if last => Some(Reason::Wins),
        Landing { to: Place::Home, .. } => Some(Reason::GetsHome),
        Landing { ambush: Some(_), .. } => Some(Reason::Ambushes),
        _ => None,
    }
}

fn attack_reason(view: View<'_>, choice: Choice, target: Entity) -> Reason {
    let damage = view.forecast(choice).and_then(|forecast| forecast.damage);
    let hp = target.piece().map(|piece| view.position()[piece.seat].hp);
    let fells = damage.zip(hp).is_some_and(|(dice, hp)| dice.most() >= hp);
    if fells { Reason::MayFell } else { Reason::Wounds }
}

fn casting(view: View<'_>, cast: Cast) -> Reason {
    let choice = Choice::Cast(cast);
    let target = cast.aim.targets().iter().next();
    let friendly = target.is_some_and(|target| target.owner() == Some(view.seat()));
    match (cast.spell, cast.spell.school()) {
        (Spell::WingsOfIcarus, _) => Reason::Flies,
        (Spell::ExplosiveWarp, _) | (_, School::Enchantment) => {
            arrival(view, choice).unwrap_or(Reason::Speeds)
        }
        (Spell::WindCharge, _) if friendly => Reason::Speeds,
        (Spell::SummoningSimulacrum, _) => Reason::Enters,
        (Spell::ForcedPolymorph | Spell::Fauna | Spell::WindCharge, _) | (_, School::Psychic) => {
            Reason::Hinders
        }
        (spell, School::Healing) if spell != Spell::Parasite => Reason::Recovers,
        _ => target.map_or(Reason::Wounds, |target| attack_reason(view, choice, target)),
    }
}
