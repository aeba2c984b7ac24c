//! Background work. There is one kind: it can be cancelled, and wakes the event loop when it is done.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::coach::JobHandle;

/// Called from any thread when there is something new to show.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Starts jobs. The default does each on the spot, which suits line mode and simulations.
#[derive(Clone, Default)]
pub struct Jobs {
    /// With a waker, each job has a thread of its own.
    waker: Option<Waker>,
    /// Counts the running jobs: each holds a clone.
    running: Arc<()>,
    /// The jobs that [`Jobs::finish`] waits for.
    essential: Arc<Mutex<Vec<JoinHandle<()>>>>,
}

impl Jobs {
    pub fn on_threads(waker: Waker) -> Self {
        Self { waker: Some(waker), ..Self::default() }
    }

    /// The same jobs, on threads even in line mode, for work that may never end.
    pub fn with_threads(&self) -> Self {
        Self { waker: self.waker.clone().or_else(|| Some(Arc::new(|| {}))), ..self.clone() }
    }

    /// Starts work whose result is wanted for as long as its task is held.
    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce(&JobHandle) -> T + Send + 'static) -> Task<T> {
        let (sender, result) = mpsc::channel();
        let handle = Arc::<JobHandle>::default();
        let shared = Arc::clone(&handle);
        self.start(Box::new(move || _ = sender.send(work(&shared))));
        Task { value: None, result, handle }
    }

    /// Starts work that has to be done even if the player quits at once.
    pub fn run_to_end(&self, work: impl FnOnce() + Send + 'static) {
        let thread = self.start(Box::new(work));
        lock(&self.essential).extend(thread);
    }

    fn start(&self, work: Box<dyn FnOnce() + Send>) -> Option<JoinHandle<()>> {
        let Some(wake) = self.waker.clone() else {
            work();
            return None;
        };
        let running = Arc::downgrade(&self.running);
        Some(thread::spawn(move || {
            work();
            wake();
            drop(running);
        }))
    }

    pub fn is_busy(&self) -> bool {
        Arc::weak_count(&self.running) > 0
    }

    /// Waits for the work that was given to [`Jobs::run_to_end`].
    pub fn finish(&self) {
        let threads = std::mem::take(&mut *lock(&self.essential));
        for thread in threads {
            let _ = thread.join();
        }
    }
}

/// A job and its result. Dropping the task cancels the job.
pub struct Task<T> {
    /// The result, once [`Task::collect`] or [`Task::wait`] has found it.
    pub value: Option<T>,
    pub handle: Arc<JobHandle>,
    result: Receiver<T>,
}

impl<T> Task<T> {
    /// Puts the result in `value`, if it has come.
    pub fn collect(&mut self) {
        self.wait(Duration::ZERO);
    }

    /// Like [`Task::collect`], after waiting for at most `limit`.
    pub fn wait(&mut self, limit: Duration) {
        if let Ok(value) = self.result.recv_timeout(limit) {
            self.value = Some(value);
        }
    }

    pub fn is_done(&mut self) -> bool {
        self.collect();
        self.value.is_some()
    }

    /// Hands the result over if it has come.
    pub fn take(&mut self) -> Option<T> {
        self.collect();
        self.value.take()
    }

    /// Starts again with `fresh`. The last result stays until the new one comes.
    pub fn renew(&mut self, mut fresh: Self) {
        fresh.value = fresh.value.take().or(self.value.take());
        *self = fresh;
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.handle.cancel();
    }
}

/// Locks a mutex, even if a thread has panicked while holding it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
