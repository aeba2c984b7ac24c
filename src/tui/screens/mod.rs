//! A file for each screen, and the ways into those that exist once for each game.

mod daily;
mod help;
mod menu;
mod play;
mod puzzles;
mod replay;
mod review;
mod saves;
mod scores;
mod settings;

pub use daily::DailyScreen;
pub use menu::Menu;
pub use puzzles::PuzzleMap;

use super::canvas::{Canvas, centre, take_bottom};
use super::context::Context;
use super::screen::Nav;
use super::widgets::{Footer, KeyTip};
use crate::engine::record::{Played, Record};
use crate::engine::{Events, Rules};
use crate::games::with_rules;
use crate::session::Launch;
use crate::settings::Action;
use ratatui::layout::Rect;

/// Goes to a game. If it cannot be opened, the player gets a notice and stays.
pub fn launch(launch: &Launch, context: &mut Context) -> Nav {
    with_rules!(launch.setup(), G => {
        let mut events = Events::kept();
        match launch.open::<G>(&context.store, &mut events) {
            Ok(Some(session)) => return Nav::home_then(play::Play::new(session, &events.into_vec(), context)),
            Ok(None) => {}
            Err(cause) => context.store.tell(cause.sentence()),
        }
    });
    Nav::Stay
}

/// Goes to the latest unfinished game that is whole.
pub fn resume_latest(context: &mut Context) -> Nav {
    if let Some(parked) = context.parked.take() {
        return Nav::Home(Some(parked));
    }
    let store = context.store.clone();
    let mut attempts = store.saves().map(|save| launch(&Launch::Resume(save), context));
    attempts.find(|nav| !matches!(nav, Nav::Stay)).unwrap_or(Nav::Home(None))
}

fn play_through<G: Rules>(record: &Record, context: &Context, then: impl FnOnce(Played<G>) -> Nav) -> Nav {
    record.play().map(then).unwrap_or_else(|error| {
        context.store.tell(format!("That game cannot be replayed: {error}."));
        Nav::Stay
    })
}

pub fn replay(record: &Record, context: &Context) -> Nav {
    with_rules!(record.header.setup, G => play_through::<G>(record, context, |played| Nav::open(replay::Replay::new(played, None, context))))
}

fn review(record: &Record, context: &Context) -> Nav {
    with_rules!(record.header.setup, G => play_through::<G>(record, context, |played| Nav::open(review::ReviewScreen::new(played, context))))
}

/// Draws the footer of a screen that is not a game, and gives the room for its content: centred, and at most `most`.
fn page(canvas: &mut Canvas, area: Rect, most: (u16, u16), tips: &[KeyTip], buttons: &[(&str, Action)]) -> Rect {
    let mut content = centre(area, most.0, most.1 + 1);
    Footer { tips, buttons }.draw(canvas, take_bottom(&mut content, 1));
    content
}
