//! The pages behind the panel's menu, which lead to every legal choice.

use super::ActPanel;
use crate::discord::choice_tree::{ChoiceLeaf, ChoiceNode, ChoiceTree};
use crate::discord::custom_id::{Fingerprint, OpenPage};
use crate::discord::page::{Control, MAX_OPTIONS, Page};
use crate::rules::{Card, Choice};
use crate::text::{self, Explanation};

/// The most choices that one of these pages has beside a button.
const MAX_LISTED: usize = 6;

impl ActPanel<'_> {
    /// The page of the branch with this fingerprint, or the first page if there no longer is one.
    pub fn branch(&self, fingerprint: Fingerprint) -> Page {
        if fingerprint == ChoiceTree::root() {
            return self.unhelpful_kinds();
        }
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

    /// The page that leads to every way to play `card`.
    pub fn card(&self, card: Card) -> Page {
        self.matching(|choice| {
            matches!(choice, Choice::Cast(cast)
                if card == cast.spell.into() || cast.meta.is_some_and(|meta| card == meta.into()))
        })
    }

    /// An option for each kind of choice that can help now, and one for all the others together.
    pub(super) fn kind_options(&self) -> Vec<Control> {
        let (helpful, others) = self.split_kinds();
        let mut options: Vec<_> = helpful.iter().map(|kind| self.branch_option(kind)).collect();
        if !others.is_empty() {
            let names: Vec<_> = others.iter().map(ChoiceNode::name).collect();
            let option =
                self.page_button("Unlikely to help now", OpenPage::Branch(ChoiceTree::root()));
            options.push(option.detail(names.join(" · ")));
        }
        options
    }

    /// The kinds of choice that can help now, and the others. Only a turn has others.
    fn split_kinds(&self) -> (Vec<ChoiceNode<'_>>, Vec<ChoiceNode<'_>>) {
        self.tree.kinds().into_iter().partition(|kind| kind.can_help() || !self.is_turn())
    }

    fn unhelpful_kinds(&self) -> Page {
        let (_, kinds) = self.split_kinds();
        if kinds.is_empty() {
            return self.first_page();
        }
        self.page("Unlikely to help now")
            .text("The rules allow these, but none looks worth doing this turn.")
            .menu("Look at one anyway", kinds.iter().map(|kind| self.branch_option(kind)))
            .buttons(
                [self.page_button("Back", OpenPage::Act)].into_iter().chain(self.roll_button()),
            )
    }

    fn node(&self, node: &ChoiceNode<'_>) -> Page {
        let parent = self.tree.parent(node);
        let back = parent.map_or(OpenPage::Act, |parent| OpenPage::Branch(parent.fingerprint()));
        let page = match node.leaves[..] {
            [only] => self.confirmation(only.choice),
            _ => self.several(node),
        };
        page.buttons(
            [self.page_button("Back", back)].into_iter().chain(
                self.roll_button()
                    .filter(|_| node.leaves.iter().all(|leaf| leaf.choice != Choice::Roll)),
            ),
        )
    }

    fn confirmation(&self, choice: Choice) -> Page {
        let mut buttons = vec![self.choose("Confirm", choice).success()];
        if self.can_roll() && choice != Choice::Roll {
            buttons.push(self.choose_and_roll("Confirm, then roll", choice));
        }
        Page::default()
            .colour(self.view.seat())
            .text(self.explanation(choice))
            .footer("Nothing is spent until you confirm.")
            .buttons(buttons)
    }

    /// Lists all the choices of `node` if they are few, and otherwise the best of each branch.
    fn several(&self, node: &ChoiceNode<'_>) -> Page {
        let branches = node.branches();
        let mut leaves: Vec<&ChoiceLeaf> = match node.leaves.len() {
            ..=MAX_LISTED => node.leaves.clone(),
            _ => branches.iter().map(ChoiceNode::best).collect(),
        };
        if node.can_help() {
            leaves.retain(|leaf| leaf.can_help);
        }
        let listed: Vec<_> = leaves.iter().take(MAX_LISTED).map(|leaf| leaf.choice).collect();

        let headings: Vec<_> = node.path.iter().map(|part| text::path_heading(part)).collect();
        let title = if headings.is_empty() { "Which one?".into() } else { headings.join(" › ") };
        let mut page = self.page(&title);
        if self.can_roll() && !node.best().useful {
            page = page.text("None of these looks better than just rolling.");
        }
        for &choice in &listed {
            let button = self.highlight(self.choice_button(choice, false), choice, &listed);
            page = page.item(self.explanation(choice), button);
        }
        if listed.len() == node.leaves.len() {
            return page;
        }
        let options: Vec<_> = match node.leaves.len() {
            ..=MAX_OPTIONS => node.leaves.iter().map(|leaf| self.confirm_option(leaf)).collect(),
            _ => branches.iter().map(|branch| self.branch_option(branch)).collect(),
        };
        page.footer("A button acts at once. A pick from the menu is shown to you first.")
            .menu("All of them, best first", options)
    }

    /// A menu option that opens a branch of the tree.
    fn branch_option(&self, node: &ChoiceNode<'_>) -> Control {
        let mut names: Vec<String> = Vec::new();
        for leaf in node.leaves.iter().filter(|leaf| leaf.can_help || !node.can_help()) {
            let name = text::short_name(self.view, leaf.choice);
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let heading = text::path_heading(node.name());
        let Explanation { name, odds, effect } = text::explain(self.view, node.best().choice);
        let detail = if names.len() > 1 {
            names.join(" · ").replace(&format!("{heading} "), "")
        } else if name.starts_with(&heading) || node.path.len() == 2 {
            format!("{odds} {effect}")
        } else {
            format!("{name}. {}", if odds.is_empty() { effect } else { odds })
        };
        self.page_button(heading, OpenPage::Branch(node.fingerprint())).detail(detail.trim())
    }

    /// A menu option that opens the confirmation page of one choice.
    fn confirm_option(&self, leaf: &ChoiceLeaf) -> Control {
        let Explanation { name, odds, effect } = text::explain(self.view, leaf.choice);
        self.page_button(name, OpenPage::Branch(Fingerprint::of(&leaf.path)))
            .detail(format!("{odds} {effect}").trim())
    }
}
