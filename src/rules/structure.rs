//! The structures of chapter 21, as they stand in a yard.

use enum_map::Enum;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::edition::StructureInfo;
use super::{Conditions, Plot, Rules};

/// A kind of structure. As a `&str` it is its name in kebab case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Enum, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum StructureKind {
    Cannon,
    HolyIdol,
    Teleporter,
    Turret,
    WorkBench,
    Rails,
}

impl StructureKind {
    /// Its attributes.
    pub(crate) fn info(self, rules: Rules) -> &'static StructureInfo {
        &rules.content().structures[self]
    }

    /// Its name, which is the same in every edition.
    pub(crate) fn name(self) -> &'static str {
        &self.info(Rules::first()).name
    }
}

/// Identifies a structure by its kind and a plot that it stands on: either one, for a Teleporter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct StructureId {
    /// Its kind.
    pub kind: StructureKind,
    /// Where it stands.
    pub plot: Plot,
}

/// What is built, and where.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Site {
    /// Its kind.
    pub kind: StructureKind,
    /// Where it stands. For a Teleporter this is the pad nearer the start.
    pub plot: Plot,
    /// A Teleporter's further pad.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exit: Option<Plot>,
}

impl Site {
    /// The one or two plots that it takes.
    pub(crate) fn plots(self) -> impl Iterator<Item = Plot> + Clone {
        std::iter::once(self.plot).chain(self.exit)
    }

    /// The id of the structure on it.
    pub fn id(self) -> StructureId {
        StructureId { kind: self.kind, plot: self.plot }
    }

    /// Whether `id` identifies the structure on it.
    pub fn is(self, id: StructureId) -> bool {
        self.kind == id.kind && self.takes(id.plot)
    }

    /// Whether it stands on `plot`.
    pub fn takes(self, plot: Plot) -> bool {
        self.plot == plot || self.exit == Some(plot)
    }
}

/// One structure's state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Structure {
    /// What and where it is.
    pub site: Site,
    /// Whether it is finished. Until then it is "being built" and does nothing.
    pub built: bool,
    /// Its HP once it is built, and its work points until then (21.3).
    pub points: u8,
    /// Its conditions. It is also shut down during an [interruption](super::Position::is_interrupted).
    pub conditions: Conditions,
}
