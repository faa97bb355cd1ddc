//! The CPU time of a board, a hand and a replay, beside a Pillow script's on the same picture.
//!
//! `PILLOW_BASELINE` names the script, such as `baselines/pillow_board.py`, and `PYTHON` an
//! interpreter that has Pillow. The script is given a PNG, and must print `cpu_ms=` and its median.
//! `docs/pictures.md` has the commands and the figures.

#[path = "../src/render/tests/game.rs"]
mod game;
#[path = "../src/render/tests/sample.rs"]
mod sample;

use std::process::Command;

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use ludicrous_ludo::render::{Name, Names};
use ludicrous_ludo::rules::{Event, Format, Letter, Place, Position, Rules, Seat, Travel, Turn};
use ludicrous_ludo::{ai, render, rules};

const RUNS: u16 = 31;
const TURNS: usize = 100;

fn main() -> Result<()> {
    let names = sample::names();
    let (crowded, recent) = sample::crowded();
    let (first, png) = timed(|| render::board(&crowded, &names, &recent))?;
    let game: Vec<_> = (sample::played(Rules::first(), Format::Full, 1).take(TURNS))
        .map(|(game, recent)| (game.position().clone(), recent))
        .collect();
    ensure!(game.len() == TURNS, "the game ended after {} turns", game.len());

    let before = pillow(&png)?;
    let (mut next, mut resumed) = (Vec::new(), Vec::new());
    for turn in 1..=RUNS {
        let (position, recent) = crowded_after(turn);
        next.push(timed(|| render::board(&position, &names, &recent))?.0);
    }
    for turn in RUNS + 1..=2 * RUNS {
        // Other games, with other names, push this one's tiles out of the cache.
        for (other, (position, recent)) in game.iter().enumerate().step_by(4) {
            let names = Names::from_fn(|seat| Name::new(format!("{seat:?} {other}"), ""));
            render::board(position, &names, recent)?;
        }
        let (position, recent) = crowded_after(turn);
        resumed.push(timed(|| render::board(&position, &names, &recent))?.0);
    }
    // Take the faster of two Pillow runs, so that a busy machine cannot improve our ratio.
    let baseline = before.zip(pillow(&png)?).map(|(before, after)| before.min(after));

    let (boards, ()) = timed(|| {
        game.iter().try_for_each(|(at, recent)| render::board(at, &names, recent).map(drop))
    })?;
    let mut bytes = 0;
    for (position, recent) in &game {
        bytes += render::board(position, &names, recent)?.len();
    }
    let hands: Vec<_> =
        sample::played(Rules::first(), Format::Full, 1).take(TURNS).map(|(game, _)| game).collect();
    let (hand_ms, hand_bytes) = timed(|| {
        let views = hands.iter().map(|game| game.view(game.position().turn.seat));
        views.map(|view| Ok(render::hand(view)?.len())).sum::<Result<usize, _>>()
    })?;
    let frames: Vec<_> = game.into_iter().map(|(position, _)| position).collect();
    let (replay, gif) = timed(|| render::replay(&frames, &names))?;

    let report = |what: &str, ms: f64| match baseline {
        Some(baseline) => println!("{what:<44}{ms:7.1} ms  {:.2} of Pillow's", ms / baseline),
        None => println!("{what:<44}{ms:7.1} ms"),
    };
    println!("A crowded board, {} KB", png.len() / 1000);
    match baseline {
        Some(baseline) => report("  Pillow", baseline),
        None => println!("  Set PILLOW_BASELINE to compare with Pillow."),
    }
    report("  the next turn of a game", median(next));
    report("  a turn after 25 boards of other games", median(resumed));
    report("  the first of a process", first);
    println!("A game of {TURNS} turns");
    println!("{:<44}{boards:7.1} ms  {} KB each", "  every board", bytes / TURNS / 1000);
    println!("{:<44}{hand_ms:7.1} ms  {} KB each", "  every hand", hand_bytes / TURNS / 1000);
    println!("{:<44}{replay:7.1} ms  {} KB", "  its replay", gif.len() / 1000);
    Ok(())
}

/// The crowded board after `turns` more turns. Each turn moves a piece and changes cards, HP and
/// the round, so that no picture is drawn twice.
fn crowded_after(turns: u16) -> (Position, Vec<Event>) {
    let (mut position, mut recent) = sample::crowded();
    for turn in 0..turns {
        let seat = Seat::ALL[usize::from(turn + 1) % 4];
        let piece = seat.piece(Letter::A);
        let from = position[piece].place;
        let progress = from.space().map_or(0, |space| seat.progress(space));
        let to = ((progress + 3..=Seat::DOOR).map(|progress| seat.space(progress)))
            .find(|space| position.occupant(*space).is_none())
            .map_or(Place::Yard, Place::Pathway);
        position[piece].place = to;
        position[seat].hp = (position[seat].hp + 4) % 11 + 1;
        position[seat].cards = (position[seat].cards + 1) % 6;
        position.round += 1;
        position.turn = Turn::new(Seat::ALL[usize::from(turn + 2) % 4]);
        recent.remove(0);
        recent.push(Event::Moved { piece, from, to, how: Travel::Walked });
    }
    (position, recent)
}

/// The milliseconds of CPU time that `work` takes.
fn timed<T>(work: impl FnOnce() -> Result<T, render::Error>) -> Result<(f64, T)> {
    let start = ProcessTime::now();
    let made = work()?;
    Ok((start.elapsed().as_secs_f64() * 1000., made))
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn pillow(png: &[u8]) -> Result<Option<f64>> {
    let Some(script) = std::env::var_os("PILLOW_BASELINE") else { return Ok(None) };
    let file = tempfile::NamedTempFile::with_suffix(".png")?;
    std::fs::write(&file, png)?;
    let python = std::env::var_os("PYTHON").unwrap_or_else(|| "python3".into());
    let output = (Command::new(&python).arg(script).arg(file.path()).output())
        .with_context(|| format!("cannot run {python:?}"))?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "the baseline failed: {stderr}");
    let printed = String::from_utf8(output.stdout)?;
    let median = printed.split_whitespace().find_map(|word| word.strip_prefix("cpu_ms="));
    Ok(Some(median.context("the baseline printed no cpu_ms")?.parse()?))
}
