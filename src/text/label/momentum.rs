//! The momentum that a choice earns, under the rules that have any.

use crate::rules::{Attack, Casting, Choice, Entity, Prompt, Spell, StructureKind, TankMove, View};

/// A sentence on what `choice` earns, or `None` if it earns nothing.
pub(crate) fn momentum_earned(view: View<'_>, choice: Choice) -> Option<String> {
    let (seat, position) = (view.seat(), view.position());
    if position.most_momentum() == 0 {
        return None;
    }
    let is_piece = |target: Entity| target.piece().is_some();
    let per_use = |kind| position.momentum_per_use(seat, kind);
    let (fixed, hurts_rival) = match choice {
        Choice::Fortify { site, .. } => {
            let each = per_use(site.kind);
            return (each > 0).then(|| format!("Each use earns {each} momentum."));
        }
        Choice::Attack { with: Attack::Shove | Attack::Grapple, .. } => (0, false),
        Choice::Attack { target, .. } | Choice::RunInto { target, .. } => (0, is_piece(target)),
        Choice::Command { target: Some(target), .. } => {
            let is_own =
                matches!(view.prompt(), Some(Prompt::Command(id)) if id.owner == Some(seat));
            (0, is_own && is_piece(target))
        }
        Choice::Tank(TankMove::Attack(Some(_))) => (0, true),
        Choice::Fire(target) => {
            let site = position.site_in_hand(seat, view.prompt()?)?;
            (per_use(site.kind), is_piece(target))
        }
        Choice::Teleport(_) => (per_use(StructureKind::Teleporter), false),
        Choice::Accept if matches!(view.prompt(), Some(Prompt::HolyIdol(_))) => {
            (per_use(StructureKind::HolyIdol), false)
        }
        Choice::Cast(cast) => {
            let magic = position.magic_for(seat, cast);
            // A Vine Whip's reach is rolled, so this counts the longest.
            let reach =
                if cast.spell == Spell::VineWhip { 6_u8.saturating_add_signed(magic) } else { 0 };
            let fixed = position.momentum_for(Casting { seat, cast, magic, reach });
            let deals_damage = view.forecast(choice).is_some_and(|it| it.damage.is_some());
            (fixed, fixed > 0 && deals_damage)
        }
        _ => (0, false),
    };
    let room = position.most_momentum().saturating_sub(view.party().momentum);
    let is_whip = matches!(choice, Choice::Cast(cast) if cast.spell == Spell::VineWhip);
    match (fixed, hurts_rival) {
        (0, false) => None,
        _ if room == 0 => Some("Your momentum is full, so this earns none.".into()),
        _ if is_whip => Some("Earns momentum if it reaches a rival.".into()),
        _ if fixed >= room => Some(format!("Earns {room} momentum, which fills it.")),
        (0, true) => Some("The damage becomes your momentum.".into()),
        (_, false) => Some(format!("Earns {fixed} momentum.")),
        (_, true) => Some(format!("Earns {fixed} momentum, plus the damage.")),
    }
}
