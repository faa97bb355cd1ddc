//! Dice as the range of what they can roll, for people who do not read "2d4".

use crate::rules::{Aim, Card, Cast, DiceSpec, Letter, View};

/// "2–8", or "3" for a fixed amount. Damage and healing are never less than 1.
pub(super) fn range(dice: DiceSpec) -> String {
    let (least, most) = (dice.count.saturating_add_signed(dice.modifier).max(1), dice.most());
    if least == most { most.to_string() } else { format!("{least}–{most}") }
}

/// What `card` does for the party of `view`, at a range that costs it no Magic.
pub fn card_effect(view: View<'_>, card: Card) -> String {
    let magic = card.spell().map_or(0, |spell| {
        let cast = Cast { spell, by: Letter::A, aim: Aim::Own, meta: None, bonus: false };
        view.position().magic_for(view.seat(), cast)
    });
    worked_out(view.rules().card_text(card), magic)
}

/// A card's `text` with its sums done: with a `magic` of 2, "3 + Magic darts, each for 1d4" becomes
/// "5 darts, each for 1–4".
pub(super) fn worked_out(text: &str, magic: i8) -> String {
    let mut words = Vec::new();
    let mut rest = &text.split(' ').collect::<Vec<_>>()[..];
    while let [word, after @ ..] = rest {
        rest = after;
        let (amount, mut punctuation) = split_punctuation(word);
        let Some(mut dice) = parse(amount) else {
            words.push((*word).to_owned());
            continue;
        };
        if let ["+", next, after @ ..] = rest
            && let ("Magic", ending) = split_punctuation(next)
        {
            (dice, punctuation, rest) = (dice.plus(magic), ending, after);
        }
        words.push(range(dice) + punctuation);
    }
    words.join(" ")
}

fn split_punctuation(word: &str) -> (&str, &str) {
    word.split_at(word.trim_end_matches([',', '.', ':']).len())
}

/// Reads "3", "2d4" or "1d6+2". A signed number, such as "+2", is a bonus and not an amount.
fn parse(amount: &str) -> Option<DiceSpec> {
    let Some((count, rest)) = amount.split_once('d') else {
        let is_amount = amount.starts_with(|digit| matches!(digit, '1'..='9'));
        return amount.parse().ok().filter(|_| is_amount).map(DiceSpec::flat);
    };
    let (sides, modifier) = rest.split_once('+').unwrap_or((rest, "0"));
    Some(DiceSpec::new(count.parse().ok()?, sides.parse().ok()?).plus(modifier.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_become_ranges_and_magic_is_added() {
        assert_eq!(worked_out("3 + Magic darts, each for 1d4.", 2), "5 darts, each for 1–4.");
        assert_eq!(worked_out("Heals 2d6 + Magic, or 1d6+2.", -2), "Heals 1–10, or 3–8.");
        assert_eq!(worked_out("+2 Magic, and 0 to 6 more", 1), "+2 Magic, and 0 to 6 more");
    }
}
