//! Earning momentum, and choosing when to spend it. Under rules with none, all of this is 0.

use super::{Evaluator, best};
use crate::rules::{Choice, PieceId};

/// A point of momentum that is earned, in steps.
const EARNED: f32 = 1.0;
/// What a point is worth while it is kept, as a part of a step now. It cannot be sent back, and may
/// later reach an ambush or safety.
const KEPT: f32 = 1.1;
/// The room that is enough for the next hit's momentum.
const ROOM_NEEDED: f32 = 6.0;
/// What each point of that room is worth, when it is missing.
const ROOM: f32 = 0.45;

impl Evaluator<'_> {
    /// This party earning so many points, as far as it has room for them.
    pub(super) fn earning(&self, points: f32) -> f32 {
        let room = self.position.most_momentum().saturating_sub(self.party().momentum);
        EARNED * points.min(room.into())
    }

    /// One point that is earned at some later time, when there will be room for it.
    pub(super) fn later_point(&self) -> f32 {
        if self.position.most_momentum() > 0 { EARNED } else { 0.0 }
    }

    /// A dash: its move, less the momentum that it uses up.
    pub(super) fn dash(&self, choice: Choice, piece: PieceId) -> f32 {
        let held = f32::from(self.party().momentum);
        let room = f32::from(self.position.most_momentum()) - held;
        let step = best(self.team().map(|(own, _)| -self.delay(own, 1.0)));
        let keeping = step * (KEPT * held - ROOM * (ROOM_NEEDED - room).max(0.0));
        self.walk(choice, piece) - keeping
    }
}
