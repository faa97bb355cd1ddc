//! The CPU time of `hard`'s decisions and of a review, in `standard` games against three `normal`.
//!
//! `docs/balance.md` and `docs/review.md` have the figures.

use std::time::Duration;

use anyhow::{Context, Result};
use cpu_time::ThreadTime;
use ludicrous_ludo::ai::{self, Level};
use ludicrous_ludo::review::{Replay, Review, Step};
use ludicrous_ludo::rules::{Class, Dice, Format, Game, Orders, Policy, Rules, Seat};
use strum::VariantArray;

const GAMES: usize = 28;

fn main() -> Result<()> {
    let (mut hard, mut normal, mut reviews) = (Vec::new(), Vec::new(), Vec::new());
    for number in 0..GAMES {
        let classes = Class::VARIANTS.iter().cycle().skip(number).take(Seat::ALL.len());
        let parties: Vec<_> = classes.map(|class| Rules::newest().ready_made(*class)).collect();
        let (dice, ask) = (Dice::seeded(number as u64), Orders::all(Policy::Ask));
        let (mut game, _) =
            Game::with_rules(Rules::newest(), Format::Standard, &parties, dice.clone())?;
        *game.orders_mut(Seat::Red) = ask;
        let mut steps = vec![Step::Dealt(dice.into()), Step::Orders(Seat::Red, ask)];
        while let Some((seat, _)) = game.waiting().next() {
            let (level, times) = match seat {
                Seat::Red => (Level::Hard, &mut hard),
                _ => (Level::Normal, &mut normal),
            };
            let (view, start) = (game.view(seat), ThreadTime::now());
            let choice = ai::choose(view, level, steps.len() as u64).context("no choice")?;
            let took = start.elapsed();
            times.extend((view.choices().len() > 1).then_some(took));
            game.apply(seat, choice)?;
            // A review has the most to do if all four are people.
            steps.push(Step::Chose(seat, choice));
        }
        let start = ThreadTime::now();
        std::hint::black_box(Review::of(
            &Replay::new(&steps, game.position()).context("no replay")?,
        ));
        reviews.push(start.elapsed());
    }
    for (name, times) in [("normal", normal), ("hard", hard), ("a review", reviews)] {
        let mean = times.iter().sum::<Duration>() / times.len() as u32;
        let longest = times.iter().max().context("nothing was timed")?;
        println!("{name}: mean {mean:.2?}, longest {longest:.2?}, of {}", times.len());
    }
    Ok(())
}
