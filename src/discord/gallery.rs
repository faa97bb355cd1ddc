//! Which picture each recent message shows, so that an edit need not draw and send it again.
//!
//! This only saves work: what is not remembered, as after a restart, is drawn.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZero;

use lru::LruCache;
use parking_lot::Mutex;

use crate::render::Sketch;
use crate::service::MessageId;

/// About 1 MB.
const REMEMBERED: NonZero<usize> = NonZero::new(16_384).unwrap();

/// Tells one picture, with its alt text, from another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Picture(u64);

impl Picture {
    pub fn of(sketch: &Sketch, alt: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        (sketch, alt).hash(&mut hasher);
        Self(hasher.finish())
    }
}

pub(super) struct Gallery(Mutex<LruCache<MessageId, Picture>>);

impl Gallery {
    pub fn new() -> Self {
        Self(Mutex::new(LruCache::new(REMEMBERED)))
    }

    pub fn hang(&self, message: MessageId, picture: Option<Picture>) {
        if let Some(picture) = picture {
            self.0.lock().put(message, picture);
        }
    }

    /// Forgets it too, as an edit that goes unanswered may or may not have replaced it.
    pub fn take(&self, message: MessageId) -> Option<Picture> {
        self.0.lock().pop(&message)
    }
}
