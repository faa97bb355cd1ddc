//! Advice for a person: a choice, and why.

use std::fmt;

use super::{Level, choose};
use crate::rules::{
    Ambush, Attack, Cast, Choice, Entity, Landing, Letter, Pivotal, Place, School, Spell, TankMove,
    View,
};

/// Why a choice is advised. It displays as a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reason {
    Wins,
    GetsHome,
    Ambushes,
    Enters,
    Advances,
    Hastens,
    MayFell,
    Wounds,
    Hinders,
    Wakes,
    Recovers,
    Protects,
    Builds,
    Watches,
    MakesRoom,
    Sharpens,
    SureThing,
    Imprisons,
    NothingBetter,
    Usual,
    PlayedOut,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Wins => "It wins the game.",
            Self::GetsHome => "It brings a piece home, which also earns a free kick.",
            Self::Ambushes => "It lands on a rival, and sets that piece back.",
            Self::Enters => "It puts another piece on the pathway.",
            Self::Advances => "It gains the most ground for the danger that it runs.",
            Self::Hastens => "It gets you further than a plain roll would.",
            Self::MayFell => "That party is low enough on HP for this to fell the piece.",
            Self::Wounds => "It wears a rival down, and you still get your roll.",
            Self::Hinders => "It can slow a rival down, and you still get your roll.",
            Self::Wakes => "A piece that stays unconscious may be sent back to your yard.",
            Self::Recovers => "It puts your party back in shape before the next blow.",
            Self::Protects => "Rivals are close, and this makes you harder to hurt.",
            Self::Builds => "Nothing is more pressing, and work in your yard pays off later.",
            Self::Watches => "A rival is coming up behind. A piece that faces it may tackle it.",
            Self::MakesRoom => "Your hand is full, and a fresh card is likely to be better.",
            Self::Sharpens => "It costs no action, and improves what you do next.",
            Self::SureThing => "It cannot fail, and the piece may not get up again.",
            Self::Imprisons => "Prison costs that piece all its progress, which is worth the risk.",
            Self::NothingBetter => "Nothing else is worth doing now.",
            Self::PlayedOut => {
                "It does better than the usual answer when the next round is played out."
            }
            Self::Usual => "It is the sensible answer, and what your default order would do.",
        })
    }
}

/// What the `hard` player would do in this seat, and why. Keep it off async threads.
pub(crate) fn hint(view: View<'_>, seed: u64) -> Option<(Choice, Reason)> {
    let choice = choose(view, Level::Hard, seed)?;
    Some((choice, reason(view, choice)))
}

fn reason(view: View<'_>, choice: Choice) -> Reason {
    let blow = |target| blow(view, choice, target);
    match choice {
        Choice::Roll | Choice::Decline => Reason::NothingBetter,
        Choice::Move(letter) => {
            let enters = view.party().pieces[letter].place == Place::Yard;
            arrival(view, choice).unwrap_or(if enters { Reason::Enters } else { Reason::Advances })
        }
        Choice::Teleport(_) => Reason::Hastens,
        Choice::Ambush(Ambush::Simple) => Reason::SureThing,
        Choice::Ambush(Ambush::Complex) => Reason::Imprisons,
        Choice::Attack { with: Attack::Shove | Attack::Grapple, .. } | Choice::Taunt { .. } => {
            Reason::Hinders
        }
        Choice::Attack { target, .. } | Choice::RunInto { target, .. } | Choice::Fire(target) => {
            blow(target)
        }
        Choice::Tank(TankMove::Attack(Some(target))) => blow(target.into()),
        Choice::RunningPunch | Choice::Hack { .. } => Reason::Wounds,
        Choice::Cast(cast) => casting(view, cast),
        Choice::Revive { .. } => Reason::Wakes,
        Choice::Struggle(_)
        | Choice::Pivotal(
            Pivotal::SecondWind | Pivotal::CunningStruggle(_) | Pivotal::Cleansing { .. },
        ) => Reason::Recovers,
        Choice::Stance(_)
        | Choice::DropProne(_)
        | Choice::Tank(_)
        | Choice::Pivotal(Pivotal::CunningStance(_)) => Reason::Protects,
        Choice::Fortify { .. }
        | Choice::Demolish { .. }
        | Choice::Slide { .. }
        | Choice::Rizz
        | Choice::Pivotal(Pivotal::Breakthrough(_)) => Reason::Builds,
        Choice::Pivotal(_) => Reason::Sharpens,
        Choice::Turn(_) => Reason::Watches,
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
        Choice::Move(letter) | Choice::Cast(Cast { by: letter, .. }) => letter,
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

fn blow(view: View<'_>, choice: Choice, target: Entity) -> Reason {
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
        (Spell::WingsOfIcarus, _) => Reason::Protects,
        (Spell::ExplosiveWarp, _) | (_, School::Enchantment) => {
            arrival(view, choice).unwrap_or(Reason::Hastens)
        }
        (Spell::WindCharge, _) if friendly => Reason::Hastens,
        (Spell::SummoningSimulacrum, _) => Reason::Enters,
        (Spell::ForcedPolymorph | Spell::Fauna, _) | (_, School::Psychic) => Reason::Hinders,
        (spell, School::Healing) if spell != Spell::Parasite => Reason::Recovers,
        _ => target.map_or(Reason::Wounds, |target| blow(view, choice, target)),
    }
}
