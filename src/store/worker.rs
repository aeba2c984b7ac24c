//! A thread that does jobs in order. It starts late, since the first frame would have to wait for it.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Receiver, Sender};

use super::sync::lock;

pub type Job = Box<dyn FnOnce() + Send>;

pub struct Worker {
    sender: Sender<Job>,
    /// The whole life of the thread, until that is started.
    unstarted: Mutex<Option<Job>>,
    has_had_a_job: AtomicBool,
}

impl Worker {
    pub fn new(work_through: impl FnOnce(Receiver<Job>) + Send + 'static) -> Self {
        let (sender, jobs) = mpsc::channel();
        Self {
            sender,
            unstarted: Mutex::new(Some(Box::new(move || work_through(jobs)))),
            has_had_a_job: AtomicBool::new(false),
        }
    }

    pub fn queue(&self, job: Job) {
        self.has_had_a_job.store(true, SeqCst);
        let _ = self.sender.send(job);
    }

    pub fn start(&self) {
        if let Some(life) = lock(&self.unstarted).take() {
            std::thread::spawn(life);
        }
    }

    /// Waits until every job so far is done.
    pub fn flush(&self) {
        if self.has_had_a_job.load(SeqCst) {
            let (done, wait) = mpsc::channel::<()>();
            self.queue(Box::new(move || drop(done)));
            self.start();
            let _ = wait.recv();
        }
    }
}
