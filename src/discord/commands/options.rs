//! The fixed lists that a command's options offer.

use std::fmt::Debug;

use serenity::all::{
    CommandInteraction, CommandOptionType, Context, CreateCommandOption, ResolvedValue,
};
use strum::VariantArray;

/// One of an enum's variants, by its name in lower case.
///
/// poise's own `ChoiceParameter` sends an index, whose meaning a later version could change.
pub(super) struct OneOf<T>(pub T);

fn name(variant: &impl Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

#[async_trait::async_trait]
impl<T: VariantArray + Debug + Copy> poise::SlashArgument for OneOf<T> {
    async fn extract(
        _: &Context,
        _: &CommandInteraction,
        value: &ResolvedValue<'_>,
    ) -> Result<Self, poise::SlashArgError> {
        let named = |variant: &&T| matches!(value, ResolvedValue::String(s) if *s == name(variant));
        let unknown = poise::SlashArgError::new_command_structure_mismatch("an unknown choice");
        T::VARIANTS.iter().find(named).copied().map(Self).ok_or(unknown)
    }

    fn create(option: CreateCommandOption) -> CreateCommandOption {
        let names = T::VARIANTS.iter().map(name);
        names.fold(option.kind(CommandOptionType::String), |option, name| {
            option.add_string_choice(&name, &name)
        })
    }
}
