//! Positions that several tests begin from. Ada is Red and has the turn, and Bob is Yellow.

use serenity::all::ChannelId;

use super::scene::Scene;
use crate::rules::layout::*;
use crate::standin::{Message, Person};

/// A game of Ada and Bob that stands at `game`, and its board.
pub async fn duel(game: &Game) -> (Scene, Message) {
    let scene = Scene::playing(&["ada", "bob"], 0).await;
    let board = scene.rig(game).await;
    (scene, board)
}

/// The game that `layout` begins, with these dice to come. Red draws a card that needs a reaction.
pub fn begin(mut layout: Layout, dice: &[u8]) -> Game {
    layout.0.draws = vec![Spell::AvoidAmbush.into()];
    let mut game = layout.start().0;
    game.dice_mut().script(dice.iter().copied());
    game
}

/// Red has pieces on 5 and 15, and Yellow on 8 and 30. So Red A faces Yellow A, 3 spaces off.
pub fn facing(red: Class) -> Layout {
    Layout::duel(red, Class::Wizard)
        .put(Red.piece(A), 5)
        .put(Red.piece(B), 15)
        .put(Yellow.piece(A), 8)
        .put(Yellow.piece(B), 30)
}

/// Red wins with whatever it rolls.
pub fn last_step() -> Game {
    let layout = Layout::duel(Class::Archer, Class::Wizard).put(Red.piece(A), 50);
    begin(layout.with(|position| position.format = Format::Quick), &[1])
}

/// Runs a command, and gives its answer, which must be private.
pub async fn ask(
    person: &Person,
    channel: ChannelId,
    command: &str,
    options: &[(&str, &str)],
) -> Message {
    let reply = person.run(channel, command, options).await;
    assert!(reply.is_private(), "/{command} was answered in public: {reply:?}");
    reply.message().clone()
}
