//! The engine's speed in random play, beside a baseline if one is named.
//!
//! `cargo bench --bench engine -- [COMMAND...]`, where the command runs
//! `baselines/openspiel_ludo.py` or anything else that prints `decisions_per_cpu_second=N`.
//! `docs/balance.md` has the commands and the figures.

use std::process::Command;

use anyhow::{Context, ensure};
use cpu_time::ThreadTime;
use ludicrous_ludo::rules::{Class, Dice, Format, Game, Orders, Policy, Rules, Seat};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

const GAMES: u64 = 1000;

fn main() -> anyhow::Result<()> {
    let command: Vec<_> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let baseline = command
        .split_first()
        .map(|(program, arguments)| baseline(program, arguments))
        .transpose()?;

    println!("{:<36}{:>26}", "Four random players", "Decisions per CPU second");
    if let Some(baseline) = baseline {
        println!("{:<36}{baseline:>26.0}", "Baseline");
    }
    for rules in (1..).map_while(|number| Rules::of_edition(number).ok()) {
        for (orders, policy) in
            [("asking every question", Policy::Ask), ("default orders", Policy::Sensible)]
        {
            let name = format!("Edition {}, {orders}", rules.edition());
            let speed = random_play(rules, Orders::all(policy))?;
            let share = baseline.map(|other| format!("  {:.2} of the baseline", speed / other));
            println!("{name:<36}{speed:>26.0}{}", share.unwrap_or_default());
        }
    }
    Ok(())
}

/// Returns decisions per CPU second, over whole `standard` games. Dice rolls and the answers of
/// standing orders are not counted as decisions.
fn random_play(rules: Rules, orders: Orders) -> anyhow::Result<f64> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let (mut decisions, mut list) = (0_u32, Vec::new());
    let start = ThreadTime::now();
    for seed in 0..GAMES {
        let classes = Class::VARIANTS.sample(&mut rng, Seat::ALL.len());
        let parties: Vec<_> = classes.map(|class| rules.ready_made(*class)).collect();
        let (mut game, _) =
            Game::with_rules(rules, Format::Standard, &parties, Dice::seeded(seed))?;
        for seat in Seat::ALL {
            *game.orders_mut(seat) = orders;
        }
        while let Some((seat, _)) = game.waiting().next() {
            game.apply_picked(seat, &mut list, |_, choices| rng.random_range(0..choices.len()))?;
            decisions += 1;
        }
    }
    Ok(f64::from(decisions) / start.elapsed().as_secs_f64())
}

fn baseline(program: &str, arguments: &[String]) -> anyhow::Result<f64> {
    let output = Command::new(program).args(arguments).output();
    let output = output.with_context(|| format!("cannot run the baseline, {program}"))?;
    ensure!(
        output.status.success(),
        "the baseline failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    let printed = String::from_utf8_lossy(&output.stdout);
    let figure = printed.lines().find_map(|line| line.strip_prefix("decisions_per_cpu_second="));
    let figure = figure.context("the baseline printed no decisions_per_cpu_second=N")?;
    figure.trim().parse().with_context(|| format!("the baseline's figure, {figure}, is no number"))
}
