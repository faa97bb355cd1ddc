//! The night, and the Annustar.

use super::Period;
use super::narrator::{LineGroup, Narrator, take};
use crate::rules::{Breaker, Companion, Die, Event, NightAction, Seat, Space, Test, Weather};
use crate::text::names::{Named, name_of};
use crate::text::numbers;
use crate::text::prose::list;

impl Narrator<'_> {
    pub(super) fn night_fell(&mut self, round: u16, god: Seat) {
        self.begin(Period::Night { round });
        // The god token matters only while there are wild creatures to move.
        if matches!(self.peek(), Some(Event::CreatureMoved { .. } | Event::Attacked { .. })) {
            self.add_minor_line(&format!("{} moves the wild creatures tonight", name_of(god)));
        }
    }

    pub(super) fn relationship(&mut self, seat: Seat, companion: Companion, change: i8) {
        let (party, kind, level) = (name_of(seat), companion.kind.name(), companion.relationship);
        let stays = self.rules.house().companion_stays;
        match change {
            _ if level == 0 => {
                self.add_line(&format!("{party}'s {kind} feels neglected, and leaves"));
            }
            ..0 if level == 1 && !stays => {
                self.add_minor_line(&format!(
                    "{party}'s {kind} will leave tomorrow unless rizzed up"
                ));
            }
            // It happens every night, and the picture shows it.
            ..=0 if stays => {}
            ..0 => {}
            _ if change.unsigned_abs() == level => {
                self.add_line(&format!("a {kind} joins {party}"));
            }
            _ if stays => self.add_line(&format!("{party} rizzes up its {kind}")),
            _ => {
                self.add_line(&format!(
                    "{party} rizzes up its {kind}: it will now stay {level} nights"
                ));
            }
        }
    }

    pub(super) fn basketball(&mut self, [first, second]: [u8; 2], hoop: Option<Space>) {
        match hoop {
            Some(hoop) => {
                self.add_line(&format!(
                    "two 20s! A basketball falls from space onto the hoop on {hoop}"
                ));
            }
            None => {
                self.add_minor_line(&format!(
                    "no basketball falls from space ({first} and {second}, needing two 20s)"
                ));
            }
        }
    }

    pub(super) fn day_broke(&mut self, face: u8, day: u8, weather: Weather) {
        let effect = match weather {
            Weather::Clear => "clear skies".into(),
            Weather::Rain => "rain, so no fires".into(),
            Weather::Fog => format!("fog, so ranges are {} at most", self.rules.house().fog_range),
            Weather::Storm => "a storm, so no fires, and structures stop working".into(),
        };
        self.append(
            LineGroup::Weather,
            &format!("the calendar moves {face}, to day {day}: {effect}"),
        );
    }

    pub(super) fn supplied(&mut self, seat: Seat, gained: u8) {
        let mut shares = vec![(seat, gained)];
        while let Some(share) = take!(self, Event::Supplied { seat, gained, .. } => (seat, gained))
        {
            shares.push(share);
        }
        shares.retain(|(_, gained)| *gained > 0);
        let shares =
            list(shares.iter().map(|(seat, gained)| format!("{} +{gained}", name_of(*seat))));
        match shares.as_str() {
            "" => self.append(LineGroup::Weather, "supplies come, but nobody has room"),
            _ => self.append(LineGroup::Weather, &format!("ammunition comes: {shares}")),
        }
    }

    pub(super) fn annustar(&mut self, change: i8, total: u8) {
        let limit = self.rules.book().annustar_limit;
        let text = format!("magic damages the Annustar by {change}, to {total} of {limit}");
        match change {
            1.. if total >= limit => {
                self.add_line(&format!("{text}: it breaks tonight, and brings a disaster!"));
            }
            // One more legendary spell would break it.
            1.. if total >= limit.saturating_sub(self.rules.house().annustar.legendary) => {
                self.add_line(&format!("{text}. At {limit} it brings a disaster"));
            }
            1.. => self.add_minor_line(&text),
            // The reset after a Breaker, which has its own line.
            ..-1 => {}
            _ if self.has_open_line(LineGroup::Weather) => {
                self.append(
                    LineGroup::Weather,
                    &format!("the Annustar mends, to {total} of {limit} damage"),
                );
            }
            _ => self.add_minor_line(&format!("the Annustar mends, to {total} of {limit} damage")),
        }
    }

    pub(super) fn breaker(&mut self, breaker: Breaker) {
        let result = match breaker {
            Breaker::Zombies => "Zombies rise at the stars",
            Breaker::Ophanim => "A monster, the Ophanim, lands ahead of the leader",
            Breaker::Interruption => "Every structure shuts down for a while",
            Breaker::HandsPass => "Every hand of cards passes to the next player",
            Breaker::Shockwave => "A shockwave sweeps the pathway",
            Breaker::CursedStructures => "Every structure is cursed",
        };
        self.add_line(&format!("too much magic breaks the Annustar! {result}"));
    }

    pub(super) fn spent_night(&mut self, seat: Seat, action: NightAction) {
        let party = name_of(seat);
        let did = match action {
            NightAction::Sleep => {
                let text = self.sleepers(seat);
                return self.append(LineGroup::NightActions, &text);
            }
            NightAction::Rizz(kind) => {
                let contest = self.take_contest(Test::Rizz);
                take!(self, Event::Relationship { .. } => ());
                let result = match contest {
                    Some(contest) if contest.succeeded() => format!(
                        " ({}), and finds a {} to help it build",
                        numbers::contest(contest),
                        kind.name()
                    ),
                    Some(contest) => format!(" ({}), in vain", numbers::contest(contest)),
                    None => String::new(),
                };
                format!("stays up to seek a companion{result}")
            }
            NightAction::Ambush => {
                let die = take!(self, Event::Rolled { die: Die::NightAmbush, face, .. } => format!(" and rolls {face}"));
                let found_nobody = matches!(self.peek(), Some(Event::Exhaustion { .. }));
                let result = if found_nobody { ", but ambushes nobody" } else { "" };
                format!("stays up for an ambush{}{result}", die.unwrap_or_default())
            }
        };
        let tired = take!(self, Event::Exhaustion { level, .. } => format!(". That tires it: -{level} on its 20-sided rolls"));
        self.add_line(&format!("{party} {did}{}", tired.unwrap_or_default()));
    }

    /// Takes every party that sleeps in a row, from `first` on.
    fn sleepers(&mut self, first: Seat) -> String {
        let mut sleepers = vec![name_of(first)];
        loop {
            take!(self, Event::Exhaustion { .. } => ());
            match take!(self, Event::SpentNight { seat, action: NightAction::Sleep } => seat) {
                Some(seat) => sleepers.push(name_of(seat)),
                None => break,
            }
        }
        let verb = if sleepers.len() == 1 { "sleeps" } else { "sleep" };
        format!("{} {verb}", list(sleepers))
    }

    pub(super) fn exhaustion(&mut self, seat: Seat, level: u8) {
        let party = name_of(seat);
        let text = match level {
            0 => format!("{party} is rested"),
            _ => format!("{party} is tired: -{level} on its 20-sided rolls"),
        };
        self.append(LineGroup::NightActions, &text);
    }
}
