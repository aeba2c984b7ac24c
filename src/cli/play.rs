//! The commands that lead to a game or a lesson, on the full screen or in line mode.

use std::fmt::Display;
use std::path::Path;

use jiff::civil::Date;

use super::args::{Command, InviteFlags};
use super::share::{chosen_record, unusable};
use super::{failure, friends, menu, or_today, review, scores, share, with_console};
use crate::clock::Now;
use crate::coach::{Coach, HintStyle, JobHandle};
use crate::engine::text::capitalised;
use crate::engine::{Game, Invalid, Seed, Setup, invalid};
use crate::files::{LARGEST_TOML, TextFile, folders};
use crate::friend::Hosting;
use crate::games::lessons::{self, NumberedLesson};
use crate::games::record::{Header, Record};
use crate::games::swap::journey::{file, levels, unreachable_goals};
use crate::games::{Daily, puzzles};
use crate::plain::{self, Console};
use crate::progress::{Dailies, Emoji, first_without_stars, level_stars, puzzle_stars};
use crate::route::Route;
use crate::session::{
    self, BRIEF_WAIT, Drill, Launch, Pasted, Reviewer, Services, daily_at_stake, note_watching, take_in_chat,
    write_challenge,
};
use crate::settings::{Config, Settings};
use crate::stop::Stop;
use crate::store::{LessonDone, Store, read_record};
use crate::tui;

/// `--plain` may come before the command, or without one, as well as after it.
pub fn run(command: Option<Command>, has_plain_first: bool, mut config: Config) -> Result<(), Stop> {
    let hosting = command.as_ref().map_or(Ok(Hosting::default()), Command::hosting)?;
    if !has_plain_first && !command.as_ref().is_some_and(Command::is_plain) {
        let route = route_of(command, &mut config, None)?;
        return on_full_screen(route, config, hosting);
    }
    with_console(&config.clone(), |console| {
        let store = Store::for_line_mode(folders::data());
        let services = Services {
            network: plain::network(hosting, console),
            coach: Coach::new(folders::cache()),
            ..Services::offline(store)
        };
        config.warnings.clear();
        let route = route_of(command, &mut config, Some(console))?;
        console.warn(config.warnings.clone());
        let outcome = in_line_mode(route, &config, &services, console);
        services.finish();
        console.warn(services.store.take_notices());
        outcome
    })
}

/// Returns what a command asks for. In line mode, the player is asked about whatever its flags leave open.
fn route_of(command: Option<Command>, config: &mut Config, console: Option<&mut Console>) -> Result<Route, Stop> {
    let hosted =
        |setup: Setup, flags: &InviteFlags| if flags.invite { Route::Invite(setup) } else { Route::deal(setup) };
    Ok(match command {
        Some(Command::Deal(request)) => hosted(request.setup(&config.settings, console)?, &request.invite),
        Some(Command::Resume { .. }) => Route::Game(Launch::Latest),
        Some(Command::Play { text, .. }) => route_of_paste(Pasted::read(&text.join(" "), None, Now::read())?)?,
        Some(Command::Daily { game: daily, date, .. }) => {
            let date = or_today(date);
            daily.map_or(Route::Daily { date, chosen: None }, |daily| Route::Game(Launch::Daily(daily, date)))
        }
        Some(Command::Puzzle { game, number: Some(number), .. }) => Route::deal(puzzles::setup(game, number)?),
        Some(Command::Puzzle { game, rated: true, .. }) => Route::Game(Launch::rated(game)),
        Some(Command::Puzzle { game, number: None, .. }) => Route::Puzzles(game),
        Some(Command::Journey { level, file, seed, invite, .. }) => {
            let dealt = seed.unwrap_or_else(Seed::fresh);
            if let Some(number) = level {
                hosted(levels::setup(number, dealt)?, &invite)
            } else if let Some(path) = file {
                let setup = read_level(&path)?;
                config.warnings.extend(unreachable_goals(&setup));
                hosted(setup.with_seed(dealt), &invite)
            } else if console.is_some() || invite.invite {
                let history = Store::immediate(folders::data()).refresh().history.clone();
                hosted(levels::setup(first_without_stars(&level_stars(&history)), dealt)?, &invite)
            } else {
                Route::Levels { chosen: None, seed }
            }
        }
        Some(Command::Replay { file, .. }) => Route::Replay { record: checked_record(&file)?, made: None },
        Some(Command::Learn { game: Some(game), number: Some(number), .. }) => {
            Route::Drill(Drill::lesson(lessons::get(game, number)?))
        }
        Some(Command::Learn { game, .. }) => Route::Learn(game),
        Some(Command::Race { file, coach, .. }) => Route::Game(race_launch(file.as_deref(), coach)?),
        Some(Command::Practice { .. }) => Route::Practice,
        _ => Route::Home,
    })
}

/// A record's moves are checked here, so that a wrong one is reported before any screen opens.
pub fn route_of_paste(pasted: Pasted) -> Result<Route, Invalid> {
    match &pasted {
        Pasted::Race(ghost) => {
            Launch::check_ghost(ghost).map_err(|cause| invalid!("cannot race the record: {cause}"))?;
        }
        Pasted::Replay(record) => _ = record.play().map_err(|cause| invalid!("cannot replay the record: {cause}"))?,
        _ => {}
    }
    Ok(pasted.into())
}

/// Claims the latest live game, or else calls it off, without looking for the friend.
pub fn end_live_game(is_claim: bool, services: &Services, console: &mut Console) -> Result<(), Stop> {
    let now = Now::read();
    let save = services.store.refresh_saves().saves().find(|save| save.header.live.is_some()).cloned();
    let opened = save.map_or(Ok(None), |save| Launch::Resume(Box::new(save)).open(services, now))?;
    let mut controller = opened.ok_or_else(|| failure("there is no saved live game".into()))?;
    let friend = controller.session().played().header.friend().unwrap_or_default();
    let command = if is_claim { session::Command::Claim } else { session::Command::CallOff };
    controller.command(command, now).map_err(|refused| failure(refused.why))?;
    controller.leave(now);
    console.warn(services.finish());
    console.say(format!("The game against {friend} is {}.", if is_claim { "yours" } else { "called off" }))
}

fn read_level(path: &Path) -> Result<Setup, Invalid> {
    let unusable = |cause: &dyn Display| invalid!("cannot play {}: {cause}", path.display());
    let text = TextFile::read(path, LARGEST_TOML).map_err(|cause| unusable(&cause))?.text;
    file::read(&text, None).map_err(|cause| unusable(&cause))
}

fn nothing_to_resume() -> Stop {
    failure("there is no unfinished game to resume: start one with 'tilefall'".into())
}

fn unplayable(path: &Path, cause: impl Display) -> Invalid {
    invalid!("cannot replay {}: {cause}", path.display())
}

fn checked_record(path: &Path) -> Result<Record, Invalid> {
    let record = read_record(path).map_err(|cause| unplayable(path, cause))?;
    record.play().map_err(|cause| unplayable(path, cause))?;
    Ok(record)
}

/// Notes that a record is about to be shown. If that spends the player's daily, a person is asked and a script is told.
pub fn agree_to_watch(header: &Header, store: &Store, console: &mut Console) -> Result<(), Stop> {
    if let Some(date) = daily_at_stake(header, &store.refresh(), Now::read()) {
        let warning = format!(
            "This is the daily of {date}, which you have yet to finish. Watching it makes your attempt assisted."
        );
        console.warn([warning]);
        if console.has_person() && !console.confirm("Enter y to watch it, or n to keep your daily: ")? {
            return Err(Stop::BackToMenu);
        }
    }
    note_watching(header, store, Now::read());
    Ok(())
}

fn on_full_screen(route: Route, mut config: Config, hosting: Hosting) -> Result<(), Stop> {
    let store = Store::immediate(folders::data());
    if let Route::Game(Launch::Latest) = route {
        store.check_readable()?;
        if store.refresh_saves().saves().next().is_none() {
            config.warnings.extend(store.take_notices());
            return with_console(&config, |_| Err(nothing_to_resume()));
        }
    } else if let Route::Replay { record, .. } = &route {
        agree_to_watch(&record.header, &store, &mut Console::standard(config.settings.ascii))?;
        config.warnings.extend(store.finish());
    }
    match tui::run(route, config, hosting)? {
        Some(signal) => Err(Stop::Signalled(signal)),
        None => Ok(()),
    }
}

pub fn in_line_mode(route: Route, config: &Config, services: &Services, console: &mut Console) -> Result<(), Stop> {
    let is_game =
        matches!(route, Route::Game(_) | Route::Daily { .. } | Route::Challenge(_) | Route::Join(_) | Route::Invite(_));
    let outcome = follow(route, config, services, console);
    // Any game can turn out to be a daily, which friends are waiting for.
    if is_game {
        services.look_at_folders(config.settings.name, BRIEF_WAIT, Now::read());
    }
    outcome
}

fn follow(route: Route, config: &Config, services: &Services, console: &mut Console) -> Result<(), Stop> {
    let store = &services.store;
    let settings = &config.settings;
    match route {
        Route::Menu(menu) => match friends::choose(&menu, settings, services, console)? {
            None => Ok(()),
            Some(next) => in_line_mode(next, config, services, console),
        },
        Route::Ask(question) => friends::ask(&question, config, services, console),
        Route::Code(_) => in_line_mode(route_of_paste(menu::ask_for_paste(console)?)?, config, services, console),
        Route::TakeIn(chat) => {
            console.say(take_in_chat(&chat, store, Now::read()))?;
            let table = friends::read_table(Now::read().today(), settings.name, services, console);
            console.say(plain::table_in_words(&table))
        }
        Route::WriteDay(date) => share::print_day(date, settings.name, store, console),
        Route::WriteChallenge(record) => console.say(write_challenge(&record, settings.name, store, Now::read())?),
        Route::Filed(result, purpose) => {
            follow(purpose.route(store.view().read_finished(&result)?), config, services, console)
        }
        Route::Review(record) => {
            let played = record.play().map_err(|cause| invalid!("cannot review the game: {cause}"))?;
            review::print(&played, false, false, store, console)
        }
        Route::Game(Launch::Daily(daily, date)) => play_daily(Some(daily), date, settings, services, console),
        Route::Daily { date, .. } => play_daily(None, date, settings, services, console),
        Route::Game(Launch::Latest) => {
            store.check_readable()?;
            if plain::play(Launch::Latest, settings.hints, services, console)? {
                return Ok(());
            }
            store.tidy();
            Err(nothing_to_resume())
        }
        Route::Game(launch) => plain::play(launch, settings.hints, services, console).map(drop),
        Route::Puzzles(game) => {
            let setup = puzzles::setup(game, first_without_stars(&puzzle_stars(&store.refresh().history, game)))?;
            in_line_mode(Route::deal(setup), config, services, console)
        }
        Route::Learn(game) => list_lessons(game, services, console),
        Route::Drill(drill) => play_drill(drill, services, console),
        Route::Practice => practise(services, console),
        Route::Replay { record, .. } => {
            agree_to_watch(&record.header, store, console)?;
            let played = record.play().map_err(|cause| invalid!("cannot replay the game: {cause}"))?;
            console.without_listening(|console| plain::replay(played, console))
        }
        Route::Challenge(challenge) => plain::take_challenge(*challenge, settings, services, console),
        Route::Join(invitation) => plain::join(*invitation, settings, services, console),
        Route::Invite(setup) => plain::invite(setup, settings, services, console),
        Route::Scores => scores::run(false, store, console),
        _ => menu::run(config, services, console),
    }
}

fn play_daily(
    chosen: Option<Daily>,
    date: Date,
    settings: &Settings,
    services: &Services,
    console: &mut Console,
) -> Result<(), Stop> {
    let dailies = || Dailies::of(&services.store.refresh().history, Now::read());
    let before = dailies();
    // The puzzle comes last, since a script that names no game expects Drop first.
    let Some(daily) = chosen.or_else(|| before.unplayed(date).min_by_key(|&daily| daily == Daily::Puzzle)) else {
        console.say(format!("All the games of {date} are played. Name one to practise it."))?;
        for line in Daily::all().filter_map(|daily| before.share_line(date, daily)) {
            console.say(line)?;
        }
        return Ok(());
    };
    // A puzzle says what is at stake by itself.
    let is_practice = daily != Daily::Puzzle && before.result(date, daily).is_some();
    let practice = if is_practice { " This is practice: your first attempt counts." } else { "" };
    console.say(format!("Daily {} of {date}.{practice}", capitalised(daily.key())))?;
    console.warn(services.look_at_folders(settings.name, BRIEF_WAIT, Now::read()));
    let outcome = plain::play(Launch::Daily(daily, date), settings.hints, services, console);
    let after = dailies();
    if after.is_complete(date) {
        console.say(after.card(date, Emoji::Without).join("\n"))?;
    }
    if let Some(line) = after.share_line(date, daily) {
        console.say(line)?;
    }
    outcome.map(drop)
}

/// Lists the lessons. If a game is named, it then starts that game's first lesson that is not done.
fn list_lessons(game: Option<Game>, services: &Services, console: &mut Console) -> Result<(), Stop> {
    let done: Vec<LessonDone> = services.store.refresh().entries();
    let is_done = |&NumberedLesson { game, number, .. }: &NumberedLesson| done.contains(&LessonDone { game, number });
    for listed in lessons::all().filter(|listed| game.is_none_or(|game| game == listed.game)) {
        let mark = if is_done(&listed) { " (done)" } else { "" };
        console.say(format!("{} {}: {}{mark}", listed.game.title(), listed.number, listed.lesson.name))?;
    }
    match game.and_then(|game| lessons::of_game(game).find(|listed| !is_done(listed))) {
        Some(next) => play_drill(Drill::lesson(next), services, console),
        None => console.say("Take one with: tilefall learn GAME NUMBER --plain"),
    }
}

fn play_drill(drill: Drill, services: &Services, console: &mut Console) -> Result<(), Stop> {
    plain::play(Launch::Drill(drill), HintStyle::Shortest, services, console).map(drop)
}

fn practise(services: &Services, console: &mut Console) -> Result<(), Stop> {
    services.store.check_readable()?;
    match Drill::practice(&services.store, &Reviewer::new(services), Now::read().today(), &JobHandle::default()) {
        Ok(drill) => play_drill(drill, services, console),
        Err(why_none) => console.say(why_none),
    }
}

/// Returns the race that `tilefall race` asks for. Without a file, the ghost is the last finished game.
fn race_launch(file: Option<&Path>, against_coach: bool) -> Result<Launch, Stop> {
    let record = chosen_record("race", file, &Store::immediate(folders::data()))?;
    Launch::check_ghost(&record).map_err(|cause| unusable("race", file, cause))?;
    Ok(if against_coach { Launch::RaceCoach(record.header.setup) } else { Launch::race(record) })
}
