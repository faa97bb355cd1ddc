//! A short list that is `Copy`, so that choices and events can be.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const CAPACITY: usize = 5;

/// A list of up to five items that is `Copy`.
///
/// It holds the darts of a Magic Missile, the faces of a throw, the cards to show.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Few<T>([Option<T>; CAPACITY]);

impl<T: Copy> Few<T> {
    /// The most items that it holds.
    pub(super) const CAPACITY: usize = CAPACITY;

    /// The items, in order.
    pub fn iter(self) -> impl Iterator<Item = T> + Clone {
        self.0.into_iter().flatten()
    }

    /// How many items there are.
    pub fn len(self) -> usize {
        self.iter().count()
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.0[0].is_none()
    }

    /// The same list with one more item, if there is room.
    pub(super) fn with(self, item: T) -> Self {
        self.iter().chain([item]).collect()
    }
}

impl<T: Copy> Default for Few<T> {
    fn default() -> Self {
        Self([None; CAPACITY])
    }
}

/// Keeps the first five items.
impl<T: Copy> FromIterator<T> for Few<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items = items.into_iter().fuse();
        Self(std::array::from_fn(|_| items.next()))
    }
}

impl<T: std::fmt::Debug> std::fmt::Debug for Few<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.0.iter().flatten()).finish()
    }
}

impl<T: Serialize> Serialize for Few<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().flatten())
    }
}

impl<'de, T: Copy + Deserialize<'de>> Deserialize<'de> for Few<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = Vec::deserialize(deserializer)?;
        if items.len() > CAPACITY {
            return Err(de::Error::invalid_length(items.len(), &"at most five"));
        }
        Ok(items.into_iter().collect())
    }
}
