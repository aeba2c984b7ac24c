//! The story of a solve of Slide, which is told by its stages.

use super::{Account, Entry, NotedMove, Passage, Story, shortest_way};
use crate::coach::Review;
use crate::coach::slide::next_step;
use crate::coach::stages::{Stage, Stages};
use crate::engine::text::counted;
use crate::engine::{Board, Game, Round, Rules, Status};
use crate::games::lessons::{self, Idea};
use crate::games::slide::{OuterLine, Push, SlideGame, is_home};
use crate::games::{GameState, Seat};

/// An account has this many stages by name. Those that wasted least are counted together.
const MOST_NAMED: usize = 5;
/// The method is not shown for a stage that takes it more moves than this.
const LONGEST_PASSAGE: usize = 400;

pub fn of_solve(round: &Round<GameState>, review: &Review, stages: &Stages) -> Story {
    let account = Some(account(stages, round.state().turns()));
    let Some(index) = stages.costliest() else {
        let difference = if stages.longest().is_some() {
            "Where a stage alone could be shorter, your way left less for later."
        } else {
            "No stage could have been shorter."
        };
        return Story {
            account,
            difference: difference.into(),
            example: shortest_way(round, review),
            ..Story::default()
        };
    };
    let stage = &stages.all[index];
    let Stage { moves, fewest, .. } = stage;
    let name = name_in_a_sentence(stage);
    let is_one_board = !matches!(round.start(), GameState::SlideRun(_));
    let line = round.state().as_slide().filter(|_| is_one_board).and_then(|end| end.line_of_split(index));
    let on_last_two = line.map(|line| moves_on_last_two(round, stage, line));

    let first = round.state_at(stage.start).turns() + 1;
    let mut turning = format!("No single move decided it: that stage ran from move {first} to {}.", first + moves - 1);
    let is_due_to_last_two = on_last_two.is_some_and(|on_last_two| 2 * on_last_two >= *moves);
    if let Some(on_last_two) = on_last_two {
        let (which, count) =
            if is_due_to_last_two { ("last two", on_last_two) } else { ("first", moves - on_last_two) };
        turning += &format!(" Bringing home the {which} tiles of {name} took {count} of its {moves} moves.");
    }
    let (advice, idea) = match line {
        None if is_one_board => {
            ("Place the left pair of the last six cells first, then turn the rest round.", Idea::LastSix)
        }
        None => ("Finish one row or column at a time, and never break it up again.", Idea::WholeBoard),
        Some(_) if !is_due_to_last_two => {
            ("Bring one tile home at a time, and keep the gap close to that tile.", Idea::RowStart)
        }
        Some(line) if line.is_row => {
            ("Line the last two tiles of a row up at its corner, and bring them in together.", Idea::LastTwo)
        }
        Some(_) => ("Line the last two tiles of a column up at its foot, and bring them in together.", Idea::Column),
    };
    let by_method = by_method(round, stage, line);
    let example = match by_method {
        Some(passage) if passage.moves.len() < *moves as usize => Some(passage),
        slower => shortest_way(round, review).or(slower),
    };
    Story {
        account,
        difference: format!(
            "Taken stage by stage, the largest difference is in {name}: it took you {}, where {fewest} would do.",
            counted(moves, "move")
        ),
        turning,
        example,
        advice: advice.into(),
        lesson: lessons::teaching(Game::Slide, idea),
        ..Story::default()
    }
}

/// Sets each stage against its fewest moves. The player's column adds up to `all_moves`.
fn account(stages: &Stages, all_moves: u32) -> Account {
    let mut by_waste: Vec<usize> = (0..stages.all.len()).collect();
    by_waste.sort_by_key(|&index| std::cmp::Reverse(stages.all[index].moves - stages.all[index].fewest));
    let has_rest = stages.all.len() > MOST_NAMED + 1;
    if has_rest {
        by_waste.truncate(MOST_NAMED);
    }
    let mut entries = Vec::new();
    let mut rest = Entry { name: "Other stages".into(), amounts: [0; 2] };
    for (index, stage) in stages.all.iter().enumerate().filter(|(_, stage)| stage.moves > 0) {
        let amounts = [stage.moves.into(), stage.fewest.into()];
        if by_waste.contains(&index) {
            entries.push(Entry { name: stage.name.clone(), amounts });
        } else {
            rest.amounts = [rest.amounts[0] + amounts[0], rest.amounts[1] + amounts[1]];
        }
    }
    entries.extend(has_rest.then_some(rest));
    let after = all_moves.saturating_sub(stages.all.iter().map(|stage| stage.moves).sum());
    entries.extend((after > 0).then(|| Entry { name: "After those".into(), amounts: [after.into(), 0] }));
    Account { sides: ["You".into(), "Fewest by stages".into()], unit: "move", turns: None, entries }
}

fn name_in_a_sentence(stage: &Stage) -> String {
    let name = stage.name.to_lowercase();
    if name.starts_with("last") || name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("the {name}")
    } else {
        name
    }
}

fn board_of(state: &GameState) -> &Board {
    state.as_slide().map_or(state.board(), Rules::board)
}

/// Counts the moves that the stage of a line took after all but its last two tiles were first home.
fn moves_on_last_two(round: &Round<GameState>, stage: &Stage, line: OuterLine) -> u32 {
    let others = line.cells().take(usize::from(line.length()) - 2);
    let end = round.state_at(stage.start).turns() + stage.moves;
    let mut states = round.positions(stage.start).map(|(_, state, _)| state);
    let ready = states.find(|state| others.clone().all(|cell| is_home(board_of(state), cell)));
    ready.map_or(0, |ready| end.saturating_sub(ready.turns()))
}

/// Solves a stage by the method, from the position in which the player began it. Without a `line`, the stage goes on
/// to the end of its board.
fn by_method(round: &Round<GameState>, stage: &Stage, line: Option<OuterLine>) -> Option<Passage> {
    let start = SlideGame::at(board_of(&round.state_at(stage.start)).clone());
    let is_done =
        |game: &SlideGame| game.status() == Status::Won || line.is_some_and(|line| line.is_finished(game.board()));
    let mut game = start.clone();
    let mut moves = Vec::new();
    while !is_done(&game) {
        let step = next_step(game.board()).filter(|_| moves.len() <= LONGEST_PASSAGE)?;
        for push in step.moves.into_iter().map(Push::from) {
            if is_done(&game) {
                break;
            }
            game = game.after(push)?.0;
            moves.push(NotedMove { choice: push.into(), note: step.aim.clone(), cells: Vec::new() });
        }
    }
    let name = name_in_a_sentence(stage);
    let length = counted(moves.len(), "move");
    let mut words =
        format!("From your own position, the lessons' method does {name} in {length}, against your {}.", stage.moves);
    if moves.len() < stage.moves as usize && moves.len() > stage.fewest as usize {
        words += " That is the figure to aim for, since only a search finds the fewest.";
    }
    let title = format!("{} by the method", stage.name);
    Some(Passage { title, words, start: GameState::Slide(start), seat: Seat::First, moves })
}
