//! What each policy answers. It may look at its own seat's hand, and at no other secret.

use crate::rules::ask::offers_any;
use crate::rules::{
    Ambush, Attack, Card, Choice, CompanionKind, CreatureId, Entity, Game, Journey, Meta,
    NightAction, PieceId, Place, Policy, Position, Post, Prompt, Saved, School, Seat, Spell,
    Strike, StructureKind, TankMove, Targets,
};

impl Choice {
    /// Whether it does nothing notable, so that no event reports that an order chose it.
    pub(in crate::rules) fn is_passive(self) -> bool {
        matches!(
            self,
            Self::Decline
                | Self::Tank(TankMove::Shield | TankMove::Attack(None) | TankMove::AntiTank(None))
                | Self::Command { target: None, .. }
                | Self::Keep(Saved { spell: None, meta: None })
                | Self::Night(NightAction::Sleep)
        )
    }
}

impl Game {
    pub(in crate::rules) fn default_answer(&self, seat: Seat, prompt: Prompt) -> Option<Choice> {
        prompt.order().map(|_| self.policy_answer(seat, prompt, Policy::default()))
    }

    /// The answer to an open prompt that has a standing order.
    pub(in crate::rules) fn policy_answer(
        &self,
        seat: Seat,
        prompt: Prompt,
        policy: Policy,
    ) -> Choice {
        let position = &self.position;
        match prompt {
            Prompt::Tank => Choice::Tank(position.tank_policy(seat, policy)),
            Prompt::Night => Choice::Night(position.night_policy(seat, policy)),
            Prompt::Ambush { .. } => Choice::Ambush(Ambush::Simple),
            Prompt::Command(creature) => position.creature_policy(seat, creature, policy),
            Prompt::Show { .. } => self.cards_to_show(seat, policy),
            Prompt::Keep if policy == Policy::Never => Choice::Keep(Saved::default()),
            Prompt::Keep => Choice::Keep(self.cards_to_keep(seat)),
            _ if policy == Policy::Never || !self.can_accept(seat, prompt) => Choice::Decline,
            _ => {
                let mut choices = Vec::new();
                self.list(seat, prompt, &mut choices);
                let worth = |choice: &Choice| {
                    policy == Policy::Always || position.is_sensible(seat, prompt, *choice)
                };
                choices.into_iter().find(worth).unwrap_or(Choice::Decline)
            }
        }
    }

    fn cards_to_show(&self, seat: Seat, policy: Policy) -> Choice {
        let mut cards = self.secrets[seat].hand.clone();
        if policy != Policy::Oldest {
            cards.sort_by_key(|card| match card.spell().map(Spell::school) {
                Some(school) if !self.position.knows(seat, school) => 0,
                None => 1,
                Some(School::Reaction | School::Legendary) => 3,
                Some(_) => 2,
            });
        }
        cards.truncate(self.position.cards_shown());
        cards.sort_unstable();
        Choice::Show(cards.into_iter().collect())
    }

    /// A kept spell must be cast, so this leaves out those that could do their caster harm.
    fn cards_to_keep(&self, seat: Seat) -> Saved {
        use Spell::{ExplosiveWarp, Fireball, HealAilments, VineWhip, WindCharge};
        let spell = (self.different_cards(seat).filter_map(Card::spell))
            .filter(|spell| self.position.knows(seat, spell.school()))
            .filter(|spell| {
                !matches!(spell, ExplosiveWarp | Fireball | HealAilments | VineWhip | WindCharge)
            })
            .min_by_key(|spell| {
                let untargeted = matches!(
                    spell.info(self.rules()).targets,
                    Targets::Party | Targets::Own | Targets::Steps
                );
                (spell.school() == School::Reaction, !untargeted)
            });
        let meta = Some(Meta::MaintainingFocus).filter(|meta| {
            self.holds(seat, *meta) && spell.is_some_and(|spell| spell.school().takes_meta_magic())
        });
        Saved { spell, meta }
    }
}

impl Position {
    fn is_sensible(&self, seat: Seat, prompt: Prompt, choice: Choice) -> bool {
        match (prompt, choice) {
            (_, Choice::Attack { with: Attack::SnatchedStone, .. }) => false,
            (Prompt::Tackle { journey, .. }, _) => self.is_worth_tackling(seat, journey),
            (Prompt::AvoidAmbush { target, .. }, _) => {
                (1..=6).any(|face| self.escape(target, face).is_some())
            }
            (Prompt::Counterspell(casting), _) => {
                !matches!(casting.cast.spell, Spell::MindReader | Spell::MassHex)
            }
            (Prompt::Shield(strike), _) => self.is_worth_shielding(seat, strike),
            (Prompt::Revenge { target, .. }, _) => !matches!(target, Entity::Structure(_)),
            (Prompt::HolyIdol(_), _) => {
                self.annustar + StructureKind::HolyIdol.info(self.rules()).annustar
                    < self.rules().book().annustar_limit
            }
            _ => true,
        }
    }

    /// How far along its own route a piece is, or 0 for anything else.
    fn progress_of(&self, entity: Entity) -> u8 {
        let progress = |piece: PieceId| Some(piece.seat.progress(self[piece].space()?) + 1);
        entity.piece().and_then(progress).unwrap_or(0)
    }

    fn is_worth_tackling(&self, seat: Seat, journey: Journey) -> bool {
        let end = journey.destination();
        let victim = end.space().and_then(|space| self.occupant(space));
        end == Place::Home
            || victim.and_then(Entity::owner) == Some(seat)
            || seat
                .pieces()
                .all(|own| self.progress_of(own.into()) < self.progress_of(journey.piece.into()))
    }

    fn is_worth_shielding(&self, seat: Seat, strike: Strike) -> bool {
        self.strike_damage(strike).most() >= self[seat].hp
            && !self.weapon_of(strike).info(self.rules()).pure
    }

    fn tank_policy(&self, seat: Seat, policy: Policy) -> TankMove {
        let piece =
            self.artillery_targets(seat).max_by_key(|piece| self.progress_of((*piece).into()));
        let tank = || self.exposed_tanks(seat).min_by_key(|other| self[*other].tank.hp);
        match (policy, self[seat].tank.post) {
            (Policy::Guard, _) | (Policy::Never, Post::Shield) => TankMove::Shield,
            (Policy::Never, Post::Attack) => TankMove::Attack(piece),
            (Policy::Never, Post::AntiTank) => TankMove::AntiTank(tank()),
            _ if piece.is_some() => TankMove::Attack(piece),
            (Policy::Hunt, _) if tank().is_some() => TankMove::AntiTank(tank()),
            _ => TankMove::Shield,
        }
    }

    fn night_policy(&self, seat: Seat, policy: Policy) -> NightAction {
        let party = &self[seat];
        let sensible = policy == Policy::Sensible && party.exhaustion == 0;
        if (sensible || policy == Policy::Rizz) && party.companion.is_none() {
            // The two kinds play alike, so the round picks one, for variety.
            let kinds = [CompanionKind::Catgirl, CompanionKind::Catboy];
            return NightAction::Rizz(kinds[usize::from(self.round % 2)]);
        }
        let could_ambush = |face| offers_any(|offer| self.night_ambushes(seat, face, offer));
        if (sensible || policy == Policy::Ambush) && (1..=6).any(could_ambush) {
            return NightAction::Ambush;
        }
        NightAction::Sleep
    }

    /// Attacks the rival that is furthest ahead, or else moves as near to a rival as it can.
    fn creature_policy(&self, seat: Seat, creature: CreatureId, policy: Policy) -> Choice {
        let rivals = self.on_pathway().filter(|(piece, _)| self.is_foe(seat, (*piece).into()));
        let mut best = None;
        self.commands(creature, &mut |choice| {
            let Choice::Command { to, target } = choice else { return };
            if target.is_some_and(|target| !self.is_foe(seat, target)) {
                return;
            }
            let gap = rivals.clone().map(|(_, at)| at.apart(to)).min();
            let score = (target.map(|target| self.progress_of(target)), std::cmp::Reverse(gap));
            // The first command is to stay put, and a later one must do better.
            let is_better = match best {
                None => true,
                Some((best_score, _)) => policy != Policy::Never && score > best_score,
            };
            if is_better {
                best = Some((score, choice));
            }
        });
        best.map_or(Choice::Decline, |(_, choice)| choice)
    }
}
