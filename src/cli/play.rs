//! The commands that lead to a game or a lesson, on the full screen or in line mode.

use std::fmt::Display;
use std::path::Path;

use jiff::civil::Date;

use super::args::Command;
use super::request::Request;
use super::share::{chosen_record, unusable};
use super::{failure, menu, with_console};
use crate::clock::Now;
use crate::coach::{Coach, HintStyle, JobHandle};
use crate::engine::{Game, Invalid, Seed, Setup, invalid};
use crate::files::{LARGEST_TOML, TextFile, folders};
use crate::friend::{Challenge, Hosting, Invitation};
use crate::games::lessons::{self, NumberedLesson};
use crate::games::record::{Header, Record};
use crate::games::swap::journey::{file, levels, unreachable_goals};
use crate::games::{Daily, puzzles};
use crate::plain::{self, Console};
use crate::progress::{Dailies, Emoji, first_without_stars, level_stars, puzzle_stars};
use crate::session::{Drill, Launch, Pasted, Reviewer, daily_at_stake, note_watching};
use crate::settings::{Config, Settings};
use crate::stop::Stop;
use crate::store::{LessonDone, Save, Store, read_record};
use crate::tui::{self, Route};

/// What a command asks for, whichever front end is to show it.
pub enum Intent {
    Menu,
    Deal(Request),
    Exactly(Setup),
    Race(Box<Launch>),
    Resume,
    Saved(Box<Save>),
    Daily(Option<Daily>, Date),
    Puzzles(Game),
    Levels(Option<Seed>),
    Replay(Box<Record>),
    Lessons(Option<Game>),
    Lesson(NumberedLesson),
    Practice,
    Challenge(Box<Challenge>),
    Join(Box<Invitation>),
    /// Waits for a friend, to play the game that the inner intent deals.
    Invite(Box<Intent>, Hosting),
}

impl Intent {
    /// Makes an invitation of a game, if there is a `hosting`.
    pub fn hosted(self, hosting: Option<Hosting>) -> Self {
        match hosting {
            Some(hosting) => Self::Invite(Box::new(self), hosting),
            None => self,
        }
    }

    /// Returns the one game that this names. Among levels and puzzles, that is the first without a star.
    fn setup(self, settings: &Settings, store: &Store, console: Option<&mut Console>) -> Result<Setup, Stop> {
        Ok(match self {
            Self::Deal(request) => request.setup(settings, console)?,
            Self::Exactly(setup) => setup,
            Self::Puzzles(game) => puzzles::setup(game, first_without_stars(&puzzle_stars(&store.history(), game)))?,
            Self::Levels(seed) => {
                levels::setup(first_without_stars(&level_stars(&store.history())), seed.unwrap_or_else(Seed::fresh))?
            }
            _ => return Err(invalid!("that is not a game to deal").into()),
        })
    }
}

impl TryFrom<Pasted> for Intent {
    type Error = Invalid;

    fn try_from(pasted: Pasted) -> Result<Self, Invalid> {
        Ok(match pasted {
            Pasted::Code(setup) | Pasted::Board(setup) => Self::Exactly(setup),
            Pasted::Race(record) => {
                let launch =
                    Launch::race_record(*record).map_err(|cause| invalid!("cannot race the record: {cause}"))?;
                Self::Race(Box::new(launch))
            }
            Pasted::Replay(record) => {
                record.play().map_err(|cause| invalid!("cannot replay the record: {cause}"))?;
                Self::Replay(record)
            }
            Pasted::Challenge(challenge) => Self::Challenge(challenge),
            Pasted::Invitation(invitation) => Self::Join(invitation),
        })
    }
}

/// Returns what the player wants, and whether they want it in line mode.
fn intent(command: Option<Command>, warnings: &mut Vec<String>) -> Result<(Intent, bool), Stop> {
    Ok(match command {
        Some(Command::Deal(request)) => {
            let plain = request.plain;
            let hosting = request.invite.hosting();
            (Intent::Deal(request).hosted(hosting), plain)
        }
        Some(Command::Resume { front }) => (Intent::Resume, front.plain),
        Some(Command::Play { text, front }) => (Pasted::read(&text.join(" "), None)?.try_into()?, front.plain),
        Some(Command::Daily { game, date, front }) => {
            let date = date.unwrap_or_else(|| Now::read().today());
            (Intent::Daily(game.and_then(Daily::of), date), front.plain)
        }
        Some(Command::Puzzle { game, number: Some(number), front }) => {
            (Intent::Exactly(puzzles::setup(game, number)?), front.plain)
        }
        Some(Command::Puzzle { game, number: None, front }) => (Intent::Puzzles(game), front.plain),
        Some(Command::Journey { level, file, seed, invite, front }) => {
            let dealt = seed.unwrap_or_else(Seed::fresh);
            let intent = if let Some(number) = level {
                Intent::Exactly(levels::setup(number, dealt)?)
            } else if let Some(path) = file {
                let setup = read_level(&path)?;
                warnings.extend(unreachable_goals(&setup));
                Intent::Exactly(setup.with_seed(dealt))
            } else {
                Intent::Levels(seed)
            };
            (intent.hosted(invite.hosting()), front.plain)
        }
        Some(Command::Replay { file, front }) => (Intent::Replay(Box::new(checked_record(&file)?)), front.plain),
        Some(Command::Learn { game: Some(game), number: Some(number), front }) => {
            (Intent::Lesson(lessons::get(game, number)?), front.plain)
        }
        Some(Command::Learn { game, front, .. }) => (Intent::Lessons(game), front.plain),
        Some(Command::Race { file, coach, front }) => {
            (Intent::Race(Box::new(race_launch(file.as_deref(), coach)?)), front.plain)
        }
        Some(Command::Practice { front }) => (Intent::Practice, front.plain),
        _ => (Intent::Menu, false),
    })
}

/// `--plain` may come before the command, or without one, as well as after it.
pub fn run(command: Option<Command>, has_plain_first: bool, mut config: Config) -> Result<(), Stop> {
    let (intent, plain) = intent(command, &mut config.warnings)?;
    if !plain && !has_plain_first {
        return on_full_screen(intent, config);
    }
    with_console(&config, |console| {
        let store = Store::immediate(folders::data());
        let outcome = in_line_mode(intent, &config, &store, console);
        store.finish();
        console.warn(store.take_notices());
        outcome
    })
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
    if let Some(date) = daily_at_stake(header, store, Now::read()) {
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

fn on_full_screen(intent: Intent, mut config: Config) -> Result<(), Stop> {
    let route = match intent {
        Intent::Menu => Route::Home,
        Intent::Deal(request) => Route::Game(Launch::Deal(request.setup(&config.settings, None)?)),
        Intent::Exactly(setup) => Route::Game(Launch::Deal(setup)),
        Intent::Race(launch) => Route::Game(*launch),
        Intent::Resume => {
            let store = Store::immediate(folders::data());
            store.check_readable()?;
            let has_save = store.saves().next().is_some();
            config.warnings.extend(store.take_notices());
            if !has_save {
                return with_console(&config, |_| Err(nothing_to_resume()));
            }
            Route::Continue
        }
        Intent::Saved(save) => Route::Game(Launch::Resume(*save)),
        Intent::Daily(Some(daily), date) => Route::Daily(daily, date),
        Intent::Daily(None, date) => Route::Calendar { date, chosen: None },
        Intent::Puzzles(game) => Route::Puzzles(game),
        Intent::Levels(seed) => Route::Levels { chosen: None, seed },
        Intent::Lessons(game) => Route::Learn(game),
        Intent::Lesson(lesson) => Route::Drill(Drill::lesson(lesson)),
        Intent::Practice => Route::Practice,
        Intent::Challenge(challenge) => Route::Challenge(challenge),
        Intent::Join(invitation) => Route::Join(invitation),
        Intent::Invite(game, hosting) => {
            Route::Invite(game.setup(&config.settings, &Store::immediate(folders::data()), None)?, hosting)
        }
        Intent::Replay(record) => {
            let store = Store::immediate(folders::data());
            agree_to_watch(&record.header, &store, &mut Console::standard(config.settings.ascii))?;
            config.warnings.extend(store.finish());
            Route::Replay { record: *record, made: None }
        }
    };
    match tui::run(route, config)? {
        Some(signal) => Err(Stop::Signalled(signal)),
        None => Ok(()),
    }
}

pub fn in_line_mode(intent: Intent, config: &Config, store: &Store, console: &mut Console) -> Result<(), Stop> {
    let coach = Coach::new(folders::cache());
    let settings = &config.settings;
    let play = |launch: &Launch, console: &mut Console| plain::play(launch, settings.hints, store, &coach, console);
    match intent {
        Intent::Menu => menu::run(config, store, console),
        Intent::Deal(_) | Intent::Exactly(_) | Intent::Puzzles(_) | Intent::Levels(_) => {
            let setup = intent.setup(settings, store, Some(console))?;
            play(&Launch::Deal(setup), console).map(drop)
        }
        Intent::Race(launch) => play(&launch, console).map(drop),
        Intent::Resume => {
            store.check_readable()?;
            for save in store.saves() {
                if play(&Launch::Resume(save), console)? {
                    return Ok(());
                }
            }
            store.tidy();
            Err(nothing_to_resume())
        }
        Intent::Saved(save) => play(&Launch::Resume(*save), console).map(drop),
        Intent::Lessons(game) => list_lessons(game, store, &coach, console),
        Intent::Lesson(lesson) => run_drill(Drill::lesson(lesson), store, &coach, console),
        Intent::Practice => practise(store, &coach, console),
        Intent::Daily(game, date) => play_daily(game, date, settings.hints, store, &coach, console),
        Intent::Replay(record) => {
            agree_to_watch(&record.header, store, console)?;
            let played = record.play().map_err(|cause| invalid!("cannot replay the game: {cause}"))?;
            console.without_listening(|console| plain::replay(played, console))
        }
        Intent::Challenge(challenge) => plain::take_challenge(*challenge, settings, store, &coach, console),
        Intent::Join(invitation) => plain::join(*invitation, settings, store, &coach, console),
        Intent::Invite(game, hosting) => {
            let setup = game.setup(settings, store, Some(console))?;
            plain::invite(setup, &hosting, settings, store, &coach, console)
        }
    }
}

fn play_daily(
    chosen: Option<Daily>,
    date: Date,
    hints: HintStyle,
    store: &Store,
    coach: &Coach,
    console: &mut Console,
) -> Result<(), Stop> {
    let dailies = || Dailies::of(&store.history(), Now::read());
    let before = dailies();
    let Some(daily) = chosen.or_else(|| before.unplayed(date).next()) else {
        console.say(format!("All three games of {date} are played. Name one to practise it."))?;
        for line in Daily::all().filter_map(|daily| before.share_line(date, daily.game())) {
            console.say(line)?;
        }
        return Ok(());
    };
    let game = daily.game();
    let practice =
        if before.result(date, game).is_some() { " This is practice: your first attempt counts." } else { "" };
    console.say(format!("Daily {} of {date}.{practice}", game.title()))?;
    let outcome = plain::play(&Launch::Daily(daily, date), hints, store, coach, console);
    let after = dailies();
    if after.is_complete(date) {
        console.say(after.card(date, Emoji::Without).join("\n"))?;
    }
    if let Some(line) = after.share_line(date, game) {
        console.say(line)?;
    }
    outcome.map(drop)
}

fn run_drill(drill: Drill, store: &Store, coach: &Coach, console: &mut Console) -> Result<(), Stop> {
    plain::drill(drill, store, coach, Now::read().today(), console)
}

/// Lists the lessons. If a game is named, it then starts that game's first lesson that is not done.
fn list_lessons(game: Option<Game>, store: &Store, coach: &Coach, console: &mut Console) -> Result<(), Stop> {
    let done: Vec<LessonDone> = store.entries();
    let is_done = |&NumberedLesson { game, number, .. }: &NumberedLesson| done.contains(&LessonDone { game, number });
    for listed in lessons::all().filter(|listed| game.is_none_or(|game| game == listed.game)) {
        let mark = if is_done(&listed) { " (done)" } else { "" };
        console.say(format!("{} {}: {}{mark}", listed.game.title(), listed.number, listed.lesson.name))?;
    }
    match game.and_then(|game| lessons::of_game(game).find(|listed| !is_done(listed))) {
        Some(next) => run_drill(Drill::lesson(next), store, coach, console),
        None => console.say("Take one with: tilefall learn GAME NUMBER --plain"),
    }
}

fn practise(store: &Store, coach: &Coach, console: &mut Console) -> Result<(), Stop> {
    store.check_readable()?;
    match Drill::practice(store, &Reviewer::new(coach, store), Now::read().today(), &JobHandle::default()) {
        Ok(drill) => run_drill(drill, store, coach, console),
        Err(why_none) => console.say(why_none),
    }
}

/// Returns the race that `tilefall race` asks for. Without a file, the ghost is the last finished game.
fn race_launch(file: Option<&Path>, against_coach: bool) -> Result<Launch, Stop> {
    let record = chosen_record("race", file, &Store::immediate(folders::data()))?;
    let setup = record.header.setup.clone();
    let launch = Launch::race_record(record).map_err(|cause| unusable("race", file, cause))?;
    Ok(if against_coach { Launch::RaceCoach(setup) } else { launch })
}
