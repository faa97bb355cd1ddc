//! The operator's commands, which are safe beside a running bot.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::config::Config;
use crate::store;

pub fn check(config: &Config) -> Result<()> {
    write!(io::stdout(), "{config}")?;
    config.token()?;
    Ok(writeln!(
        io::stdout(),
        "\nThe configuration is valid. Only Discord can say whether the token is."
    )?)
}

pub fn backup(config: &Config, target: &Path) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let copy = runtime.block_on(store::backup(&config.database, target));
    let (database, target) = (config.database.display(), target.display());
    copy.with_context(|| format!("cannot back up {database} to {target}"))?;
    Ok(writeln!(io::stdout(), "Copied {database} to {target}.")?)
}
