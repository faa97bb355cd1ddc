//! Help and the rules topics, in the edition that the user is playing.

use super::Handler;
use crate::discord::custom_id::Fingerprint;
use crate::discord::page::Page;
use crate::discord::pages;
use crate::rules::Rules;
use crate::service::{GameFilter, StoredGame};
use crate::text;

impl Handler<'_> {
    /// `/ludo help`, and the How to play button.
    pub async fn help(&self) -> Page {
        pages::help(self.rules_here().await)
    }

    /// `/ludo rules`: the topic that best matches `typed`.
    pub async fn find_topic(&self, typed: &str) -> Page {
        let rules = self.rules_here().await;
        let found = text::find_topics(rules, typed);
        match found.split_first() {
            None => pages::unknown_topic(rules),
            Some((best, _)) if typed.is_empty() || best.name == typed => {
                pages::topic(rules, best, &[])
            }
            Some((best, others)) => pages::topic(rules, best, others),
        }
    }

    /// A topic's button or menu option.
    pub(super) async fn open_topic(&self, name: Fingerprint) -> Page {
        let rules = self.rules_here().await;
        match text::topics(rules).iter().find(|topic| Fingerprint::of(&topic.name) == name) {
            Some(topic) => pages::topic(rules, topic, &[]),
            None => pages::unknown_topic(rules),
        }
    }

    /// The rules of this channel's open game or, in a DM, of the user's practice game or only game.
    /// Anywhere else, and if the database fails, it is the newest rules: help never gives an error.
    pub async fn rules_here(&self) -> Rules {
        let game = match self.caller.server {
            Some(_) => self.game_in_channel().await.ok().filter(StoredGame::is_open),
            None => self.only_open_game().await,
        };
        game.map_or_else(Rules::newest, |stored| stored.rules)
    }

    /// The user's practice game, or else their only game in progress, or else their only lobby.
    async fn only_open_game(&self) -> Option<StoredGame> {
        for filter in [GameFilter::Practice, GameFilter::Started, GameFilter::All] {
            let mut games = self.games_in_dm(filter, 2).await.ok()?;
            if !games.is_empty() {
                return games.pop().filter(|_| games.is_empty());
            }
        }
        None
    }
}
