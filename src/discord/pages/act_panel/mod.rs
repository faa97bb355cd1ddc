//! The Act panel: a seat's choices, for that player alone. Each has its odds beside its button.

mod menus;
mod shortlist;

use crate::ai;
use crate::discord::choice_tree::ChoiceTree;
use crate::discord::custom_id::{CustomId, Fingerprint, OpenPage, PlayAction};
use crate::discord::page::{Control, Page};
use crate::rules::{Choice, Prompt, Seat, View};
use crate::service::{Decision, GameId, GameKind, StoredGame};
use crate::text::{self, Explanation};

/// A prompt other than the turn lists all its answers if it has at most this many. More would
/// exceed Discord's 40 components.
const MAX_LISTED_ANSWERS: usize = 10;
/// How many of its best answers it lists otherwise.
const BEST_ANSWERS: usize = 4;

/// Builds the panel's pages for the prompt that one seat must answer.
pub(in crate::discord) struct ActPanel<'a> {
    game: GameId,
    decision: Decision,
    view: View<'a>,
    can_undo: bool,
    has_hints: bool,
    is_rated: bool,
    tree: ChoiceTree,
}

impl<'a> ActPanel<'a> {
    /// Returns `None` if `seat` has nothing to decide. This ranks every legal choice, which is too
    /// slow for the async threads.
    pub fn new(stored: &'a StoredGame, seat: Seat) -> Option<Self> {
        let (view, decision) = (stored.view(seat)?, stored.decision(seat)?);
        let (game, can_undo) = (stored.id, stored.can_undo(seat));
        let (has_hints, is_rated) = (stored.kind != GameKind::Tournament, stored.is_rated());
        Some(Self {
            game,
            decision,
            view,
            can_undo,
            has_hints,
            is_rated,
            tree: ChoiceTree::new(view),
        })
    }

    /// The page that the Act button opens.
    pub fn first_page(&self) -> Page {
        let page = if self.is_turn() { self.turn() } else { self.answers() };
        let hint = self.has_hints.then(|| self.page_button("Hint", OpenPage::Hint).emoji("💡"));
        let mut buttons = Vec::from_iter(hint);
        buttons.push(self.page_button("Hand", OpenPage::Hand));
        if self.can_undo {
            let undo = CustomId::Play(self.game, PlayAction::Undo(self.decision));
            buttons.push(Control::new("Undo", undo));
        }
        buttons.extend(self.roll_button());
        page.footer(text::own_state(self.view)).buttons(buttons)
    }

    /// What the computer would do and why, and why that is not the panel's first choice.
    pub fn hint(&self) -> Page {
        let first = self.listed().first().copied().unwrap_or(Choice::Roll);
        let expected = self.tree.contains(first).then_some(first);
        let Some(hint) = ai::hint(self.view, expected) else { return self.first_page() };
        let choice = hint.choice;
        let mut page = self
            .page("Hint")
            .text(format!("💡 {}", text::hint_reason(hint.reason)))
            .item(self.explanation(choice), self.shortcut(choice).success());
        if first != choice {
            page = page
                .text(text::hint_difference(self.view, choice, first))
                .item(self.explanation(first), self.shortcut(first));
        }
        let shown =
            if self.is_rated { " In a rated game, the others see that you asked." } else { "" };
        page.section("Your chance of winning after each", text::hint_chances(self.view, &hint))
            .footer(format!("The computer sees only what you see.{shown}"))
            .buttons([self.page_button("Back", OpenPage::Act)])
    }

    /// The choices that the first page has beside a button, best first.
    fn listed(&self) -> Vec<Choice> {
        if self.is_turn() {
            return shortlist::best(self.view, &self.tree);
        }
        let leaves = self.tree.leaves();
        let most = if leaves.len() <= MAX_LISTED_ANSWERS { leaves.len() } else { BEST_ANSWERS };
        leaves[..most].iter().map(|leaf| leaf.choice).collect()
    }

    fn turn(&self) -> Page {
        let listed = self.listed();
        let mut page = self.page("Your turn").text(text::question(self.view));
        if listed.is_empty() {
            page = page.text("Nothing looks better than a plain **Roll** just now.");
        }
        if self.tree.leaves().iter().any(|l| l.useful && matches!(l.choice, Choice::Discard(_))) {
            page =
                page.text("-# Your hand is full. To draw next turn, discard a card from the menu.");
        }
        let mut without_rolling = Vec::new();
        for &choice in &listed {
            let rolls = shortlist::ends_turn(self.view, &self.tree, choice);
            if rolls {
                let Explanation { name, odds, .. } = text::explain(self.view, choice);
                without_rolling.push(self.choose(name, choice).detail(odds));
            }
            let button = self.choice_button(choice, rolls);
            page = page.item(self.explanation(choice), self.highlight(button, choice, &listed));
        }
        page.menu("Do one of these without rolling", without_rolling)
            .menu("Everything you can do", self.kind_options())
    }

    fn answers(&self) -> Page {
        let listed = self.listed();
        let mut page = self.page("Your choice").text(text::question(self.view));
        for &choice in &listed {
            let button = self.highlight(self.choice_button(choice, false), choice, &listed);
            page = page.item(self.explanation(choice), button);
        }
        if listed.len() < self.tree.leaves().len() {
            page = page.menu("Or choose something else", self.kind_options());
        }
        page
    }

    /// Makes the button of the first of `listed` green, unless rolling would be better.
    fn highlight(&self, button: Control, choice: Choice, listed: &[Choice]) -> Control {
        let is_useful = self.tree.leaves().iter().any(|leaf| leaf.choice == choice && leaf.useful);
        let is_advised = listed.first() == Some(&choice) && (is_useful || !self.can_roll());
        if is_advised { button.success() } else { button }
    }

    fn is_turn(&self) -> bool {
        self.view.prompt() == Some(Prompt::Turn)
    }

    fn can_roll(&self) -> bool {
        self.tree.contains(Choice::Roll)
    }

    fn page(&self, title: &str) -> Page {
        Page::titled(title).colour(self.view.seat())
    }

    /// The text beside the button of `choice`.
    fn explanation(&self, choice: Choice) -> String {
        let Explanation { name, odds, effect } = text::explain(self.view, choice);
        if odds.is_empty() {
            format!("**{name}**\n{effect}")
        } else {
            format!("**{name}**\n{odds}\n-# {effect}")
        }
    }

    /// A button that makes `choice`, and rolls too if nothing else would be worth doing.
    fn shortcut(&self, choice: Choice) -> Control {
        self.choice_button(choice, shortlist::ends_turn(self.view, &self.tree, choice))
    }

    fn choice_button(&self, choice: Choice, then_roll: bool) -> Control {
        let name = text::short_name(self.view, choice);
        if then_roll {
            self.choose_and_roll(format!("{name}, then roll"), choice)
        } else {
            self.choose(name, choice)
        }
    }

    fn roll_button(&self) -> Option<Control> {
        self.can_roll().then(|| self.choose("Roll", Choice::Roll).emoji("🎲").primary())
    }

    fn choose(&self, label: impl Into<String>, choice: Choice) -> Control {
        let play = PlayAction::Choose(self.decision, Fingerprint::of(&choice));
        Control::new(label, CustomId::Play(self.game, play))
    }

    fn choose_and_roll(&self, label: impl Into<String>, choice: Choice) -> Control {
        let play = PlayAction::ChooseAndRoll(self.decision, Fingerprint::of(&choice));
        Control::new(label, CustomId::Play(self.game, play))
    }

    fn page_button(&self, label: impl Into<String>, page: OpenPage) -> Control {
        Control::new(label, CustomId::Open(self.game, page))
    }
}
