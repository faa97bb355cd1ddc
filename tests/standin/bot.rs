//! The real binary, run against the stand-in.

use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncRead, BufReader};
use tokio::process::{Child, Command};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::shared::{SharedState, WAIT_TIMEOUT};
use super::{Discord, SEED_VARIABLE, TOKEN, test_seed};

/// The bot's process, with its own temporary folder and database. Dropping it kills the process.
pub struct Bot {
    // Before `folder`, so that the process is killed before its files go.
    process: Option<Process>,
    folder: TempDir,
    binary: PathBuf,
    env: Vec<(String, String)>,
    ignores_file_size_signal: bool,
    url: String,
    shared: SharedState,
}

struct Process {
    child: Child,
    /// The task that copies the process's output to the log. It ends when the output does.
    logger: JoinHandle<()>,
}

impl Bot {
    /// Starts a bot with the default settings, and waits until it is online.
    pub async fn start(discord: &Discord) -> Self {
        let mut bot = Self::new(discord);
        bot.restart().await;
        bot
    }

    /// Creates a bot, seeded with [`test_seed`], without starting it. Configure it, then call
    /// [`Self::restart`] or [`Self::spawn`].
    pub fn new(discord: &Discord) -> Self {
        let seed = test_seed().to_string();
        // The test runner shows this only if the test fails.
        println!("seed: {seed} (repeat this run with {SEED_VARIABLE}={seed})");
        Self {
            process: None,
            binary: env!("CARGO_BIN_EXE_ludicrous-ludo").into(),
            folder: TempDir::new().expect("a temporary folder"),
            env: vec![(SEED_VARIABLE.to_owned(), seed)],
            ignores_file_size_signal: false,
            url: discord.url().to_owned(),
            shared: discord.shared.clone(),
        }
    }

    /// Sets an environment variable for later starts. `LUDO_DISCORD_API_URL` cannot be changed.
    pub fn env(&mut self, name: &str, value: &str) -> &mut Self {
        self.env.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Makes later starts run another build of the bot.
    pub fn use_binary(&mut self, binary: PathBuf) {
        self.binary = binary;
    }

    /// Makes later starts ignore SIGXFSZ, so that a write past [`Self::limit_files_to`] returns an
    /// error instead of killing the process.
    pub fn ignore_file_size_signal(&mut self) -> &mut Self {
        self.ignores_file_size_signal = true;
        self
    }

    /// Makes the running bot's writes fail past this size in any file; `None` lifts the limit.
    /// Unlike file permissions, this also applies to root and to files that are already open. It
    /// needs Linux's `prlimit`, and no privilege.
    pub async fn limit_files_to(&mut self, bytes: Option<u64>) {
        assert!(self.ignores_file_size_signal, "the limit's signal would kill the bot");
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

    /// A command that runs the binary with this bot's folder and settings. Use it for a subcommand
    /// or a second process.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.binary);
        if self.ignores_file_size_signal {
            command = Command::new("/bin/sh");
            command.args(["-c", r#"trap '' XFSZ; exec "$0" "$@""#]).arg(&self.binary);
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
            shared.change(|state| state.bot_exited = true);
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
        self.send_sigterm().await;
        self.exit().await
    }

    /// Sends SIGTERM.
    pub async fn send_sigterm(&mut self) {
        let pid = self.pid().to_string();
        // Use the shell's built-in `kill`, because a minimal system may lack the program.
        let sent = Command::new("sh").args(["-c", "kill -TERM $0", &pid]).status().await;
        assert!(sent.expect("a shell").success(), "SIGTERM was not sent");
    }

    /// Waits for the process to end by itself.
    pub async fn exit(&mut self) -> ExitStatus {
        let mut process = self.process.take().expect("the bot is not running");
        let Ok(status) = timeout(WAIT_TIMEOUT, process.child.wait()).await else {
            panic!("the bot did not exit:\n{}", self.log());
        };
        process.logger.await.expect("the log is read to its end");
        self.shared.change(|state| {
            state.bot_exited = false;
            state.gateway.clear_sessions();
        });
        status.expect("an exit status")
    }

    pub fn pid(&mut self) -> u32 {
        self.child().id().expect("the bot has exited")
    }

    /// Everything that the bot has printed, including before any restart.
    pub fn log(&self) -> String {
        self.shared.read(|state| state.bot_log.clone())
    }

    pub async fn wait_for_log(&self, words: &str) {
        let what = format!("{words:?} in the log");
        self.shared.wait(&what, |state| state.bot_log.contains(words).then_some(())).await;
    }

    /// The status and body of `/health` or `/metrics`. The bot must have been started with
    /// `LUDO_METRICS_ADDRESS=127.0.0.1:0`.
    pub async fn get(&self, path: &str) -> (u16, String) {
        self.wait_for_log("/metrics on ").await;
        let log = self.log();
        let (_, rest) = log.rsplit_once("/metrics on ").expect("the address in the log");
        let url = format!("http://{}{path}", rest.lines().next().unwrap_or_default());
        let client = reqwest::Client::builder().no_proxy().build().expect("a client");
        let response = client.get(url).send().await.expect("an answer");
        (response.status().as_u16(), response.text().await.expect("a body"))
    }

    /// Waits until `/health` answers with this status, and returns the body.
    pub async fn wait_for_health(&self, status: u16) -> String {
        let deadline = Instant::now() + WAIT_TIMEOUT;
        loop {
            let (found, body) = self.get("/health").await;
            if found == status {
                return body;
            }
            assert!(Instant::now() < deadline, "/health stayed {found}: {body}\n{}", self.log());
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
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

async fn record(output: impl AsyncRead + Unpin, shared: SharedState) {
    let mut lines = BufReader::new(output).split(b'\n');
    while let Ok(Some(line)) = lines.next_segment().await {
        let line = format!("{}\n", String::from_utf8_lossy(&line));
        shared.change(|state| state.bot_log += &line);
    }
}
