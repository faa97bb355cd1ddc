//! What a card does for its holder, in lines short enough for a card's face.

use crate::rules::{Card, CreatureKind, DiceSpec, Letter, Meta, Position, Score, Seat, Spell};

/// Two lines of effect, and then the range if the card has one. The numbers include the holder's
/// Magic, and are those of a cast within the free range.
pub(in crate::render) fn lines(position: &Position, seat: Seat, card: Card) -> Vec<String> {
    let (effect, range) = match card {
        Card::Meta(meta) => (meta_effect(meta).to_owned(), None),
        Card::Spell(spell) => (spell_effect(position, seat, spell), range(position, seat, spell)),
    };
    effect.lines().map(str::to_owned).chain(range).collect()
}

fn meta_effect(meta: Meta) -> &'static str {
    match meta {
        Meta::IncreasedPower => "With a spell:\nmore Magic",
        Meta::MaintainingFocus => "With a spell:\nyou keep it",
        Meta::QuickenedSpell => "With a spell:\nkeep your action",
        Meta::SparkOfIntelligence => "With a spell:\nany school",
    }
}

fn spell_effect(position: &Position, seat: Seat, spell: Spell) -> String {
    let info = spell.info(position.rules());
    let magic = position[seat].sheet.magic(info.school);
    let (dice, number) = (info.damage, info.number);
    let with_magic = number.saturating_add_signed(magic);
    let d6 = DiceSpec::new(1, 6).plus(magic);
    let turns = |count: u8| if count == 1 { "1 turn".to_owned() } else { format!("{count} turns") };
    match spell {
        Spell::ExplosiveWarp => "Jump behind\nthe nearest foe".into(),
        Spell::MagicMissile if with_magic == 1 => format!("1 dart of {dice}\nNever misses"),
        Spell::MagicMissile => format!("{with_magic} darts of {dice}\nNever misses"),
        Spell::Fireball => format!("{dice} in a blast\nMay set on fire"),
        Spell::Splash => format!("Soaks, and\nmay deal {dice}"),
        Spell::VineWhip => format!("{dice} to all in line\nRange {d6}"),
        Spell::WindCharge => format!("Pushes, and\nmay deal {dice}"),
        Spell::DoubleStep => "One more roll\nthis turn".into(),
        Spell::PreciseMovement => "Move 1 to 6,\nas you choose".into(),
        Spell::SpellOfSpeed => format!("+{with_magic} to your roll\nthis turn"),
        Spell::WingsOfIcarus => format!("Airborne\nfor {}", turns(number)),
        Spell::HealAilments => "Ends every\ncondition".into(),
        Spell::HealingRemarks => format!("Heals {}\nNeeds a friend", dice.plus(magic)),
        Spell::Parasite => format!("Drains {dice} HP\nNever misses"),
        Spell::SpecialBlessings => format!("Heals 1 a turn\nfor {}", turns(with_magic)),
        Spell::CurseOfTheInitiate => format!("Deals 1 a turn\nfor {}", turns(with_magic)),
        Spell::CurseOfTheStable => "Deals 1 a turn\nuntil it moves".into(),
        Spell::ForcedPolymorph => format!("May make a frog\nfor {}", turns(number)),
        Spell::MassHex => format!("Hurts {number} teams:\n{dice} now, {dice} later"),
        Spell::Hypnotize => "Foe may walk\nbackward".into(),
        Spell::MindBreak => "Foe may lose\nits next turn".into(),
        Spell::MindReader => format!("May show you\n{number} of their cards"),
        Spell::Terrify => format!("Foe may flee\n{with_magic} back"),
        Spell::AvoidAmbush => format!("Run {d6}\nfrom an ambush"),
        Spell::Counterspell => "Cancels a spell\ncast at you".into(),
        Spell::Revenge => format!("Strikes back\nfor {}", dice.plus(magic)),
        Spell::Shield => format!("+{number} Defence\nfor one attack"),
        Spell::AriseThePhantomKing => {
            let lasts = CreatureKind::PhantomKing.info(position.rules()).lasts;
            format!("A king fights\nfor {}", turns(lasts))
        }
        Spell::Bonfire => format!("A fire deals {dice}\nfor {}", turns(number)),
        Spell::Fauna => format!("Stops a piece\nLasts {}", turns(with_magic)),
        Spell::SummoningSimulacrum => format!("A fifth piece\nfor {}", turns(with_magic)),
    }
}

/// The free range in today's weather, and the longest that the holder has the Magic to pay for.
fn range(position: &Position, seat: Seat, spell: Spell) -> Option<String> {
    let info = spell.info(position.rules());
    let spare_magic = position[seat].sheet.magic(info.school) - Score::LEAST;
    let affordable = info.ranges.iter().take(usize::try_from(spare_magic).unwrap_or(0) + 1);
    // With no direction the wind does not count, so any piece stands for the caster.
    let caster = seat.piece(Letter::A);
    let mut ranges = affordable.map(|range| position.spell_range(caster, spell, None, *range));
    let free = ranges.next()?;
    Some(match ranges.next_back() {
        Some(longest) if longest > free => format!("Range {free}, max {longest}"),
        _ => format!("Range {free}"),
    })
}
