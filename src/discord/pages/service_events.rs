//! The sentences for time-outs, absences, moderators' actions and other events outside the rules.

use crate::rules::Seat;
use crate::service::{Absence, EndReason, HistoryEntry, ServiceEvent};
use crate::text::{Audience, Named, list};

/// One event, with its seat named by colour.
pub(super) fn service_event(event: ServiceEvent) -> String {
    match wording(event) {
        (Some(seat), predicate) => format!("{} {predicate}.", seat.name()),
        (None, sentence) => format!("{sentence}."),
    }
}

/// Whether to tell what moderators did. In the channel, each action has been announced already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moderation {
    Tell,
    Omit,
}

/// The events of `entries` in as few sentences as possible: each kind once, with all whom it
/// concerns.
pub(super) fn folded_service_events(
    entries: &[HistoryEntry],
    audience: &Audience,
    moderation: Moderation,
) -> Vec<String> {
    let mut events: Vec<ServiceEvent> = Vec::new();
    for &event in entries.iter().flat_map(|entry| &entry.service_events) {
        events.retain(|earlier| !supersedes(event, *earlier));
        // Autopilot's turns are too many to note each time. The story labels the reader's own.
        let is_routine = matches!(event, ServiceEvent::Autopilot(_));
        if moderation == Moderation::Tell || !(event.is_moderation() || is_routine) {
            events.push(event);
        }
    }
    let mut kinds: Vec<(String, Vec<&str>)> = Vec::new();
    for event in events {
        let (seat, words) = match event {
            // Its present holder is the one who claimed it, as a later claim supersedes this one.
            ServiceEvent::Claimed(seat) if audience.player(seat) != seat.name() => {
                (Some(seat), format!("took over {}'s seat", seat.name()))
            }
            ServiceEvent::Replaced(seat) if audience.player(seat) != seat.name() => {
                (Some(seat), format!("got {}'s seat from a moderator", seat.name()))
            }
            _ => wording(event),
        };
        let player = seat.map(|seat| audience.player(seat));
        match kinds.iter_mut().find(|(other, _)| *other == words) {
            Some((_, players)) => players.extend(player),
            None => kinds.push((words, player.into_iter().collect())),
        }
    }
    let sentence = |(words, players): (String, Vec<&str>)| {
        audience.sentence(format!("{} {words}", list(players)).trim_start())
    };
    kinds.into_iter().map(sentence).collect()
}

/// Whether `later` repeats `earlier`, or makes it old news.
fn supersedes(later: ServiceEvent, earlier: ServiceEvent) -> bool {
    use ServiceEvent::{Absent, Back, Claimed, OfferWithdrawn, Replaced, SeatOffered};
    match (later, earlier) {
        (Claimed(seat) | Replaced(seat), Claimed(other))
        | (SeatOffered(seat) | OfferWithdrawn(seat), SeatOffered(other) | OfferWithdrawn(other))
        | (Absent(seat, _) | Back(seat), Absent(other, _) | Back(other)) => seat == other,
        // That was about the seat's last holder, whose name is no longer known.
        (Claimed(seat) | Replaced(seat), _) => wording(earlier).0 == Some(seat),
        _ => later == earlier,
    }
}

/// Who did it and what they did, or else a whole sentence. Neither has a full stop.
fn wording(event: ServiceEvent) -> (Option<Seat>, String) {
    let did = |seat, predicate: &str| (Some(seat), predicate.to_owned());
    let sentence = |words: &str| (None, words.to_owned());
    match event {
        ServiceEvent::TimedOut(seat) => {
            did(seat, "ran out of time, so the computer played the turn")
        }
        ServiceEvent::WindowClosed(seat) => {
            did(seat, "did not answer in time, so the default applied")
        }
        ServiceEvent::Delegated(seat) => did(seat, "asked the computer to play a turn"),
        ServiceEvent::Absent(seat, Absence::Away) => did(seat, "went away"),
        ServiceEvent::Absent(seat, Absence::Missing) => {
            did(seat, "missed three turns in a row, so anyone may claim the seat")
        }
        ServiceEvent::Absent(seat, Absence::Gone) => {
            did(seat, "left the server, so anyone may claim the seat")
        }
        ServiceEvent::Autopilot(seat) => did(seat, "let autopilot play"),
        ServiceEvent::SpareUsed(seat) => did(seat, "ran late, and used the one spare pace"),
        ServiceEvent::SeatOffered(seat) => did(seat, "offered the seat, so anyone may claim it"),
        ServiceEvent::OfferWithdrawn(seat) => did(seat, "took back the offer of the seat"),
        ServiceEvent::Back(seat) => did(seat, "came back"),
        ServiceEvent::Undone(seat) => did(seat, "took a choice back"),
        ServiceEvent::Hinted(seat) => did(seat, "used a hint"),
        ServiceEvent::Claimed(seat) => {
            sentence(&format!("A new player claimed {}'s seat", seat.name()))
        }
        ServiceEvent::Moved => sentence("The game moved to another channel"),
        ServiceEvent::Paused => sentence("A moderator paused the game"),
        ServiceEvent::Resumed => sentence("A moderator resumed the game"),
        ServiceEvent::Skipped(seat) => sentence(&format!(
            "A moderator skipped the wait for {}, so the computer played",
            seat.name()
        )),
        ServiceEvent::Replaced(seat) => {
            sentence(&format!("A moderator replaced {}'s player", seat.name()))
        }
        ServiceEvent::Closed(reason) => sentence(match reason {
            EndReason::Played => "The game is over",
            EndReason::RoundCap => "The game reached its round cap, so the ranking decides",
            EndReason::StageEnded => "The tournament's stage has ended, so the ranking decides",
            EndReason::Deserted => "No person is left in the game, so it ends as it stands",
            EndReason::Stopped => "A moderator ended the game",
            EndReason::Expired => "The game lay idle for too long, so it ends as it stands",
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Seat::{Green, Red};
    use crate::service::ServiceEvent::{Absent, Back, Claimed, TimedOut};

    fn folded(service_events: &[ServiceEvent]) -> Vec<String> {
        let mut audience = Audience { reader: Some(Red), ..Audience::default() };
        audience.names[Green] = Some("Bo".into());
        let entry = HistoryEntry { service_events: service_events.to_vec(), ..Vec::new().into() };
        folded_service_events(&[entry], &audience, Moderation::Omit)
    }

    #[test]
    fn repeated_events_fold_into_one_sentence() {
        assert_eq!(
            folded(&[TimedOut(Green), TimedOut(Red), TimedOut(Green)]),
            ["You and Bo ran out of time, so the computer played the turn."]
        );
        let away = Absent(Green, Absence::Away);
        assert_eq!(folded(&[away, Back(Green), away, Back(Green)]), ["Bo came back."]);
    }

    #[test]
    fn a_new_player_is_not_blamed_for_the_last_ones_missed_turns() {
        let events = [TimedOut(Green), Absent(Green, Absence::Missing), Claimed(Green)];
        assert_eq!(folded(&events), ["Bo took over Green's seat."]);
    }
}
