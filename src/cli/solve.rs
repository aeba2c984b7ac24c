//! `tilefall solve`: a board for each core, and the answers in the order of the questions.

use super::boards::{self, BoardStream};
use crate::coach::solver::{self, TABLE_SIZE, TableCache};
use crate::coach::{JobHandle, Limit};
use crate::engine::text::{counted, printable};
use crate::engine::{Board, Invalid, invalid};
use crate::files::folders;
use crate::games::slide::{GapGoal, write_moves};
use crate::stop::Stop;
use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const PROGRESS_EVERY: Duration = Duration::from_millis(200);

/// A board, or what is wrong with it.
type Question = Result<Board, Invalid>;

fn answer(board: &Board, goal: GapGoal, time: Duration, cache: &Arc<TableCache>) -> String {
    // Building the tables is not part of any board's time.
    let tables = if board.size() == TABLE_SIZE { cache.wait() } else { None };
    let solution = solver::solve(board, tables, Limit::new(time, &JobHandle::default()));
    let proof = if solution.optimal { "optimal" } else { "unproven" };
    let moves: Vec<_> = solution.moves.iter().map(|&direction| goal.as_written(direction)).collect();
    format!("{}\t{proof}\t{}", moves.len(), write_moves(&moves))
}

/// One line on a terminal's stderr that is written over as the work goes on.
struct StatusLine {
    shown: usize,
    due: Option<Instant>,
}

impl StatusLine {
    fn update(&mut self, text: impl FnOnce() -> String) {
        if self.due.is_some_and(|due| Instant::now() >= due) {
            let text = text();
            let _ = write!(io::stderr(), "\r{text:<0$}", self.shown);
            self.shown = text.len().max(self.shown);
        }
    }

    fn clear(&mut self) {
        if self.shown > 0 {
            let _ = write!(io::stderr(), "\r{:1$}\r", "", std::mem::take(&mut self.shown));
        }
    }
}

pub fn run(board: Option<String>, goal: GapGoal, time: Duration) -> Result<(), Stop> {
    let is_typing = board.is_none() && io::stdin().is_terminal();
    let questions: Box<dyn Iterator<Item = Question> + Send> = match board {
        Some(text) => Box::new(std::iter::once(Ok(boards::from_argument(&text, goal)?))),
        None => Box::new(BoardStream::new(io::BufReader::new(io::stdin()), goal)),
    };
    let questions = Arc::new(Mutex::new(questions.enumerate()));
    let cache = TableCache::new(folders::cache());
    let (sender, answers) = mpsc::sync_channel(256);
    for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
        let (questions, cache, sender) = (Arc::clone(&questions), Arc::clone(&cache), sender.clone());
        std::thread::spawn(move || {
            let next_question = || questions.lock().ok()?.next();
            while let Some((nth, question)) = next_question() {
                if sender.send((nth, question.map(|board| answer(&board, goal, time, &cache)))).is_err() {
                    break;
                }
            }
        });
    }
    drop(sender);

    let mut status = StatusLine { shown: 0, due: io::stderr().is_terminal().then(|| Instant::now() + PROGRESS_EVERY) };
    let (mut early, mut printed, mut refused) = (BTreeMap::new(), 0, 0);
    loop {
        match answers.recv_timeout(PROGRESS_EVERY) {
            Ok((nth, answer)) => drop(early.insert(nth, answer)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        while let Some(answer) = early.remove(&printed) {
            status.clear();
            printed += 1;
            match answer {
                Ok(line) => writeln!(io::stdout(), "{line}")?,
                Err(cause) => {
                    refused += 1;
                    let _ = writeln!(io::stderr(), "tilefall: {}", printable(&cause.0));
                }
            }
        }
        match cache.percent_built() {
            Some(percent) => status.update(|| format!("Building the 4x4 tables, once: {percent}%")),
            None if is_typing => status.clear(),
            None => status.update(|| format!("Solving: {} done", counted(printed, "board"))),
        }
    }
    status.clear();
    if refused > 0 { Err(invalid!("{} could not be read", counted(refused, "board")).into()) } else { Ok(()) }
}
