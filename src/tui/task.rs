//! Work on another thread.

use std::sync::{Arc, Mutex};

use crate::coach::JobHandle;
use crate::store::lock;

/// Dropping it cancels it.
pub struct Task<T> {
    /// The result, once [`Task::collect`] has met it.
    pub value: Option<T>,
    result: Arc<Mutex<Option<T>>>,
    handle: Arc<JobHandle>,
}

impl<T: Send + 'static> Task<T> {
    /// A task, and the job that has to run for it to get its result.
    pub fn new(work: impl FnOnce(&JobHandle) -> T + Send + 'static) -> (Self, impl FnOnce() + Send + 'static) {
        let result = Arc::new(Mutex::new(None));
        let slot = Arc::clone(&result);
        let handle = Arc::<JobHandle>::default();
        let shared = Arc::clone(&handle);
        let run = move || {
            if !shared.is_cancelled() {
                let value = work(&shared);
                *lock(&slot) = Some(value);
            }
        };
        (Self { value: None, result, handle }, run)
    }

    /// Takes the result if it has come.
    pub fn collect(&mut self) {
        if let Some(value) = lock(&self.result).take() {
            self.value = Some(value);
        }
    }

    /// Starts again with `fresh`. The last result stays until the new one comes.
    pub fn renew(&mut self, mut fresh: Self) {
        fresh.value = self.value.take();
        *self = fresh;
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.handle.cancel();
    }
}
