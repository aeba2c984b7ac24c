//! The files of saves and finished games. Listing or previewing changes nothing on disk.

mod claim;
mod folder;
mod handle;
mod history;
mod index;
mod journal;
mod notices;
mod recorder;
mod saves;
mod summary;
mod sync;

pub use folder::read_record;
pub use handle::Store;
pub use notices::Waker;
pub use recorder::Recorder;
pub use saves::Save;
pub use summary::Summary;
