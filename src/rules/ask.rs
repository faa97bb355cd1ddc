//! Prompts: whether a seat is asked, which answers are legal, and what each answer does.

use super::{Choice, Event, Game, Policy, Position, Prompt, Seat, Spell};

impl Position {
    /// Whether `seat` has anything to decide. Only public facts count, so that neither a pause nor
    /// its absence gives a card away.
    pub(super) fn has_decision(&self, seat: Seat, prompt: Prompt) -> bool {
        let party = &self[seat];
        party.is_playing()
            && match prompt {
                Prompt::Turn | Prompt::Tank | Prompt::ReplaceSummon(_) => true,
                Prompt::Move(roll) => offers_any(|offer| self.moves(seat, roll, offer)),
                Prompt::Ambush { target, .. } => self[target].is_up(),
                Prompt::Tackle { journey, tackler } => self.can_tackle(tackler, journey),
                Prompt::OpportunityAttack { .. }
                | Prompt::Retaliation { .. }
                | Prompt::CounterPunch { .. } => {
                    party.can_react()
                        && offers_any(|offer| self.reaction_attacks(seat, prompt, offer))
                }
                Prompt::FollowUp { .. } => {
                    offers_any(|offer| self.reaction_attacks(seat, prompt, offer))
                }
                Prompt::Recover { piece, from } => {
                    party.can_react() && self[piece].can_act() && self[piece].has(from)
                }
                Prompt::Athletic => self.can_retake_kick(seat),
                Prompt::AvoidAmbush { .. }
                | Prompt::Counterspell(_)
                | Prompt::Shield(_)
                | Prompt::Revenge { .. } => self.reaction_spell(seat, prompt).is_some(),
                Prompt::Hacked(id) => offers_any(|offer| self.hacked_choices(seat, id, offer)),
                Prompt::HolyIdol(roll) => self.can_invoke_idol(seat, roll),
                Prompt::Command(creature) => self.creature(creature).is_some(),
                Prompt::Show { .. } => usize::from(party.cards) > self.cards_shown(),
                Prompt::Keep => party.cards > 0,
                Prompt::Night => !self.must_sleep(seat),
                Prompt::NightAmbush { face } => {
                    offers_any(|offer| self.night_ambushes(seat, face, offer))
                }
            }
    }
}

/// A callback that receives the legal choices one by one, so that listing them need not allocate.
pub(super) trait ChoiceSink: FnMut(Choice) {}

impl<F: FnMut(Choice)> ChoiceSink for F {}

/// Whether `list` offers at least one choice.
pub(super) fn offers_any(list: impl FnOnce(&mut &mut dyn FnMut(Choice))) -> bool {
    let mut found = false;
    let mut offer: &mut dyn FnMut(Choice) = &mut |_| found = true;
    list(&mut offer);
    found
}

impl Prompt {
    /// The card that accepting it casts.
    pub fn spell(self) -> Option<Spell> {
        match self {
            Self::AvoidAmbush { .. } => Some(Spell::AvoidAmbush),
            Self::Counterspell(_) => Some(Spell::Counterspell),
            Self::Shield(_) => Some(Spell::Shield),
            Self::Revenge { .. } => Some(Spell::Revenge),
            _ => None,
        }
    }
}

impl Game {
    /// Asks `seat` a question. With nothing to decide it is declined, and a standing order answers at
    /// once. Otherwise the game waits, so this must be the last thing that a step does, unless it is
    /// asking several seats at once.
    pub(super) fn ask(&mut self, seat: Seat, prompt: Prompt) {
        if !self.position.has_decision(seat, prompt) {
            return self.answer(seat, prompt, Choice::Decline);
        }
        let order = prompt.order().map(|order| (order, self.secrets[seat].orders.get(order)));
        match order {
            None | Some((_, Policy::Ask)) => self.prompts[seat] = Some(prompt),
            Some((order, policy)) => {
                let choice = self.policy_answer(seat, prompt, policy);
                if !choice.is_passive() {
                    self.emit(Event::OrderFired { seat, order, choice });
                }
                self.answer(seat, prompt, choice);
            }
        }
    }

    pub(super) fn is_legal(&self, seat: Seat, prompt: Prompt, choice: Choice) -> bool {
        let mut choices = Vec::new();
        self.list(seat, prompt, &mut choices);
        choices.contains(&choice)
    }

    /// Fills `choices`, which must be empty, with the legal answers.
    pub(super) fn list(&self, seat: Seat, prompt: Prompt, choices: &mut Vec<Choice>) {
        let position = &self.position;
        let offer = &mut |choice| choices.push(choice);
        match prompt {
            Prompt::Turn => self.list_turn(seat, choices),
            Prompt::Move(roll) => position.moves(seat, roll, offer),
            Prompt::Ambush { .. } => choices.extend(Position::AMBUSHES),
            Prompt::Tank => position.tank_moves(seat, offer),
            Prompt::Command(creature) => position.commands(creature, offer),
            Prompt::Show { .. } => self.show_choices(seat, choices),
            Prompt::Keep => self.keep_choices(seat, offer),
            Prompt::Night => position.night_actions(seat, offer),
            Prompt::Hacked(structure) => {
                position.hacked_choices(seat, structure, offer);
                offer(Choice::Decline);
                self.keep_caster_in_place(seat, choices);
            }
            Prompt::NightAmbush { face } => {
                position.night_ambushes(seat, face, offer);
                offer(Choice::Decline);
            }
            Prompt::OpportunityAttack { .. }
            | Prompt::Retaliation { .. }
            | Prompt::CounterPunch { .. }
            | Prompt::FollowUp { .. } => {
                position.reaction_attacks(seat, prompt, offer);
                offer(Choice::Decline);
            }
            Prompt::Tackle { .. }
            | Prompt::Recover { .. }
            | Prompt::Athletic
            | Prompt::HolyIdol(_)
            | Prompt::ReplaceSummon(_)
            | Prompt::AvoidAmbush { .. }
            | Prompt::Counterspell(_)
            | Prompt::Shield(_)
            | Prompt::Revenge { .. } => {
                if self.can_accept(seat, prompt) {
                    offer(Choice::Accept);
                }
                offer(Choice::Decline);
            }
        }
    }

    /// Whether `seat` holds the card, if the prompt needs one.
    pub(super) fn can_accept(&self, seat: Seat, prompt: Prompt) -> bool {
        prompt.spell().is_none_or(|spell| self.holds(seat, spell))
    }

    /// Carries out a legal answer. Every prompt also takes `Decline`, and then resumes whatever
    /// it interrupted.
    pub(super) fn answer(&mut self, seat: Seat, prompt: Prompt, choice: Choice) {
        let accepted = choice == Choice::Accept;
        match (prompt, choice) {
            (Prompt::Turn, _) => self.take_turn_choice(seat, choice),
            (Prompt::Move(roll), _) => self.move_by(seat, roll, choice),
            (Prompt::Ambush { journey, target }, Choice::Ambush(kind)) => {
                self.ambush(journey, target, kind);
            }
            (Prompt::Ambush { journey, .. }, _) => self.arrive(journey),
            (Prompt::Hacked(structure), _) => self.use_structure(seat, structure, choice),
            (Prompt::Tackle { journey, tackler }, Choice::Accept) => self.tackle(journey, tackler),
            (Prompt::Tackle { journey, .. }, _) => self.advance(journey),
            (Prompt::FollowUp { .. }, Choice::Attack { by, with, target }) => {
                self.attack(seat.piece(by), with, target);
            }
            (_, Choice::Attack { by, with, target }) => {
                self.react(seat, prompt);
                self.attack(seat.piece(by), with, target);
            }
            (Prompt::Recover { piece, from }, Choice::Accept) => {
                self.react(seat, prompt);
                self.lose(piece, from);
            }
            (Prompt::Athletic, Choice::Accept) => self.retake_kick(seat),
            (Prompt::AvoidAmbush { journey, target }, _) => {
                self.avoid_ambush(journey, target, accepted);
            }
            (Prompt::Counterspell(casting), _) => self.counterspell(seat, casting, accepted),
            (Prompt::ReplaceSummon(casting), _) => self.replace_summon(casting, accepted),
            (Prompt::Shield(strike), _) => self.shield(seat, strike, accepted),
            (Prompt::Revenge { .. }, Choice::Accept) => self.take_revenge(seat, prompt),
            (Prompt::Tank, Choice::Tank(order)) => self.drive_tank(seat, order),
            (Prompt::HolyIdol(roll), _) => self.roll_luck(seat, roll, accepted),
            (Prompt::Command(creature), Choice::Command { to, target }) => {
                self.command(creature, to, target);
            }
            (Prompt::Show { to }, Choice::Show(cards)) => self.show(seat, to, cards),
            (Prompt::Show { to }, _) => self.show_all(seat, to),
            (Prompt::Keep, Choice::Keep(saved)) => self.secrets[seat].keep = saved,
            (Prompt::Night, Choice::Night(action)) => self.secrets[seat].night = Some(action),
            (Prompt::NightAmbush { face }, Choice::Move(letter)) => {
                self.start_night_ambush(seat.piece(letter), face);
            }
            _ => {}
        }
    }

    /// Spends the reaction that accepting `prompt` costs.
    pub(super) fn react(&mut self, seat: Seat, prompt: Prompt) {
        let reactions = &mut self.position[seat].reactions;
        *reactions = reactions.saturating_sub(1);
        self.events.extend(prompt.order().map(|order| Event::Reacted { seat, order }));
    }
}
