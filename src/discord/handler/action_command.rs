//! The slash commands that make a choice from typed text, and their autocomplete.

use std::collections::HashSet;

use super::{Handler, HandlerError, HandlerResult};
use crate::discord::choice_tree::ChoiceTree;
use crate::discord::custom_id::OpenPage;
use crate::discord::page::MAX_OPTIONS;
use crate::discord::pages;
use crate::rules::{Choice, Part, Prompt, Rules, Seat, View};
use crate::service::{GameFilter, ServiceError, StoredGame};
use crate::{ai, text};

const NO_GAME_IS_WAITING: &str =
    "None of your games is waiting for you. `/ludo games` shows how each stands.";
/// For how many of the games that wait for someone a DM suggests choices, at each keystroke.
const MAX_GAMES_SUGGESTED: usize = 3;

/// A slash command that makes a choice, such as `/ludo cast`. It parses from the command's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(in crate::discord) enum ActionCommand {
    Move,
    Cast,
    Attack,
    Build,
    Tank,
    Act,
}

impl ActionCommand {
    /// The legal choices that it covers, best first.
    fn choices(self, view: View<'_>) -> Vec<Choice> {
        let ranked = ai::ranked(view).into_iter().map(|ranked| ranked.choice);
        ranked.filter(|choice| self.covers(view.prompt(), *choice)).collect()
    }

    /// The page of the Act panel that holds all that `typed` might mean.
    fn page_for(self, view: View<'_>, typed: &str) -> OpenPage {
        let (found, tree) = (matching(view, typed, &self.choices(view)), ChoiceTree::new(view));
        let node = tree.filter(|choice| found.contains(&choice));
        if node.path.is_empty() { OpenPage::Act } else { OpenPage::Branch(node.fingerprint()) }
    }

    fn covers(self, prompt: Option<Prompt>, choice: Choice) -> bool {
        use Prompt::{AvoidAmbush, Counterspell, Revenge, Shield};
        let covering = match choice {
            Choice::Move(_) | Choice::Dash(_) | Choice::RunInto { .. } | Choice::Ambush(_) => {
                Self::Move
            }
            Choice::Cast(_) => Self::Cast,
            Choice::Accept => match prompt {
                Some(AvoidAmbush { .. } | Counterspell(_) | Shield(_) | Revenge { .. }) => {
                    Self::Cast
                }
                _ => Self::Act,
            },
            Choice::Attack { .. } | Choice::RunningPunch | Choice::Fire(_) => Self::Attack,
            Choice::Fortify { .. } | Choice::Demolish { .. } | Choice::Slide { .. } => Self::Build,
            Choice::Tank(_) => Self::Tank,
            _ => Self::Act,
        };
        self == covering || self == Self::Act
    }

    fn unavailable_message(self, rules: Rules) -> &'static str {
        match self {
            Self::Move => "There is no piece to move before you roll.",
            Self::Cast => "You cannot cast anything just now. **Hand** says why, card by card.",
            Self::Attack => "You have no attack to make just now.",
            Self::Build if !rules.has(Part::Structures) => "The starter rules have no building.",
            Self::Tank if !rules.has(Part::Tanks) => "The starter rules have no tanks.",
            Self::Build => "You cannot build just now.",
            Self::Tank => "Your tank cannot act just now.",
            Self::Act => "You have nothing to choose just now.",
        }
    }
}

impl Handler<'_> {
    /// `/ludo roll`.
    pub async fn roll(&self) -> HandlerResult {
        let stored = self.game_to_play(|_| OpenPage::Act).await?;
        let seat = stored.check_asked(self.user())?;
        if !stored.view(seat).is_some_and(|view| view.choices().contains(&Choice::Roll)) {
            let page = self.panel(stored, seat, |panel| panel.first_page()).await?;
            return Ok(page.note("There is no roll to make now. This comes first."));
        }
        self.apply_choice(&stored, seat, Choice::Roll).await
    }

    /// Runs an action command. If `typed` matches exactly one choice, makes it. Otherwise shows the
    /// choices that it might mean.
    pub async fn action_command(
        &self,
        command: ActionCommand,
        typed: Option<String>,
    ) -> HandlerResult {
        let words = typed.unwrap_or_default();
        let typed_copy = words.clone();
        let stored = self.game_to_play(move |view| command.page_for(view, &typed_copy)).await?;
        let seat = stored.check_asked(self.user())?;
        let (copy, has_typed) = (stored.clone(), !words.trim().is_empty());
        let search = self.bot.render_pool.run(move || {
            let view = copy.view(seat)?;
            let offered = command.choices(view);
            Some((matching(view, &words, &offered), offered))
        });
        let (found, offered) = search.await?.unwrap_or_default();
        let (note, shown) = match found[..] {
            [choice] if has_typed => return self.apply_choice(&stored, seat, choice).await,
            _ if offered.is_empty() => (command.unavailable_message(stored.rules), offered),
            [] => ("That matches nothing that you can do now, so nothing was done.", offered),
            _ if has_typed => ("That could mean several things.", found),
            _ if command == ActionCommand::Act => {
                return self.open_page(stored, OpenPage::Act).await;
            }
            _ => ("", offered),
        };
        let page = self.panel(stored, seat, move |panel| panel.matching(|c| shown.contains(&c)));
        Ok(page.await?.note(note))
    }

    /// Autocomplete: the titles of the choices that match `typed`, game by game and best first.
    pub async fn suggest(
        &self,
        command: ActionCommand,
        typed: String,
    ) -> Result<Vec<String>, HandlerError> {
        let (games, user) = (self.games_to_play(MAX_GAMES_SUGGESTED).await?, self.user());
        let titles = self.bot.render_pool.run(move || {
            let views = games.iter().filter_map(|game| game.view(game.check_asked(user).ok()?));
            let titles = views.flat_map(|view| {
                let found = matching(view, &typed, &command.choices(view)).into_iter();
                found.map(move |choice| text::label(view, choice).title)
            });
            let mut seen = HashSet::new();
            titles.filter(|title| seen.insert(title.clone())).take(MAX_OPTIONS).collect()
        });
        Ok(titles.await?)
    }

    /// The games that an action command may mean: the channel's, or in a DM with several games,
    /// up to `most` of those that wait for this person.
    async fn games_to_play(&self, most: usize) -> Result<Vec<StoredGame>, HandlerError> {
        let games = self.games_in_dm(GameFilter::Started, 2).await?;
        match games.len() {
            0 => Ok(vec![self.game_here(OpenPage::Act).await?]),
            1 => Ok(games),
            _ => Ok(self.games_in_dm(GameFilter::Waiting, most).await?),
        }
    }

    /// The one game that an action command means. If there are several, the error is a menu of
    /// them, which opens the page that `then` gives for each.
    async fn game_to_play(
        &self,
        then: impl Fn(View<'_>) -> OpenPage + Send + 'static,
    ) -> Result<StoredGame, HandlerError> {
        let mut games = self.games_to_play(MAX_OPTIONS).await?;
        if games.len() <= 1 {
            let only = games.pop().ok_or_else(|| HandlerError::message(NO_GAME_IS_WAITING))?;
            self.check_membership(&only).await?;
            return Ok(only);
        }
        let user = self.user();
        let question = self.bot.render_pool.run(move || {
            pages::which_turn(&games, user, |game| {
                game.seat_of(user).and_then(|seat| game.view(seat)).map_or(OpenPage::Act, &then)
            })
        });
        Err(HandlerError::page(question.await?))
    }

    async fn apply_choice(&self, stored: &StoredGame, seat: Seat, choice: Choice) -> HandlerResult {
        let decision = stored.decision(seat).ok_or(ServiceError::Stale)?;
        let applied = self.service.turns.choose(&self.caller, stored.id, decision, choice).await?;
        let page = self.show_result(applied).await?;
        if self.caller.server == stored.location.server {
            Ok(page)
        } else {
            Ok(page.note(format!("-# In {}:", pages::channel_mention(stored))))
        }
    }
}

/// The choice that has exactly this title, as a picked suggestion does, or else the best matches.
fn matching(view: View<'_>, typed: &str, among: &[Choice]) -> Vec<Choice> {
    let exact = among.iter().find(|choice| text::label(view, **choice).title == typed);
    exact.map_or_else(|| text::find(view, typed, among), |choice| vec![*choice])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::rules::{Class, Dice, Format, Game, Rules};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_typed_text_matches_only_legal_choices_and_no_topic_twice(
            seed in 0..8u64,
            typed in r"(.{0,8}|[a-d0-9]{1,3}|turn|tank|dodge|tur+et|İ|ß|[ -]){0,40}",
        ) {
            let sheets = [Class::Engineer, Class::Wizard].map(Class::ready_made);
            let (game, _) = Game::new(Format::Quick, &sheets, Dice::seeded(seed)).unwrap();
            let view = game.view(game.position().turn.seat);
            let offered = view.choices();
            let found = matching(view, &typed, &offered);
            prop_assert!(found.iter().all(|choice| offered.contains(choice)));
            let mut names = HashSet::new();
            let topics = text::find_topics(Rules::newest(), &typed);
            prop_assert!(topics.iter().all(|topic| names.insert(&topic.name)));
        }
    }
}
