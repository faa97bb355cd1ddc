//! A seat's legal choices as a tree, so that a list of any length is walked a menu at a time.

use super::click::Print;
use crate::ai::{self, Ranked};
use crate::rules::{Choice, View};
use crate::text;

/// One legal choice, and the way to it.
pub(super) struct Leaf {
    pub choice: Choice,
    /// Whether it is better than just rolling.
    pub useful: bool,
    /// Its parts, from its kind to its last detail.
    pub path: Vec<String>,
}

/// Every legal choice, best first.
pub(super) struct Tree(Vec<Leaf>);

/// Choices whose paths begin alike, best first.
#[derive(Clone)]
pub(super) struct Node<'a> {
    pub path: &'a [String],
    pub leaves: Vec<&'a Leaf>,
}

impl Tree {
    pub fn new(view: View<'_>) -> Self {
        let leaf =
            |Ranked { choice, useful, .. }| Leaf { choice, useful, path: text::path(view, choice) };
        Self(ai::ranked(view).into_iter().map(leaf).collect())
    }

    pub fn leaves(&self) -> &[Leaf] {
        &self.0
    }

    /// The kinds of choice, Roll aside, with the kind of the best choice first.
    pub fn kinds(&self) -> Vec<Node<'_>> {
        branches(self.0.iter().filter(|leaf| leaf.choice != Choice::Roll), 0)
    }

    /// The node that [`Node::print`] names, if there still is one.
    pub fn find(&self, print: Print) -> Option<Node<'_>> {
        let mut paths = self.0.iter().flat_map(|l| (1..=l.path.len()).map(|end| &l.path[..end]));
        paths.find(|path| Print::of(path) == print).map(|path| self.at(path).settled())
    }

    /// The choices that are `wanted`, perhaps none, under the parts that they share.
    pub fn gather(&self, wanted: impl Fn(Choice) -> bool) -> Node<'_> {
        let leaves = self.0.iter().filter(|leaf| wanted(leaf.choice)).collect();
        Node { path: &[], leaves }.settled()
    }

    /// The nearest node above `node` that offers something more. None if that is the whole tree.
    pub fn parent<'a>(&'a self, node: &Node<'a>) -> Option<Node<'a>> {
        let mut above = (1..node.path.len()).rev().map(|end| self.at(&node.path[..end]));
        above.find(|parent| parent.leaves.len() > node.leaves.len())
    }

    fn at<'a>(&'a self, path: &'a [String]) -> Node<'a> {
        Node { path, leaves: self.0.iter().filter(|leaf| leaf.path.starts_with(path)).collect() }
    }
}

impl<'a> Node<'a> {
    pub fn print(&self) -> Print {
        Print::of(&self.path)
    }

    /// The last part of its path.
    pub fn name(&self) -> &'a str {
        self.path.last().map_or("", String::as_str)
    }

    pub fn best(&self) -> &'a Leaf {
        self.leaves[0]
    }

    /// The nodes just below, with that of the best choice first.
    pub fn branches(&self) -> Vec<Self> {
        branches(self.leaves.iter().copied(), self.path.len())
    }

    /// The same choices, past the parts that leave nothing to choose.
    fn settled(self) -> Self {
        Self { path: shared(self.leaves.iter().copied()), ..self }
    }
}

fn branches<'a>(leaves: impl Iterator<Item = &'a Leaf>, depth: usize) -> Vec<Node<'a>> {
    let mut nodes: Vec<Node<'a>> = Vec::new();
    for leaf in leaves {
        let path = leaf.path.get(..=depth).unwrap_or(&leaf.path);
        match nodes.iter_mut().find(|node| node.path == path) {
            Some(node) => node.leaves.push(leaf),
            None => nodes.push(Node { path, leaves: vec![leaf] }),
        }
    }
    nodes
}

/// The parts that all these paths begin with.
fn shared<'a>(leaves: impl Iterator<Item = &'a Leaf>) -> &'a [String] {
    let common = |a: &'a [String], b: &'a [String]| {
        &a[..a.iter().zip(b).take_while(|(a, b)| a == b).count()]
    };
    leaves.map(|leaf| leaf.path.as_slice()).reduce(common).unwrap_or_default()
}
