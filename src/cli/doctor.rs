//! `doctor`, which prints one line for each check of the database and of Discord.

use std::cell::Cell;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::Path;

use anyhow::{Result, ensure};

use super::bot::{clock, discord_config};
use super::config::Config;
use crate::discord::doctor::{self, DoctorOptions, Finding, Verdict};
use crate::service::ChannelId;
use crate::store;

/// Fails if any check does. It changes nothing in the database, and is safe while the bot runs.
pub fn run(config: &Config, channel: Option<NonZero<u64>>) -> Result<()> {
    let failures = Cell::new(0);
    let report = |finding: Finding| {
        if finding.verdict == Verdict::Fail {
            failures.set(failures.get() + 1);
        }
        // If the reader has gone, carry on, so that the sample messages are still deleted.
        writeln!(io::stdout(), "{finding}").ok();
    };
    let database = std::path::absolute(&config.database)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    report(runtime.block_on(check_database(&database)));

    match discord_config(config) {
        Ok(config) => {
            let bot_is_running = store::is_in_use(&database);
            let channel = channel.map(|id| ChannelId(id.get()));
            let options = DoctorOptions { config, clock: clock(), bot_is_running, channel };
            runtime.block_on(doctor::run(options, &report))?;
        }
        Err(error) => report(Finding::new(Verdict::Fail, "token", format!("{error:#}"))),
    }
    ensure!(failures.get() == 0, "{} of the checks failed", failures.get());
    Ok(())
}

async fn check_database(path: &Path) -> Finding {
    let file_above = path.ancestors().skip(1).find(|above| above.is_file());
    let (verdict, detail) = if let Some(file) = file_above {
        (Verdict::Fail, format!("{} is a file, and not a folder", file.display()))
    } else if !path.exists() {
        (Verdict::Warn, "there is none yet, and the bot will create it".to_owned())
    } else if let Err(error) = store::check_file(path).await {
        (Verdict::Fail, error.to_string())
    } else {
        (Verdict::Pass, "every page and index is intact".to_owned())
    };
    Finding::new(verdict, "database", format!("{}: {detail}", path.display()))
}
