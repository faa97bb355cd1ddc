//! `--frames`: a picture of the board after every turn.

use std::path::Path;

use anyhow::Context;

use crate::render::{self, Names};
use crate::rules::{Event, Position};

/// Writes one game's pictures, as `game-0001-turn-0001.png` and so on.
pub(super) struct Frames<'a> {
    folder: &'a Path,
    game: u32,
    /// The turns that have begun.
    turn: u32,
    /// What has happened since the last picture.
    recent: Vec<Event>,
}

impl<'a> Frames<'a> {
    /// For the game with that number, from 0.
    pub fn new(folder: &'a Path, number: u32) -> Self {
        Self { folder, game: number + 1, turn: 0, recent: Vec::new() }
    }

    /// Takes note of `events`, which led to `position`, and draws it for each turn that they end.
    pub fn observe(&mut self, position: &Position, events: &[Event]) -> anyhow::Result<()> {
        self.recent.extend_from_slice(events);
        for event in events {
            if matches!(event, Event::TurnBegan { .. } | Event::GameOver { .. }) {
                if self.turn > 0 {
                    self.write(position)?;
                }
                self.turn += 1;
                self.recent.clear();
            }
        }
        Ok(())
    }

    fn write(&self, position: &Position) -> anyhow::Result<()> {
        let png = render::board(position, &Names::default(), &self.recent)?;
        let file = self.folder.join(format!("game-{:04}-turn-{:04}.png", self.game, self.turn));
        std::fs::write(&file, png).with_context(|| format!("cannot write {}", file.display()))
    }
}
