//! Making choices, by a click or in typed words.

use std::collections::HashSet;

use super::{Halt, Handler, Reply};
use crate::discord::click::{Look, Play, Print};
use crate::discord::interaction::Answer;
use crate::discord::markup::count;
use crate::discord::page::{OPTIONS, Page};
use crate::discord::pages::{self, Panel};
use crate::discord::tree::Tree;
use crate::rules::{Choice, Event, Prompt, Seat, View};
use crate::service::{Applied, Decision, GameId, ServiceError, Stage, StoredGame};
use crate::{ai, text};

const NONE_WAITS: &str =
    "None of your games is waiting for you. `/ludo games` shows how each stands.";

/// The choices that one slash command covers. It parses from that command's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(in crate::discord) enum Verb {
    Move,
    Cast,
    Attack,
    Build,
    Tank,
    Act,
}

impl Verb {
    /// The legal choices that it covers, best first.
    fn choices(self, view: View<'_>) -> Vec<Choice> {
        let ranked = ai::ranked(view).into_iter().map(|ranked| ranked.choice);
        ranked.filter(|choice| self.covers(view.prompt(), *choice)).collect()
    }

    /// The page of the Act panel that holds all that `typed` might mean.
    fn way_to(self, view: View<'_>, typed: &str) -> Look {
        let (found, tree) = (matching(view, typed, &self.choices(view)), Tree::new(view));
        let node = tree.gather(|choice| found.contains(&choice));
        if node.path.is_empty() { Look::Act } else { Look::Branch(node.print()) }
    }

    fn covers(self, prompt: Option<Prompt>, choice: Choice) -> bool {
        use Prompt::{AvoidAmbush, Counterspell, Revenge, Shield};
        let own = match choice {
            Choice::Move(_) | Choice::RunInto { .. } | Choice::Ambush(_) => Self::Move,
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
        self == own || self == Self::Act
    }

    fn none_now(self) -> &'static str {
        match self {
            Self::Move => "There is no piece to move before you roll.",
            Self::Cast => "You cannot cast anything just now. **Hand** says why, card by card.",
            Self::Attack => "You have no attack to make just now.",
            Self::Build => "You cannot build just now.",
            Self::Tank => "Your tank cannot act just now.",
            Self::Act => "You have nothing to choose just now.",
        }
    }
}

impl Handler<'_> {
    pub(super) async fn play(&self, game: GameId, click: Play) -> Reply {
        let (service, caller) = (self.service, &self.caller);
        let applied = match click {
            Play::Choose(decision, print) => {
                Box::pin(self.choose(game, decision, print, false)).await
            }
            Play::ChooseAndRoll(decision, print) => {
                Box::pin(self.choose(game, decision, print, true)).await
            }
            Play::Undo(decision) => service.turns.undo(caller, game, decision).await,
            Play::Delegate(decision) => {
                service.turns.delegate(caller, game, decision).await?;
                return Ok(Page::say("The computer is playing this one for you."));
            }
            Play::Order(order, policy) => {
                let stored = service.turns.set_order(caller, game, order, policy).await?;
                return self.look(stored, Look::Orders(Some(order))).await;
            }
            Play::Away(away) => return self.set_away(Some(game), away).await,
            Play::Claim(seat) => {
                let hand = self.look(service.seats.claim(caller, game, seat).await?, Look::Hand);
                return Ok(hand.await?.note("The seat is yours, and so are these cards."));
            }
            Play::Resend => {
                service.resend.hand(caller, game).await?;
                return Ok(Page::say("Your hand is on its way, if your DMs are open to me."));
            }
            Play::Resign => {
                service.turns.resign(caller, game).await?;
                return Ok(Page::say("You have resigned. Thanks for playing."));
            }
            Play::End => {
                service.moderation.end(caller, game).await?;
                return Ok(Page::say("The game has been ended."));
            }
        };
        match applied {
            Ok(applied) => self.after(applied).await,
            Err(refusal) => self.redraw(self.game(game).await?, refusal).await,
        }
    }

    /// `/ludo roll`.
    pub async fn roll(&self) -> Reply {
        let stored = self.game_to_play(|_| Look::Act).await?;
        let seat = stored.check_asked(self.user())?;
        if stored.view(seat).and_then(View::prompt) != Some(Prompt::Turn) {
            let page = self.panel(stored, seat, |panel| panel.front()).await?;
            return Ok(page.note("There is no roll to make now. This comes first."));
        }
        self.make(&stored, seat, Choice::Roll).await
    }

    /// Makes the one choice that `typed` names. Otherwise shows those that it might mean.
    pub async fn typed(&self, verb: Verb, typed: Option<String>) -> Reply {
        let words = typed.unwrap_or_default();
        let kept = words.clone();
        let stored = self.game_to_play(move |view| verb.way_to(view, &kept)).await?;
        let seat = stored.check_asked(self.user())?;
        let (copy, named) = (stored.clone(), !words.trim().is_empty());
        let search = self.bot.studio.make(move || {
            let view = copy.view(seat)?;
            let offered = verb.choices(view);
            Some((matching(view, &words, &offered), offered))
        });
        let (found, offered) = search.await?.unwrap_or_default();
        let (note, shown) = match found[..] {
            [choice] if named => return self.make(&stored, seat, choice).await,
            _ if offered.is_empty() => (verb.none_now(), offered),
            [] => ("That matches nothing that you can do now, so nothing was done.", offered),
            _ if named => ("That could mean several things.", found),
            _ if verb == Verb::Act => return self.look(stored, Look::Act).await,
            _ => ("", offered),
        };
        let page = self.panel(stored, seat, move |panel| panel.among(|c| shown.contains(&c)));
        Ok(page.await?.note(note))
    }

    /// The titles of the choices that `typed` might become, best first and game by game.
    pub async fn suggest(&self, verb: Verb, typed: String) -> Result<Vec<String>, Halt> {
        let (games, user) = (self.games_to_play().await?, self.user());
        let titles = self.bot.studio.make(move || {
            let views = games.iter().filter_map(|game| game.view(game.check_asked(user).ok()?));
            let titles = views.flat_map(|view| {
                let found = matching(view, &typed, &verb.choices(view)).into_iter();
                found.map(move |choice| text::label(view, choice).title)
            });
            let mut seen = HashSet::new();
            titles.filter(|title| seen.insert(title.clone())).take(OPTIONS).collect()
        });
        Ok(titles.await?)
    }

    /// The games that an action command may mean: the channel's, or in a DM with several games,
    /// those that wait for this person.
    async fn games_to_play(&self) -> Result<Vec<StoredGame>, Halt> {
        let mut games = match self.caller.server {
            Some(_) => Vec::new(),
            None => self.service.games.of_user(self.user()).await?,
        };
        games.retain(|stored| stored.stage == Stage::Playing);
        match games.len() {
            0 => games.push(self.game_here(Look::Act).await?),
            1 => {}
            _ => games.retain(|stored| stored.waits_for(self.user())),
        }
        games.truncate(OPTIONS);
        Ok(games)
    }

    /// The one game that an action command means. If there are several, the person is asked which,
    /// and goes on to the page that `then` gives for it.
    async fn game_to_play(
        &self,
        then: impl Fn(View<'_>) -> Look + Send + 'static,
    ) -> Result<StoredGame, Halt> {
        let games = match <[_; 1]>::try_from(self.games_to_play().await?) {
            Ok([only]) => return Ok(only),
            Err(games) if games.is_empty() => return Err(Halt::because(NONE_WAITS)),
            Err(games) => games,
        };
        let user = self.user();
        let question = self.bot.studio.make(move || {
            pages::which_turn(&games, user, |game| {
                game.seat_of(user).and_then(|seat| game.view(seat)).map_or(Look::Act, &then)
            })
        });
        Err(Halt::Page(Box::new(question.await?)))
    }

    pub async fn set_away(&self, game: Option<GameId>, away: bool) -> Reply {
        let games = self.service.seats.set_away(&self.caller, game, away).await?;
        let scope = match (game, games) {
            (Some(_), _) => "in this game".to_owned(),
            (None, 1) => "in your game".to_owned(),
            (None, games) => format!("in your {}", count(games, "game")),
        };
        Ok(Page::say(match (games, away) {
            (0, true) => "Nothing has changed: you are away already, or in no game.".into(),
            (0, false) => "You were not away, so nothing has changed. If you missed three turns, \
                someone may have claimed your seat: `/ludo games` lists those that you hold."
                .into(),
            (_, true) => format!("The computer plays for you {scope} until you run `/ludo back`."),
            (_, false) => format!("You are back {scope}. `/ludo recap` tells what you missed."),
        }))
    }

    /// A page of the Act panel, or the page of one who has nothing to decide.
    pub(super) async fn panel(
        &self,
        stored: StoredGame,
        seat: Seat,
        page: impl FnOnce(&Panel<'_>) -> Page + Send + 'static,
    ) -> Result<Page, ServiceError> {
        let asked = stored.check_asked(self.user()).is_ok();
        let draw = move || match asked.then(|| Panel::new(&stored, seat)).flatten() {
            Some(panel) => page(&panel),
            None => pages::resting(&stored, seat),
        };
        self.bot.studio.make(draw).await
    }

    /// Refuses. If that was on a private panel, the panel shows why, and how things now stand.
    pub(super) async fn redraw(&self, stored: StoredGame, refusal: ServiceError) -> Reply {
        match stored.seat_of(self.user()) {
            Some(seat) if self.visit.answer == Answer::InPlace => {
                let page = self.panel(stored, seat, |panel| panel.front()).await?;
                Ok(page.note(pages::error_message(&refusal)))
            }
            _ => Err(refusal.into()),
        }
    }

    /// A line about the first thing among `events` that this person has never met.
    pub(super) async fn tip(&self, events: &[Event], seat: Seat) -> String {
        let tips: Vec<_> = events.iter().filter_map(|event| text::tip(event, seat)).collect();
        let keys: Vec<_> = tips.iter().map(|tip| tip.key).collect();
        if keys.is_empty() {
            return String::new();
        }
        let new = self.service.people.new_tip(self.user(), &keys).await.unwrap_or_default();
        new.map_or_else(String::new, |index| {
            format!("💡 {}\n-# Tips can be turned off under More › Settings.", tips[index].text)
        })
    }

    async fn choose(
        &self,
        game: GameId,
        decision: Decision,
        print: Print,
        then_roll: bool,
    ) -> Result<Applied, ServiceError> {
        let stored = self.game(game).await?;
        let seat = stored.check_asked(self.user())?;
        // Roll is on show even while a kept spell must come first. The rules then say so.
        let roll = (stored.public_decision(seat) == Some(decision)).then_some(Choice::Roll);
        let legal = stored.view(seat).map(View::choices).unwrap_or_default();
        let choice = legal.into_iter().chain(roll).find(|choice| Print::of(choice) == print);
        let choice = choice.ok_or(ServiceError::Stale)?;
        match then_roll {
            true => self.service.turns.choose_and_roll(&self.caller, game, decision, choice).await,
            false => self.service.turns.choose(&self.caller, game, decision, choice).await,
        }
    }

    async fn make(&self, stored: &StoredGame, seat: Seat, choice: Choice) -> Reply {
        let decision = stored.decision(seat).ok_or(ServiceError::Stale)?;
        let applied = self.service.turns.choose(&self.caller, stored.id, decision, choice).await?;
        let page = self.after(applied).await?;
        Ok(match self.caller.server == stored.location.server {
            true => page,
            false => page.note(format!("-# In {}:", pages::place(stored))),
        })
    }

    /// What came of a choice, and the next question if there is one.
    async fn after(&self, Applied { stored, seat, events }: Applied) -> Reply {
        let tip = self.tip(&events, seat).await;
        if self.visit.answer == Answer::Aside {
            return Ok(Page::say(tip));
        }
        let outcome = pages::outcome(stored.rules, &events, seat);
        let page = self.panel(stored, seat, |panel| panel.front()).await?;
        Ok(page.note(tip).note(outcome))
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
    use crate::rules::{Class, Dice, Format, Game};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_words_name_only_choices_on_offer_and_no_topic_twice(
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
            prop_assert!(text::find_topics(crate::rules::Rules::newest(), &typed).iter().all(|topic| names.insert(&topic.name)));
        }
    }
}
