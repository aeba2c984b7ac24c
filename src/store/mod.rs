//! The files of saves and finished games. Listing or previewing changes nothing on disk.

mod backlog;
mod choices;
mod claim;
mod copies;
mod folder;
mod handle;
mod history;
mod index;
mod journal;
mod learning;
mod ledger;
mod notices;
mod recorder;
mod saves;
mod seen;
mod shelf;
mod summary;

mod worker;

pub use choices::Choices;
pub use folder::read_record;
pub use handle::Store;
pub use journal::Journal;
pub use learning::{KeptReview, LessonDone, PracticeTry};
pub use notices::Waker;
pub use recorder::Recorder;
pub use saves::Save;
pub use seen::SeenDeal;
pub use summary::Summary;

pub use worker::{Job, Worker, lock};
