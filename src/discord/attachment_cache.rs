//! A cache of which picture each recent message has attached, so that an edit can skip rendering
//! and uploading the same one again. After a miss, as after a restart, the picture is rendered.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZero;

use lru::LruCache;
use parking_lot::Mutex;

use crate::render::PictureLayout;
use crate::service::MessageId;

/// About 1 MB.
const CAPACITY: NonZero<usize> = NonZero::new(16_384).unwrap();

/// A hash of a picture's content and alt text. It is never stored, so it need not be stable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct PictureHash(u64);

impl PictureHash {
    pub fn of(layout: &PictureLayout, alt: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        (layout, alt).hash(&mut hasher);
        Self(hasher.finish())
    }
}

pub(super) struct AttachmentCache(Mutex<LruCache<MessageId, PictureHash>>);

impl AttachmentCache {
    pub fn new() -> Self {
        Self(Mutex::new(LruCache::new(CAPACITY)))
    }

    pub fn insert(&self, message: MessageId, picture: Option<PictureHash>) {
        if let Some(picture) = picture {
            self.0.lock().put(message, picture);
        }
    }

    /// Removes and returns the entry. Call this before an edit: if the edit times out, nobody knows
    /// which picture the message has.
    pub fn remove(&self, message: MessageId) -> Option<PictureHash> {
        self.0.lock().pop(&message)
    }
}
