//! A file or a folder for each screen. None imports another: [`open`] is the one place that builds them.

mod board;
mod code;
mod daily;
mod drill;
mod friend;
mod help;
mod home;
mod ladder;
mod learn;
mod levels;
mod loading;
mod play;
mod puzzles;
mod replay;
mod review;
mod saves;
mod scores;
mod settings;

use std::path::PathBuf;

use crate::engine::{Event, Events};
use crate::games::record::{Playthrough, Record};
use crate::session::{DrillPosition, Launch, Session};
use crate::store::{Store, read_record};
use crate::tui::context::Context;
use crate::tui::screen::{RecordPurpose, Route, Screen};
use board::BoardScreen;
use code::CodeScreen;
use daily::DailyScreen;
use drill::DrillScreen;
use friend::{LobbyScreen, ReceivedChallenge, SentChallenge};
use help::Help;
use home::Home;
use ladder::LadderScreen;
use learn::LearnScreen;
use levels::LevelMap;
use loading::after_loading;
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
        Route::Code(text) => Box::new(CodeScreen::new(&text, context)),
        Route::Game(launch) => open_game(launch, context)?,
        Route::Daily(daily, date) => open_game(Launch::Daily(daily, date), context)?,
        Route::Continue => context.store.clone().saves().find_map(|save| open_game(Launch::Resume(save), context))?,
        Route::Race(record) => open_race(record, context)?,
        Route::WriteChallenge(record) => Box::new(SentChallenge::new(record, context)),
        Route::Challenge(challenge) => Box::new(ReceivedChallenge::new(*challenge, context)),
        Route::Invite(setup, hosting) => Box::new(LobbyScreen::host(setup, &hosting, play, context)),
        Route::Join(invitation) => Box::new(LobbyScreen::guest(*invitation, play)),
        Route::TakeOver { record, made } => after_playing(record, context, move |played, _, context| {
            let session = Session::take_over(played, made, &context.store, context.now)?;
            Some(play(session, &[], context))
        })?,
        Route::Replay { record, made } => after_playing(record, context, move |played, record, context| {
            Some(Box::new(Replay::new(played, record, made, context)))
        })?,
        Route::Review(record) => after_playing(record, context, |played, record, context| {
            Some(Box::new(ReviewScreen::new(&played, record, context)))
        })?,
        Route::Filed(path, purpose) => open_filed(path, purpose, context)?,
        Route::Calendar { date, chosen } => Box::new(DailyScreen::new(date, chosen, context)),
        Route::Levels { chosen, seed } => Box::new(LevelMap::new(chosen, seed, context)),
        Route::Learn(game) => Box::new(LearnScreen::new(game, context)),
        Route::Practice => Box::new(LearnScreen::for_practice(context)),
        Route::Drill(drill) => {
            let Some(position) = DrillPosition::new(drill, &context.store, context.now.today()) else {
                context.store.tell("That position cannot be set up.".into());
                return None;
            };
            Box::new(DrillScreen::new(position))
        }
        Route::Ladder(variant) => Box::new(LadderScreen::new(variant, context)),
        Route::Puzzles(game) => Box::new(PuzzleMap::new(game, context)),
        Route::GameHelp(setup) => Box::new(Help::for_game(&setup)),
        Route::Help(variant) => Box::new(Help::new(variant)),
        Route::DailyHelp => Box::new(Help::daily()),
        Route::Saves => Box::new(SavesScreen::new(context)),
        Route::Scores => Box::new(Scores::new(context)),
        Route::Settings => Box::new(SettingsScreen::new(context)),
    })
}

pub fn play(session: Session, opening: &[Event], context: &mut Context) -> Box<dyn Screen> {
    Box::new(Play::new(session, opening, context))
}

fn open_game(launch: Launch, context: &mut Context) -> Option<Box<dyn Screen>> {
    let bytes = match &launch {
        Launch::Deal(_) | Launch::Daily(..) | Launch::RaceCoach(_) => 0,
        Launch::Race { ghost, .. } => ghost.text.len() as u64,
        Launch::Resume(save) => save.bytes,
    };
    let now = context.now;
    let load = move |store: &Store| {
        let mut events = Events::kept();
        let session = launch.open(store, now, &mut events).inspect_err(|cause| store.tell(cause.sentence())).ok()??;
        Some((session, events.into_vec()))
    };
    after_loading(bytes, context, load, |(session, events), context| Some(play(session, &events, context)))
}

fn open_race(ghost: Record, context: &mut Context) -> Option<Box<dyn Screen>> {
    let bytes = ghost.text.len() as u64;
    let load = |store: &Store| Launch::race_record(ghost).inspect_err(|cause| store.tell(cause.sentence())).ok();
    after_loading(bytes, context, load, open_game)
}

fn open_filed(path: PathBuf, purpose: RecordPurpose, context: &mut Context) -> Option<Box<dyn Screen>> {
    let bytes = path.metadata().map_or(0, |file| file.len());
    let load = move |store: &Store| {
        read_record(&path).inspect_err(|error| store.tell(format!("That game cannot be read: {error}."))).ok()
    };
    after_loading(bytes, context, load, move |record, context| open(purpose.route(record), context))
}

/// Plays a record through, and builds a screen from the game that it holds.
fn after_playing(
    record: Record,
    context: &mut Context,
    build: impl FnOnce(Playthrough, Record, &mut Context) -> Option<Box<dyn Screen>> + Send + 'static,
) -> Option<Box<dyn Screen>> {
    let bytes = record.text.len() as u64;
    let load = |store: &Store| {
        let played = record.play().inspect_err(|error| store.tell(format!("That game cannot be replayed: {error}.")));
        Some((played.ok()?, record))
    };
    after_loading(bytes, context, load, |(played, record), context| build(played, record, context))
}
