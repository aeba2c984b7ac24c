//! Which game a command or a menu entry leads to.

use jiff::civil::Date;

use super::assistance::{header_now, header_of_deal};
use super::race::check_raceable;
use super::{Controller, Drill, Services, Session};
use crate::clock::Now;
use crate::engine::{Game, Invalid, PlayerId, PlayerName, Setup, invalid};
use crate::games::Daily;
use crate::games::lessons::NumberedLesson;
use crate::games::puzzles::{self, Theme};
use crate::games::record::{GhostId, Header, Record};
use crate::progress::{CurrentHabit, RatingHistory};
use crate::store::{Journal, Place, Save, View};

#[derive(Clone)]
pub enum Launch {
    Deal(Setup),
    /// If its result is in already, the session finds that out and becomes practice.
    Daily(Daily, Date),
    /// The rated puzzle that is waiting, or else a new one that suits the player, on this theme if one is given.
    RatedPuzzle {
        game: Game,
        theme: Option<Theme>,
    },
    /// A position of a lesson or of practice. It is opened without reading any file.
    Drill(Drill),
    /// A race on the deal of a finished game, against its ghost. It may have come as a friend's challenge.
    Race {
        ghost: Box<Record>,
        friend: Option<(PlayerId, PlayerName)>,
    },
    RaceCoach(Setup),
    Resume(Box<Save>),
    /// The save that was played last.
    Latest,
    /// A recorded game, which the player continues after `made` moves.
    TakeOver {
        record: Box<Record>,
        made: usize,
    },
}

/// A session, with the journal of the save that it was resumed from.
type Opened = (Session, Option<Journal>);

impl Launch {
    pub fn race(ghost: Record) -> Self {
        Self::Race { ghost: Box::new(ghost), friend: None }
    }

    pub fn rated(game: Game) -> Self {
        Self::RatedPuzzle { game, theme: None }
    }

    /// Rated puzzles that practise a lesson, if there are any.
    pub fn rated_on(lesson: NumberedLesson) -> Option<Self> {
        Theme::practising(lesson).map(|theme| Self::RatedPuzzle { game: lesson.game, theme: Some(theme) })
    }

    /// Fails unless a record is a game that can be raced, and plays through to its end.
    pub fn check_ghost(record: &Record) -> Result<(), Invalid> {
        if !record.play().map_err(|error| invalid!("{error}"))?.closed {
            return Err(invalid!("the game is unfinished, and only a finished one has a ghost"));
        }
        check_raceable(&record.header.setup)
    }

    /// Opens the game, which can mean reading files. Returns `None` if there is no save that can be resumed: the store
    /// has a notice about any that is damaged.
    pub fn open(self, services: &Services, now: Now) -> Result<Option<Controller>, Invalid> {
        let Some((mut session, journal)) = self.open_session(services, now)? else { return Ok(None) };
        // A live game whose friend is gone would be filed, so it expects them from the start.
        let link = super::controller::reconnect(&mut session, services, now);
        Ok(Some(Controller::new(session, journal, link, services, now)))
    }

    fn open_session(self, services: &Services, now: Now) -> Result<Option<Opened>, Invalid> {
        let dealt = |setup: Setup| header_of_deal(setup, now);
        let asks_for_daily = matches!(self, Self::Daily(..));
        let (header, ghost) = match self {
            Self::Deal(setup) => (dealt(setup), None),
            Self::Daily(daily, date) => (header_now(daily.setup(date), Some(date), now), None),
            Self::RatedPuzzle { game, theme } => (dealt(next_rated(game, theme, &services.store.refresh())?), None),
            Self::Drill(drill) => {
                let session =
                    Session::of_drill(drill, now).ok_or_else(|| invalid!("that position cannot be set up"))?;
                return Ok(Some((session, None)));
            }
            Self::RaceCoach(setup) => {
                check_raceable(&setup)?;
                (Header { ghost: Some(GhostId::Coach), ..dealt(setup) }, None)
            }
            Self::Race { ghost, friend } => {
                Self::check_ghost(&ghost)?;
                let id = Some(GhostId::Record(ghost.checksum()));
                (Header { ghost: id, ..dealt(ghost.header.setup.clone()) }.against(friend), Some(ghost))
            }
            Self::Resume(save) => return Ok(resume(&save, &services.store.refresh_saves(), services)),
            Self::Latest => {
                let view = services.store.refresh_saves();
                return Ok(view.saves().find_map(|save| resume(save, &view, services)));
            }
            Self::TakeOver { record, made } => {
                if record.header.setup.friend().is_some() {
                    return Err(invalid!("a match against a friend cannot be taken over"));
                }
                let played = record.play().map_err(|error| invalid!("that game cannot be replayed: {error}"))?;
                return Ok(Session::take_over(played, made, now).map(|session| (session, None)));
            }
        };
        if puzzles::appraisal(&header.setup).is_some() {
            return start_try(header, services).map(Some);
        }
        let (mut session, journal) = start(header, ghost.as_deref(), services)?;
        session.is_unexpected_daily = !asks_for_daily && session.played().header.is_first_daily_attempt();
        Ok(Some((session, journal)))
    }
}

/// Deals a game, unless it is a daily that is under way.
fn start(header: Header, ghost: Option<&Record>, services: &Services) -> Result<Opened, Invalid> {
    if header.daily.is_some()
        && let Some((mut session, journal)) = resume_daily(&header, services)
    {
        session.join_race(&header, ghost);
        return Ok((session, journal));
    }
    Ok((Session::start(header, ghost)?, None))
}

/// Goes on with the try at a rated or a daily puzzle, even one that was discarded, or else starts the next.
fn start_try(header: Header, services: &Services) -> Result<Opened, Invalid> {
    let view = services.store.refresh();
    let is_same = |other: &Header| other.setup == header.setup && other.daily == header.daily;
    let last_ended = view.history.iter().rfind(|game| is_same(&game.header)).map(|game| game.header.started);
    let is_under_way = |save: &&Save| is_same(&save.header) && Some(save.header.started) > last_ended;
    let under_way = view.unfinished().filter(is_under_way).max_by_key(|save| save.header.started);
    match under_way.and_then(|save| resume(save, &view, services)) {
        Some(opened) => Ok(opened),
        None => Ok((Session::start(Header { retry: last_ended.is_some(), ..header }, None)?, None)),
    }
}

fn next_rated(game: Game, theme: Option<Theme>, view: &View) -> Result<Setup, Invalid> {
    let ratings = RatingHistory::of(&view.history, game);
    let is_waiting = |setup: &Setup| {
        let suits = puzzles::appraisal(setup).is_some_and(|puzzle| theme.is_none_or(|theme| theme == puzzle.theme));
        let is_new = setup.puzzle().is_some_and(|puzzle| !ratings.has_tried(puzzle.number));
        setup.game == game && suits && is_new && puzzles::is_rated(setup)
    };
    let waiting = view.unfinished().map(|save| &save.header).filter(|header| is_waiting(&header.setup));
    if let Some(header) = waiting.min_by_key(|header| header.started) {
        return Ok(header.setup.clone());
    }
    let habit = CurrentHabit::read(view).filter(|habit| habit.game == game);
    let number = ratings.next_puzzle(theme, habit.and_then(|habit| Theme::practising(habit.lesson()?)));
    // When all have been tried, they come round again as practice.
    let round_again = || puzzles::rated(game).nth(view.history.len() % puzzles::RATED).map(|(number, _)| number);
    puzzles::setup(game, number.or_else(round_again).unwrap_or_default())
}

/// Resumes the attempt at a daily that is under way: the one that counts, or else practice. A race is no reason to go
/// back to unfinished practice.
fn resume_daily(wanted: &Header, services: &Services) -> Option<Opened> {
    let is_wanted = |Save { header, .. }: &&Save| {
        header.daily == wanted.daily
            && Daily::of(&header.setup) == Daily::of(&wanted.setup)
            && (!header.retry || wanted.ghost.is_none())
    };
    let view = services.store.refresh_saves();
    resume(view.attempts().filter(is_wanted).min_by_key(|save| save.header.retry)?, &view, services)
}

fn resume(save: &Save, view: &View, services: &Services) -> Option<Opened> {
    let (played, journal) = view.read_to_resume(save).filter(|(played, _)| !played.closed)?;
    let mut ghost = None;
    if let Some(GhostId::Record(checksum)) = played.header.ghost {
        ghost = view.read_ghost(checksum);
        // A live friend sends their moves again.
        if ghost.is_none() && played.header.live.is_none() {
            services.store.tell("The ghost of this race is lost, so you play on alone.".into());
        }
    }
    let place = if save.is_shelved { Place::Shelf } else { Place::Saves };
    Some((Session::resume(played, ghost.as_ref(), place), Some(journal)))
}
