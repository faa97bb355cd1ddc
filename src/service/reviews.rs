//! The reviews of finished games.
//!
//! A review takes more CPU time than all the turns of its game, so it is made only when someone first
//! asks for it. One is made at a time, on a thread of its own, and the result is stored.

use std::sync::Arc;

use super::game::{Caller, HistoryEntry};
use super::games::Games;
use super::{Result, ServiceError};
use crate::review::{Replay, Review, TurnStart};
use crate::rules::Position;
use crate::store::{GameId, Store};

pub struct Reviews {
    store: Arc<Store>,
    games: Arc<Games>,
    /// Held while a review is made, so that two who ask at once share one.
    making: tokio::sync::Mutex<()>,
}

impl Reviews {
    pub(super) fn new(store: &Arc<Store>, games: &Arc<Games>) -> Arc<Self> {
        Arc::new(Self { store: store.clone(), games: games.clone(), making: Default::default() })
    }

    /// A finished game's review, in which only the caller's own choices are left.
    pub async fn get(&self, caller: &Caller, game: GameId) -> Result<Review> {
        let stored = self.games.get(caller, game).await?;
        let end = stored.position().filter(|_| !stored.is_open()).ok_or(ServiceError::NotOver)?;
        let mut review = match self.store.review(game).await? {
            Some(review) => review,
            None => self.make(game, end.clone()).await?,
        };
        let own = stored.seat_of(caller.id());
        for (_, choices) in review.choices.iter_mut().filter(|(seat, _)| Some(*seat) != own) {
            *choices = Default::default();
        }
        Ok(review)
    }

    async fn make(&self, game: GameId, end: Position) -> Result<Review> {
        let _only_one = self.making.lock().await;
        if let Some(review) = self.store.review(game).await? {
            return Ok(review);
        }
        let history: Vec<HistoryEntry> = self.store.entries(game, 0..u32::MAX).await?;
        let steps: Vec<_> = history.into_iter().flat_map(|entry| entry.steps).collect();
        let work = move || Replay::new(&steps, &end).map(|replay| Review::of(&replay));
        let review = tokio::task::spawn_blocking(work).await.map_err(|_| ServiceError::Internal)?;
        let review = review.ok_or(ServiceError::NoReview)?;
        self.store.save_review(game, &review).await?;
        Ok(review)
    }

    /// The position as `turn` of a review began, or else at the end of the game.
    pub async fn position(
        &self,
        caller: &Caller,
        game: GameId,
        turn: Option<TurnStart>,
    ) -> Result<Position> {
        self.games.get(caller, game).await?;
        let mut frames = self.store.frames::<Position>(game).await?.into_iter();
        let frame = match turn {
            Some(turn) => frames.find(|it| (it.round, it.turn.seat) == (turn.round, turn.seat)),
            None => frames.next_back(),
        };
        frame.ok_or(ServiceError::NoReview)
    }
}
