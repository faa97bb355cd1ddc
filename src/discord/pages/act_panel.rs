//! The Act panel: a seat's choices, for that player alone.

use crate::ai::{self, Ranked};
use crate::discord::choice_tree::{ChoiceLeaf, ChoiceNode, ChoiceTree};
use crate::discord::custom_id::{CustomId, Fingerprint, OpenPage, PlayAction};
use crate::discord::markup::truncate;
use crate::discord::page::{Control, MAX_BUTTON_LABEL, MAX_OPTIONS, Page};
use crate::rules::{Attack, Choice, Cost, Order, Policy, Prompt, Seat, TankMove, View};
use crate::service::{Decision, GameId, StoredGame};
use crate::text::{self, Label, Named, capital, count};

/// The most choices of a turn that get a button of their own.
const MAX_SHORTCUTS: usize = 4;
/// Any other prompt gets a button for each answer if it has at most this many.
const MAX_ANSWER_BUTTONS: usize = 10;
/// About the most characters that a button shows on a phone.
const MAX_CAPTION: usize = 46;

/// Builds the panel's pages for the prompt that one seat must answer.
pub(in crate::discord) struct ActPanel<'a> {
    game: GameId,
    decision: Decision,
    view: View<'a>,
    can_undo: bool,
    tree: ChoiceTree,
}

impl<'a> ActPanel<'a> {
    /// Returns `None` if `seat` has nothing to decide. This ranks every legal choice, which is too
    /// slow for the async threads.
    pub fn new(stored: &'a StoredGame, seat: Seat) -> Option<Self> {
        let (view, decision) = (stored.view(seat)?, stored.decision(seat)?);
        let (game, can_undo) = (stored.id, stored.can_undo(seat));
        Some(Self { game, decision, view, can_undo, tree: ChoiceTree::new(view) })
    }

    /// The page that the Act button opens.
    pub fn first_page(&self) -> Page {
        let page = match self.view.prompt() {
            Some(Prompt::Turn) => self.turn(),
            _ => self.answers(),
        };
        let roll = self.can_roll().then(|| self.choose("Roll", Choice::Roll).emoji("🎲").primary());
        let undo = CustomId::Play(self.game, PlayAction::Undo(self.decision));
        let undo = self.can_undo.then(|| Control::new("Undo", undo));
        let helpers = [
            self.page_button("Hint", OpenPage::Hint).emoji("💡"),
            self.page_button("Hand", OpenPage::Hand),
        ];
        let mut parties = text::summary(self.view.position()).into_iter();
        let own = parties.find(|(seat, _)| *seat == self.view.seat());
        page.footer(own.map(|(seat, state)| format!("{} {state}", seat.name())).unwrap_or_default())
            .buttons(helpers.into_iter().chain(undo).chain(roll))
    }

    /// The page of the branch with this fingerprint, or the first page if there no longer is one.
    pub fn branch(&self, fingerprint: Fingerprint) -> Page {
        match self.tree.find(fingerprint) {
            Some(node) => self.node(&node),
            None => self.first_page().note("That is not possible now. Here is what you can do."),
        }
    }

    /// The page that leads to every legal choice that is `wanted`.
    pub fn matching(&self, wanted: impl Fn(Choice) -> bool) -> Page {
        let found = self.tree.filter(wanted);
        match found.leaves.len() {
            0 => self.first_page(),
            1..=MAX_OPTIONS => self.node(&found),
            _ if found.path.is_empty() => self.first_page(),
            _ => self.branch(found.fingerprint()),
        }
    }

    /// What the computer would do, and why.
    pub fn hint(&self) -> Page {
        let Some((choice, reason)) = ai::hint(self.view, 0) else { return self.first_page() };
        let Label { title, detail } = text::label(self.view, choice);
        self.page("Hint")
            .text(format!("**{title}**\n{detail}"))
            .text(format!("💡 {}", text::hint_reason(reason)))
            .footer("The computer sees only what you see.")
            .buttons([self.shortcut(choice).success(), self.page_button("Back", OpenPage::Act)])
    }

    fn turn(&self) -> Page {
        let best = self.best();
        let mut page = self.page("Your turn").text(text::question(self.view));
        page = match best[..] {
            [] => page.text("Nothing looks better than a plain **Roll** just now."),
            _ => page.lines(best.iter().map(|leaf| self.line(leaf.choice))),
        };
        let makes_room =
            |leaf: &ChoiceLeaf| leaf.useful && matches!(leaf.choice, Choice::Discard(_));
        if self.tree.leaves().iter().any(makes_room) {
            page =
                page.text("-# Your hand is full. To draw next turn, discard a card from the menu.");
        }
        for pair in self.shortcuts(best.iter().copied()).chunks(2) {
            page = page.buttons(pair.to_vec());
        }
        let rolling = best.iter().filter(|leaf| self.ends_turn(leaf.choice));
        let alone = rolling.map(|leaf| {
            let Label { title, detail } = text::label(self.view, leaf.choice);
            self.choose(title, leaf.choice).detail(detail)
        });
        page.menu("Do one of these without rolling", alone).menu(
            "Everything you can do",
            self.tree.kinds().iter().map(|kind| self.branch_option(kind)),
        )
    }

    fn answers(&self) -> Page {
        let page = self.page("Your choice").text(text::question(self.view));
        let leaves = self.tree.leaves();
        let (shown, kinds) = match leaves.len() {
            ..=MAX_ANSWER_BUTTONS => (leaves, Vec::new()),
            _ => (&leaves[..1], self.tree.kinds()),
        };
        page.lines(shown.iter().map(|leaf| self.line(leaf.choice)))
            .buttons(self.shortcuts(shown))
            .menu("Or choose something else", kinds.iter().map(|kind| self.branch_option(kind)))
    }

    fn node(&self, node: &ChoiceNode<'_>) -> Page {
        let parent = self.tree.parent(node);
        let back = self.page_button(
            "Back",
            parent.map_or(OpenPage::Act, |up| OpenPage::Branch(up.fingerprint())),
        );
        let best = node.best().choice;
        let title =
            if node.path.is_empty() { "Which one?".into() } else { node.path.join(" › ") };
        let page = self.page(&title);
        if node.leaves.len() == 1 {
            let may_roll = self.can_roll() && best != Choice::Roll;
            let and_roll = may_roll.then(|| self.choose_and_roll("Confirm, then roll", best));
            let buttons = [self.choose("Confirm", best).success()].into_iter().chain(and_roll);
            let page = page.text(self.line(best)).footer("Nothing is spent until you confirm.");
            return page.buttons(buttons.chain([back]));
        }
        let options: Vec<_> = match node.leaves.len() {
            ..=MAX_OPTIONS => node.leaves.iter().map(|leaf| self.confirm_option(leaf)).collect(),
            _ => node.branches().iter().map(|branch| self.branch_option(branch)).collect(),
        };
        let suggestion = self.choose(text::caption(self.view, best, MAX_CAPTION), best);
        let (lead, suggestion) = match self.is_advisable(node.best()) {
            true => (format!("The best of {}:", node.leaves.len()), suggestion.success()),
            false => ("None of these looks better than just rolling. One is:".into(), suggestion),
        };
        page.text(format!("{lead}\n{}", self.line(best)))
            .footer("The button does this one at once. One from the menu is shown to you first.")
            .buttons([suggestion])
            .menu("Or choose another, best first", options)
            .buttons([back])
    }

    /// Whether the page may call `leaf` "the best" of its kind, which a player would take as
    /// advice.
    fn is_advisable(&self, leaf: &ChoiceLeaf) -> bool {
        leaf.useful || !self.can_roll()
    }

    /// The best useful choices, but only one use of each card or weapon, and one site to build.
    fn best(&self) -> Vec<&ChoiceLeaf> {
        let mut best: Vec<&ChoiceLeaf> = Vec::new();
        for leaf in self
            .tree
            .leaves()
            .iter()
            .filter(|leaf| leaf.useful && self.deserves_shortcut(leaf.choice))
        {
            if best.len() < MAX_SHORTCUTS && !best.iter().any(|other| are_alike(leaf, other)) {
                best.push(leaf);
            }
        }
        if !best.iter().any(|leaf| self.continues_site(leaf.choice))
            && let Some(site) = self.tree.leaves().iter().find(|l| self.continues_site(l.choice))
        {
            best.truncate(MAX_SHORTCUTS - 1);
            best.push(site);
        }
        best
    }

    /// Whether `choice` continues an unfinished structure. That always gets a button, however the
    /// computer ranks it, because the player began it on purpose.
    fn continues_site(&self, choice: Choice) -> bool {
        matches!(choice, Choice::Fortify { site, .. }
            if self.view.position().structure(site.id()).is_some())
    }

    /// Whether nothing but Roll would be worth doing after `choice`. This tries the choice on a
    /// copy of the game with the hidden information randomized, so it leaks no secret.
    fn ends_turn(&self, choice: Choice) -> bool {
        if !self.can_roll() || matches!(choice.cost(), Cost::Free | Cost::Rest) {
            return false;
        }
        let (seat, mut game) = (self.view.seat(), self.view.imagine(0));
        if game.apply(seat, choice).is_err() {
            return false;
        }
        // Ignore a free choice that became useful only through the made-up dice of the copy.
        let is_predictable = |next: Choice| {
            let is_useful_now = |leaf: &ChoiceLeaf| leaf.useful && leaf.choice == next;
            next.cost() != Cost::Free || self.tree.leaves().iter().any(is_useful_now)
        };
        let is_worth_doing = |next: &Ranked| {
            next.useful && self.deserves_shortcut(next.choice) && is_predictable(next.choice)
        };
        let after = game.view(seat);
        after.prompt() != Some(Prompt::Turn) || !ai::ranked(after).iter().any(is_worth_doing)
    }

    /// Whether `choice` may get a button of its own. Discards would crowd out better choices, and a
    /// tank's shot needs none if its standing order may take it anyway.
    fn deserves_shortcut(&self, choice: Choice) -> bool {
        match choice {
            Choice::Roll | Choice::Discard(_) => false,
            Choice::Tank(TankMove::Attack(_)) => {
                matches!(self.view.orders().get(Order::Tank), Policy::Guard | Policy::Never)
            }
            _ => true,
        }
    }

    fn can_roll(&self) -> bool {
        self.tree.leaves().iter().any(|leaf| leaf.choice == Choice::Roll)
    }

    fn page(&self, title: &str) -> Page {
        Page::titled(title).colour(self.view.seat())
    }

    fn line(&self, choice: Choice) -> String {
        let Label { title, detail } = text::label(self.view, choice);
        format!("**{title}**\n-# {detail}")
    }

    /// A button for each of these choices, of which the first is the one to recommend.
    fn shortcuts<'l>(&self, leaves: impl IntoIterator<Item = &'l ChoiceLeaf>) -> Vec<Control> {
        let mut buttons = leaves.into_iter().map(|leaf| self.shortcut(leaf.choice));
        buttons.next().map(Control::success).into_iter().chain(buttons).collect()
    }

    /// A button that makes `choice`, and rolls too if nothing else would be worth doing.
    fn shortcut(&self, choice: Choice) -> Control {
        const THEN: &str = ", then roll";
        if !self.ends_turn(choice) {
            return self.choose(text::caption(self.view, choice, MAX_CAPTION), choice);
        }
        let title = text::caption(self.view, choice, MAX_CAPTION - THEN.len());
        let title = truncate(&title, MAX_BUTTON_LABEL - THEN.len());
        self.choose_and_roll(title + THEN, choice)
    }

    /// A menu option that opens a branch of the tree.
    fn branch_option(&self, node: &ChoiceNode<'_>) -> Control {
        let Label { title, detail } = text::label(self.view, node.best().choice);
        self.page_button(capital(node.name()), OpenPage::Branch(node.fingerprint())).detail(
            match node.leaves.len() {
                1 if title == node.name() => detail,
                1 => title,
                ways if self.is_advisable(node.best()) => {
                    format!("{}. Best: {title}", count(ways, "way"))
                }
                ways => format!("{}, such as {title}", count(ways, "way")),
            },
        )
    }

    /// A menu option that opens the confirmation page of one choice.
    fn confirm_option(&self, leaf: &ChoiceLeaf) -> Control {
        let Label { title, detail } = text::label(self.view, leaf.choice);
        self.page_button(title, OpenPage::Branch(Fingerprint::of(&leaf.path))).detail(detail)
    }

    fn choose(&self, label: impl Into<String>, choice: Choice) -> Control {
        Control::new(
            label,
            CustomId::Play(self.game, PlayAction::Choose(self.decision, Fingerprint::of(&choice))),
        )
    }

    fn choose_and_roll(&self, label: impl Into<String>, choice: Choice) -> Control {
        let play = PlayAction::ChooseAndRoll(self.decision, Fingerprint::of(&choice));
        Control::new(label, CustomId::Play(self.game, play)).emoji("🎲")
    }

    fn page_button(&self, label: impl Into<String>, page: OpenPage) -> Control {
        Control::new(label, CustomId::Open(self.game, page))
    }
}

/// Whether two choices are so similar that only one of them should get a button.
fn are_alike(one: &ChoiceLeaf, other: &ChoiceLeaf) -> bool {
    let is_stone = |leaf: &ChoiceLeaf| {
        matches!(
            leaf.choice,
            Choice::Attack { with: Attack::AimedStone | Attack::SnatchedStone, .. }
        )
    };
    let parts =
        if matches!(one.choice, Choice::Fortify { .. } | Choice::Pivotal(_)) { 1 } else { 2 };
    one.path.iter().take(parts).eq(other.path.iter().take(parts))
        || (is_stone(one) && is_stone(other))
}
