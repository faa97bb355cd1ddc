//! A seat's legal choices as a tree, so that any number of them can be browsed through menus of at
//! most 25 options.

use super::custom_id::Fingerprint;
use crate::ai::{self, Ranked};
use crate::rules::{Choice, Pivotal, StructureKind, TankMove, View};
use crate::text;

/// One legal choice, with its path from the root.
pub(super) struct ChoiceLeaf {
    pub choice: Choice,
    /// Whether it is better than just rolling.
    pub useful: bool,
    /// Whether a player might want it now. The others are kept out of the way.
    pub can_help: bool,
    /// The names of the branches that lead to it, such as "Cast", "Fireball", "from A".
    pub path: Vec<String>,
}

/// Every legal choice, best first.
pub(super) struct ChoiceTree(Vec<ChoiceLeaf>);

/// A branch: the choices whose paths begin with `path`, best first.
#[derive(Clone)]
pub(super) struct ChoiceNode<'a> {
    pub path: &'a [String],
    pub leaves: Vec<&'a ChoiceLeaf>,
}

impl ChoiceTree {
    pub fn new(view: View<'_>) -> Self {
        let leaf = |Ranked { choice, useful, .. }| ChoiceLeaf {
            choice,
            useful,
            can_help: useful || may_be_wanted(view, choice),
            path: text::path(view, choice),
        };
        Self(ai::ranked(view).into_iter().map(leaf).collect())
    }

    pub fn leaves(&self) -> &[ChoiceLeaf] {
        &self.0
    }

    pub fn contains(&self, choice: Choice) -> bool {
        self.0.iter().any(|leaf| leaf.choice == choice)
    }

    /// The top-level branches, except Roll. The one with the best choice comes first.
    pub fn kinds(&self) -> Vec<ChoiceNode<'_>> {
        branches(self.0.iter().filter(|leaf| leaf.choice != Choice::Roll), 0)
    }

    /// The fingerprint of the root, which no node has.
    pub fn root() -> Fingerprint {
        Fingerprint::of(&Vec::<String>::new())
    }

    /// The node with this [`ChoiceNode::fingerprint`], if there still is one.
    pub fn find(&self, fingerprint: Fingerprint) -> Option<ChoiceNode<'_>> {
        let mut paths =
            self.0.iter().flat_map(|leaf| (1..=leaf.path.len()).map(|end| &leaf.path[..end]));
        paths
            .find(|path| Fingerprint::of(path) == fingerprint)
            .map(|path| self.at(path).skip_shared_path())
    }

    /// A node with only the `wanted` choices, perhaps none. Its path is their common prefix.
    pub fn filter(&self, wanted: impl Fn(Choice) -> bool) -> ChoiceNode<'_> {
        let leaves = self.0.iter().filter(|leaf| wanted(leaf.choice)).collect();
        ChoiceNode { path: &[], leaves }.skip_shared_path()
    }

    /// The nearest ancestor of `node` that has more choices than it, or `None` if that is the root.
    pub fn parent<'a>(&'a self, node: &ChoiceNode<'a>) -> Option<ChoiceNode<'a>> {
        let mut above = (1..node.path.len()).rev().map(|end| self.at(&node.path[..end]));
        above.find(|parent| parent.leaves.len() > node.leaves.len())
    }

    fn at<'a>(&'a self, path: &'a [String]) -> ChoiceNode<'a> {
        ChoiceNode {
            path,
            leaves: self.0.iter().filter(|leaf| leaf.path.starts_with(path)).collect(),
        }
    }
}

impl<'a> ChoiceNode<'a> {
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.path)
    }

    /// The last part of its path.
    pub fn name(&self) -> &'a str {
        self.path.last().map_or("", String::as_str)
    }

    pub fn best(&self) -> &'a ChoiceLeaf {
        self.leaves[0]
    }

    pub fn can_help(&self) -> bool {
        self.leaves.iter().any(|leaf| leaf.can_help)
    }

    /// The nodes just below, with that of the best choice first.
    pub fn branches(&self) -> Vec<Self> {
        branches(self.leaves.iter().copied(), self.path.len())
    }

    /// The same choices, with the path extended past every level that has only one branch.
    fn skip_shared_path(self) -> Self {
        Self { path: common_prefix(self.leaves.iter().copied()), ..self }
    }
}

/// Whether a player might want `choice` even though the computer would rather roll. That holds for
/// a card, a structure, or anything that has a target, but not for what is legal on every turn.
fn may_be_wanted(view: View<'_>, choice: Choice) -> bool {
    match choice {
        Choice::Turn(_)
        | Choice::DropProne(_)
        | Choice::Discard(_)
        | Choice::Stance(_)
        | Choice::RunningPunch
        | Choice::Demolish { .. }
        | Choice::Tank(TankMove::Shield | TankMove::Attack(None) | TankMove::AntiTank(None)) => {
            false
        }
        Choice::Fortify { site, .. } | Choice::Pivotal(Pivotal::Breakthrough(site)) => match site
            .kind
        {
            StructureKind::WorkBench => view.position().weapon(view.seat()).ammunition.is_some(),
            StructureKind::Rails => view.position().structure(site.id()).is_some(),
            _ => true,
        },
        Choice::Rizz => !view.rules().house().companion_stays,
        Choice::Pivotal(_) => false,
        _ => true,
    }
}

fn branches<'a>(leaves: impl Iterator<Item = &'a ChoiceLeaf>, depth: usize) -> Vec<ChoiceNode<'a>> {
    let mut nodes: Vec<ChoiceNode<'a>> = Vec::new();
    for leaf in leaves {
        let path = leaf.path.get(..=depth).unwrap_or(&leaf.path);
        match nodes.iter_mut().find(|node| node.path == path) {
            Some(node) => node.leaves.push(leaf),
            None => nodes.push(ChoiceNode { path, leaves: vec![leaf] }),
        }
    }
    nodes
}

/// The longest prefix that the paths of all `leaves` share.
fn common_prefix<'a>(leaves: impl Iterator<Item = &'a ChoiceLeaf>) -> &'a [String] {
    let common = |a: &'a [String], b: &'a [String]| {
        &a[..a.iter().zip(b).take_while(|(a, b)| a == b).count()]
    };
    leaves.map(|leaf| leaf.path.as_slice()).reduce(common).unwrap_or_default()
}
