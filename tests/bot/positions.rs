//! Positions that several tests begin from. Ada is Red and has the turn, and Bob is Yellow.

use super::harness::Harness;
use crate::rules::layout::*;
use crate::standin::{Message, test_seed};

/// Starts a game between Ada and Bob, and replaces it with `game`. Also returns its turn message.
pub async fn game_from_position(game: &Game) -> (Harness, Message) {
    let harness = Harness::with_game(&["ada", "bob"], 0).await;
    let turn = harness.replace_game(game).await;
    (harness, turn)
}

/// Like [`game_from_position`], for a test in which the first deadline must count.
pub async fn game_without_spare_pace(game: &Game) -> (Harness, Message) {
    let harness = Harness::without_spare_pace(&["ada", "bob"]).await;
    harness.start_game(harness.channel, &[], 0).await;
    let turn = harness.replace_game(game).await;
    (harness, turn)
}

/// Starts a game from `layout`, with `dice` as its next rolls. Later rolls and the deck's order
/// follow from the test seed. Red's first draw is a reaction card, which adds no choice to the
/// turn.
pub fn start_with_dice(mut layout: Layout, dice: &[u8]) -> Game {
    layout.0.draws = vec![Spell::AvoidAmbush.into()];
    layout.0.dice = Dice::seeded(test_seed());
    let mut game = layout.start().0;
    game.dice_mut().script(dice.iter().copied());
    game
}

/// Red has pieces on 5 and 15, and Yellow on 8 and 30. So Red A faces Yellow A, 3 spaces off.
pub fn face_to_face(red: Class) -> Layout {
    Layout::duel(red, Class::Wizard)
        .put(Red.piece(A), 5)
        .put(Red.piece(B), 15)
        .put(Yellow.piece(A), 8)
        .put(Yellow.piece(B), 30)
}

/// Red's Soldier on 5 is next to Yellow A on 6, and Red's tank fires by its standing order.
pub fn adjacent_soldier() -> Layout {
    face_to_face(Class::Soldier).put(Yellow.piece(A), 6).order(Red, Order::Tank, Policy::Sensible)
}

/// Red wins with whatever it rolls.
pub fn red_about_to_win() -> Game {
    let layout = Layout::duel(Class::Archer, Class::Wizard).put(Red.piece(A), 50);
    start_with_dice(layout.with(|position| position.format = Format::Quick), &[1])
}
