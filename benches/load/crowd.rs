//! People who play many games at once, and what that cost.

use std::collections::VecDeque;
use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serenity::all::ChannelId;
use serenity::futures::stream::{self, FuturesUnordered, StreamExt};

use crate::gauge::{Process, machine_cpu, percentile};
use crate::player::Style;
use crate::scene::{Scene, is_end};
use crate::standin::Message;

/// How many turns a flood keeps under way.
const FLOOD: usize = 16;
/// How long the stand-in remembers what is done with.
const MEMORY: Duration = Duration::from_secs(30);
/// The bot has finished once it has used no CPU time for this long.
const QUIET: Duration = Duration::from_millis(100);

/// When turns begin.
#[derive(Debug, Clone, Copy)]
pub enum Demand {
    /// So many a second, whether or not the earlier ones are over.
    Steady(u32),
    /// As fast as others end.
    Flood,
}

pub struct Crowd<'a> {
    scene: &'a Scene,
    bot: Process,
    /// The turn message of each game that waits for a person, the longest-waiting first.
    boards: VecDeque<Message>,
}

/// What one spell of play did.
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

impl<'a> Crowd<'a> {
    /// Has the bot post each game's turn message and hands, which a seeded game lacks.
    pub async fn gather(scene: &'a Scene, channels: &[ChannelId], bot: Process) -> Self {
        let boards = stream::iter(channels).map(async |&channel| {
            scene.moderator.run(channel, "ludo board", &[]).await;
            scene.board_in(channel, |_| true).await
        });
        Self { scene, bot, boards: boards.buffered(4).collect().await }
    }

    /// Begins turns for so much `time`, and sees them out.
    pub async fn play(&mut self, style: Style, demand: Demand, time: Duration) -> Result<Report> {
        let (scene, before) = (self.scene, self.counters().await?);
        scene.discord.take_acknowledgements();
        let (every, most) = match demand {
            Demand::Steady(rate) => (Duration::from_secs(1) / rate, usize::MAX),
            Demand::Flood => (Duration::from_micros(1), FLOOD),
        };
        let mut clock = tokio::time::interval(every);
        let mut tidying = tokio::time::interval(MEMORY);
        let mut under_way = FuturesUnordered::new();
        let (mut turns, mut endings) = (Vec::new(), 0);
        loop {
            let open = before.at.elapsed() < time;
            if under_way.is_empty() && !open {
                break;
            }
            ensure!(self.boards.len() + under_way.len() >= FLOOD, "too many games have ended");
            let room = open && under_way.len() < most && !self.boards.is_empty();
            tokio::select! {
                due = clock.tick(), if room => {
                    // A turn that could not begin on time has been waited for all the same.
                    let began = match demand {
                        Demand::Steady(_) => due.into_std(),
                        Demand::Flood => Instant::now(),
                    };
                    under_way.extend(self.boards.pop_front().map(|board| async move {
                        (turn(scene, board, style).await, began.elapsed())
                    }));
                }
                Some((board, took)) = under_way.next() => {
                    turns.push(took);
                    match is_end(&board) {
                        true => endings += 1,
                        false => self.boards.push_back(board),
                    }
                }
                _ = tidying.tick() => scene.discord.forget(MEMORY),
            }
        }
        let (elapsed, after) = (before.at.elapsed(), self.counters().await?);
        let acknowledgements = scene.discord.take_acknowledgements();
        let peak = self.bot.peak()?;
        Ok(Report { elapsed, turns, endings, acknowledgements, before, after, peak })
    }

    /// The totals, once the bot has delivered all that it owes.
    async fn counters(&self) -> Result<Counters> {
        let mut bot_cpu = Duration::ZERO;
        while std::mem::replace(&mut bot_cpu, self.bot.cpu()?) != bot_cpu {
            tokio::time::sleep(QUIET).await;
        }
        Ok(Counters {
            at: Instant::now(),
            global_calls: self.scene.discord.global_calls(),
            uploaded: self.scene.discord.uploaded(),
            bot_cpu,
            own_cpu: Process::this().cpu()?,
            machine_cpu: machine_cpu()?,
        })
    }
}

/// Plays until a new message asks for a roll or ends the game, and gives that message.
pub async fn turn(scene: &Scene, first: Message, style: Style) -> Message {
    let mut board = scene.step(&first, style).await;
    while !is_end(&board) && (board.id == first.id || !board.has_button("Roll")) {
        board = scene.step(&board, style).await;
    }
    assert!(!board.attachments.is_empty(), "no picture on:\n{board:?}");
    board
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
