//! The commands that lead to a game, on the full screen or in line mode.

use super::args::{Command, Deal};
use super::request::Request;
use super::{failure, with_console};
use crate::coach::Coach;
use crate::engine::record::Record;
use crate::engine::{Game, Invalid, Mode, Setup, invalid};
use crate::games::{Dimension, code, puzzles, with_rules};
use crate::plain::{self, Console};
use crate::stop::Stop;
use crate::store::settings::Config;
use crate::store::stats::{Dailies, next_puzzle, puzzle_stars};
use crate::store::{Launch, Store, paths, read_record};
use crate::tui::{self, Opening};
use jiff::ZonedDateTime;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use std::path::{Path, PathBuf};

enum Wish {
    Menu,
    Deal(Request),
    Exactly(Setup),
    Resume,
    Daily(Option<Game>, Date),
    Puzzles(Game),
    Replay(PathBuf),
}

/// What the player wants, and whether in line mode.
fn wish(command: Option<Command>) -> Result<(Wish, bool), Invalid> {
    let request = |game, mode, numbers, tiles, deal: Deal| {
        let plain = deal.front.plain;
        (Wish::Deal(Request { game, mode, numbers, tiles, deal }), plain)
    };
    Ok(match command {
        Some(Command::Drop { rows, cols, types, mode, tiles, deal }) => {
            request(Game::Drop, mode.into(), [rows, cols, types, None], tiles, deal)
        }
        Some(Command::Swap { rows, cols, types, target, mode, tiles, deal }) => {
            request(Game::Swap, mode.into(), [rows, cols, types, target], tiles, deal)
        }
        Some(Command::Slide { size, rows, cols, deal }) => {
            if let Some(size) = &size {
                Dimension::Side.read(Game::Slide, size)?;
            }
            request(Game::Slide, Mode::Classic, [rows.or(size.clone()), cols.or(size), None, None], None, deal)
        }
        Some(Command::Resume { front }) => (Wish::Resume, front.plain),
        Some(Command::Play { code, front }) => (Wish::Exactly(code::read(&code.join(" "))?), front.plain),
        Some(Command::Daily { game, date, front }) => {
            (Wish::Daily(game.map(Game::from), date.unwrap_or_else(|| ZonedDateTime::now().date())), front.plain)
        }
        Some(Command::Puzzle { game, number: Some(number), front }) => {
            (Wish::Exactly(puzzles::setup(game.into(), number)?), front.plain)
        }
        Some(Command::Puzzle { game, number: None, front }) => (Wish::Puzzles(game.into()), front.plain),
        Some(Command::Replay { file, front }) => (Wish::Replay(file), front.plain),
        _ => (Wish::Menu, false),
    })
}

pub fn run(command: Option<Command>, config: Config) -> Result<(), Stop> {
    let (wish, plain) = wish(command)?;
    if !plain {
        return on_full_screen(wish, config);
    }
    with_console(&config, |console| {
        let store = Store::immediate(paths::data_folder());
        let outcome = in_line_mode(wish, &config, &store, console);
        console.warn(store.take_notices());
        outcome
    })
}

fn nothing_to_resume() -> Stop {
    failure("there is no unfinished game to resume: start one with 'tilefall'".into())
}

fn unplayable(path: &Path, cause: impl std::fmt::Display) -> Invalid {
    invalid!("cannot replay {}: {cause}", path.display())
}

fn checked_record(path: &Path) -> Result<Record, Invalid> {
    let record = read_record(path).map_err(|cause| unplayable(path, cause))?;
    with_rules!(record.header.setup.game, G => record.play::<G>().map(drop))
        .map_err(|cause| unplayable(path, cause))?;
    Ok(record)
}

fn on_full_screen(wish: Wish, mut config: Config) -> Result<(), Stop> {
    let opening = match wish {
        Wish::Menu => Opening::Menu,
        Wish::Deal(request) => Opening::Game(Launch::deal(request.setup(&config.settings, None)?)),
        Wish::Exactly(setup) => Opening::Game(Launch::deal(setup)),
        Wish::Resume => {
            let store = Store::immediate(paths::data_folder());
            let has_save = store.saves().next().is_some();
            config.warnings.extend(store.take_notices());
            if !has_save {
                return with_console(&config, |_| Err(nothing_to_resume()));
            }
            Opening::Resume
        }
        Wish::Daily(game, date) => Opening::Daily(game, date),
        Wish::Puzzles(game) => Opening::Puzzles(game),
        Wish::Replay(path) => Opening::Replay(checked_record(&path)?),
    };
    tui::run(opening, config)?.map_or(Ok(()), |signal| Err(Stop::Signalled(signal)))
}

fn in_line_mode(wish: Wish, config: &Config, store: &Store, console: &mut Console) -> Result<(), Stop> {
    let coach = Coach::new(paths::cache_folder());
    let setup = match wish {
        Wish::Menu => return Ok(()),
        Wish::Deal(request) => request.setup(&config.settings, Some(console))?,
        Wish::Exactly(setup) => setup,
        Wish::Puzzles(game) => puzzles::setup(game, next_puzzle(&puzzle_stars(&store.history(), game)))?,
        Wish::Resume => {
            for save in store.saves() {
                if plain::play(&Launch::Resume(save), store, &coach, console)? {
                    return Ok(());
                }
            }
            return Err(nothing_to_resume());
        }
        Wish::Daily(game, date) => return daily(game, date, store, &coach, console),
        Wish::Replay(path) => {
            let record = read_record(&path).map_err(|cause| unplayable(&path, cause))?;
            console.stop_listening();
            return with_rules!(record.header.setup.game, G => {
                plain::replay(record.play::<G>().map_err(|cause| unplayable(&path, cause))?, console)
            });
        }
    };
    plain::play(&Launch::deal(setup), store, &coach, console).map(drop)
}

fn daily(game: Option<Game>, date: Date, store: &Store, coach: &Coach, console: &mut Console) -> Result<(), Stop> {
    let dailies = || Dailies::of(&store.history(), &TimeZone::system());
    let before = dailies();
    let Some(game) = game.or_else(|| Game::ALL.into_iter().find(|&game| before.result(date, game).is_none())) else {
        console.say(format!("All three games of {date} are played. Name one to practise it."))?;
        return Game::ALL
            .iter()
            .filter_map(|&game| before.share_line(date, game))
            .try_for_each(|line| console.say(line));
    };
    let practice =
        if before.result(date, game).is_some() { " This is practice: your first attempt counts." } else { "" };
    console.say(format!("Daily {} of {date}.{practice}", game.title()))?;
    let mut outcome = plain::play(&Launch::daily(game, date, store), store, coach, console);
    if matches!(outcome, Ok(false)) {
        outcome = plain::play(&Launch::daily(game, date, store), store, coach, console);
    }
    dailies().share_line(date, game).map_or(Ok(()), |line| console.say(line))?;
    outcome.map(drop)
}
