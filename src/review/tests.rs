use super::*;
use crate::ai::{self, Level};
use crate::rules::Letter::{A, B};
use crate::rules::Seat::{Red, Yellow};
use crate::rules::{Choice, Class, Dice, Format, Game, Orders, Place, Policy, Rules, Scenario};

fn parties() -> [(Seat, crate::rules::Sheet); 2] {
    [Red, Yellow].map(|seat| (seat, Rules::starter().ready_made(Class::Soldier)))
}

/// A starter game of two, with its record.
struct Recorded {
    game: Game,
    steps: Vec<Step>,
}

impl Recorded {
    fn new() -> Self {
        let (sheets, dice) = (parties().map(|(_, sheet)| sheet), Dice::seeded(1));
        let dealt = Game::with_rules(Rules::starter(), Format::Quick, &sheets, dice.clone());
        Self { game: dealt.unwrap().0, steps: vec![Step::Dealt(dice.into())] }
    }

    /// Plays up to `most` choices as `normal` would. Red's are a person's own.
    fn play(&mut self, most: usize) {
        for _ in 0..most {
            let Some((seat, _)) = self.game.waiting().next() else { return };
            let choice = ai::choose(self.game.view(seat), Level::Normal, 0).unwrap();
            self.game.apply(seat, choice).unwrap();
            let step = if seat == Red { Step::Chose } else { Step::Computed };
            self.steps.push(step(seat, choice));
        }
    }

    fn replay(&self) -> Option<Replay> {
        Replay::new(&self.steps, self.game.position())
    }
}

/// Applies `choice` with these dice, as its player's own.
fn apply(replay: &mut Replay, seat: Seat, choice: Choice, faces: &[u8]) {
    let mut before = replay.game().clone();
    before.dice_mut().script(faces.iter().copied());
    let mut after = before.clone();
    let events = after.apply(seat, choice).unwrap();
    replay.changes.push(Change {
        before,
        choice: Some((seat, choice)),
        is_own: true,
        events,
        after,
    });
}

/// Red's turn, with its A and B and Yellow's A so many steps from their starts.
fn staged(steps: [u8; 3]) -> Replay {
    let mut position = Position::opening_with_rules(Rules::starter(), Format::Quick, &parties());
    for (piece, steps) in [Red.piece(A), Red.piece(B), Yellow.piece(A)].into_iter().zip(steps) {
        position[piece].place = Place::Pathway(piece.seat.space(steps));
    }
    Replay { start: Scenario::new(position).start().unwrap().0, changes: Vec::new() }
}

#[test]
fn sixes_against_ones_read_as_lucky_and_unlucky() {
    let mut replay = Replay { start: Recorded::new().game, changes: Vec::new() };
    while let Some((seat, _)) = replay.game().waiting().next() {
        let view = replay.game().view(seat);
        let may_roll = view.choices().contains(&Choice::Roll);
        let choice = if may_roll { Some(Choice::Roll) } else { ai::choose(view, Level::Normal, 0) };
        apply(&mut replay, seat, choice.unwrap(), &[if seat == Red { 6 } else { 1 }; 9]);
    }
    replay.changes.iter_mut().for_each(|change| change.is_own = false);
    let review = Review::of(&replay);
    assert!(review.luck[Red] > 30.0 && review.luck[Yellow] < -30.0, "{:?}", review.luck);
    assert!(review.luck.values().sum::<f32>().abs() < 0.1);
    assert_eq!(review.dice[Red].moves[..5], [0; 5]);
    assert!(words::dice(review.dice[Red]).contains("averaging 6.0 (fair: 3.5)"));
    assert_eq!(review.turns.last().unwrap().chances, [100, 0, 0, 0]);
}

#[test]
fn a_choice_that_rolls_no_die_is_no_luck_though_a_roll_must_follow() {
    use rand::SeedableRng;

    let parties = [Red, Yellow].map(|seat| (seat, Rules::newest().ready_made(Class::Soldier)));
    let mut position = Position::opening_with_rules(Rules::newest(), Format::Quick, &parties);
    for (seat, steps) in [(Red, 49), (Yellow, 50)] {
        position[seat.piece(A)].place = Place::Pathway(seat.space(steps));
    }
    let mut scenario = Scenario::new(position);
    *scenario.orders_mut(Red) = Orders::all(Policy::Ask);
    let mut replay = Replay { start: scenario.start().unwrap().0, changes: Vec::new() };
    apply(&mut replay, Red, Choice::Roll, &[]);
    let change = &mut replay.changes[0];
    assert_eq!(change.after.view(Red).prompt(), Some(crate::rules::Prompt::Tank));
    // A simulated game has fresh dice for each choice.
    *change.after.dice_mut() = Dice::seeded(9);
    // Any face but a 1 wins, so luck would be some 80 points if the roll were taken for a 1.
    let luck = luck::luck_of(change, &mut rand_chacha::ChaCha8Rng::seed_from_u64(0));
    assert!(luck[Red].abs() < 20.0, "{luck:?}");
}

#[test]
fn passing_up_a_win_is_found_unless_the_computer_did_it() {
    let mut replay = staged([49, 10, 49]);
    apply(&mut replay, Red, Choice::Roll, &[3]);
    replay.changes[0].is_own = false;
    apply(&mut replay, Red, Choice::Move(B), &[]);
    let found = choices::judge(&replay);
    let [blunder] = &found[Red].costliest[..] else { panic!("{found:?}") };
    assert!(blunder.cost > 50.0 && blunder.reason.starts_with("It wins the game."), "{blunder:?}");
    assert_eq!(found[Yellow], Choices::default());

    replay.changes[1].is_own = false;
    assert_eq!(choices::judge(&replay)[Red], Choices::default());
}

#[test]
fn a_record_is_played_again_through_undo_orders_a_new_player_and_an_early_end() {
    let mut recorded = Recorded::new();
    recorded.play(8);
    let earlier = recorded.game.clone();
    recorded.play(1);
    recorded.game = earlier;
    *recorded.game.orders_mut(Red) = Orders::all(Policy::Ask);
    let orders = Step::Orders(Red, Orders::all(Policy::Ask));
    recorded.steps.extend([orders, Step::Undone, Step::HandedOver(Red)]);
    recorded.play(8);
    recorded.game.call().unwrap();
    recorded.steps.push(Step::Called);

    let replay = recorded.replay().unwrap();
    assert_eq!((replay.game(), replay.changes.len()), (&recorded.game, 17));
    let (before, after) = replay.changes.split_at(8);
    assert!(before.iter().all(|change| !change.is_own) && after.iter().any(|change| change.is_own));
}

#[test]
fn a_record_without_its_deal_or_that_ends_elsewhere_has_no_replay() {
    let mut recorded = Recorded::new();
    recorded.play(6);
    assert!(recorded.replay().is_some());
    assert!(Replay::new(&recorded.steps[1..], recorded.game.position()).is_none());
    assert!(Replay::new(&recorded.steps[..3], recorded.game.position()).is_none());
}

#[test]
fn the_swings_are_the_three_largest_changes_in_the_order_of_play() {
    let turn = |red: u8| TurnStart { round: 1, seat: Red, chances: [red, 0, 100 - red, 0] };
    assert_eq!(swings(&[50, 55, 25, 26, 46, 46, 100].map(turn)), [1, 3, 5]);
    assert_eq!(swings(&[50, 50].map(turn)), [0_usize; 0]);
}
