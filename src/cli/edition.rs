//! The `--edition` and `--rules` options of `play` and `simulate`.

use anyhow::ensure;

use super::names::one_of;
use crate::rules::{Preset, Rules};

#[derive(clap::Args)]
pub(super) struct RulesArgs {
    /// The starter rules, for a first game, have no structures, tanks or nights [default: complete]
    #[arg(long, value_parser = one_of::<Preset>(), ignore_case = true)]
    rules: Option<Preset>,

    /// The edition of the rules, from 1 up [default: the newest]
    #[arg(long, value_name = "N", value_parser = parse)]
    edition: Option<Rules>,
}

impl RulesArgs {
    pub fn rules(&self) -> anyhow::Result<Rules> {
        let edition = self.edition.unwrap_or_else(Rules::newest);
        let rules = edition.with_preset(self.rules.unwrap_or_default());
        ensure!(
            self.edition.is_none() || rules.edition() == edition.edition(),
            "edition {} has no starter rules: leave out --edition or --rules",
            edition.edition()
        );
        Ok(rules)
    }
}

fn parse(text: &str) -> Result<Rules, String> {
    let number = text.trim().parse().map_err(|_| "an edition is a number, such as 1")?;
    Rules::of_edition(number).map_err(|error| error.to_string())
}
