//! The ledger, ratings and standings.

mod abuses;
mod records;

use super::*;

impl Harness {
    /// A game of these people, in a channel of its own, with the opening that its dice gave it.
    async fn started(&self, people: &[Caller]) -> GameId {
        let channel = ChannelId(1000 + self.service.store.open_games().await.unwrap().len() as u64);
        let game = self.lobby(channel, people).await;
        self.service.lobbies.start(&moderator(), game).await.unwrap();
        game
    }

    /// Plays until `is_done` or the end. Anyone but `active` runs out of time.
    pub(super) async fn play_until(
        &mut self,
        game: GameId,
        active: &[Caller],
        is_done: impl Fn(&StoredGame) -> bool,
    ) {
        loop {
            self.run_pending_work().await;
            let stored = self.get(game).await;
            if !stored.is_open() || is_done(&stored) {
                return;
            }
            match active.iter().find(|person| stored.waits_for(person.id())) {
                Some(person) => self.play_turn(person, game).await,
                None => self.advance(DAY),
            }
        }
    }

    pub(super) async fn play_rounds(&mut self, game: GameId, active: &[Caller], rounds: u16) {
        self.play_until(game, active, |stored| stored.position().unwrap().round > rounds).await;
    }

    /// A duel that `loser` resigns as soon as it is under way.
    pub(super) async fn win(&mut self, winner: &Caller, loser: &Caller) -> GameId {
        let people = [winner.clone(), loser.clone()];
        let game = self.started(&people).await;
        self.play_rounds(game, &people, 2).await;
        self.service.turns.resign(loser, game).await.unwrap();
        game
    }

    /// A person's games, wins and rated games.
    async fn record(&self, person: &Caller) -> (u32, u32, u32) {
        let standing = self.service.results.stats(person, person.id()).await.unwrap();
        standing.map_or((0, 0, 0), |own| (own.games, own.wins, own.rated_games))
    }

    async fn rating(&self, person: &Caller) -> f64 {
        let standing = self.service.store.standing(SERVER, person.id()).await.unwrap();
        standing.map_or(1000., |standing| standing.rating)
    }

    async fn result(&self, game: GameId, person: &Caller) -> GameResult {
        let mut results = self.service.results.of_game(game).await.unwrap().into_iter();
        results.find(|result| result.user == Some(person.id())).unwrap()
    }

    async fn listed(&self) -> Vec<UserId> {
        let standings = self.service.results.standings(&moderator(), 15, &self.fake).await;
        standings.unwrap().iter().map(|standing| standing.user).collect()
    }
}
