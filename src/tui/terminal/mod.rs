//! The real terminal: taking it over, feeding its events to the application, and giving it back.

mod backend;
mod console_events;
mod decoder;
mod event_loop;
mod guard;
mod inbox;
mod sequences;
#[cfg(test)]
mod tests;

pub use event_loop::run;
