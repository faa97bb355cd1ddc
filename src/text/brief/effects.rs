//! Wording for what came of an action: damage, conditions and forced moves.

use super::voice::Voice;
use crate::rules::{Bearer, Condition, Entity, Event, PieceId, Place, Rules, Travel};
use crate::text::names::{self, Named, whereabouts};
use crate::text::prose::list;

/// "7 (9 left)". Nothing is left of something that fell, which a later clause says.
pub(super) fn amount(amount: u8, left: u8) -> String {
    if left == 0 { amount.to_string() } else { format!("{amount} ({left} left)") }
}

/// The effects among `events` as one clause, or an empty string if none is worth telling.
///
/// `topic` is what the sentence has just named, and is called "it".
pub(super) fn describe(
    rules: Rules,
    voice: Voice<'_>,
    events: &[Event],
    topic: Option<Bearer>,
) -> String {
    let mut subjects: Vec<(Bearer, Vec<String>)> = Vec::new();
    for (who, predicate) in events.iter().filter_map(|event| effect(rules, voice, *event)) {
        match subjects.iter_mut().find(|(other, _)| *other == who) {
            Some((_, predicates)) if predicates.contains(&predicate) => {}
            Some((_, predicates)) => predicates.push(predicate),
            None => subjects.push((who, vec![predicate])),
        }
    }
    let mut clauses = Vec::new();
    for (who, predicates) in subjects {
        let is_it = clauses.is_empty() && Some(who) == topic && matches!(who, Bearer::Entity(_));
        let predicate = list(predicates);
        clauses.push(match who {
            _ if is_it => format!("it {predicate}"),
            Bearer::Party(seat) => voice.did(seat, &predicate),
            Bearer::Entity(_) => format!("{} {predicate}", voice.name(who)),
        });
    }
    clauses.join(", ")
}

/// Who an event happened to, and what: "caught fire".
fn effect(rules: Rules, voice: Voice<'_>, event: Event) -> Option<(Bearer, String)> {
    Some(match event {
        Event::Damaged { target, amount: lost @ 1.., left, .. } => {
            let lost = if voice.is_readers(target) { amount(lost, left) } else { lost.to_string() };
            (target.into(), format!("took {lost}"))
        }
        Event::Healed { seat, amount: gained @ 1.., hp, .. } => {
            (seat.into(), format!("healed {gained} (now {hp})"))
        }
        Event::Gained { who, condition, .. } => (who, gained(rules, voice, who, condition)),
        Event::Lost { who, condition: Condition::Unconscious } => (who, "woke up".into()),
        Event::Moved { piece, from, to, how } => (piece.into(), moved(voice, piece, from, to, how)),
        Event::CreatureLeft { creature, slain: true } => (creature.into(), "was slain".into()),
        Event::Destroyed { site, .. } => (site.id().into(), "was destroyed".into()),
        _ => return None,
    })
}

/// What a piece did, with no subject: "moved to 17".
pub(super) fn moved(
    voice: Voice<'_>,
    piece: PieceId,
    from: Place,
    to: Place,
    how: Travel,
) -> String {
    let progress = |place: Place| place.space().map(|space| piece.seat.progress(space));
    let destination = names::destination(to);
    match how {
        Travel::Walked if to == Place::Home => "got home".into(),
        Travel::Walked if from == Place::Yard => "came out".into(),
        // In its owner's line this reads like the button that made the move: "B to 17".
        Travel::Walked if voice.implied == Some(piece.seat) => destination,
        Travel::Walked => format!("moved {destination}"),
        Travel::Stopped => format!("stopped {}", whereabouts(to)),
        Travel::Entangled => format!("was stopped {} by Fauna", whereabouts(to)),
        Travel::Pushed if progress(to) < progress(from) => format!("was pushed back {destination}"),
        Travel::Pushed => format!("was pushed on {destination}"),
        Travel::CarriedBack => format!("was carried back {destination}"),
        Travel::Warped => format!("teleported {destination}"),
        Travel::Imprisoned => {
            format!("went to prison{}", voice.explain(piece, "until it escapes"))
        }
        Travel::Freed => "got out of prison, back to its yard".into(),
        Travel::Eliminated => "went back to its yard".into(),
    }
}

/// "caught fire", with what that means if it is the reader's.
fn gained(rules: Rules, voice: Voice<'_>, who: Bearer, condition: Condition) -> String {
    let was = voice.was(who);
    let is_structure = matches!(who, Bearer::Entity(Entity::Structure(_)));
    let frog = format!("it cannot act, and moves {} at most", rules.house().frog_move);
    let dodge = format!("+{} Defence", rules.house().dodge_bonus);
    let asleep = match rules.house().setback {
        Some(_) => "stuck, and may be carried back",
        None => "stuck, and may go to its yard",
    };
    let (what, meaning) = match condition {
        Condition::Unconscious => (format!("{was} knocked out"), asleep),
        Condition::Prone => (format!("{was} knocked down"), "next move halved"),
        Condition::Restrained => ("got stuck".into(), "struggle to free it"),
        Condition::Grappled => (format!("{was} held"), "it cannot move"),
        Condition::OnFire => ("caught fire".into(), "1 damage a turn"),
        Condition::Wet => ("got wet".into(), "it moves 1 less"),
        Condition::Airborne => ("took flight".into(), "safe from ambushes"),
        Condition::Hypnotized => (format!("{was} hypnotized"), "your next roll pushes it back"),
        Condition::Morphed => ("became a frog".into(), frog.as_str()),
        Condition::Stunned if is_structure => return "was stunned".into(),
        Condition::Stunned => (format!("{was} stunned"), "no action for a turn"),
        Condition::Taunted => (format!("{was} taunted"), "for a turn, attack only the taunter"),
        Condition::Cursed => (format!("{was} cursed"), "1 damage a turn"),
        Condition::Blessed => (format!("{was} blessed"), "1 HP back a turn"),
        Condition::Exhausted => ("got tired".into(), "worse rolls until you sleep"),
        Condition::Hacked => (format!("{was} {}", condition.name()), "they use it once"),
        Condition::Dodging => ("dodged".into(), dodge.as_str()),
        Condition::Ready => ("got ready".into(), "one more reaction"),
        Condition::Sneaking => ("began to sneak".into(), "safe from tackles"),
    };
    what + &voice.explain(who, meaning)
}
