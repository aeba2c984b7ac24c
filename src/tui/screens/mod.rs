//! A file or a folder for each screen. None imports another: [`open`] is the one place that builds them.

mod board;
mod code;
mod daily;
mod drill;
mod help;
mod home;
mod ladder;
mod learn;
mod levels;
mod play;
mod puzzles;
mod replay;
mod review;
mod saves;
mod scores;
mod settings;

use crate::engine::Events;
use crate::games::record::{Playthrough, Record};
use crate::session::{DrillPosition, Launch, Session};
use crate::tui::context::Context;
use crate::tui::screen::{Route, Screen};
use board::BoardScreen;
use code::CodeScreen;
use daily::DailyScreen;
use drill::DrillScreen;
use help::Help;
use home::Home;
use ladder::LadderScreen;
use learn::LearnScreen;
use levels::LevelMap;
use play::Play;
use puzzles::PuzzleMap;
use replay::Replay;
use review::ReviewScreen;
use saves::SavesScreen;
use scores::Scores;
use settings::SettingsScreen;

/// Builds the home screen. If it is shown first, it looks for a save at once, so that the very first Enter continues.
pub fn home(is_shown_first: bool, context: &Context) -> Box<dyn Screen> {
    let mut home = Home::new(context);
    if is_shown_first {
        home.open_first(context);
    }
    Box::new(home)
}

/// Builds the screen of a route. If it cannot be opened, the player gets a notice.
pub fn open(route: Route, context: &mut Context) -> Option<Box<dyn Screen>> {
    Some(match route {
        Route::Home => home(false, context),
        Route::Board(variant) => Box::new(BoardScreen::new(variant, context)),
        Route::Code(text) => Box::new(CodeScreen::new(&text)),
        Route::Game(launch) => open_game(&launch, context)?,
        Route::Daily(daily, date) => open_game(&Launch::daily(daily, date), context)?,
        Route::Continue => context.store.clone().saves().find_map(|save| open_game(&Launch::Resume(save), context))?,
        Route::TakeOver { record, made } => {
            let session = Session::take_over(play_through(&record, context)?, made, &context.store, context.now)?;
            Box::new(Play::new(session, &[], context))
        }
        Route::Replay { record, made } => Box::new(Replay::new(play_through(&record, context)?, record, made, context)),
        Route::Review(record) => Box::new(ReviewScreen::new(&play_through(&record, context)?, record, context)),
        Route::Calendar { date, chosen } => Box::new(DailyScreen::new(date, chosen, context)),
        Route::Levels { chosen, seed } => Box::new(LevelMap::new(chosen, seed, context)),
        Route::Learn(game) => Box::new(LearnScreen::new(game, context)),
        Route::Practice => Box::new(LearnScreen::for_practice(context)),
        Route::Drill(drill) => {
            let Some(position) = DrillPosition::new(drill, &context.store, context.today()) else {
                context.store.tell("That position cannot be set up.".into());
                return None;
            };
            Box::new(DrillScreen::new(position))
        }
        Route::Ladder(variant) => Box::new(LadderScreen::new(variant, context)),
        Route::Puzzles(game) => Box::new(PuzzleMap::new(game, context)),
        Route::Help(variant) => Box::new(Help::new(variant)),
        Route::DailyHelp => Box::new(Help::daily()),
        Route::Saves => Box::new(SavesScreen::new(context)),
        Route::Scores => Box::new(Scores::new(context)),
        Route::Settings => Box::new(SettingsScreen::new(context)),
    })
}

fn open_game(launch: &Launch, context: &mut Context) -> Option<Box<dyn Screen>> {
    let mut events = Events::kept();
    match launch.open(&context.store, &mut events) {
        Ok(session) => Some(Box::new(Play::new(session?, &events.into_vec(), context))),
        Err(cause) => {
            context.store.tell(cause.sentence());
            None
        }
    }
}

fn play_through(record: &Record, context: &Context) -> Option<Playthrough> {
    record.play().inspect_err(|error| context.store.tell(format!("That game cannot be replayed: {error}."))).ok()
}
