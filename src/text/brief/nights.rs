//! Clauses for the night. A night that changes nothing has none.

use super::effects;
use super::fact::Fact;
use super::voice::Voice;
use crate::rules::{Breaker, Event, NightAction, Rules, Seat, Weather};
use crate::text::names::Named;
use crate::text::prose::count;

pub(super) fn describe(rules: Rules, voice: Voice<'_>, fact: &Fact) -> Option<String> {
    let with_effects = |text: String| {
        let mut events = fact.effects.clone();
        // A curse on every structure needs no list of them, except for the reader's own.
        events
            .retain(|event| !matches!(event, Event::Gained { who, .. } if !voice.is_readers(*who)));
        let effects = effects::describe(rules, voice, &events, None);
        if effects.is_empty() { text } else { format!("{text}: {effects}") }
    };
    match fact.head {
        Event::SpentNight { seat, action } => night_action(voice, fact, seat, action),
        Event::Relationship { seat, companion, change } if voice.is_reader(seat) => {
            let name = voice.owned(seat, companion.kind.name());
            match companion.relationship {
                0 => Some(format!("{name} felt neglected, and left")),
                nights if change > 0 && !rules.house().companion_stays => {
                    Some(format!("{name} will now stay {}", count(nights, "night")))
                }
                _ => None,
            }
        }
        Event::Basketball { hoop: Some(hoop), .. } => {
            Some(with_effects(format!("a basketball fell from space onto {hoop}")))
        }
        Event::DayBroke { face, day, weather } => weather_change(rules, face, day, weather),
        // Supplies are news only to someone who had run out.
        Event::Supplied { seat, gained: gained @ 1.., total }
            if voice.is_reader(seat) && gained == total =>
        {
            Some(voice.did(seat, &format!("got {}", count(gained, "shot"))))
        }
        Event::Annustar { total, .. } if total >= rules.book().annustar_limit => {
            Some("too much magic will bring a disaster tonight".into())
        }
        Event::Breaker(breaker) => Some(with_effects(format!(
            "too much magic broke the Annustar, and {}",
            disaster(breaker)
        ))),
        Event::CreatureLeft { creature, .. } => Some(format!("{} left", voice.name(creature))),
        _ => None,
    }
}

/// Others' nights are told only if they found a companion. An ambush is a fact of its own.
fn night_action(voice: Voice<'_>, fact: &Fact, seat: Seat, action: NightAction) -> Option<String> {
    let found = fact.roll_succeeded() == Some(true);
    let did = match action {
        NightAction::Rizz(kind) if found => {
            format!(
                "found a {}{}",
                kind.name(),
                if voice.is_reader(seat) { " to help build" } else { "" }
            )
        }
        _ if !voice.is_reader(seat) => return None,
        NightAction::Sleep => return None,
        NightAction::Rizz(_) => "found no companion".into(),
        NightAction::Ambush => "tried a night ambush".into(),
    };
    let tired = match fact.effects.last() {
        Some(Event::Exhaustion { level, .. }) if voice.is_reader(seat) => {
            format!(" (-{level} in fights)")
        }
        _ => String::new(),
    };
    Some(voice.did(seat, &format!("{did}{tired}")))
}

/// The calendar moved `face` days on to `day`.
fn weather_change(rules: Rules, face: u8, day: u8, weather: Weather) -> Option<String> {
    let days = i16::from(rules.house().calendar.days);
    let day_before = (i16::from(day) - i16::from(face) - 1).rem_euclid(days) + 1;
    let before = Weather::on(rules, day_before as u8);
    // Rain changes too little to tell.
    let is_mild = |weather| matches!(weather, Weather::Clear | Weather::Rain);
    let is_news = before != weather && !(is_mild(before) && is_mild(weather));
    is_news.then(|| match weather {
        Weather::Clear | Weather::Rain => format!("{} ended", before.name()),
        Weather::Fog => format!("fog: shots reach only {}", rules.house().fog_range),
        Weather::Storm => "storm: structures stop working".into(),
    })
}

fn disaster(breaker: Breaker) -> &'static str {
    match breaker {
        Breaker::Zombies => "zombies rose on the stars",
        Breaker::Ophanim => "a monster, the Ophanim, landed ahead of the leader",
        Breaker::Interruption => "every structure shut down",
        Breaker::HandsPass => "every hand of cards passed to the next player",
        Breaker::Shockwave => "a shockwave swept the board",
        Breaker::CursedStructures => "a curse fell on every structure",
    }
}
