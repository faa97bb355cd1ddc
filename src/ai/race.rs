//! Who is how far along. Every valuation is counted in this file's unit: one step of a piece that
//! has to get home.

use enum_map::EnumMap;

use crate::rules::{Condition, Letter, PieceId, Place, Position, Seat};

/// Being out of the yard, which took a 6.
const ENTRY: f32 = 1.0;
/// How much more the last step is worth than the first: it leaves less time to be sent back.
const LATE_STEP: f32 = 0.7;
/// Being home, beyond the steps there: safety, and a free kick.
const HOME: f32 = 14.0;
/// Being in prison, beside being in the yard.
const PRISON: f32 = -3.0;
/// The part of its worth that an unconscious piece keeps.
const FALLEN: f32 = 0.6;
/// The same when it cannot be eliminated by failing to wake, before the steps that that may cost.
const FALLEN_WITH_SETBACK: f32 = 0.9;
/// The chance that it is then carried back.
const CARRIED_BACK: f32 = 0.4;
/// What the best spare piece counts for, beside one that has to get home.
const SPARE: f32 = 0.27;
/// The lead that makes a party e times as likely to win as another, for each piece to bring home.
const LEAD_SCALE: f32 = 18.0;

/// The worth of every party's pieces.
pub(super) struct Race {
    /// The pieces to bring home.
    goal: usize,
    pieces: EnumMap<Seat, [f32; 4]>,
    standings: EnumMap<Seat, f32>,
    /// How far back each party's pieces go if they fail to wake, unless that eliminates them.
    setbacks: EnumMap<Seat, Option<u8>>,
}

impl Race {
    pub fn new(position: &Position) -> Self {
        let goal = position.goal();
        let setbacks = EnumMap::from_fn(|seat| position.setback(seat));
        let pieces = EnumMap::from_fn(|seat: Seat| {
            std::array::from_fn(|index| {
                let piece = &position[seat.piece(Letter::ALL[index])];
                if piece.has(Condition::Unconscious) {
                    worth_fallen(seat, piece.place, setbacks[seat])
                } else {
                    worth_at(seat, piece.place)
                }
            })
        });
        Self { goal, pieces, standings: pieces.map(|_, pieces| standing(goal, pieces)), setbacks }
    }

    /// What its party gains if `piece` comes to be awake at `place`.
    pub fn gain_at(&self, piece: PieceId, place: Place) -> f32 {
        self.gain(piece, worth_at(piece.seat, place))
    }

    /// What its party gains if `piece` comes to lie unconscious at `place`.
    pub fn gain_fallen(&self, piece: PieceId, place: Place) -> f32 {
        self.gain(piece, worth_fallen(piece.seat, place, self.setbacks[piece.seat]))
    }

    fn gain(&self, piece: PieceId, worth: f32) -> f32 {
        let mut pieces = self.pieces[piece.seat];
        // A Simulacrum is not in the race.
        let Some(changed) = pieces.get_mut(piece.letter as usize) else { return 0.0 };
        *changed = worth;
        standing(self.goal, pieces) - self.standings[piece.seat]
    }

    /// Roughly how far the leader is from winning.
    pub fn steps_to_win(&self) -> f32 {
        let finished = self.goal as f32 * worth_at(Seat::Red, Place::Home);
        let leader = self.standings.values().copied().fold(0.0, f32::max);
        (finished - leader).max(0.0)
    }

    /// Each party's rough odds of winning, as weights to set against each other.
    pub fn odds(&self, position: &Position) -> EnumMap<Seat, f32> {
        let scale = LEAD_SCALE * (self.goal as f32).sqrt();
        self.standings.map(
            |seat, standing| {
                if position[seat].is_playing() { (standing / scale).exp() } else { 0.0 }
            },
        )
    }
}

fn worth_fallen(seat: Seat, place: Place, setback: Option<u8>) -> f32 {
    let awake = worth_at(seat, place);
    match setback.zip(place.space()) {
        Some((spaces, space)) => {
            let back = Place::Pathway(seat.space(seat.progress(space).saturating_sub(spaces)));
            FALLEN_WITH_SETBACK * (awake - CARRIED_BACK * (awake - worth_at(seat, back)))
        }
        None => FALLEN * awake,
    }
}

fn worth_at(seat: Seat, place: Place) -> f32 {
    let lap = f32::from(Seat::DOOR + 1);
    let after = |steps: f32| ENTRY + steps * (1.0 + LATE_STEP * (steps / lap - 1.0) / 2.0);
    match place {
        Place::Absent | Place::Yard => 0.0,
        Place::Prison(_) => PRISON,
        Place::Pathway(space) => after(seat.progress(space).into()),
        Place::Home => after(lap) + HOME,
    }
}

/// The pieces that have to get home count in full, and each spare less than the one before.
fn standing(goal: usize, [a, b, c, d]: [f32; 4]) -> f32 {
    let ordered = |a: f32, b: f32| if a > b { (a, b) } else { (b, a) };
    let ((a, b), (c, d)) = (ordered(a, b), ordered(c, d));
    let ((first, c), (b, last)) = (ordered(a, c), ordered(b, d));
    let (second, third) = ordered(b, c);
    match goal {
        ..=1 => first + SPARE * (second + SPARE * (third + SPARE * last)),
        2 => first + second + SPARE * (third + SPARE * last),
        3 => first + second + third + SPARE * last,
        4.. => first + second + third + last,
    }
}
