//! The Act panel: a seat's choices, for that player alone.

use crate::ai::{self, Ranked};
use crate::discord::click::{Click, Look, Play, Print};
use crate::discord::markup::{capital, count, fit, sentence};
use crate::discord::page::{BUTTON_LABEL, Control, OPTIONS, Page};
use crate::discord::tree::{Leaf, Node, Tree};
use crate::rules::{Attack, Choice, Cost, Order, Policy, Prompt, Seat, TankMove, View};
use crate::service::{Decision, GameId, StoredGame};
use crate::text::{self, Label, Named};

/// How many of a turn's useful choices are one click away.
const BEST: usize = 4;
/// The most answers to any other question that are shown as buttons.
const ANSWERS: usize = 10;
/// About the most characters that a button shows on a phone.
const CAPTION: usize = 46;

/// The open question of one seat.
pub(in crate::discord) struct Panel<'a> {
    game: GameId,
    decision: Decision,
    view: View<'a>,
    can_undo: bool,
    tree: Tree,
}

impl<'a> Panel<'a> {
    /// None if `seat` is asked nothing. This appraises every choice: keep it off the async threads.
    pub fn new(stored: &'a StoredGame, seat: Seat) -> Option<Self> {
        let (view, decision) = (stored.view(seat)?, stored.decision(seat)?);
        let (game, can_undo) = (stored.id, stored.can_undo(seat));
        Some(Self { game, decision, view, can_undo, tree: Tree::new(view) })
    }

    /// The first page.
    pub fn front(&self) -> Page {
        let page = match self.view.prompt() {
            Some(Prompt::Turn) => self.turn(),
            _ => self.answers(),
        };
        let roll = self.can_roll().then(|| self.choose("Roll", Choice::Roll).emoji("🎲").primary());
        let undo = Click::Play(self.game, Play::Undo(self.decision));
        let undo = self.can_undo.then(|| Control::new("Undo", undo));
        let aids = [self.look("Hint", Look::Hint).emoji("💡"), self.look("Hand", Look::Hand)];
        let mut parties = text::summary(self.view.position()).into_iter();
        let own = parties.find(|(seat, _)| *seat == self.view.seat());
        page.footer(own.map(|(seat, state)| format!("{} {state}", seat.name())).unwrap_or_default())
            .buttons(aids.into_iter().chain(undo).chain(roll))
    }

    /// The page of the node with this print.
    pub fn branch(&self, print: Print) -> Page {
        match self.tree.find(print) {
            Some(node) => self.node(&node),
            None => self.front().note("That is not possible now. Here is what you can do."),
        }
    }

    /// The page that leads to every legal choice that is `wanted`.
    pub fn among(&self, wanted: impl Fn(Choice) -> bool) -> Page {
        let found = self.tree.gather(wanted);
        match found.leaves.len() {
            0 => self.front(),
            1..=OPTIONS => self.node(&found),
            _ if found.path.is_empty() => self.front(),
            _ => self.branch(found.print()),
        }
    }

    /// What the computer would do, and why.
    pub fn hint(&self) -> Page {
        let Some((choice, reason)) = ai::hint(self.view, 0) else { return self.front() };
        let Label { title, detail } = text::label(self.view, choice);
        self.page("Hint")
            .text(format!("**{title}**\n{detail}"))
            .text(format!("💡 {}", sentence(reason)))
            .footer("The computer sees only what you see.")
            .buttons([self.shortcut(choice).success(), self.look("Back", Look::Act)])
    }

    fn turn(&self) -> Page {
        let best = self.best();
        let mut page = self.page("Your turn").text(text::question(self.view));
        page = match best[..] {
            [] => page.text("Nothing looks better than a plain **Roll** just now."),
            _ => page.lines(best.iter().map(|leaf| self.line(leaf.choice))),
        };
        let makes_room = |leaf: &Leaf| leaf.useful && matches!(leaf.choice, Choice::Discard(_));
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
        page.menu("Do one of these without rolling", alone)
            .menu("Everything you can do", self.tree.kinds().iter().map(|kind| self.step(kind)))
    }

    fn answers(&self) -> Page {
        let page = self.page("Your choice").text(text::question(self.view));
        let leaves = self.tree.leaves();
        let (shown, kinds) = match leaves.len() {
            ..=ANSWERS => (leaves, Vec::new()),
            _ => (&leaves[..1], self.tree.kinds()),
        };
        page.lines(shown.iter().map(|leaf| self.line(leaf.choice)))
            .buttons(self.shortcuts(shown))
            .menu("Or choose something else", kinds.iter().map(|kind| self.step(kind)))
    }

    fn node(&self, node: &Node<'_>) -> Page {
        let parent = self.tree.parent(node);
        let back = self.look("Back", parent.map_or(Look::Act, |up| Look::Branch(up.print())));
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
            ..=OPTIONS => node.leaves.iter().map(|leaf| self.review(leaf)).collect(),
            _ => node.branches().iter().map(|branch| self.step(branch)).collect(),
        };
        let suggestion = self.choose(text::caption(self.view, best, CAPTION), best);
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

    /// Whether it may be called the best of its kind: that would read as advice to make it.
    fn is_advisable(&self, leaf: &Leaf) -> bool {
        leaf.useful || !self.can_roll()
    }

    /// The best useful choices, but only one use of each card or weapon, and one site to build.
    fn best(&self) -> Vec<&Leaf> {
        let mut best: Vec<&Leaf> = Vec::new();
        for leaf in
            self.tree.leaves().iter().filter(|leaf| leaf.useful && self.is_deed(leaf.choice))
        {
            if best.len() < BEST && !best.iter().any(|other| are_alike(leaf, other)) {
                best.push(leaf);
            }
        }
        if !best.iter().any(|leaf| self.goes_on_building(leaf.choice))
            && let Some(site) = self.tree.leaves().iter().find(|l| self.goes_on_building(l.choice))
        {
            best.truncate(BEST - 1);
            best.push(site);
        }
        best
    }

    /// Whoever has begun a site has a plan for it, whatever the computer thinks of that.
    fn goes_on_building(&self, choice: Choice) -> bool {
        matches!(choice, Choice::Fortify { site, .. }
            if self.view.position().structure(site.id()).is_some())
    }

    /// Whether only the roll would be worth making after `choice`, by what this seat can know.
    fn ends_turn(&self, choice: Choice) -> bool {
        if !self.can_roll() || matches!(choice.cost(), Cost::Free | Cost::Rest) {
            return false;
        }
        let (seat, mut game) = (self.view.seat(), self.view.imagine(0));
        if game.apply(seat, choice).is_err() {
            return false;
        }
        // A free choice that only the imagined dice have made useful is no reason to stop.
        let foreseen = |next: Choice| {
            let is_useful_now = |leaf: &Leaf| leaf.useful && leaf.choice == next;
            next.cost() != Cost::Free || self.tree.leaves().iter().any(is_useful_now)
        };
        let left =
            |next: &Ranked| next.useful && self.is_deed(next.choice) && foreseen(next.choice);
        let after = game.view(seat);
        after.prompt() != Some(Prompt::Turn) || !ai::ranked(after).iter().any(left)
    }

    /// Whether `choice` is worth a click. Tidying the hand would crowd better things out, and the
    /// tank's standing order may take its shot anyway.
    fn is_deed(&self, choice: Choice) -> bool {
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
    fn shortcuts<'l>(&self, leaves: impl IntoIterator<Item = &'l Leaf>) -> Vec<Control> {
        let mut buttons = leaves.into_iter().map(|leaf| self.shortcut(leaf.choice));
        buttons.next().map(Control::success).into_iter().chain(buttons).collect()
    }

    /// A button that makes `choice`, and rolls too if nothing else would be worth doing.
    fn shortcut(&self, choice: Choice) -> Control {
        const THEN: &str = ", then roll";
        if !self.ends_turn(choice) {
            return self.choose(text::caption(self.view, choice, CAPTION), choice);
        }
        let title = text::caption(self.view, choice, CAPTION - THEN.len());
        let title = fit(&title, BUTTON_LABEL - THEN.len());
        self.choose_and_roll(title + THEN, choice)
    }

    /// An option that leads one level down.
    fn step(&self, node: &Node<'_>) -> Control {
        let Label { title, detail } = text::label(self.view, node.best().choice);
        self.look(capital(node.name()), Look::Branch(node.print())).detail(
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

    /// An option that leads to the confirmation of one whole choice.
    fn review(&self, leaf: &Leaf) -> Control {
        let Label { title, detail } = text::label(self.view, leaf.choice);
        self.look(title, Look::Branch(Print::of(&leaf.path))).detail(detail)
    }

    fn choose(&self, label: impl Into<String>, choice: Choice) -> Control {
        Control::new(label, Click::Play(self.game, Play::Choose(self.decision, Print::of(&choice))))
    }

    fn choose_and_roll(&self, label: impl Into<String>, choice: Choice) -> Control {
        let play = Play::ChooseAndRoll(self.decision, Print::of(&choice));
        Control::new(label, Click::Play(self.game, play)).emoji("🎲")
    }

    fn look(&self, label: impl Into<String>, look: Look) -> Control {
        Control::new(label, Click::Look(self.game, look))
    }
}

/// Whether two choices are too much the same to both be among the best few.
fn are_alike(one: &Leaf, other: &Leaf) -> bool {
    let is_stone = |leaf: &Leaf| {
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
