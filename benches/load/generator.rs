//! The load generator: it plays many games at once, and reports what that cost.

use std::collections::VecDeque;
use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serenity::all::ChannelId;
use serenity::futures::stream::{self, FuturesUnordered, StreamExt};

use crate::harness::{Harness, is_final_message};
use crate::player::PlayStyle;
use crate::process_stats::{Process, machine_cpu, percentile};
use crate::standin::Message;

/// How many turns are in progress at once at saturation.
const SATURATION_TURNS: usize = 16;
/// How long the stand-in keeps old messages and interactions.
const RETENTION: Duration = Duration::from_secs(30);
/// The bot counts as idle once it has used no CPU time for this long.
const IDLE_AFTER: Duration = Duration::from_millis(100);

/// When turns begin.
#[derive(Debug, Clone, Copy)]
pub enum Load {
    /// This many a second, whether or not earlier turns have ended.
    Steady(u32),
    /// A new turn starts as soon as one ends.
    Saturated,
}

pub struct LoadGenerator<'a> {
    harness: &'a Harness,
    bot: Process,
    /// The turn message of each game that waits for a person, the longest-waiting first.
    turn_messages: VecDeque<Message>,
}

/// The measurements of one run.
pub struct Report {
    /// From the first click to the last turn message.
    elapsed: Duration,
    /// For each turn, from its first click to the next turn's message.
    turns: Vec<Duration>,
    endings: usize,
    acknowledgements: Vec<Duration>,
    before: Counters,
    after: Counters,
    peak: f64,
}

/// Running totals.
struct Counters {
    at: Instant,
    global_calls: usize,
    uploaded: usize,
    bot_cpu: Duration,
    own_cpu: Duration,
    machine_cpu: Duration,
}

impl<'a> LoadGenerator<'a> {
    /// Makes the bot post each game's turn message and hands, which a copied game does not have
    /// yet.
    pub async fn new(harness: &'a Harness, channels: &[ChannelId], bot: Process) -> Self {
        let turn_messages = stream::iter(channels).map(async |&channel| {
            harness.moderator.run(channel, "ludo board", &[]).await;
            harness.turn_message_in(channel, |_| true).await
        });
        Self { harness, bot, turn_messages: turn_messages.buffered(4).collect().await }
    }

    /// Starts turns for `time`, and then waits for those in progress to end.
    pub async fn play(&mut self, style: PlayStyle, load: Load, time: Duration) -> Result<Report> {
        let (harness, before) = (self.harness, self.counters().await?);
        harness.discord.take_acknowledgements();
        let (every, most) = match load {
            Load::Steady(rate) => (Duration::from_secs(1) / rate, usize::MAX),
            Load::Saturated => (Duration::from_micros(1), SATURATION_TURNS),
        };
        let mut clock = tokio::time::interval(every);
        let mut prune_timer = tokio::time::interval(RETENTION);
        let mut in_progress = FuturesUnordered::new();
        let (mut turns, mut endings) = (Vec::new(), 0);
        loop {
            let open = before.at.elapsed() < time;
            if in_progress.is_empty() && !open {
                break;
            }
            ensure!(
                self.turn_messages.len() + in_progress.len() >= SATURATION_TURNS,
                "too many games have ended"
            );
            let can_start = open && in_progress.len() < most && !self.turn_messages.is_empty();
            tokio::select! {
                due = clock.tick(), if can_start => {
                    // Measure from when the turn was due, so that a late start counts as latency.
                    let began = match load {
                        Load::Steady(_) => due.into_std(),
                        Load::Saturated => Instant::now(),
                    };
                    if let Some(turn) = self.turn_messages.pop_front() {
                        in_progress.push(async move {
                            (play_turn(harness, turn, style).await, began.elapsed())
                        });
                    }
                }
                Some((turn, took)) = in_progress.next() => {
                    turns.push(took);
                    if is_final_message(&turn) {
                        endings += 1;
                    } else {
                        self.turn_messages.push_back(turn);
                    }
                }
                _ = prune_timer.tick() => harness.discord.prune(RETENTION),
            }
        }
        let (elapsed, after) = (before.at.elapsed(), self.counters().await?);
        let acknowledgements = harness.discord.take_acknowledgements();
        let peak = self.bot.peak()?;
        Ok(Report { elapsed, turns, endings, acknowledgements, before, after, peak })
    }

    /// Waits until the bot is idle, and returns the totals.
    async fn counters(&self) -> Result<Counters> {
        let mut bot_cpu = self.bot.cpu()?;
        loop {
            tokio::time::sleep(IDLE_AFTER).await;
            let now = self.bot.cpu()?;
            if now == bot_cpu {
                break;
            }
            bot_cpu = now;
        }
        Ok(Counters {
            at: Instant::now(),
            global_calls: self.harness.discord.global_calls(),
            uploaded: self.harness.discord.uploaded(),
            bot_cpu,
            own_cpu: Process::this().cpu()?,
            machine_cpu: machine_cpu()?,
        })
    }
}

/// Plays until a new message asks for a roll or ends the game, and returns that message.
pub async fn play_turn(harness: &Harness, first: Message, style: PlayStyle) -> Message {
    let mut turn = harness.answer_question(&first, style).await;
    while !is_final_message(&turn) && (turn.id == first.id || !turn.has_button("Roll")) {
        turn = harness.answer_question(&turn, style).await;
    }
    assert!(!turn.attachments.is_empty(), "no picture on:\n{turn:?}");
    turn
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { before, after, endings, peak, .. } = self;
        let (mut turns, mut acknowledgements) = (self.turns.clone(), self.acknowledgements.clone());
        let each = |total: usize| total as f64 / self.turns.len() as f64;
        let (bot, own) = (after.bot_cpu - before.bot_cpu, after.own_cpu - before.own_cpu);
        let others = (after.machine_cpu - before.machine_cpu).saturating_sub(bot + own);
        let cores = |cpu: Duration| cpu.div_duration_f64(after.at - before.at);

        writeln!(
            f,
            "    {:.1} turns a second ({} turns, {endings} endings); a turn: median {:.0?}, p99 {:.0?}",
            turns.len() as f64 / self.elapsed.as_secs_f64(),
            turns.len(),
            percentile(&mut turns, 50),
            percentile(&mut turns, 99),
        )?;
        writeln!(
            f,
            "    acknowledgement: median {:.1?}, p99 {:.1?}, slowest {:.1?}",
            percentile(&mut acknowledgements, 50),
            percentile(&mut acknowledgements, 99),
            percentile(&mut acknowledgements, 100),
        )?;
        writeln!(
            f,
            "    each turn: {:.2} clicks, {:.2} global calls, {:.0} KB of pictures, {:.1} ms of CPU",
            each(acknowledgements.len()),
            each(after.global_calls - before.global_calls),
            each(after.uploaded - before.uploaded) / 1000.,
            each(bot.as_millis() as usize),
        )?;
        write!(
            f,
            "    cores: bot {:.2}, stand-in {:.2}, others {:.2}; peak resident so far: {peak:.0} MB",
            cores(bot),
            cores(own),
            cores(others),
        )
    }
}
