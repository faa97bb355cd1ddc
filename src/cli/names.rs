//! Options whose value is the name of a variant.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

/// Parses a variant by its name, and lists the names in the help and in errors.
pub(super) fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + Copy + Into<&'static str> + Send + Sync,
{
    let variants = || T::VARIANTS.iter().copied();
    PossibleValuesParser::new(variants().map(T::into)).try_map(move |name| {
        variants().find(|one| name.eq_ignore_ascii_case((*one).into())).ok_or("no such value")
    })
}
