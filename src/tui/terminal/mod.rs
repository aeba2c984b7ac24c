//! The real terminal: taking it over, feeding its events to the application, and giving it back.
//!
//! Read [`run`] and its `EventLoop` first. Input comes through the `Inbox`, and frames leave by the `FrameBackend`.

mod backend;
mod bursts;
mod decoder;
mod event_loop;
mod guard;
mod inbox;
mod mouse;
mod sequences;

pub use event_loop::run;
