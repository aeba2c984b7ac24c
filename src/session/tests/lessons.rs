//! Every lesson can be played, and needs its idea.

use crate::clock::Now;
use crate::coach::{HintStyle, JobHandle};
use crate::engine::{Game, Rules, Seed, Status, cascade};
use crate::games::lessons::{ExerciseAim, Idea};
use crate::games::{GameState, lessons};
use crate::session::{Command, Drill, Launch, Services};
use crate::store::{LessonDone, Store};

/// How likely random moves are to meet the aim.
fn chance(aim: &ExerciseAim, game: &GameState, moves: u32) -> f32 {
    let choices = if moves > 0 && game.status() == Status::Playing { game.moves() } else { Vec::new() };
    let after = |&choice| {
        let (next, report) = game.after(choice).unwrap();
        if aim.is_met(&next, report, moves == 1) { 1.0 } else { chance(aim, &next, moves - 1) }
    };
    choices.iter().map(after).sum::<f32>() / choices.len().max(1) as f32
}

fn follow_hints(drill: Drill, store: &Store) -> Option<Drill> {
    let title = drill.title();
    let services = Services::offline(store.clone());
    let now = Now::simulated();
    let mut controller = Launch::Drill(drill).open(&services, now).unwrap().unwrap();
    assert!(cascade::lines(controller.session().state().board()).is_empty(), "{title}");
    while !controller.session().is_over() {
        let search = controller.session().hint_search(&services.coach, HintStyle::Shortest);
        controller.command(Command::Play(search(&JobHandle::default()).expect(&title).choice), now).unwrap();
    }
    let position = controller.session().drill().unwrap();
    assert!(position.is_solved(), "{title}");
    position.next()
}

#[test]
fn hints_solve_every_exercise_and_the_lesson_is_then_done() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::immediate(folder.path().into());
    for lesson in lessons::all() {
        let mut next = Some(Drill { seed: Seed(1), ..Drill::lesson(lesson) });
        while let Some(drill) = next {
            next = follow_hints(drill, &store);
        }
        assert_eq!(store.entries().last(), Some(&LessonDone { game: lesson.game, number: lesson.number }));
    }
    assert!(store.refresh().history.is_empty() && store.refresh().unfinished().next().is_none());
    for game in [Game::Drop, Game::Swap, Game::Slide] {
        assert!((6..=10).contains(&lessons::of_game(game).count()));
    }
}

#[test]
fn no_exercise_is_likely_to_be_solved_by_chance_or_in_fewer_moves() {
    let mut faults = Vec::new();
    // In the first lesson of Swap, any swap that does not bounce back is right.
    let is_exempt = |game, idea| game == Game::Swap && idea == Some(Idea::Line);
    for numbered in lessons::all().filter(|numbered| !is_exempt(numbered.game, numbered.lesson.idea)) {
        for (nth, exercise) in numbered.lesson.exercises.iter().enumerate() {
            let Some(limit) = exercise.moves else { continue };
            let start = GameState::of_exercise(numbered.game, exercise, Seed(0)).unwrap();
            let in_fewer = chance(&exercise.aim, &start, limit - 1);
            let by_chance = chance(&exercise.aim, &start, limit);
            if (in_fewer > 0.0 && exercise.aim != ExerciseAim::Survive) || by_chance == 0.0 || by_chance > 0.34 {
                faults.push((&numbered.lesson.name, nth, in_fewer, by_chance));
            }
        }
    }
    assert_eq!(faults, []);
}
