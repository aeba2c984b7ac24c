//! The real terminal: taking it over, feeding its events to the application, and giving it back.

mod backend;
mod event_loop;
mod guard;
mod input;

pub use event_loop::run;
