//! Line mode's menu. Its questions lead to a [`Route`], which then runs as if a command had asked for it.

use strum::VariantArray;

use super::args::InviteFlags;
use super::friends::read_table;
use super::play::{in_line_mode, route_of_paste};
use super::request::Request;
use crate::clock::Now;
use crate::engine::text::{counted, quoted};
use crate::engine::{Game, Invalid, Opponent, PlayerName, Seed, Setup, SetupKind, invalid};
use crate::games::swap::journey::levels;
use crate::games::{Daily, Difficulty, Stars, Variant, info, lessons, puzzles, variants};
use crate::plain::{ChoiceList, Console, table_in_words};
use crate::progress::{RatingHistory, first_without_stars, level_stars, puzzle_stars};
use crate::route::{FriendMenu, Route};
use crate::session::{Drill, Launch, Pasted, Services, Unfinished};
use crate::settings::{Config, Settings};
use crate::stop::Stop;
use crate::store::{LessonDone, Store};

const WELCOME: &str =
    "Tilefall. Answer with a number or a name. At any prompt, 'menu' comes back here and 'quit' leaves.
In a game, 'help' gives the rules and 'board' the position.";

enum MenuEntry {
    Game(Game),
    Puzzles,
    Journey,
    Daily,
    Lessons,
    Practice,
    Saves,
    Code,
    Invite,
    Scores,
    Quit,
    /// A code or a path, given in place of a choice.
    Pasted(Box<Pasted>),
}

/// Offers the menu until the player quits.
pub fn run(config: &Config, services: &Services, console: &mut Console) -> Result<(), Stop> {
    console.offer_menu();
    console.say(WELCOME)?;
    main_menu().say(console)?;
    loop {
        // The player may have changed their name.
        let config = Config::load(config.file.clone()).unwrap_or_else(|_| config.clone());
        match choose_and_run(&config, services, console) {
            Ok(()) | Err(Stop::BackToMenu) => {}
            Err(Stop::Invalid(cause) | Stop::Unreachable(cause)) => console.say(cause.sentence())?,
            Err(other) => return Err(other),
        }
        console.warn(services.store.take_notices());
        // The whole list would bury a game's last words.
        console.say("Main menu. An empty answer lists the choices.")?;
    }
}

fn choose_and_run(config: &Config, services: &Services, console: &mut Console) -> Result<(), Stop> {
    let store = &services.store;
    let read_paste = |answer: &str| Some(MenuEntry::Pasted(Box::new(Pasted::read(answer, None, Now::read()).ok()?)));
    let route = match main_menu().ask_unlisted(console, read_paste)? {
        MenuEntry::Game(game) => match choose_variant(game, false, console)? {
            variant if variant.has_puzzles() => choose_puzzle(game, store, console)?,
            variant => Route::deal(choose_setup(variant, false, &config.settings, store, console)?),
        },
        MenuEntry::Puzzles => choose_puzzle(choose_game(console)?, store, console)?,
        MenuEntry::Journey => Route::deal(choose_level(store, console)?),
        MenuEntry::Daily => choose_daily(config.settings.name, services, console)?,
        MenuEntry::Lessons => choose_lesson(choose_game(console)?, store, console)?,
        MenuEntry::Practice => Route::Practice,
        MenuEntry::Saves => choose_save(store, console)?,
        MenuEntry::Code => Route::Code(String::new()),
        MenuEntry::Invite => {
            let variant = choose_variant(choose_game(console)?, true, console)?;
            Route::Invite(choose_setup(variant, true, &config.settings, store, console)?)
        }
        MenuEntry::Pasted(pasted) => route_of_paste(*pasted)?,
        MenuEntry::Scores => Route::Scores,
        MenuEntry::Quit => return Err(Stop::Quit),
    };
    in_line_mode(route, config, services, console)
}

/// Every entry is always there, so that its number can be learnt.
fn main_menu() -> ChoiceList<MenuEntry> {
    let mut list = ChoiceList::of("a choice");
    for game in variants::games() {
        list.add(game.title(), "", MenuEntry::Game(game));
    }
    let others = [
        ("Puzzles", MenuEntry::Puzzles),
        ("Journey", MenuEntry::Journey),
        ("Daily", MenuEntry::Daily),
        ("Lessons", MenuEntry::Lessons),
        ("Practice", MenuEntry::Practice),
        ("Saved games", MenuEntry::Saves),
        ("Friend's code", MenuEntry::Code),
        ("Invite a friend", MenuEntry::Invite),
        ("Scores", MenuEntry::Scores),
        ("Quit", MenuEntry::Quit),
    ];
    for (name, entry) in others {
        list.add(name, "", entry);
    }
    list
}

fn choose_game(console: &mut Console) -> Result<Game, Stop> {
    let mut list = ChoiceList::of("a game");
    for game in variants::games() {
        list.add(game.title(), "", game);
    }
    list.ask(console)
}

fn choose_variant(game: Game, is_for_friend: bool, console: &mut Console) -> Result<&'static Variant, Stop> {
    console.say(format!("{}.", info(game).about))?;
    let mut list = ChoiceList::of("a mode");
    for variant in variants::of_game(game).filter(|variant| !(is_for_friend && variant.has_puzzles())) {
        list.add(variant.name(), variant.tagline, variant);
        list.suggest_last();
    }
    list.ask(console)
}

fn choose_setup(
    variant: &'static Variant,
    is_for_friend: bool,
    settings: &Settings,
    store: &Store,
    console: &mut Console,
) -> Result<Setup, Stop> {
    if variant.has_levels() {
        return choose_level(store, console);
    }
    let usual = settings.setup(variant.game(), variant.mode).with_seed(Seed::fresh());
    if !variant.is_match() {
        choose_board(variant, usual, settings, console)
    } else if is_for_friend {
        Ok(usual)
    } else {
        choose_opponent(usual, console)
    }
}

fn choose_opponent(usual: Setup, console: &mut Console) -> Result<Setup, Stop> {
    console.say("The bots go from the weakest to the strongest.")?;
    let mut list = ChoiceList::of("an opponent");
    for opponent in Opponent::ALL {
        list.add(opponent.to_string(), "", opponent);
        list.suggest_last();
    }
    Ok(usual.with_kind(SetupKind::Match(list.ask(console)?)))
}

/// Offers the standard boards, and the configured one if it is none of them.
fn choose_board(
    variant: &'static Variant,
    usual: Setup,
    settings: &Settings,
    console: &mut Console,
) -> Result<Setup, Stop> {
    let in_words = |setup: &Setup| {
        let numbers = variant.parameters.iter().map(|number| format!("{} {}", number.name(), number.get(setup)));
        numbers.collect::<Vec<_>>().join(", ")
    };
    let mut list = ChoiceList::of("a board");
    for &difficulty in Difficulty::VARIANTS {
        let Some(preset) = variant.preset(difficulty) else { continue };
        let setup = Setup { seed: usual.seed, full_column: usual.full_column, ..preset };
        let is_usual = setup == usual;
        list.add(difficulty.to_string(), in_words(&setup), Some(setup));
        if is_usual {
            list.suggest_last();
        }
    }
    if variant.difficulty_of(&usual).is_none() {
        list.add("Yours", in_words(&usual), Some(usual));
        list.suggest_last();
    }
    let open_request = Request {
        variant,
        numbers: Vec::new(),
        tiles: None,
        board: None,
        seed: None,
        plain: true,
        invite: InviteFlags::default(),
    };
    list.add("Custom", "", None);
    list.ask(console)?.map_or_else(|| open_request.setup(settings, Some(console)), Ok)
}

fn choose_puzzle(game: Game, store: &Store, console: &mut Console) -> Result<Route, Stop> {
    let history = &store.refresh().history;
    let rating = RatingHistory::of(history, game).current();
    console.say(format!("Answer 'rated' for the next puzzle at your rating, {rating}."))?;
    choose_numbered("puzzle", &puzzle_stars(history, game), console, |number| match number {
        Err(answer) if answer.eq_ignore_ascii_case("rated") => Ok(Route::Game(Launch::rated(game))),
        Err(answer) => Err(not_a_number(answer, puzzles::count(game))),
        Ok(number) => puzzles::setup(game, number).map(Route::deal),
    })
}

fn choose_level(store: &Store, console: &mut Console) -> Result<Setup, Stop> {
    choose_numbered("level", &level_stars(&store.refresh().history), console, |number| {
        levels::setup(number.map_err(|answer| not_a_number(answer, levels::COUNT.into()))?, Seed::fresh())
    })
}

fn not_a_number(answer: &str, most: usize) -> Invalid {
    invalid!("{} is not a number from 1 to {most}", quoted(answer))
}

/// Asks for a puzzle or a level by its number, since there are too many to read out. `open` gets the number, or else
/// the answer that is not one.
fn choose_numbered<T>(
    noun: &str,
    stars: &[Stars],
    console: &mut Console,
    open: impl Fn(Result<u16, &str>) -> Result<T, Invalid>,
) -> Result<T, Stop> {
    let done = stars.iter().filter(|stars| stars.0 > 0).count();
    let next = first_without_stars(stars);
    console.say(format!("You have done {done} of {}.", counted(stars.len(), noun)))?;
    loop {
        let answer = console.ask(&format!("Enter the number of a {noun}, or nothing for {next}: "))?;
        let number = if answer.is_empty() { Ok(next) } else { answer.parse().map_err(|_| answer.as_str()) };
        match open(number) {
            Ok(chosen) => return Ok(chosen),
            Err(cause) => console.say(cause.sentence())?,
        }
    }
}

fn choose_daily(name: PlayerName, services: &Services, console: &mut Console) -> Result<Route, Stop> {
    let today = Now::read().today();
    let table = read_table(today, name, services, console);
    if table.has_friends() {
        console.say(table_in_words(&table))?;
    }
    let mut list = ChoiceList::of("a game");
    for daily in Daily::all() {
        let remark = if table.own_entry(daily).is_some() { "played" } else { "" };
        list.add(daily.name(), remark, Route::Game(Launch::Daily(daily, today)));
    }
    list.add("Share my day", "", Route::WriteDay(today));
    list.add("Friends", "", Route::Menu(FriendMenu::All));
    list.ask(console)
}

fn choose_lesson(game: Game, store: &Store, console: &mut Console) -> Result<Route, Stop> {
    let done: Vec<LessonDone> = store.refresh().entries();
    let mut list = ChoiceList::of("a lesson");
    for listed in lessons::of_game(game) {
        let is_done = done.contains(&LessonDone { game, number: listed.number });
        list.add(&listed.lesson.name, if is_done { "done" } else { "" }, listed);
        if !is_done {
            list.suggest_last();
        }
    }
    list.ask(console).map(|lesson| Route::Drill(Drill::lesson(lesson)))
}

fn choose_save(store: &Store, console: &mut Console) -> Result<Route, Stop> {
    store.check_readable().map_err(|error| invalid!("{error}"))?;
    let view = store.refresh_saves();
    let saves: Vec<_> = view.saves().filter_map(|save| Some((Unfinished::of_save(save, &view)?, save))).collect();
    if saves.is_empty() {
        return Err(invalid!("there is no unfinished game").into());
    }
    let mut list = ChoiceList::of("a game");
    for (preview, save) in saves {
        let turns = preview.turns().map(|turns| counted(turns, info(save.header.setup.game).turn));
        list.add(save.header.title().replace(" ·", ""), turns.unwrap_or_default(), save);
        list.suggest_last();
    }
    Ok(Route::Game(Launch::Resume(Box::new(list.ask(console)?.clone()))))
}

/// Asks for what a friend has sent. A line that is not enough by itself is taken as the first of several.
pub fn ask_for_paste(console: &mut Console) -> Result<Pasted, Stop> {
    loop {
        let mut text = console.ask("Enter a code, a message, a Slide board or a file's path: ")?;
        if text.is_empty() {
            return Err(Stop::BackToMenu);
        }
        let mut pasted = Pasted::read(&text, None, Now::read());
        // A mistyped code or path is refused at once.
        let is_one_word =
            text.ends_with(char::is_alphanumeric) && text.contains(char::is_alphabetic) && !text.contains([' ', '`']);
        if pasted.is_err() && (!is_one_word || text.starts_with("tilefall-")) {
            loop {
                let line = console.ask("Enter the next line, or nothing to finish: ")?;
                if line.is_empty() || text.len() > Pasted::LONGEST {
                    break;
                }
                text += &format!("\n{line}");
            }
            pasted = Pasted::read(&text, None, Now::read());
        }
        match pasted {
            Ok(pasted) => return Ok(pasted),
            Err(cause) => console.say(cause.sentence())?,
        }
    }
}
