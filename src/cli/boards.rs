//! The boards that `tilefall solve` is given.

use crate::engine::text::quoted;
use crate::engine::{Board, Invalid, invalid};
use crate::games::LONGEST_BOARD;
use crate::games::slide::{GapGoal, Splitter};
use crate::plain::{InputLine, Lines};
use std::collections::VecDeque;
use std::io::BufRead;
use std::path::Path;

pub fn from_argument(text: &str, goal: GapGoal) -> Result<Board, Invalid> {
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

/// Each board of a stream as soon as its end is known, or what is wrong with it.
pub struct BoardStream<R> {
    lines: Lines<R>,
    splitter: Splitter,
    goal: GapGoal,
    ready: VecDeque<Result<Board, Invalid>>,
    has_ended: bool,
}

impl<R: BufRead> BoardStream<R> {
    pub fn new(input: R, goal: GapGoal) -> Self {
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
            self.ready
                .push_back(self.goal.read(&board.text).map_err(|cause| invalid!("line {}: {cause}", board.first_line)));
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
    type Item = Result<Board, Invalid>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.has_ended {
            self.read_line();
        }
        self.ready.pop_front()
    }
}
