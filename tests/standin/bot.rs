//! The real binary, run against the stand-in.

use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncRead, BufReader};
use tokio::process::{Child, Command};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::shared::{PATIENCE, Shared};
use super::{Discord, TOKEN};

/// A bot with a folder and a database of its own. Dropping it kills the process.
pub struct Bot {
    // Before `folder`, so that the process is killed before its files go.
    process: Option<Process>,
    folder: TempDir,
    env: Vec<(String, String)>,
    limitable: bool,
    url: String,
    shared: Shared,
}

struct Process {
    child: Child,
    /// Ends when all of the output is in the log.
    logger: JoinHandle<()>,
}

impl Bot {
    /// A bot with the default settings, online.
    pub async fn start(discord: &Discord) -> Self {
        let mut bot = Self::new(discord);
        bot.restart().await;
        bot
    }

    /// A bot that is not running yet, to be set up and then given to [`Self::restart`] or
    /// [`Self::spawn`].
    pub fn new(discord: &Discord) -> Self {
        Self {
            process: None,
            folder: TempDir::new().expect("a temporary folder"),
            env: Vec::new(),
            limitable: false,
            url: discord.url().to_owned(),
            shared: discord.shared.clone(),
        }
    }

    /// Sets a variable from the next start on. `LUDO_DISCORD_API_URL` cannot be changed.
    pub fn env(&mut self, name: &str, value: &str) -> &mut Self {
        self.env.push((name.to_owned(), value.to_owned()));
        self
    }

    /// From the next start on, a write past [`Self::limit_files_to`] fails, and is not fatal.
    pub fn expect_file_limits(&mut self) -> &mut Self {
        self.limitable = true;
        self
    }

    /// Makes the running bot's writes fail past this size in any file. Unlike a file's mode, this
    /// binds root and files that are already open. It needs Linux's `prlimit`, and no privilege.
    pub async fn limit_files_to(&mut self, bytes: Option<u64>) {
        assert!(self.limitable, "the limit's signal would kill the bot");
        let soft = bytes.map_or("unlimited".to_owned(), |bytes| bytes.to_string());
        let arguments = [format!("--pid={}", self.pid()), format!("--fsize={soft}:")];
        let set = Command::new("prlimit").args(arguments).status().await;
        assert!(set.expect("prlimit, from util-linux").success(), "the limit was not set");
    }

    /// Writes the `config.toml` that the next start reads.
    pub fn config(&mut self, toml: &str) -> &mut Self {
        std::fs::write(self.folder().join("config.toml"), toml).expect("a writable folder");
        self
    }

    /// The working directory.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn database(&self) -> PathBuf {
        self.folder().join("ludo.db")
    }

    /// The binary with this bot's folder and settings, for a subcommand or a second process.
    pub fn command(&self) -> Command {
        let binary = env!("CARGO_BIN_EXE_ludicrous-ludo");
        let mut command = Command::new(binary);
        if self.limitable {
            command = Command::new("/bin/sh");
            command.args(["-c", r#"trap '' XFSZ; exec "$0" "$@""#, binary]);
        }
        // A developer's own token, settings or proxy must not reach it.
        command
            .env_clear()
            .env("NO_COLOR", "1")
            .env("DISCORD_TOKEN", TOKEN)
            .env("LUDO_DATABASE", self.database())
            .envs(self.env.iter().cloned())
            .env("LUDO_DISCORD_API_URL", &self.url)
            .current_dir(self.folder())
            .stdin(Stdio::null())
            .kill_on_drop(true);
        command
    }

    /// Starts the process, without waiting for it to come online.
    pub fn spawn(&mut self) {
        assert!(self.process.is_none(), "the bot is already running");
        let mut command = self.command();
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().expect("the binary starts");
        let stdout = record(child.stdout.take().expect("piped"), self.shared.clone());
        let stderr = record(child.stderr.take().expect("piped"), self.shared.clone());
        let shared = self.shared.clone();
        let logger = tokio::spawn(async move {
            tokio::join!(stdout, stderr);
            shared.change(|world| world.bot_died = true);
        });
        self.process = Some(Process { child, logger });
    }

    /// Kills the process if there is one, starts another on the same database, and waits until it
    /// is online.
    pub async fn restart(&mut self) {
        if self.process.is_some() {
            self.kill().await;
        }
        self.spawn();
        self.shared.wait_online().await;
    }

    /// `kill -9`.
    pub async fn kill(&mut self) {
        self.child().start_kill().expect("the bot can be killed");
        self.exit().await;
    }

    /// Sends SIGTERM, and waits for the exit.
    pub async fn terminate(&mut self) -> ExitStatus {
        self.signal_stop().await;
        self.exit().await
    }

    /// Sends SIGTERM.
    pub async fn signal_stop(&mut self) {
        let pid = self.pid().to_string();
        // The shell's `kill` is there even where the program of that name is not.
        let sent = Command::new("sh").args(["-c", "kill -TERM $0", &pid]).status().await;
        assert!(sent.expect("a shell").success(), "SIGTERM was not sent");
    }

    /// Waits for the process to end by itself.
    pub async fn exit(&mut self) -> ExitStatus {
        let mut process = self.process.take().expect("the bot is not running");
        let Ok(status) = timeout(PATIENCE, process.child.wait()).await else {
            panic!("the bot did not exit:\n{}", self.log());
        };
        process.logger.await.expect("the log is read to its end");
        self.shared.change(|world| {
            world.bot_died = false;
            world.gateway.forget_sessions();
        });
        status.expect("an exit status")
    }

    pub fn pid(&mut self) -> u32 {
        self.child().id().expect("the bot has exited")
    }

    /// Everything printed so far, over all starts.
    pub fn log(&self) -> String {
        self.shared.read(|world| world.bot_log.clone())
    }

    pub async fn wait_for_log(&self, words: &str) {
        let what = format!("{words:?} in the log");
        self.shared.wait(&what, |world| world.bot_log.contains(words).then_some(())).await;
    }

    fn child(&mut self) -> &mut Child {
        &mut self.process.as_mut().expect("the bot is not running").child
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        if let Some(process) = &self.process {
            process.logger.abort();
        }
    }
}

async fn record(output: impl AsyncRead + Unpin, shared: Shared) {
    let mut lines = BufReader::new(output).split(b'\n');
    while let Ok(Some(line)) = lines.next_segment().await {
        let line = format!("{}\n", String::from_utf8_lossy(&line));
        shared.change(|world| world.bot_log += &line);
    }
}
