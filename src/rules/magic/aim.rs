//! What a spell can be aimed at, and what its range costs (13.5).

use arrayvec::ArrayVec;

use crate::rules::combat::{Actor, Sight};
use crate::rules::edition::SpellInfo;
use crate::rules::{
    Aim, Cast, Direction, Entity, Few, JourneyKind, Letter, Meta, PieceId, Position, School, Score,
    Seat, Space, Spell, Targets,
};

/// The distance and direction of a spell's target from its caster.
#[derive(Debug, Clone, Copy)]
pub(in crate::rules) struct Bearing {
    pub distance: u8,
    pub direction: Option<Direction>,
}

impl Bearing {
    const HERE: Self = Self { distance: 0, direction: None };
}

impl From<Sight> for Bearing {
    fn from(sight: Sight) -> Self {
        Self { distance: sight.distance, direction: sight.direction }
    }
}

/// One piece about to aim one spell.
struct Aiming<'a> {
    position: &'a Position,
    actor: &'a Actor,
    spell: Spell,
    meta: Option<Meta>,
}

impl Position {
    /// The Magic that is left for a spell at `bearing`, if it reaches that far.
    pub(super) fn magic_at(
        &self,
        caster: PieceId,
        spell: Spell,
        meta: Option<Meta>,
        bearing: Bearing,
    ) -> Option<i8> {
        let info = spell.info(self.rules());
        let band = match bearing.distance {
            0 => 0,
            distance => (info.ranges.iter()).position(|range| {
                distance <= self.spell_range(caster, spell, bearing.direction, *range)
            })?,
        };
        let mut magic = self[caster.seat].sheet.magic(info.school) - band as i8;
        if meta == Some(Meta::IncreasedPower) {
            magic = (magic + 2).min(Score::MOST);
        }
        (magic >= Score::LEAST).then_some(magic)
    }

    /// `range`, adjusted for wind and fog.
    pub(crate) fn spell_range(
        &self,
        caster: PieceId,
        spell: Spell,
        direction: Option<Direction>,
        range: u8,
    ) -> u8 {
        let info = spell.info(self.rules());
        let boost = match (self[caster].space(), direction) {
            (Some(space), Some(way)) if info.windblown => self.wind.boost(space.heading(way)),
            _ => 0,
        };
        let range = range.saturating_add_signed(boost).max(1);
        if info.school == School::Psychic { range } else { self.visible(range) }
    }

    /// The Magic that a legal cast is made with, after its range band and meta-magic.
    pub fn magic_for(&self, seat: Seat, cast: Cast) -> i8 {
        let bearing = self.bearing(seat, cast).unwrap_or(Bearing::HERE);
        self.magic_at(seat.piece(cast.by), cast.spell, cast.meta, bearing).unwrap_or(Score::LEAST)
    }

    /// Where the furthest target of `cast` lies, unless it is the caster itself.
    pub(in crate::rules) fn bearing(&self, seat: Seat, cast: Cast) -> Option<Bearing> {
        let caster = seat.piece(cast.by);
        match cast.aim {
            Aim::Toward(way) => Some(Bearing { distance: 0, direction: Some(way) }),
            Aim::Space(target) => {
                let from = self[caster].space()?;
                let mut all = Direction::BOTH.into_iter().flat_map(|way| ahead(from, way));
                all.find(|(space, _)| *space == target).map(|(_, bearing)| bearing)
            }
            aim => Some(self.sight(caster, aim.targets().iter().last()?)?.into()),
        }
    }

    /// Every caster and aim for `spell`.
    pub(super) fn aims(
        &self,
        actors: &[Actor],
        spell: Spell,
        meta: Option<Meta>,
        offer: &mut dyn FnMut(Letter, Aim),
    ) {
        // A miscast falls on the caster, so with a Spark it always matters who casts.
        let anyone = spell.info(self.rules()).targets == Targets::Party
            && meta != Some(Meta::SparkOfIntelligence);
        for actor in actors.iter().take(if anyone { 1 } else { usize::MAX }) {
            let aiming = Aiming { position: self, actor, spell, meta };
            aiming.list(&mut |aim| offer(actor.piece.letter, aim));
        }
    }
}

/// The spaces of the straight that way, each with its bearing.
fn ahead(from: Space, way: Direction) -> impl Iterator<Item = (Space, Bearing)> {
    from.straight(way).zip((1..).map(move |distance| Bearing { distance, direction: Some(way) }))
}

impl Aiming<'_> {
    fn info(&self) -> &'static SpellInfo {
        self.spell.info(self.position.rules())
    }

    fn magic(&self, bearing: impl Into<Bearing>) -> Option<i8> {
        self.position.magic_at(self.actor.piece, self.spell, self.meta, bearing.into())
    }

    fn list(&self, offer: &mut dyn FnMut(Aim)) {
        let (position, caster) = (self.position, self.actor.piece);
        match (self.spell, self.info().targets) {
            (Spell::ExplosiveWarp, _) if position.warp_space(caster).is_none() => {}
            (Spell::Bonfire, _) if position.weather.is_wet() => {}
            (Spell::MagicMissile | Spell::MassHex, _) => self.multi_target_aims(offer),
            (_, Targets::Party | Targets::Own) => offer(Aim::Own),
            (_, Targets::Steps) => (1..=6)
                .filter(|steps| position.journey(caster, *steps, JourneyKind::Plain).is_some())
                .for_each(|steps| offer(Aim::Steps(steps))),
            (_, Targets::Line) => (self.actor.directions())
                .filter(|way| self.vine_whip_can_reach(*way))
                .for_each(|way| offer(Aim::Toward(way))),
            (_, Targets::Space) => (self.actor.directions())
                .flat_map(|way| ahead(self.actor.space, way))
                .filter(|(space, _)| {
                    position.is_free(*space) && position.obstacle(*space).is_none()
                })
                .filter(|(_, bearing)| self.magic(*bearing).is_some())
                .for_each(|(space, _)| offer(Aim::Space(space))),
            (_, targets) => {
                if targets == Targets::OwnOrTeammate {
                    offer(Aim::Own);
                }
                self.targets().for_each(|sight| offer(Aim::At(sight.target)));
            }
        }
    }

    /// What is faced, within reach, and of a kind that the spell can target.
    fn targets(&self) -> impl Iterator<Item = Sight> {
        let (info, seat) = (self.info(), self.actor.piece.seat);
        self.actor.faced().filter(move |sight| {
            let target = sight.target;
            let foe = self.position.is_foe(seat, target);
            let teammate = target.piece().filter(|piece| piece.seat == seat);
            let awake_teammate = teammate.is_some_and(|piece| self.position[piece].is_up());
            let fits = match info.targets {
                Targets::Teammate => awake_teammate,
                Targets::OwnOrTeammate => teammate.is_some(),
                Targets::TeammateOrEntity => awake_teammate || foe,
                Targets::Opponent => foe && matches!(target, Entity::Piece(_)),
                Targets::OpponentOrCreature => foe && !matches!(target, Entity::Structure(_)),
                _ => foe,
            };
            fits && !sight.across
                && (info.pierces || !sight.blocked)
                && self.magic(*sight).is_some()
        })
    }

    /// Whether the best roll would let a Vine Whip reach an enemy that way.
    fn vine_whip_can_reach(&self, way: Direction) -> bool {
        let (position, caster) = (self.position, self.actor.piece);
        self.magic(Bearing::HERE).is_some_and(|magic| {
            let reach = position.whip_range(caster, way, magic, 6);
            position
                .vine_whip_targets(caster, way, reach)
                .iter()
                .any(|hit| position.is_foe(caster.seat, *hit))
        })
    }

    /// Every set of targets in one direction, grouped by the furthest, which sets the range band.
    fn multi_target_aims(&self, offer: &mut dyn FnMut(Aim)) {
        for (nth, way) in self.actor.directions().enumerate() {
            let line: ArrayVec<_, 16> =
                self.targets().filter(|sight| sight.is_in_direction(way)).collect();
            for (index, furthest) in line.iter().enumerate() {
                // The structure beside the caster lies both ways, and is offered alone only once.
                if nth > 0 && furthest.direction.is_none() {
                    continue;
                }
                let last = furthest.target;
                let offer = &mut |nearer: Few<Entity>| offer(Aim::Several(nearer.with(last)));
                if self.spell == Spell::MassHex {
                    mass_hex_targets(
                        &line[..index],
                        last,
                        self.info().number.into(),
                        Few::default(),
                        offer,
                    );
                } else if let Some(magic) = self.magic(*furthest) {
                    share_darts(
                        &line[..=index],
                        self.info().number as i8 + magic - 1,
                        Few::default(),
                        offer,
                    );
                }
            }
        }
    }
}

/// Offers every way to add `darts` more targets from `line`, repeats allowed.
fn share_darts(line: &[Sight], darts: i8, aimed: Few<Entity>, offer: &mut dyn FnMut(Few<Entity>)) {
    if darts == 0 {
        return offer(aimed);
    }
    for (index, sight) in line.iter().enumerate() {
        share_darts(&line[index..], darts - 1, aimed.with(sight.target), offer);
    }
}

/// Offers every set from `line` whose teams differ from each other and from `last`'s. With
/// `last`, a set has at most `most` targets.
fn mass_hex_targets(
    line: &[Sight],
    last: Entity,
    most: usize,
    aimed: Few<Entity>,
    offer: &mut dyn FnMut(Few<Entity>),
) {
    offer(aimed);
    if aimed.len() + 1 == most {
        return;
    }
    for (index, sight) in line.iter().enumerate() {
        if aimed.with(last).iter().all(|other| other.owner() != sight.target.owner()) {
            mass_hex_targets(&line[index + 1..], last, most, aimed.with(sight.target), offer);
        }
    }
}
