//! Clauses for spells and miscasts.

use super::effects;
use super::fact::Fact;
use super::voice::Voice;
use crate::rules::{Aim, Bearer, Cast, Event, Miscast, PieceId, Rules, Seat, Spell, Summoned};

/// "Ada cast Fireball: your A took 5 (7 left) and caught fire".
pub(super) fn cast(
    rules: Rules,
    voice: Voice<'_>,
    fact: &Fact,
    seat: Seat,
    cast: Cast,
    magic: i8,
) -> Option<String> {
    let spell = cast.spell;
    // A reaction spell stands in another player's line.
    let voice = if voice.implied == Some(seat) { voice } else { voice.explicit() };
    let text = voice.did(seat, &format!("cast {}", spell.name()));
    for &event in &fact.effects {
        match event {
            Event::Countered { seat, spell: other } => {
                return Some(format!("{text}: {} was cancelled", voice.owned(seat, other.name())));
            }
            Event::Fizzled { .. } => return Some(format!("{text}, in vain")),
            Event::Summoned { what, .. } => return Some(format!("{text}{}", summoned(what))),
            _ => {}
        }
    }
    let effects = effects::describe(rules, voice, &fact.effects, None);
    if !effects.is_empty() {
        return Some(format!("{text}: {effects}"));
    }

    let target = match cast.aim {
        Aim::At(target) => Some(target),
        _ => None,
    };
    let on = target.map_or_else(String::new, |target| format!(" on {}", voice.name(target)));
    let number = spell.info(rules).number.cast_signed();
    let note = match (spell, fact.roll_succeeded()) {
        (Spell::DoubleStep, _) => " (an extra roll)".into(),
        (Spell::SpellOfSpeed, _) => format!(" ({:+} to the roll)", number + magic),
        (Spell::PreciseMovement, _) => " (a chosen move, not a roll)".into(),
        (Spell::Shield, _) => " against an attack".into(),
        (Spell::MindBreak, _) => {
            let victim = voice.audience.player(target?.owner()?);
            format!(" ({victim} may lose a turn)")
        }
        (Spell::MindReader, Some(false)) => {
            format!(", and saw {}", voice.owned(target?.owner()?, "cards"))
        }
        (_, Some(_)) => ", in vain".into(),
        (Spell::VineWhip, None) => ", in vain".into(),
        (_, None) => String::new(),
    };
    Some(format!("{text}{on}{note}"))
}

/// What follows "cast Bonfire".
fn summoned(what: Summoned) -> String {
    match what {
        Summoned::PhantomKing => " (he attacks each turn)".into(),
        Summoned::Bonfire(space) => format!(" on {space} (it burns all who pass)"),
        Summoned::Fauna(space) => format!(" on {space} (it stops the first to pass)"),
        Summoned::Simulacrum => " (an extra piece, S)".into(),
    }
}

pub(super) fn summon_name(what: Summoned) -> &'static str {
    match what {
        Summoned::PhantomKing => "Phantom King",
        Summoned::Bonfire(_) => "Bonfire",
        Summoned::Fauna(_) => "Fauna",
        Summoned::Simulacrum => "piece S",
    }
}

pub(super) fn miscast(
    rules: Rules,
    voice: Voice<'_>,
    fact: &Fact,
    piece: PieceId,
    miscast: Miscast,
) -> Option<String> {
    let result = match miscast {
        Miscast::Frog | Miscast::Backlash | Miscast::Stumble => {
            effects::describe(rules, voice, &fact.effects, None)
        }
        Miscast::Fumble => format!("{} lost a card", voice.name(Bearer::Party(piece.seat))),
        Miscast::Rift | Miscast::Harmless => String::new(),
    };
    (!result.is_empty()).then(|| format!("the spell backfired: {result}"))
}
