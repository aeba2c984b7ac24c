//! Questions and answers on the standard streams.

use super::{InputLine, Lines};
use crate::engine::text::{ascii_stand_in, printable};
use crate::stop::Stop;
use std::fmt::Display;
use std::io::{self, BufRead, BufWriter, IsTerminal, Write};

/// Room for the solver's solution of the largest board.
const LONGEST_ANSWER: usize = 64 * 1024;

pub struct Console {
    /// Absent when nobody is there to answer, as in a replay.
    input: Option<Lines<Box<dyn BufRead>>>,
    output: Box<dyn Write>,
    warnings: Box<dyn Write>,
    /// A terminal shows what is typed by itself; a pipe does not.
    echoes: bool,
    ascii: bool,
}

impl Console {
    pub fn standard(ascii: bool) -> Self {
        let echoes = !io::stdin().is_terminal();
        Self {
            echoes,
            warnings: Box::new(io::stderr()),
            ..Self::new(Some(Box::new(io::stdin().lock())), Box::new(BufWriter::new(io::stdout())), ascii)
        }
    }

    /// A console that echoes its answers and drops its warnings.
    pub fn new(input: Option<Box<dyn BufRead>>, output: Box<dyn Write>, ascii: bool) -> Self {
        let input = input.map(|input| Lines::new(input, LONGEST_ANSWER));
        Self { input, output, warnings: Box::new(io::sink()), echoes: true, ascii }
    }

    /// Whether the answers are typed at a terminal.
    pub fn has_person(&self) -> bool {
        !self.echoes
    }

    /// From now on, pauses pass by themselves.
    pub fn stop_listening(&mut self) {
        self.input = None;
    }

    pub fn say(&mut self, text: impl Display) -> Result<(), Stop> {
        for line in text.to_string().split('\n').map(printable) {
            let line = if self.ascii { line.chars().map(ascii_stand_in).collect() } else { line };
            writeln!(self.output, "{line}")?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }

    /// Writes to stderr, after what has been said so far.
    pub fn warn(&mut self, warnings: impl IntoIterator<Item = String>) {
        for warning in warnings {
            let _ = self.flush();
            let _ = writeln!(self.warnings, "tilefall: {}", printable(&warning));
        }
    }

    pub fn ask(&mut self, prompt: &str) -> Result<String, Stop> {
        loop {
            let input = self.input.as_mut().ok_or(Stop::Quit)?;
            write!(self.output, "{prompt}")?;
            self.output.flush()?;
            let line = input.read()?;
            if self.echoes || line.is_none() {
                let echo = if let Some(InputLine::Text(answer)) = &line { answer } else { "" };
                writeln!(self.output, "{}", printable(echo))?;
            }
            match line.ok_or(Stop::Quit)? {
                InputLine::Text(answer) if answer.eq_ignore_ascii_case("quit") => return Err(Stop::Quit),
                InputLine::Text(answer) => return Ok(answer),
                InputLine::TooLong => {
                    self.say(format!("That answer is too long: the limit is {} KB.", LONGEST_ANSWER / 1024))?
                }
            }
        }
    }

    /// Says `news` and waits for any answer, if there is anyone to give one.
    pub fn pause(&mut self, news: &str, request: &str) -> Result<(), Stop> {
        if self.input.is_some() { self.ask(&format!("{news} {request}")).map(drop) } else { self.say(news) }
    }

    pub fn confirm(&mut self, prompt: &str) -> Result<bool, Stop> {
        loop {
            match &*self.ask(prompt)?.to_lowercase() {
                "y" | "yes" => return Ok(true),
                "n" | "no" => return Ok(false),
                _ => self.say("Please answer y or n.")?,
            }
        }
    }
}
