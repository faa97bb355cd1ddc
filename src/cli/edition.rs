//! The `--edition` option of `play` and `simulate`.

use crate::rules::Rules;

#[derive(clap::Args)]
pub(super) struct EditionArg {
    /// The edition of the rules, from 1 up [default: the newest]
    #[arg(long, value_name = "N", value_parser = parse)]
    edition: Option<Rules>,
}

impl EditionArg {
    pub fn rules(&self) -> Rules {
        self.edition.unwrap_or_else(Rules::newest)
    }
}

fn parse(text: &str) -> Result<Rules, String> {
    let number = text.trim().parse().map_err(|_| "an edition is a number, such as 1")?;
    Rules::of_edition(number).map_err(|error| error.to_string())
}
