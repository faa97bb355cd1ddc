//! A turn: its seven phases in order, and what each choice in it does.

mod ending;
mod kept_spell;
mod menu;
mod pivotal;
mod special_rules;
mod state;

pub use state::{Phase, Turn};

use super::step::Step;
use super::{
    Choice, Condition, Cost, Direction, Discard, Entity, Event, Game, Letter, LuckRoll, Part,
    Peril, Pivotal, Position, Prompt, Score, Seat, Spell, Stance,
};

impl Game {
    pub(super) fn begin_turn(&mut self, seat: Seat) {
        self.position.age_conditions();
        self.position.turn = Turn::new(seat);
        self.position[seat].reactions = 1;
        self.emit(Event::TurnBegan { seat, round: self.position.round });
        for stance in Stance::ALL {
            self.lose(seat, stance.condition());
        }

        let mut skipped = false;
        for goal in std::mem::take(&mut self.position[seat].mind_breaks) {
            let modifier = self.position[seat].score(Score::Constitution);
            skipped |= !self.save(seat, Peril::Spell(Spell::MindBreak), modifier, goal);
        }
        if skipped {
            self.emit(Event::TurnSkipped { seat });
            self.position.turn.saved_due = true;
            self.release_overdue_grapples(seat);
            self.schedule([Step::EndTurn]);
        } else {
            self.schedule([Step::Draw(seat), Step::OpenTurn]);
        }
    }

    /// Asks for the turn's first choice, once its card is drawn.
    pub(super) fn open_turn(&mut self) {
        self.position.turn.saved_due = true;
        self.ask(self.position.turn.seat, Prompt::Turn);
    }

    /// Answers [`Prompt::Turn`]: passes the phases before the choice's own, and makes it.
    pub(super) fn take_turn_choice(&mut self, seat: Seat, choice: Choice) {
        use Step::{DelayedChoice, FirstSpecialRules, SecondSpecialRules};

        let phase = self.position.turn.phase;
        if phase == Phase::Turning {
            let turns =
                [self.position.needed_facing(seat, choice), self.caster_to_turn(seat, choice)];
            for (letter, facing) in turns.into_iter().flatten() {
                self.face(seat, letter, facing);
            }
        }
        let again = Step::Ask(seat, Prompt::Turn);
        let cost = choice.cost();
        match (cost, phase) {
            (Cost::Free, _) => self.schedule([again]),
            (Cost::Action, _) => self.schedule([FirstSpecialRules, again]),
            (Cost::ActionAndBonus, _) => {
                self.schedule([FirstSpecialRules, SecondSpecialRules, again]);
            }
            (Cost::Bonus, Phase::Turning) => {
                return self.schedule([FirstSpecialRules, DelayedChoice(choice)]);
            }
            (Cost::Bonus, _) => self.schedule([SecondSpecialRules, again]),
            (Cost::Tank, Phase::Tank) => self.schedule([again]),
            (Cost::Tank, _) => {
                self.schedule([DelayedChoice(choice)]);
                return self.pass_to_tank();
            }
            (Cost::Rest, Phase::Movement) => return self.schedule([Step::NextRoll]),
            (Cost::Rest, _) => {
                self.schedule([Step::TankPhase, Step::NextRoll]);
                return self.pass_to_tank();
            }
        }
        let turn = &mut self.position.turn;
        turn.bonus_spent |= matches!(cost, Cost::Bonus | Cost::ActionAndBonus);
        if matches!(cost, Cost::Action | Cost::ActionAndBonus) {
            turn.acted = true;
            turn.phase = Phase::Action;
        }
        self.carry_out(seat, choice);
    }

    fn pass_to_tank(&mut self) {
        match self.position.turn.phase {
            Phase::Turning => self.schedule([Step::FirstSpecialRules, Step::SecondSpecialRules]),
            Phase::BonusAction => self.schedule([Step::SecondSpecialRules]),
            _ => {}
        }
    }

    /// Makes a choice that waited for earlier phases, unless they have made it illegal.
    pub(super) fn make_delayed_choice(&mut self, choice: Choice) {
        let seat = self.position.turn.seat;
        if self.is_legal(seat, Prompt::Turn, choice) {
            self.take_turn_choice(seat, choice);
        } else {
            self.emit(Event::Lapsed { seat, choice });
            self.ask(seat, Prompt::Turn);
        }
    }

    fn carry_out(&mut self, seat: Seat, choice: Choice) {
        match choice {
            Choice::Turn(letter) => {
                self.position.turn.turned[letter] = true;
                self.face(seat, letter, self.position[seat.piece(letter)].facing.reversed());
            }
            Choice::DropProne(letter) => self.gain(seat.piece(letter), Condition::Prone, None),
            Choice::Discard(card) => self.discard(seat, card, Discard::Chosen),
            Choice::Pivotal(pivotal) => self.pivotal_moment(seat, pivotal),
            Choice::Attack { by, with, target } => {
                if self.position.allows_double_shot(seat.piece(by), with, target) {
                    self.position.turn.shooter = Some(by);
                }
                self.attack(seat.piece(by), with, target);
            }
            Choice::RunningPunch => {
                self.position.turn.running_punch = true;
                self.emit(Event::WoundUp { seat });
            }
            Choice::Struggle(letter) => self.struggle(seat.piece(letter)),
            Choice::Stance(stance) => self.take_stance(seat, stance),
            Choice::Taunt { by, target } => self.taunt(seat.piece(by), target),
            Choice::Revive { by, target } => self.revive(seat.piece(by), seat.piece(target)),
            Choice::Cast(cast) => {
                self.position.turn.cast = true;
                self.cast(seat, cast);
            }
            Choice::Fortify { site, overtime } => {
                self.fortify(site, self.position.work_rate(site) + u8::from(overtime));
            }
            Choice::Fire(_) | Choice::Teleport(_) => {
                if let Some(structure) = self.position[seat].structure() {
                    self.use_structure(seat, structure.site.id(), choice);
                }
            }
            Choice::Demolish { target, .. } => self.destroy(target, true),
            Choice::Hack { by, target } => self.hack(seat.piece(by), target),
            Choice::Slide { from, to } => self.slide(from, to),
            Choice::Rizz => self.rizz_up(seat),
            Choice::Tank(order) => self.drive_tank(seat, order),
            // Roll only passes the remaining phases, and the rest answer other prompts.
            Choice::Roll
            | Choice::Move(_)
            | Choice::Dash(_)
            | Choice::RunInto { .. }
            | Choice::Ambush(_)
            | Choice::Accept
            | Choice::Decline
            | Choice::Command { .. }
            | Choice::Show(_)
            | Choice::Keep(_)
            | Choice::Night(_) => {}
        }
    }

    fn face(&mut self, seat: Seat, letter: Letter, facing: Direction) {
        let piece = seat.piece(letter);
        if self.position[piece].facing != facing {
            self.position[piece].facing = facing;
            self.emit(Event::Turned { piece, facing });
        }
    }

    fn take_stance(&mut self, seat: Seat, stance: Stance) {
        if stance == Stance::Ready {
            self.position[seat].reactions += 1;
        }
        self.gain(seat, stance.condition(), None);
    }

    pub(super) fn end_turn(&mut self) {
        let Turn { seat, acted, bonus_spent, saved_due, .. } = self.position.turn;
        self.frighten_for(seat);
        self.end_curses(seat, |curse| {
            let idle = !acted && !bonus_spent;
            curse.turns == Some(0) || (curse.spell == Spell::CurseOfTheInitiate && idle)
        });
        if saved_due {
            self.discard_saved(seat);
        }
        self.expire(seat);
        for index in 0..self.position[seat].structures.len() {
            self.expire(self.position[seat].structures[index].site.id());
        }
        self.schedule([Step::PassTurn]);
        for letter in Letter::ALL.into_iter().rev() {
            let piece = seat.piece(letter);
            self.expire(piece);
            if self.position[piece].conditions.turns(Condition::Unconscious) == Some(0) {
                self.schedule([Step::Ask(seat, Prompt::HolyIdol(LuckRoll::Wake(letter)))]);
            }
        }
    }

    pub(super) fn pass_turn(&mut self) {
        let Position { first, turn, .. } = self.position;
        let mut later = first.clockwise().skip_while(|seat| *seat != turn.seat).skip(1);
        match later.find(|seat| self.position[*seat].is_playing()) {
            Some(next) => self.begin_turn(next),
            None if self.rules().has(Part::Night) => self.begin_night(),
            None => self.end_night(),
        }
    }
}

impl Position {
    /// The piece that `choice` needs to face a certain way, and that way.
    fn needed_facing(&self, seat: Seat, choice: Choice) -> Option<(Letter, Direction)> {
        let (by, target): (_, Entity) = match choice {
            Choice::Attack { by, target, .. } => (by, target),
            Choice::Taunt { by, target } => (by, target.into()),
            Choice::Revive { by, target } => (by, seat.piece(target).into()),
            Choice::Hack { by, target } => (by, target.into()),
            Choice::Struggle(by) | Choice::Pivotal(Pivotal::CunningStruggle(by)) => {
                (by, self.grappler(seat.piece(by))?)
            }
            Choice::Cast(cast) => return Some((cast.by, self.bearing(seat, cast)?.direction?)),
            _ => return None,
        };
        Some((by, self.sight(seat.piece(by), target)?.direction?))
    }

    /// Whether it is `seat`'s turn, and not the night after it.
    pub fn is_turn_of(&self, seat: Seat) -> bool {
        self.turn.seat == seat && !self.night && self.ending.is_none()
    }
}
