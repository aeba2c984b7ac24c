//! What the player has yet to be told.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use super::lock;

/// Called from any thread when there is something new to show.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

pub struct Notices {
    unread: Mutex<Vec<String>>,
    topics: Mutex<HashSet<String>>,
    waker: Waker,
}

impl Notices {
    pub fn new(waker: Waker) -> Self {
        Self { unread: Mutex::default(), topics: Mutex::default(), waker }
    }

    pub fn tell(&self, notice: String) {
        lock(&self.unread).push(notice);
        self.wake();
    }

    pub fn wake(&self) {
        (self.waker)();
    }

    /// For troubles that are met again and again.
    pub fn tell_once(&self, topic: impl Into<String>, notice: String) {
        if lock(&self.topics).insert(topic.into()) {
            self.tell(notice);
        }
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.unread))
    }
}
