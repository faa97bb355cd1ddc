//! A party that is being edited in the builder. It may be illegal, so it is never stored: it is
//! encoded in the custom ids of the builder's controls.

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::rules::{Class, Focus, Language, Perk, Score, Sheet};

/// The values that a score can take.
pub(super) const SCORES: [i8; 5] = [-2, -1, 0, 1, 2];

/// A sheet that serializes as one digit for each part: class, ten scores, perk, language, then the
/// focuses. A digit is the index of a variant, so new variants must go last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct EncodedSheet(pub Sheet);

impl From<EncodedSheet> for String {
    fn from(EncodedSheet(sheet): EncodedSheet) -> Self {
        fn digit<T: PartialEq>(all: &[T], one: T) -> char {
            let index = all.iter().position(|other| *other == one).unwrap_or_default();
            char::from(b'0' + index as u8)
        }
        let mut digits = Self::from(digit(Class::VARIANTS, sheet.class));
        digits.extend(sheet.scores.values().map(|score| digit(&SCORES, *score)));
        digits.push(digit(Perk::VARIANTS, sheet.perk));
        digits.push(digit(Language::VARIANTS, sheet.language));
        digits.extend(sheet.focuses.iter().map(|focus| digit(Focus::VARIANTS, focus)));
        digits
    }
}

impl TryFrom<String> for EncodedSheet {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        decode(digits.chars()).map(Self).ok_or("not a party")
    }
}

fn decode(mut digits: impl Iterator<Item = char>) -> Option<Sheet> {
    fn part<T: Copy>(all: &[T], digit: Option<char>) -> Option<T> {
        all.get(digit?.to_digit(10)? as usize).copied()
    }
    let class = part(Class::VARIANTS, digits.next())?;
    let mut scores = EnumMap::<Score, i8>::default();
    for score in scores.values_mut() {
        *score = part(&SCORES, digits.next())?;
    }
    let perk = part(Perk::VARIANTS, digits.next())?;
    let language = part(Language::VARIANTS, digits.next())?;
    let focuses = digits.by_ref().take(Focus::VARIANTS.len());
    let focuses = focuses.map(|d| part(Focus::VARIANTS, Some(d))).collect::<Option<_>>()?;
    digits.next().is_none().then_some(Sheet { class, scores, perk, focuses, language })
}
