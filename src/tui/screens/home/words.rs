//! What the home screen says of its items.

use super::menu::{MenuGroup, MenuItem, MenuLink};
use crate::engine::text::{capitalised, counted};
use crate::engine::{Mode, Setup};
use crate::games::{Difficulty, Variant, variant_of};
use crate::progress::{Advice, Overview, first_without_stars};
use crate::session::Unfinished;

/// Returns the advice in a few words, and the detail that follows them where there is room.
pub fn advice(advice: Advice, unfinished: Option<&Unfinished>) -> (String, String) {
    match advice {
        Advice::Continue => unfinished.map(continuation).unwrap_or_default(),
        Advice::FirstLesson => ("New here? Try lesson 1".into(), ": how to make a line".into()),
        Advice::Level(number) => (format!("Next: level {number}"), " of Swap's Journey".into()),
        Advice::Opponent(opponent) => (format!("Next: beat {opponent}"), " in Drop's Versus".into()),
        Advice::Daily { daily, streak_at_stake } => {
            let streak = format!(", to keep your streak of {}", counted(streak_at_stake, "day"));
            (
                format!("Next: today's {}", capitalised(daily.key())),
                if streak_at_stake > 0 { streak } else { " daily".into() },
            )
        }
        Advice::Practice => ("Next: practise".into(), " your own mistakes".into()),
    }
}

fn continuation(game: &Unfinished) -> (String, String) {
    let variant = variant_of(&game.header.setup);
    let turns = game.turns().map_or(String::new(), |turns| format!(", after {}", counted(turns, variant.info.turn)));
    let against = game.header.friend().map_or(String::new(), |friend| format!(" against {friend}"));
    let mode = match game.header.daily {
        Some(_) if game.header.is_daily_puzzle() => "Daily puzzle".into(),
        Some(_) if game.header.retry => "Daily practice".into(),
        Some(_) => "Daily".into(),
        None => variant.mode.title(),
    };
    (format!("Continue {}{against}", variant.game().title()), format!(" · {mode}{turns}"))
}

/// Returns what Enter does on an item.
pub fn on_select(item: MenuItem, advice: Option<Advice>) -> &'static str {
    match item {
        MenuItem::Advice if advice == Some(Advice::Continue) => "continue",
        MenuItem::Advice => "start",
        MenuItem::Mode(_, Mode::Versus) => "choose an opponent",
        MenuItem::Mode(_, Mode::Journey) => "choose a level",
        MenuItem::Mode(_, Mode::Puzzle) => "choose a puzzle",
        MenuItem::Mode(..) => "play",
        MenuItem::Group(MenuGroup::Variations) => "Relay, Series or Blind",
        MenuItem::Group(MenuGroup::Puzzles) => "puzzles of each game",
        MenuItem::Group(MenuGroup::More) => "settings, saves, friends",
        MenuItem::Link(MenuLink::Daily) => "today's games, with friends",
        MenuItem::Link(MenuLink::Learn) => "lessons and practice",
        MenuItem::Link(MenuLink::Scores) => "bests and medals",
        MenuItem::Link(MenuLink::Settings | MenuLink::Saves | MenuLink::Friends) => "open",
    }
}

/// Names the board that a mode is played on.
pub fn board(setup: &Setup) -> &'static str {
    match variant_of(setup).difficulty_of(setup) {
        Some(Difficulty::Easy) => "Easy board",
        Some(Difficulty::Normal) => "Normal board",
        Some(Difficulty::Hard) => "Hard board",
        None => "Custom board",
    }
}

/// Returns what comes next in a mode, or its stars, or its best on `board`. A mode not yet begun has nothing to say.
pub fn standing(variant: &Variant, board: &Setup, overview: &Overview) -> Option<String> {
    if variant.has_levels() {
        let passed = overview.levels_passed();
        if passed == overview.levels.len() {
            return Some("all passed".into());
        }
        (passed > 0).then(|| format!("next: level {}", first_without_stars(&overview.levels)))
    } else if variant.is_match() {
        overview.ladder.highest_beaten()?;
        Some(overview.ladder.unbeaten().map_or("all beaten".into(), |opponent| format!("next: {opponent}")))
    } else if variant.has_puzzles() {
        let (earned, most) = overview.stars(variant.game());
        Some(format!("★ {earned} of {most}"))
    } else {
        overview.best(board).map(|best| counted(best.figure(), best.unit()))
    }
}
