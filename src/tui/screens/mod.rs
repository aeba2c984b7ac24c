//! A file or a folder for each screen. None imports another: [`open`] is the one place that builds them.

mod board;
mod code;
mod daily;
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

use crate::engine::invalid;
use crate::games::record::{Playthrough, Record};
use crate::route::{Question, Route};
use crate::session::{Controller, Launch, Lobby, Written, note_watching, write_challenge, write_day};
use crate::tui::context::Context;
use crate::tui::screen::Screen;
use board::BoardScreen;
use code::CodeScreen;
use daily::DailyScreen;
use friend::{FriendMenuScreen, LobbyScreen, QuestionScreen, ReceivedChallenge, SendScreen};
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
    let name = context.settings().name;
    let now = context.now;
    Some(match route {
        _ if route.shares() && context.should_ask_for_name() => {
            Box::new(QuestionScreen::new(Question::OwnName, Some(route), context))
        }
        Route::Ask(question) => Box::new(QuestionScreen::new(question, None, context)),
        Route::Menu(menu) => Box::new(FriendMenuScreen::new(menu, context)),
        Route::TakeIn(chat) => Box::new(DailyScreen::after_taking_in(*chat, context)),
        Route::WriteDay(date) => Box::new(SendScreen::new(move |store| write_day(date, name, store, now), context)),
        Route::Home => home(false, context),
        Route::Board(variant) => Box::new(BoardScreen::new(variant, context)),
        Route::Code(text) => Box::new(CodeScreen::new(&text, context)),
        Route::Game(launch) => {
            let opening = context.load(move |services| launch.open(services, now));
            after_loading(opening, context, |controller, context| Some(play(controller?, context)))?
        }
        Route::Pending(reading) => after_loading(*reading, context, open)?,
        Route::WriteChallenge(record) => {
            Box::new(SendScreen::new(move |store| write_challenge(&record, name, store, now), context))
        }
        Route::Challenge(challenge) => Box::new(ReceivedChallenge::new(*challenge, context)),
        Route::Invite(setup) => {
            Box::new(LobbyScreen::host(move |services| Lobby::host(setup, name, services), play, context))
        }
        Route::InviteAgain(setup, ticket) => {
            Box::new(LobbyScreen::host(move |services| Lobby::host_again(&setup, *ticket, services), play, context))
        }
        Route::ShowInvitation(invitation) => {
            Box::new(SendScreen::new(move |_| Ok(Written::Message(invitation.write())), context))
        }
        Route::Join(invitation) => Box::new(LobbyScreen::guest(*invitation, play)),
        Route::Replay { record, made } => after_playing(record, context, move |played, record, context| {
            Some(Box::new(Replay::new(played, record, made, context)))
        })?,
        Route::Review(record) => after_playing(record, context, |played, record, context| {
            if record.header.is_daily_puzzle() {
                note_watching(&record.header, &context.services.store, context.now);
            }
            Some(Box::new(ReviewScreen::new(&played, record, context)))
        })?,
        Route::Filed(result, purpose) => {
            let reading = context.load(move |services| {
                let record = services.store.view().read_finished(&result);
                record
                    .map(|record| purpose.route(record))
                    .map_err(|error| invalid!("that game cannot be read: {error}"))
            });
            after_loading(reading, context, open)?
        }
        Route::Daily { date, chosen } => Box::new(DailyScreen::new(date, chosen, context)),
        Route::Levels { chosen, seed } => Box::new(LevelMap::new(chosen, seed, context)),
        Route::Learn(game) => Box::new(LearnScreen::new(game, context)),
        Route::Practice => Box::new(LearnScreen::for_practice(context)),
        Route::Drill(drill) => {
            let opened = Launch::Drill(drill).open(&context.services, context.now);
            play(opened.map_err(|cause| context.tell(cause.sentence())).ok()??, context)
        }
        Route::Ladder(variant) => Box::new(LadderScreen::new(variant, context)),
        Route::Puzzles(game) => Box::new(PuzzleMap::new(game, context)),
        Route::GameHelp(setup) => Box::new(Help::for_game(&setup)),
        Route::LiveHelp(setup) => Box::new(Help::for_live_game(&setup)),
        Route::Help(variant) => Box::new(Help::new(variant)),
        Route::DailyHelp => Box::new(Help::daily()),
        Route::Saves => Box::new(SavesScreen::new(context)),
        Route::Scores => Box::new(Scores::new(context)),
        Route::Settings => {
            let reading = settings::read_themes(context);
            after_loading(reading, context, |themes, context| Some(Box::new(SettingsScreen::new(themes, context))))?
        }
    })
}

pub fn play(controller: Controller, context: &mut Context) -> Box<dyn Screen> {
    Box::new(Play::new(controller, context))
}

/// Plays a record through, and builds a screen from the game that it holds.
fn after_playing(
    record: Record,
    context: &mut Context,
    build: impl FnOnce(Playthrough, Record, &mut Context) -> Option<Box<dyn Screen>> + 'static,
) -> Option<Box<dyn Screen>> {
    let playing = context.load(|_| {
        let played = record.play().map_err(|error| invalid!("that game cannot be replayed: {error}"))?;
        Ok((played, record))
    });
    after_loading(playing, context, |(played, record), context| build(played, record, context))
}
