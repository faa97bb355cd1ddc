//! The night, and the Annustar. A quiet night is two lines: the weather, and the parties.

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
            self.add_minor_line(&format!(
                "{} holds the god token, and moves the wild creatures",
                name_of(god)
            ));
        }
    }

    pub(super) fn relationship(&mut self, seat: Seat, companion: Companion, change: i8) {
        let (party, kind, level) = (name_of(seat), companion.kind.name(), companion.relationship);
        match change {
            _ if level == 0 => {
                self.add_line(&format!("{party}'s {kind} feels neglected, and leaves"));
            }
            ..0 if level == 1 => {
                self.add_minor_line(&format!(
                    "{party}'s {kind} will leave tomorrow unless rizzed up"
                ));
            }
            // It happens every night, and the picture shows it.
            ..0 => {}
            _ if change.unsigned_abs() == level => {
                self.add_line(&format!("a {kind} joins {party}"));
            }
            _ => {
                self.add_line(&format!(
                    "{party} rizzes up its {kind}: the relationship is {level}"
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
            None if first == 20 || second == 20 => {
                self.add_minor_line(&format!(
                    "a basketball just misses the planet ({first} and {second})"
                ));
            }
            None => {}
        }
    }

    pub(super) fn day_broke(&mut self, face: u8, day: u8, weather: Weather) {
        let sky = match weather {
            Weather::Clear => "clear skies".into(),
            Weather::Rain => "rain, so no fires".into(),
            Weather::Fog => format!("fog, so ranges are {} at most", self.rules.house().fog_range),
            Weather::Storm => "a storm, so no fires, hacking or structures".into(),
        };
        self.append(LineGroup::Weather, &format!("the calendar moves {face}, to day {day}: {sky}"));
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
        let text = format!("the Annustar takes {change} ({total}/{limit})");
        match change {
            1.. if total >= limit => self.add_line(&format!("{text}, and will break tonight!")),
            // One more legendary spell would break it.
            1.. if total >= limit.saturating_sub(self.rules.house().annustar.legendary) => {
                self.add_line(&text);
            }
            1.. => self.add_minor_line(&text),
            // The reset after a Breaker, which has its own line.
            ..-1 => {}
            _ if self.has_open_line(LineGroup::Weather) => {
                self.append(LineGroup::Weather, &format!("Annustar {total}/{limit}"));
            }
            _ => self.add_minor_line(&format!("the Annustar mends to {total}/{limit}")),
        }
    }

    pub(super) fn breaker(&mut self, breaker: Breaker) {
        let result = match breaker {
            Breaker::Zombies => "Zombies rise at the stars",
            Breaker::Ophanim => "The Ophanim descends ahead of the leader",
            Breaker::Interruption => "An electronic interruption shuts every structure down",
            Breaker::HandsPass => "Every hand passes to the next seat",
            Breaker::Shockwave => "A shockwave sweeps the pathway",
            Breaker::CursedStructures => "Every structure is cursed",
        };
        self.add_line(&format!("the Annustar breaks! {result}"));
    }

    pub(super) fn spent_night(&mut self, seat: Seat, action: NightAction) {
        let party = name_of(seat);
        let (did, dice) = match action {
            NightAction::Sleep => {
                let text = self.sleepers(seat);
                return self.append(LineGroup::NightActions, &text);
            }
            NightAction::Rizz(kind) => {
                let contest = self.take_contest(Test::Rizz);
                take!(self, Event::Relationship { .. } => ());
                let verb = match contest.map(|contest| contest.succeeded()) {
                    Some(true) => "wins",
                    Some(false) => "fails to rizz",
                    None => "tries to rizz",
                };
                (format!("{verb} a {}", kind.name()), contest.map(numbers::contest))
            }
            NightAction::Ambush => {
                let die = take!(self, Event::Rolled { die: Die::NightAmbush, face, .. } => format!("rolls {face}"));
                let found_nobody = matches!(self.peek(), Some(Event::Exhaustion { .. }));
                (
                    if found_nobody { "finds nobody to ambush" } else { "prowls for an ambush" }
                        .into(),
                    die,
                )
            }
        };
        let tired = take!(self, Event::Exhaustion { level, .. } => format!("exhausted {level}"));
        let notes: Vec<_> = dice.into_iter().chain(tired).collect();
        let notes =
            if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) };
        self.append(LineGroup::NightActions, &format!("{party} {did}{notes}"));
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
            _ => format!("{party} is exhausted: -{level} on contests"),
        };
        self.append(LineGroup::NightActions, &text);
    }
}
