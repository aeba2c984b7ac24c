//! Proves the habits that a review names, and prints the table of `docs/coach.md`.

use tilefall::workshop::{Game, HabitBot, HabitTrial, Mode, habit_trial, habits_of};

const MODES: [(Game, Mode); 5] = [
    (Game::Drop, Mode::Classic),
    (Game::Drop, Mode::Marathon),
    (Game::Drop, Mode::Versus),
    (Game::Swap, Mode::Arcade),
    (Game::Swap, Mode::Journey),
];

/// The habits' limits were set on seeds below this.
const FIRST_SEED: u64 = 2_000_000;

pub fn run(games: u64) {
    for (game, mode) in MODES {
        let habits = habits_of(game, mode);
        let trial = |habit| habit_trial(game, mode, HabitBot(habit), FIRST_SEED..FIRST_SEED + games);
        let sensible = trial(None);
        let trials: Vec<HabitTrial> = habits.iter().map(|&habit| trial(Some(habit))).collect();
        for (&habit, own) in habits.iter().zip(&trials) {
            let others = habits.iter().zip(&trials).filter(|&(&other, _)| other != habit).map(|(_, trial)| trial);
            let wrongly = others.chain([&sensible]).map(|trial| trial.percent_told(habit)).fold(0.0, f32::max);
            let rightly = own.percent_told(habit);
            let title = format!("{} {}", game.title(), mode.title());
            println!(
                "| {title} | {} | {rightly:.0}% | {wrongly:.0}% | {:.0} | {:.0} |",
                habit.name(),
                own.result,
                sensible.result
            );
        }
    }
}
