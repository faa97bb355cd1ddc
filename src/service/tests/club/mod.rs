//! Posts, games that the service starts by itself, clubs, challenges, seasons and tournaments.

mod challenges;
mod launching;
mod posts;
mod queue;
mod released;
mod seasons;
mod tournaments;

use super::*;

const CLUB: ChannelId = ChannelId(200);
const SECOND: Duration = Duration::from_secs(1);

fn di() -> Caller {
    member(14, "Di")
}

fn in_club(caller: Caller) -> Caller {
    Caller { channel: CLUB, ..caller }
}

fn refused<T>(error: ClubError) -> Result<T> {
    Err(error.into())
}

impl Harness {
    async fn with_club(seats: u8) -> Self {
        let mut harness = Self::new().await;
        harness.open_club(CLUB, ClubOptions { seats: Some(seats), ..Default::default() }).await;
        harness
    }

    async fn open_club(&mut self, channel: ChannelId, options: ClubOptions) {
        self.service.clubs.open(&moderator(), location(channel), true, options).await.unwrap();
        self.settle().await;
    }

    /// Does all the work that is due, and all that is only held back by pacing.
    async fn settle(&mut self) {
        self.run_pending_work().await;
        self.run_after(SECOND * 2).await;
        self.run_after(SECOND * 2).await;
    }

    async fn find_game(&mut self, people: &[Caller]) {
        for person in people {
            self.service.club_queue.join(&in_club(person.clone())).await.unwrap();
        }
        self.settle().await;
    }

    async fn waiting(&self) -> usize {
        self.service.clubs.board(SERVER).await.unwrap().unwrap().waiting
    }

    /// The server's open games, oldest first.
    async fn open_games(&self) -> Vec<StoredGame> {
        self.service.games.on_server(SERVER, 0, 100).await.unwrap()
    }

    fn posts(&self, channel: ChannelId, post: Post) -> Vec<Message> {
        let mut messages = self.messages(channel);
        messages.retain(|message| message.content == Content::Post(post));
        messages
    }

    fn thread_members(&self, thread: ChannelId) -> Vec<UserId> {
        let discord = self.fake.0.lock();
        let members = discord.thread_members.iter().filter(|(place, _)| *place == thread);
        members.map(|(_, user)| *user).collect()
    }

    async fn bar(&self, person: &Caller) {
        let bar = Some(Bar { until: None });
        self.service.results.set_bar(&moderator(), person.id(), bar).await.unwrap();
    }
}
