//! What the network is told about one party.
//!
//! An input's number follows from the order of the calls here. Any change to them needs new weights,
//! from `examples/train`.

use arrayvec::ArrayVec;
use enum_map::Enum;
use strum::VariantArray;

use super::formula::race_odds;
use crate::rules::{
    Card, Class, Condition, Direction, Format, Letter, Meta, Perk, Phase, Piece, Place, Position,
    Score, Seat, Space, Spell, StructureKind, Summoned,
};

/// How many inputs there are.
pub const INPUTS: usize = 565;
/// More than can be non-zero at once.
const MOST_ACTIVE: usize = 256;
/// How far along the pathway a piece notices its rivals.
const SIGHT: usize = 12;
/// The pieces, from the leader back, whose surroundings and conditions are told apart.
const LEADERS: usize = 3;
/// The steps made from the yard at which a piece's worth is learnt. Between them it is interpolated.
const STEPS: [f32; 18] =
    [0., 1., 6., 12., 18., 24., 30., 35., 39., 42., 44., 45., 46., 47., 48., 49., 51., 52.];

/// The inputs for one party. Most are zero, and are left out.
pub struct Inputs {
    /// Each input's number and value. A number may come twice, and its values then add up.
    pub active: ArrayVec<(u16, f32), MOST_ACTIVE>,
    /// The logarithm of its odds by the race alone, which the network corrects.
    pub race: f32,
    /// The number of the next input.
    next: usize,
}

impl Inputs {
    /// `hand` is the party's cards, if whoever is looking knows them.
    pub fn new(position: &Position, seat: Seat, hand: Option<&[Card]>) -> Self {
        let race = race_odds(position, seat).ln();
        let mut inputs = Self { active: ArrayVec::new(), race, next: 0 };
        inputs.game(position);
        inputs.turn(position, seat);
        inputs.pieces(position, seat);
        inputs.party(position, seat);
        inputs.yard(position, seat);
        inputs.rivals(position, seat);
        inputs.hand(position, seat, hand);
        debug_assert_eq!(inputs.next, INPUTS);
        inputs
    }

    fn game(&mut self, position: &Position) {
        let rules = position.rules();
        self.one_of(Format::LENGTH, Some(position.format as usize));
        self.one_of(Seat::LENGTH + 1, Some(position.seats().count()));
        self.flag(rules.is_first());
        self.flag(rules.is_starter());
        self.flag(position.is_interrupted());
    }

    fn turn(&mut self, position: &Position, seat: Seat) {
        let turn = position.turn;
        let wait = position.seats_from(turn.seat).position(|other| other == seat);
        self.one_of(Seat::LENGTH, wait);
        let own = turn.seat == seat;
        let may_act = !turn.acted && turn.phase <= Phase::Action;
        let may_use_bonus = !turn.bonus_spent && turn.phase <= Phase::BonusAction;
        for is_so in [may_act, may_use_bonus, turn.running_punch, turn.true_aim, turn.ill_omen] {
            self.flag(own && is_so);
        }
        for steps in [turn.speed, turn.extra_rolls * 4, turn.precise.map_or(0, |(_, steps)| steps)]
        {
            self.amount(if own { f32::from(steps) / 4.0 } else { 0.0 });
        }
    }

    fn pieces(&mut self, position: &Position, seat: Seat) {
        let mut pieces = [Letter::A, Letter::B, Letter::C, Letter::D]
            .map(|letter| &position[seat].pieces[letter]);
        pieces.sort_by_key(|piece| std::cmp::Reverse(steps_made(seat, piece)));

        // What a piece's place is worth depends on how many must get home.
        let by_format = self.reserve(Format::LENGTH * pieces.len() * STEPS.len());
        let exact = self.reserve(usize::from(Seat::DOOR) + 1);
        for (rank, piece) in pieces.iter().enumerate() {
            let first = by_format + (position.format as usize * pieces.len() + rank) * STEPS.len();
            self.interpolate(first, &STEPS, steps_made(seat, piece).into());
            if let Some(space) = piece.space() {
                self.set(exact + usize::from(seat.progress(space)), 1.0);
            }
        }
        let in_prison = pieces.iter().filter(|piece| matches!(piece.place, Place::Prison(_)));
        self.amount(in_prison.count() as f32);

        let mut on_pathway = pieces.into_iter().filter(|piece| piece.space().is_some());
        for _ in 0..LEADERS {
            self.piece(position, seat, on_pathway.next());
        }
    }

    /// A piece's conditions, and the nearest rival on each side of it.
    fn piece(&mut self, position: &Position, seat: Seat, piece: Option<&Piece>) {
        let conditions = self.reserve(Condition::LENGTH);
        let [behind, ahead] = [(); 2].map(|()| self.reserve(SIGHT));
        let [faces_back, fallen, turns_fallen] = [(); 3].map(|()| self.reserve(1));
        let Some((piece, space)) = piece.and_then(|piece| Some((piece, piece.space()?))) else {
            return;
        };
        for condition in piece.conditions.iter() {
            self.set(conditions + condition as usize, 1.0);
        }
        self.set(faces_back, f32::from(piece.facing == Direction::Backward));
        if let Some(turns) = piece.conditions.turns(Condition::Unconscious) {
            self.set(fallen, f32::from(seat.progress(space)) / 25.0);
            self.set(turns_fallen, f32::from(turns) / 2.0);
        }
        let rivals =
            position.on_pathway().filter(|(id, _)| id.seat != seat && position[*id].is_up());
        let (mut to_behind, mut to_ahead) = (u8::MAX, u8::MAX);
        for (rival, at) in rivals {
            if can_reach(rival.seat, at, space) {
                to_behind = to_behind.min(at.steps_to(space));
            }
            if can_reach(seat, space, at) {
                to_ahead = to_ahead.min(space.steps_to(at));
            }
        }
        for (first, distance) in [(behind, to_behind), (ahead, to_ahead)] {
            if (1..=SIGHT).contains(&distance.into()) {
                self.set(first + usize::from(distance) - 1, 1.0);
            }
        }
    }

    fn party(&mut self, position: &Position, seat: Seat) {
        let party = &position[seat];
        self.one_of(Class::LENGTH, Some(party.sheet.class as usize));
        self.one_of(Perk::VARIANTS.len(), Some(party.sheet.perk as usize));
        for &score in Score::VARIANTS {
            self.amount(f32::from(party.sheet[score]) / 2.0);
        }
        self.scale(&[0., 2., 4., 7., 11., 20.], party.hp.into());
        self.scale(&[0., 3., 6., 9., 12.], party.momentum.into());
        self.scale(&[0., 1., 3., 8.], party.ammunition.into());
        self.scale(&[0., 1., 3., 8.], party.pivotal_in.into());
        let conditions = self.reserve(Condition::LENGTH);
        for condition in party.conditions.iter() {
            self.set(conditions + condition as usize, 1.0);
        }
        self.amount(party.curses.len() as f32);
        self.amount(party.mind_breaks.len() as f32);
        self.amount(f32::from(party.exhaustion) / 2.0);
        self.amount(party.reactions.into());
        let summons = self.reserve(4);
        if let Some(summon) = party.summon {
            let kind = match summon.what {
                Summoned::PhantomKing => 0,
                Summoned::Bonfire(_) => 1,
                Summoned::Fauna(_) => 2,
                Summoned::Simulacrum => 3,
            };
            self.set(summons + kind, f32::from(summon.turns) / 3.0);
        }
    }

    /// The tank, the companion and the structure.
    fn yard(&mut self, position: &Position, seat: Seat) {
        let party = &position[seat];
        self.one_of(3, (party.tank.hp > 0).then_some(party.tank.post as usize));
        self.one_of(2, party.companion.map(|companion| companion.kind as usize));
        let [built, begun] = [(); 2].map(|()| self.reserve(StructureKind::LENGTH));
        if let Some(structure) = party.structure() {
            let kind = structure.site.kind;
            if structure.built {
                self.set(built + kind as usize, 1.0);
            } else {
                let work = kind.info(position.rules()).work;
                self.set(begun + kind as usize, f32::from(structure.points) / f32::from(work));
            }
        }
    }

    /// How soon a rival may win, which decides how long this party's advantages have to pay.
    fn rivals(&mut self, position: &Position, seat: Seat) {
        let rivals = position.seats().filter(|other| *other != seat);
        let best = rivals.clone().map(|rival| race_odds(position, rival)).fold(0.0, f32::max);
        let best = best.ln();
        self.scale(&[-21., -19., -17., -15.5, -14., -12.5, -11., -9., -5.], best);
        self.scale(&[-4., -2., -1., 0., 1., 2., 4.], self.race - best);
        self.scale(
            &[0., 3., 6., 12.],
            rivals.map(|rival| position[rival].hp).min().unwrap_or(0).into(),
        );
    }

    fn hand(&mut self, position: &Position, seat: Seat, hand: Option<&[Card]>) {
        self.amount(if hand.is_none() { f32::from(position[seat].cards) / 2.0 } else { 0.0 });
        self.flag(hand.is_some());
        let (spells, metas) = (self.reserve(Spell::LENGTH), self.reserve(Meta::LENGTH));
        let uncastable = self.reserve(1);
        for card in hand.unwrap_or_default() {
            let input = match *card {
                Card::Spell(spell) if position.knows(seat, spell.school()) => {
                    spells + spell as usize
                }
                Card::Spell(_) => uncastable,
                Card::Meta(meta) => metas + meta as usize,
            };
            self.set(input, 1.0);
        }
    }

    /// Takes the next `count` inputs, and returns the number of the first.
    fn reserve(&mut self, count: usize) -> usize {
        self.next += count;
        self.next - count
    }

    fn set(&mut self, input: usize, value: f32) {
        // Only a hand-built position can have too many, and its chance is then less exact.
        if value != 0.0 && !self.active.is_full() {
            self.active.push((input as u16, value));
        }
    }

    fn amount(&mut self, value: f32) {
        let input = self.reserve(1);
        self.set(input, value);
    }

    fn flag(&mut self, is_so: bool) {
        self.amount(is_so.into());
    }

    fn one_of(&mut self, count: usize, which: Option<usize>) {
        let first = self.reserve(count);
        if let Some(which) = which {
            self.set(first + which, 1.0);
        }
    }

    fn scale(&mut self, marks: &[f32], value: f32) {
        let first = self.reserve(marks.len());
        self.interpolate(first, marks, value);
    }

    /// Shares 1 between the inputs of the two `marks` on either side of `value`.
    fn interpolate(&mut self, first: usize, marks: &[f32], value: f32) {
        let above = marks.partition_point(|mark| *mark < value).clamp(1, marks.len() - 1);
        let part = ((value - marks[above - 1]) / (marks[above] - marks[above - 1])).clamp(0.0, 1.0);
        self.set(first + above - 1, 1.0 - part);
        self.set(first + above, part);
    }
}

fn steps_made(seat: Seat, piece: &Piece) -> u8 {
    match piece.place {
        Place::Pathway(space) => seat.progress(space) + 1,
        Place::Home => Seat::DOOR + 2,
        Place::Absent | Place::Yard | Place::Prison(_) => 0,
    }
}

/// Whether a piece of `seat` on `from` comes to `to` before it turns for home.
fn can_reach(seat: Seat, from: Space, to: Space) -> bool {
    (seat.progress(from)..=Seat::DOOR).contains(&seat.progress(to))
}
