//! `tilefall solve`: a board for each core, and the answers in the order of the questions.

use std::collections::{HashMap, VecDeque};
use std::io::{self, BufRead, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::coach::solver::{self, TABLE_SIZE, TableCache};
use crate::coach::{JobHandle, Limit};
use crate::engine::text::{counted, printable, quoted};
use crate::engine::{Board, Invalid, invalid};
use crate::files::folders;
use crate::games::LONGEST_BOARD;
use crate::games::slide::{GapGoal, Splitter, write_moves};
use crate::plain::{InputLine, Lines};
use crate::stop::Stop;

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
    /// The width of the text on show.
    shown: usize,
    /// When to start showing it, or `None` if stderr is not a terminal.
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
        Some(text) => Box::new(std::iter::once(Ok(read_board_argument(&text, goal)?))),
        None => Box::new(BoardStream::new(io::BufReader::new(io::stdin()), goal)),
    };
    let cache = TableCache::new(folders::cache());
    let solvers_cache = Arc::clone(&cache);
    let (sender, answers) = mpsc::sync_channel(256);
    rayon::spawn(move || {
        let _ = questions.enumerate().par_bridge().try_for_each(|(nth, question)| {
            sender.send((nth, question.map(|board| answer(&board, goal, time, &solvers_cache))))
        });
    });

    let mut status = StatusLine { shown: 0, due: io::stderr().is_terminal().then(|| Instant::now() + PROGRESS_EVERY) };
    // Answers wait here until all those before them are printed.
    let mut early = HashMap::new();
    let mut printed = 0;
    let mut refused = 0;
    loop {
        match answers.recv_timeout(PROGRESS_EVERY) {
            Ok((nth, answer)) => {
                early.insert(nth, answer);
            }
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

fn read_board_argument(text: &str, goal: GapGoal) -> Result<Board, Invalid> {
    goal.read(text).map_err(|cause| {
        let path = Path::new(text);
        let has_extension = path.extension().is_some_and(|end| end.to_string_lossy().starts_with(char::is_alphabetic));
        if path.is_file() || has_extension {
            invalid!("{} names a file, not a board: give it on stdin, as in 'tilefall solve < FILE'", quoted(text))
        } else {
            cause
        }
    })
}

/// Yields each board of a stream, or what is wrong with it, as soon as its end is known.
struct BoardStream<R> {
    lines: Lines<R>,
    splitter: Splitter,
    goal: GapGoal,
    ready: VecDeque<Question>,
    has_ended: bool,
}

impl<R: BufRead> BoardStream<R> {
    fn new(input: R, goal: GapGoal) -> Self {
        let lines = Lines::new(input, LONGEST_BOARD);
        Self { lines, splitter: Splitter::default(), goal, ready: VecDeque::new(), has_ended: false }
    }

    fn read_line(&mut self) {
        let line = self.lines.read();
        self.has_ended = !matches!(line, Ok(Some(_)));
        let mut texts = Vec::new();
        if let Ok(Some(InputLine::Text(text))) = &line {
            texts = self.splitter.push(text);
            if !self.lines.has_more_ready() && self.splitter.holds_board_of_one_line() {
                texts.extend(self.splitter.finish());
            }
        } else {
            texts.extend(self.splitter.finish());
        }
        for board in texts {
            let question = self.goal.read(&board.text).map_err(|cause| invalid!("line {}: {cause}", board.first_line));
            self.ready.push_back(question);
        }
        let cause = match line {
            Ok(Some(InputLine::TooLong)) => "it is too long: a board has at most 24 rows and 24 columns".into(),
            Err(error) => error.to_string(),
            Ok(_) => return,
        };
        self.ready.push_back(Err(invalid!("line {}: {cause}", self.splitter.skip())));
    }
}

impl<R: BufRead> Iterator for BoardStream<R> {
    type Item = Question;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.has_ended {
            self.read_line();
        }
        self.ready.pop_front()
    }
}
