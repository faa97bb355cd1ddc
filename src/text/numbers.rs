//! Dice and odds, as they are written.

use crate::rules::{Against, Contest, MovementRoll, Odds, Roll, Save, Space, Throw};

use super::prose::commas;

/// "14 + 4", "14 - 1", "14".
pub(super) fn sum(base: impl ToString, modifier: i8) -> String {
    let base = base.to_string();
    match modifier {
        0 => base,
        1.. => format!("{base} + {modifier}"),
        _ => format!("{base} - {}", modifier.unsigned_abs()),
    }
}

/// "two", "12".
pub(super) fn in_words(number: usize) -> String {
    let words = ["zero", "one", "two", "three", "four", "five", "six"];
    words.get(number).map_or_else(|| number.to_string(), |word| (*word).into())
}

/// A movement die, with what a spell adds to it.
pub(super) fn movement(roll: MovementRoll) -> String {
    sum(roll.face, roll.bonus.cast_signed())
}

/// One side's d20, with the die that advantage or disadvantage discarded.
pub(super) fn roll(roll: Roll) -> String {
    let total = sum(roll.face, roll.modifier);
    match roll.dropped {
        None => total,
        Some(other) if other < roll.face => format!("{total} (advantage, over {other})"),
        Some(other) if other > roll.face => format!("{total} (disadvantage, not {other})"),
        Some(_) => format!("{total} (on both dice)"),
    }
}

/// "14 + 4 against 9 + 3". A natural that overrides the totals is named.
pub(super) fn contest(contest: Contest) -> String {
    let natural = |face: Option<u8>| if face.is_some() { "natural " } else { "" };
    let defence = match contest.against {
        Against::Roll(defence) => roll(defence),
        Against::Number(number) => number.to_string(),
    };
    format!(
        "{}{} against {}{defence}",
        natural(contest.offender_natural()),
        roll(contest.offence),
        natural(contest.defender_natural()),
    )
}

/// "3 + 1, needing 5".
pub(super) fn save(save: Save) -> String {
    format!("{}, needing {}", sum(save.face, save.modifier), save.goal)
}

/// "3 + 4 - 1", unless there is nothing to add up.
pub(super) fn throw(throw: Throw) -> Option<String> {
    let faces: Vec<_> = throw.faces.iter().map(|face| face.to_string()).collect();
    let terms = faces.len() + usize::from(throw.modifier != 0);
    (terms > 1).then(|| sum(faces.join(" + "), throw.modifier))
}

/// The chance of success. It never rounds to 0% or 100%.
pub(super) fn percent(odds: Odds) -> String {
    let exact = odds.success() * 100.0;
    let certain = !(0.001..=99.999).contains(&exact);
    format!("{:.0}%", if certain { exact } else { exact.round().clamp(1.0, 99.0) })
}

/// Spaces in the order of the pathway, with runs shortened: "51, 0 to 4".
pub(super) fn spaces(spaces: impl Iterator<Item = Space>) -> String {
    let mut numbers: Vec<_> = spaces.map(Space::number).collect();
    numbers.sort_unstable();
    numbers.dedup();
    let mut runs: Vec<_> = numbers.chunk_by(|a, b| a + 1 == *b).collect();
    if numbers.first() == Some(&0) && numbers.last() == Some(&(Space::COUNT - 1)) {
        runs.rotate_right(1);
    }
    commas(runs.into_iter().map(|run| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        short => commas(short),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_certainty_reads_as_certain() {
        let of = |win| percent(Odds { win, tie: 0.0 });
        assert_eq!([0.0, 0.002, 0.625, 0.998, 1.0].map(of), ["0%", "1%", "63%", "99%", "100%"]);
    }

    #[test]
    fn spaces_run_in_the_order_of_the_pathway() {
        let of = |numbers: &[u8]| spaces(numbers.iter().copied().filter_map(Space::new));
        assert_eq!(of(&[2, 1, 0, 51, 3]), "51, 0 to 3");
        assert_eq!(of(&[7, 6, 9]), "6, 7, 9");
    }
}
