//! Where each move of a roll would land.

use crate::rules::{Choice, PieceId, Place, Prompt, View};

/// The moves that a seat is choosing among, each as a piece and where it would end. They follow
/// from the position and the roll, so they are public. The default is none.
#[derive(Debug, Clone, Default)]
pub(crate) struct Landings(Vec<(PieceId, Place)>);

impl Landings {
    /// The landings of `view`'s seat, or none unless it has rolled and must pick a piece.
    pub fn of(view: View<'_>) -> Self {
        if !matches!(view.prompt(), Some(Prompt::Move(_))) {
            return Self::default();
        }
        let mut landings = Vec::new();
        for choice in view.choices() {
            if let Choice::Move(letter) | Choice::Dash(letter) | Choice::RunInto { by: letter, .. } =
                choice
                && let Some(landing) = view.landing(choice)
            {
                let entry = (view.seat().piece(letter), landing.to);
                if !landings.contains(&entry) {
                    landings.push(entry);
                }
            }
        }
        Self(landings)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(in crate::render) fn iter(&self) -> impl Iterator<Item = (PieceId, Place)> {
        self.0.iter().copied()
    }

    /// The pieces that could land on `place`.
    pub(super) fn on(&self, place: Place) -> impl Iterator<Item = PieceId> {
        self.iter().filter(move |(_, to)| *to == place).map(|(piece, _)| piece)
    }
}

#[cfg(test)]
impl FromIterator<(PieceId, Place)> for Landings {
    fn from_iter<I: IntoIterator<Item = (PieceId, Place)>>(landings: I) -> Self {
        Self(landings.into_iter().collect())
    }
}
