//! A review's sentences, as plain text. `name` gives what the reader calls each seat.

use super::{Choices, CostlyChoice, DiceCount, Review};
use crate::rules::Seat;
use crate::text::count;

/// What the figure for luck means.
pub const LUCK: &str = "Luck is what all the dice and cards did to a player's chance of winning, in points out of 100. A rival's good roll is your bad luck.";
/// What a reader should know of every figure.
pub const CAUTION: &str = "The chances are estimates, for players as good as the normal computer. A choice is judged by what its player could see at the time.";
/// Why a game has no review.
pub const NO_RECORD: &str = "This game has no review. It began under an earlier version of the bot, so I cannot go back over its choices.";

/// "Round 5, Bo's turn: Bo went from 22% to 61%, and Ada from 50% to 18%."
pub fn swing(review: &Review, turn: usize, name: impl Fn(Seat) -> String) -> String {
    let Some(&[before, after]) = review.turns.get(turn..turn + 2) else { return String::new() };
    let mut seats = Seat::ALL;
    seats.sort_by_key(|&seat| i16::from(before.chance(seat)) - i16::from(after.chance(seat)));
    let [gained, .., lost] = seats;
    let change = |seat| format!("from {}% to {}%", before.chance(seat), after.chance(seat));
    format!(
        "Round {}, {}'s turn: {} went {}, and {} {}.",
        before.round,
        name(before.seat),
        name(gained),
        change(gained),
        name(lost),
        change(lost),
    )
}

/// How a seat of a finished game got from a fair share of the chances to its result.
pub fn verdict(review: &Review, seat: Seat) -> String {
    let [first, .., last] = review.turns[..] else { return String::new() };
    let fair = 100 / first.chances.iter().filter(|chance| **chance > 0).count().max(1) as i32;
    let luck = review.luck[seat].round() as i32;
    let choices = i32::from(last.chance(seat)) - fair - luck;
    format!(
        "Your chance went from {fair}% before the deal to {}%: {luck:+} from luck, and {choices:+} \
         from everyone's choices.",
        last.chance(seat),
    )
}

/// "luck +34 (lucky)"
pub fn luck(points: f32) -> String {
    let points = points.round() as i32;
    let verdict = match points {
        ..=-30 => "very unlucky",
        -29..=-10 => "unlucky",
        -9..=9 => "about even",
        10..=29 => "lucky",
        30.. => "very lucky",
    };
    format!("luck {points:+} ({verdict})")
}

/// A seat's dice beside fair ones.
pub fn dice(dice: DiceCount) -> String {
    let rolls: u32 = dice.moves.iter().sum();
    let total: u32 = (1..).zip(dice.moves).map(|(face, times)| face * times).sum();
    let mut sentences = vec![match rolls {
        0 => "No rolls to move.".to_owned(),
        _ => format!(
            "{} to move, averaging {:.1} (fair: 3.5). Sixes: {} (fair: {:.1}).",
            count(rolls as usize, "roll"),
            f64::from(total) / f64::from(rolls),
            dice.moves[5],
            f64::from(rolls) / 6.0,
        ),
    }];
    if dice.contests > 0 {
        let mean = f64::from(dice.contest_total) / f64::from(dice.contests);
        let rolls = count(dice.contests as usize, "d20");
        sentences.push(format!("{rolls} in fights, averaging {mean:.1} (fair: 10.5)."));
    }
    sentences.join(" ")
}

/// A line for each of a player's costliest choices, or one that says why there are none.
pub fn choices(choices: &Choices) -> Vec<String> {
    let line = |CostlyChoice { round, cost, chosen, preferred, reason }: &CostlyChoice| {
        let cost = count(cost.round() as usize, "point");
        format!(
            "Round {round}: “{chosen}” lowered your chance by about {cost}. The computer preferred “{preferred}”. {reason}"
        )
    };
    match (choices.judged, &choices.costliest[..]) {
        (0, _) => vec!["You made no choice that I can judge.".into()],
        (judged, []) => {
            let judged = count(judged as usize, "choice");
            vec![format!("I went over your {judged}, and found nothing clearly better.")]
        }
        (_, costliest) => costliest.iter().map(line).collect(),
    }
}

/// The graph in words: each seat's first and highest chance, and who won.
pub fn graph(review: &Review, name: impl Fn(Seat) -> String) -> String {
    let mut sentences = vec!["A graph of each player's chance of winning.".to_owned()];
    let Some((end, turns)) = review.turns.split_last() else { return sentences.concat() };
    for seat in Seat::ALL {
        let highest = turns.iter().max_by_key(|turn| turn.chance(seat));
        let Some(highest) = highest.filter(|turn| turn.chance(seat) > 0) else { continue };
        sentences.push(format!(
            "{} began at {}%, was highest at {}% in round {}, and {}.",
            name(seat),
            turns[0].chance(seat),
            highest.chance(seat),
            highest.round,
            if end.chance(seat) > 0 { "won" } else { "lost" },
        ));
    }
    sentences.join(" ")
}
