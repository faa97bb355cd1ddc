//! The plain count of each seat's dice.

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use crate::rules::{Against, Event, Roll, Seat, Test};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiceCount {
    /// How often the die that moves a piece showed each face.
    pub moves: [u32; 6],
    /// The d20s of contests: how many, and the sum of their faces.
    pub contests: u32,
    pub contest_total: u32,
}

impl DiceCount {
    /// Both dice of an advantage count, or the mean would not be a fair die's.
    fn add_contest(&mut self, roll: Roll) {
        for face in [roll.face].into_iter().chain(roll.dropped) {
            self.contests += 1;
            self.contest_total += u32::from(face);
        }
    }
}

pub(super) fn count<'a>(events: impl Iterator<Item = &'a Event>) -> EnumMap<Seat, DiceCount> {
    let mut counts = EnumMap::<Seat, DiceCount>::default();
    // A spell that covers several has a contest for each, in a row, with the caster's one die.
    let mut last_spell = None;
    for event in events {
        let spell = match *event {
            Event::Contest { test: Test::Spell(spell), contest, .. } => {
                Some((spell, contest.offence.face))
            }
            _ => None,
        };
        let is_same_die = spell.is_some() && spell == last_spell;
        last_spell = spell;
        match *event {
            Event::MovementRoll { seat, roll } => {
                counts[seat].moves[usize::from(roll.face) - 1] += 1;
            }
            Event::Contest { seat, target, contest, .. } => {
                if let Some(seat) = seat.filter(|_| !is_same_die) {
                    counts[seat].add_contest(contest.offence);
                }
                let defender = target.and_then(|target| target.owner());
                if let (Some(seat), Against::Roll(roll)) = (defender, contest.against) {
                    counts[seat].add_contest(roll);
                }
            }
            _ => {}
        }
    }
    counts
}
