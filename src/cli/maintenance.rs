//! `check` and `backup`, which are safe to run while the bot does.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::config::Config;
use crate::store;

pub fn check(config: &Config) -> Result<()> {
    write!(io::stdout(), "{config}")?;
    config.token()?;
    let database = std::path::absolute(&config.database)?;
    ensure!(!database.is_dir(), "database: {} is a folder; name a file in it", database.display());
    if database.exists() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let usable = runtime.block_on(store::check_usable(&database));
        usable.with_context(|| format!("database: cannot use {}", database.display()))?;
    } else {
        if let Some(file) = database.ancestors().find(|above| above.is_file()) {
            bail!("database: {} is a file, and not a folder", file.display());
        }
        writeln!(
            io::stdout(),
            "\nThere is no {} yet. The bot will create it.",
            database.display()
        )?;
    }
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
