//! Choosing the database, and noticing when another one was probably meant.
//!
//! The default starts from the working folder, but a relative path in the configuration file starts
//! from that file's folder. So `database = "ludo.db"` is not always the default.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::source::Source;

const DEFAULT: &str = "ludo.db";

pub fn choose(source: &mut Source) -> Result<PathBuf> {
    let in_file = source.text_in_file("database").map(PathBuf::from);
    let is_overridden = source.is_in_environment("database");
    let chosen = source.path("database")?.unwrap_or_else(|| DEFAULT.into());
    let written = in_file.unwrap_or_else(|| DEFAULT.into());
    let depends_on_folder = !is_overridden && written.is_relative();

    let others = [source.folder().join(&written), written, DEFAULT.into()];
    let is_another = |other: &&PathBuf| other.canonicalize().ok() != chosen.canonicalize().ok();
    let Some(other) = others.iter().filter(is_another).find(|other| holds_data(other)) else {
        return Ok(chosen);
    };
    let is_same_name = other.file_name() == chosen.file_name();
    let (used, other) = (std::path::absolute(&chosen)?, std::path::absolute(other)?);
    let (used, other) = (used.display(), other.display());
    match (holds_data(&chosen), depends_on_folder && is_same_name) {
        (false, true) => bail!(
            "database: the settings lead to {used}, which would be a new database, although there is \
             one at {other}. A relative path in the configuration file starts from that file's \
             folder, and the default from the working folder. Set `database` to the whole path of \
             the one that you mean"
        ),
        (false, false) => {
            source
                .warn(format!("{used} would be a new database, although there is one at {other}"));
        }
        (true, true) => source.warn(format!(
            "the database is {used}, and not {other}; set `database` to a whole path to be sure"
        )),
        (true, false) => {}
    }
    Ok(chosen)
}

fn holds_data(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}
