//! Feats: notable things that a person did in one game.

use strum::VariantArray;

use crate::rules::{Event, Seat, Travel};

/// The ledger stores a feat as the bit with its number, so the numbers never change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Feat {
    Ambusher = 0,
    Spellcaster = 1,
    Builder = 2,
    /// A win after a piece was sent to its yard or to prison.
    Comeback = 3,
    /// A win that brought the pieces home with no attack, tank shot or ambush.
    PeacefulWin = 4,
}

impl Feat {
    pub const AMBUSHES: u32 = 3;
    pub const SPELLS: u32 = 8;
    pub const STRUCTURES: u32 = 2;

    pub(super) fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// What one holder of a seat did, as far as feats need it.
#[derive(Debug, Clone, Default)]
pub(super) struct Deeds {
    ambushes: u32,
    spells: u32,
    structures: u32,
    lost_a_piece: bool,
    fought: bool,
}

impl Deeds {
    /// Counts `event` if it concerns `seat`. What the computer did, so that it is not `own`, can
    /// spoil a feat but not earn one.
    pub fn count(&mut self, seat: Seat, event: Event, own: bool) {
        let earned = u32::from(own);
        match event {
            Event::Ambushed { by, .. } if by.seat == seat => {
                self.ambushes += earned;
                self.fought = true;
            }
            Event::Attacked { by, .. } if by.owner() == Some(seat) => self.fought = true,
            Event::TankFired { seat: by, .. } if by == seat => self.fought = true,
            Event::Cast { seat: by, .. } if by == seat => self.spells += earned,
            Event::Built { site, .. } if site.plot.owner() == seat => self.structures += earned,
            Event::Moved { piece, how: Travel::Eliminated | Travel::Imprisoned, .. } => {
                self.lost_a_piece |= piece.seat == seat;
            }
            _ => {}
        }
    }

    /// The bits of the feats that they earn. `won_race` is for a win by bringing pieces home.
    pub fn feats(&self, won_race: bool) -> u32 {
        let is_earned = |feat: &&Feat| match feat {
            Feat::Ambusher => self.ambushes >= Feat::AMBUSHES,
            Feat::Spellcaster => self.spells >= Feat::SPELLS,
            Feat::Builder => self.structures >= Feat::STRUCTURES,
            Feat::Comeback => won_race && self.lost_a_piece,
            Feat::PeacefulWin => won_race && !self.fought,
        };
        Feat::VARIANTS.iter().filter(is_earned).map(|feat| feat.bit()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Letter;

    #[test]
    fn only_ones_own_ambushes_earn_the_feat_and_any_spoils_a_peaceful_win() {
        let (by, target) = (Seat::Red.piece(Letter::A), Seat::Blue.piece(Letter::A));
        let feats = |seat, own, times| {
            let mut deeds = Deeds::default();
            for _ in 0..times {
                deeds.count(seat, Event::Ambushed { by, target, kind: None }, own);
            }
            deeds.feats(true)
        };
        assert_eq!(feats(Seat::Red, true, 3), Feat::Ambusher.bit());
        assert_eq!(feats(Seat::Red, true, 2), 0);
        assert_eq!(feats(Seat::Red, false, 3), 0);
        assert_eq!(feats(Seat::Blue, true, 3), Feat::PeacefulWin.bit());
    }
}
