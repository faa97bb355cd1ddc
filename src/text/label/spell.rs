//! Labels for casting.

use super::Label;
use super::phrases::{leads_to, location, timing};
use crate::rules::{Aim, Card, Cast, Casting, Choice, Entity, School, Spell, View};
use crate::text::names::{Named, count_targets, name_of};
use crate::text::party::summoned;
use crate::text::prose::{fits, list};

pub(super) fn title(view: View<'_>, cast: Cast) -> String {
    let meta = cast.meta.map_or_else(String::new, |meta| format!(" + {}", Card::from(meta).name()));
    let title = |aim: String| {
        format!("{}: {}{aim}{meta}{}", cast.by.name(), cast.spell.name(), timing(cast.bonus))
    };
    let lands = leads_to(view, Choice::Cast(cast));
    match cast.aim {
        Aim::Own => title(lands),
        Aim::Steps(steps) => title(format!(" {steps},{lands}")),
        Aim::At(Entity::Piece(own)) if own.seat == view.seat() => {
            title(format!(" on your {}", own.letter.name()))
        }
        Aim::At(target) => title(format!(" at {}", name_of(target))),
        Aim::Toward(direction) => title(format!(" {}", direction.name())),
        Aim::Space(space) => title(format!(" on {space}")),
        Aim::Several(targets) => {
            let named = title(format!(" at {}", count_targets(targets, name_of)));
            if fits(&named, Label::TITLE) {
                return named;
            }
            title(format!(
                " {}",
                count_targets(targets, |target| location(view.position(), target))
            ))
        }
    }
}

/// Warnings that a cast may hit the caster's own pieces, or miscast.
pub(super) fn risks(view: View<'_>, cast: Cast) -> impl Iterator<Item = String> {
    let (seat, position) = (view.seat(), view.position());
    let magic = position.magic_for(seat, cast);
    let friendly_fire = |verb: &str, reach| {
        let covered = position.covered(Casting { seat, cast, magic, reach });
        let own = covered.into_iter().filter_map(Entity::piece).filter(|piece| piece.seat == seat);
        let letters = list(own.map(|piece| piece.letter.name()));
        (!letters.is_empty()).then(|| format!("{verb} your {letters}"))
    };
    let friends = match cast.spell {
        Spell::Fireball => friendly_fire("also hits", 0),
        Spell::VineWhip => friendly_fire("may hit", 6_u8.saturating_add_signed(magic)),
        _ => None,
    };
    let unknown = !position.knows(seat, cast.spell.school());
    let old_summon = (view.party().summon.filter(|_| cast.spell.school() == School::Summoning))
        .map(|old| format!("ends your {} or fails", summoned(old.what)));
    friends.into_iter().chain(old_summon).chain(unknown.then(|| "may miscast".into()))
}
