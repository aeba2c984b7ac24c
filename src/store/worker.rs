//! Work on other threads.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub type Job = Box<dyn FnOnce() + Send>;

/// A thread that does jobs in order.
pub struct Worker(Sender<Job>);

impl Worker {
    /// Starts a thread that runs `work_through` on the queue of jobs.
    pub fn new(work_through: impl FnOnce(Receiver<Job>) + Send + 'static) -> Self {
        let (sender, jobs) = mpsc::channel();
        std::thread::spawn(move || work_through(jobs));
        Self(sender)
    }

    pub fn queue(&self, job: Job) {
        let _ = self.0.send(job);
    }

    /// Waits until every job so far is done.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel::<()>();
        self.queue(Box::new(move || drop(done)));
        let _ = wait.recv();
    }
}

/// Locks a mutex, even if a thread has panicked while holding it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
