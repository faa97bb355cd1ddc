//! Chapter 13: casting a spell, from playing its card to its effect.

mod aim;
mod area;
mod deck;
mod hindrance;
mod reset;
mod spells;

pub use hindrance::Hindrance;

use super::ask::ChoiceSink;
use super::combat::{Actor, PendingDamage};
use super::{
    Aim, Card, Cast, Casting, Cause, Choice, Condition, Die, Entity, Event, Game, Meta, Miscast,
    PieceId, Position, Prompt, Rules, School, Seat, Spell,
};

impl Position {
    /// The momentum that a spell earns, apart from its damage, for being cast on a rival's piece.
    /// It does not matter whether the rival then saves or wins the contest.
    pub(crate) fn momentum_for(&self, casting: Casting) -> u8 {
        let Some(momentum) = &self.rules().house().momentum else { return 0 };
        let mut pieces = self.covered(casting).into_iter().filter_map(Entity::piece);
        if pieces.any(|piece| piece.seat != casting.seat) { momentum.per_spell } else { 0 }
    }

    /// Whether `seat` may cast a spell of `school` with `meta`, as its action or its bonus action.
    fn allows(&self, seat: Seat, school: School, meta: Option<Meta>, bonus: bool) -> bool {
        let proficient = self.rules().is_proficient(self[seat].sheet.class, school);
        let in_time = match (meta, bonus) {
            (None, true) => proficient,
            (Some(Meta::QuickenedSpell), _) => bonus && !proficient,
            (Some(_), true) => false,
            (_, false) => self.has_action(seat),
        };
        in_time
            && school != School::Reaction
            && (meta.is_none() || school.takes_meta_magic())
            && (meta == Some(Meta::SparkOfIntelligence) || self.knows(seat, school))
    }
}

impl Game {
    /// The spells that `seat` can cast on its turn, while the bonus action is not yet past.
    pub(super) fn casts(&self, seat: Seat, actors: &[Actor], offer: &mut impl ChoiceSink) {
        if self.position.turn.cast || self.position[seat].has(Condition::Taunted) {
            return;
        }
        for spell in self.different_cards(seat).filter_map(Card::spell) {
            for (meta, bonus) in self.ways_to_cast(seat, spell) {
                self.position.aims(actors, spell, meta, &mut |by, aim| {
                    offer(Choice::Cast(Cast { spell, by, aim, meta, bonus }));
                });
            }
        }
    }

    /// Each meta-magic card, or none, that `spell` can go with, and whether as the bonus action.
    fn ways_to_cast(&self, seat: Seat, spell: Spell) -> impl Iterator<Item = (Option<Meta>, bool)> {
        let school = spell.school();
        let metas = (self.different_cards(seat).filter_map(Card::meta))
            .filter(move |meta| self.has_meta_for(seat, *meta, spell))
            .map(Some);
        (std::iter::once(None).chain(metas))
            .flat_map(|meta| [(meta, false), (meta, true)])
            .filter(move |(meta, bonus)| self.position.allows(seat, school, *meta, *bonus))
    }

    /// Plays a legal cast, which its victims may counter.
    pub(super) fn cast(&mut self, seat: Seat, cast: Cast) {
        let mut casting = self.declare(seat, cast);
        if let Aim::Toward(direction) = cast.aim {
            let face = self.roll(seat, Die::VineWhip, 6);
            casting.reach =
                self.position.whip_range(casting.caster(), direction, casting.magic, face);
        }
        self.offer_counterspell(casting, seat);
    }

    /// Spends the cards and announces the spell.
    fn declare(&mut self, seat: Seat, cast: Cast) -> Casting {
        let magic = self.position.magic_for(seat, cast);
        self.emit(Event::Cast { seat, cast, magic });
        self.spend_for(seat, cast);
        Casting { seat, cast, magic, reach: 0 }
    }

    /// Asks the next party clockwise from `last`, and lets the spell through when none is left.
    fn offer_counterspell(&mut self, casting: Casting, last: Seat) {
        match last.clockwise().nth(1).filter(|next| *next != casting.seat) {
            Some(next) => self.ask(next, Prompt::Counterspell(casting)),
            None => self.resolve(casting),
        }
    }

    /// Goes on with a spell that nobody countered.
    fn resolve(&mut self, casting: Casting) {
        let Casting { seat, cast, .. } = casting;
        if !self.position[casting.caster()].is_up() {
            return;
        }
        if cast.spell.school() == School::Summoning && self.position[seat].summon.is_some() {
            self.ask(seat, Prompt::ReplaceSummon(casting));
        } else {
            self.take_effect(casting);
        }
    }

    /// Answers [`Prompt::ReplaceSummon`]: the old summon ends, or the new spell fails (13.2).
    pub(super) fn replace_summon(&mut self, casting: Casting, replace: bool) {
        if replace {
            self.take_effect(casting);
        } else {
            self.emit(Event::Fizzled { seat: casting.seat, spell: casting.cast.spell });
            self.apply_meta_magic(casting);
        }
    }

    fn take_effect(&mut self, casting: Casting) {
        let Casting { seat, cast, .. } = casting;
        if cast.spell.school() == School::Psychic {
            self.roll(seat, Die::Nosebleed, 6);
        }
        let earned = self.position.momentum_for(casting);
        // Only a resignation can take a target away between the casting and here.
        if !matches!(cast.aim, Aim::At(target) if self.position.locate(target).is_none()) {
            spells::effect(cast.spell)(self, casting);
        }
        self.earn_momentum(seat, earned);
        self.damage_annustar_for(cast);
        self.apply_meta_magic(casting);
    }

    /// After a spell, Maintaining Focus returns its card, and one of an unknown school miscasts.
    fn apply_meta_magic(&mut self, casting: Casting) {
        let Casting { seat, cast, .. } = casting;
        if cast.meta == Some(Meta::MaintainingFocus) {
            self.return_to_hand(seat, cast.spell.into());
        }
        if !self.position.knows(seat, cast.spell.school()) {
            self.miscast(casting.caster());
        }
    }

    fn damage_annustar_for(&mut self, cast: Cast) {
        let costs = &self.rules().house().annustar;
        let spell = match cast.spell.school() {
            School::Legendary => costs.legendary,
            School::Summoning => costs.summoning,
            _ => costs.other,
        };
        self.damage_annustar(spell + cast.meta.map_or(0, |_| costs.meta_magic));
    }

    fn miscast(&mut self, piece: PieceId) {
        let face = self.dice.roll(20);
        let table = &self.rules().house().miscast;
        let miscast = Miscast::rolled(self.rules(), face);
        self.emit(Event::Miscast { piece, face, miscast });
        match miscast {
            Miscast::Frog => self.gain(piece, Condition::Morphed, Some(table.frog_turns)),
            Miscast::Backlash => {
                let throw = self.dice.throw(table.backlash);
                self.deal_damage(&[PendingDamage::new(piece, throw, Cause::Miscast)], None);
            }
            Miscast::Stumble => self.gain(piece, Condition::Prone, None),
            Miscast::Fumble => self.discard_at_random(piece.seat),
            Miscast::Rift => self.damage_annustar(table.rift),
            Miscast::Harmless => {}
        }
    }
}

impl Miscast {
    /// The row for that face of the d20.
    pub(crate) fn rolled(rules: Rules, face: u8) -> Self {
        let row = rules.house().miscast.rows.iter().find(|(highest, _)| face <= *highest);
        row.map_or(Self::Harmless, |(_, miscast)| *miscast)
    }
}

impl Casting {
    /// Its one target, or the caster if it names none.
    fn target(self) -> Entity {
        self.cast.aim.targets().iter().next().unwrap_or(self.caster().into())
    }

    /// The number on its card.
    fn number(self, rules: Rules) -> u8 {
        self.cast.spell.info(rules).number
    }

    /// That number + Magic, as a count of turns or spaces.
    fn count(self, rules: Rules) -> u8 {
        self.number(rules).saturating_add_signed(self.magic)
    }
}
