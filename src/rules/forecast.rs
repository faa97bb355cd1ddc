//! What a choice is likely to lead to, from the same numbers that would resolve it.

use super::contest::Matchup;
use super::{
    Aim, Ambush, Attack, Cast, Choice, DiceSpec, Entity, JourneyKind, NightAction, Odds, PieceId,
    Place, Position, Prompt, Seat, Site, Spell, TankMove,
};

/// The chances and the damage of a choice, if nobody reacts.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// That the attack hits, the contest is won, or the target fails its save. For an area spell,
    /// against its target or the nearest enemy. For a Teleporter, that the piece stays awake.
    pub odds: Odds,
    /// What a plain hit deals, all darts together and at least 1, or what a healing spell heals.
    pub damage: Option<DiceSpec>,
}

/// Where a move leads, if nobody reacts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Landing {
    /// Where the piece ends.
    pub to: Place,
    /// The piece that it ambushes there.
    pub ambush: Option<PieceId>,
    /// Whether it springs an opponent's trap.
    pub trap: bool,
    /// Whether a Bonfire burns it on the way.
    pub bonfire: bool,
    /// Whether Fauna cuts the move short.
    pub entangled: bool,
    /// The target of the running punch that the move is for.
    pub(crate) punch: Option<Entity>,
}

impl Landing {
    pub(super) fn at(to: Place) -> Self {
        Self { to, ambush: None, trap: false, bonfire: false, entangled: false, punch: None }
    }
}

impl Forecast {
    fn of(matchup: Matchup, damage: impl Into<Option<DiceSpec>>) -> Self {
        Self { odds: matchup.odds(), damage: damage.into() }
    }

    fn chance(win: f32, damage: impl Into<Option<DiceSpec>>) -> Self {
        Self { odds: Odds::of(win), damage: damage.into() }
    }
}

impl Position {
    pub(super) fn forecast(&self, seat: Seat, prompt: Prompt, choice: Choice) -> Option<Forecast> {
        let punch = |force| DiceSpec::flat(self.punch_damage(seat, force).max(1));
        Some(match (prompt, choice) {
            (_, Choice::Attack { with: Attack::Punch, .. }) => {
                Forecast::chance(5.0 / 6.0, punch(1))
            }
            (_, Choice::Attack { by, with: Attack::Shove | Attack::Grapple, target }) => {
                Forecast::of(self.shove_or_grapple_matchup(seat.piece(by), target), None)
            }
            (_, Choice::Attack { by, with, target }) => {
                let strike = self.strike(seat.piece(by), with, target)?;
                Forecast::of(self.strike_matchup(strike), self.strike_damage(strike))
            }
            (Prompt::Move(roll), Choice::RunInto { .. } | Choice::Move(_)) => {
                let run = self.chosen_journey(seat, roll, choice)?;
                let JourneyKind::Running(Some(_)) = run.kind else { return None };
                Forecast::chance(f32::from(self.arrives_awake(run)), punch(run.to - run.from))
            }
            (_, Choice::Cast(cast)) => self.forecast_cast(seat, cast)?,
            (_, Choice::Taunt { target, .. }) => {
                Forecast::of(self.taunt_matchup(seat, target.seat), None)
            }
            (_, Choice::Revive { target, .. }) => {
                Forecast::of(self.revive_matchup(seat.piece(target)), None)
            }
            (_, Choice::Hack { target, .. }) => {
                Forecast::of(self.hack_matchup(seat, target.plot.owner()), None)
            }
            (_, Choice::Fire(target)) => {
                let id = self.site_in_hand(seat, prompt)?.id();
                let (_, distance) =
                    self.line_of_fire(id).into_iter().find(|aim| aim.0 == target)?;
                let gun = self.gun(seat, id)?;
                Forecast::of(self.attack_matchup(gun.accuracy, target, distance), gun.damage)
            }
            (_, Choice::Teleport(_)) => {
                let goal = self.site_in_hand(seat, prompt)?.teleport_goal();
                Forecast::chance(
                    1.0 - Odds::of_failed_save(self.effectiveness(seat), goal).win,
                    None,
                )
            }
            (_, Choice::Tank(TankMove::Attack(target))) => {
                Forecast::of(self.tank_attack_matchup(target?), self.rules().book().shell)
            }
            (_, Choice::Tank(TankMove::AntiTank(Some(_)))) => {
                Forecast::of(Self::anti_tank_matchup(), DiceSpec::flat(1))
            }
            (_, Choice::Night(NightAction::Rizz(_))) => Forecast::of(self.rizz_matchup(seat), None),
            (Prompt::Ambush { target, .. }, Choice::Ambush(Ambush::Complex)) => {
                Forecast::of(self.complex_ambush(seat, target.seat), None)
            }
            (Prompt::Command(id), Choice::Command { to, target }) => {
                let sight =
                    self.creature_targets(id, to).find(|sight| Some(sight.target) == target)?;
                let gun = id.kind.info(self.rules()).gun;
                Forecast::of(
                    self.attack_matchup(gun.accuracy, sight.target, sight.distance),
                    gun.damage,
                )
            }
            (Prompt::Tackle { journey, .. }, Choice::Accept) => {
                Forecast::of(self.tackle_matchup(seat, journey.piece.seat), None)
            }
            (Prompt::Athletic, Choice::Accept) => Forecast::of(self.free_kick(seat, 0), None),
            (Prompt::AvoidAmbush { target, .. }, Choice::Accept) => {
                let faces = (1..=6).filter(|face| self.escape(target, *face).is_some()).count();
                Forecast::chance(faces as f32 / 6.0, None)
            }
            (Prompt::Revenge { .. }, Choice::Accept) => {
                self.forecast_cast(seat, self.reaction_spell(seat, prompt)?)?
            }
            _ => return None,
        })
    }

    pub(super) fn landing(&self, seat: Seat, prompt: Prompt, choice: Choice) -> Option<Landing> {
        let journey = match (prompt, choice) {
            (Prompt::Move(roll), _) => self.chosen_journey(seat, roll, choice),
            (Prompt::NightAmbush { face }, Choice::Move(letter)) => {
                self.journey(seat.piece(letter), face, JourneyKind::Night)
            }
            (_, Choice::Cast(Cast { by, aim: Aim::Steps(steps), .. })) => {
                self.journey(seat.piece(by), steps, JourneyKind::Plain)
            }
            (_, Choice::Cast(Cast { by, spell: Spell::ExplosiveWarp, .. })) => {
                return Some(Landing::at(Place::Pathway(self.warp_space(seat.piece(by))?)));
            }
            (_, Choice::Teleport(letter)) => {
                let space =
                    self.teleport_space(seat.piece(letter), self.site_in_hand(seat, prompt)?);
                return space.map(Place::Pathway).map(Landing::at);
            }
            _ => None,
        };
        journey.map(|journey| self.predict_landing(journey))
    }

    /// The structure that `seat` would use: the one that it has just hacked, or else its own.
    pub(crate) fn site_in_hand(&self, seat: Seat, prompt: Prompt) -> Option<Site> {
        match prompt {
            Prompt::Hacked(id) => self.structure(id),
            _ => self[seat].structure(),
        }
        .map(|structure| structure.site)
    }
}
