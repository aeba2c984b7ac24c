//! Questions and answers on the standard streams.

use crate::engine::text::{ascii_stand_in, printable};
use crate::stop::Stop;
use std::fmt::Display;
use std::io::{self, BufRead, BufWriter, IsTerminal, Read, Write};

/// Room for the solver's solution of the largest board.
const LONGEST_ANSWER: u64 = 64 * 1024;

pub struct Console {
    /// Absent when nobody is there to answer, as in a replay.
    input: Option<Box<dyn BufRead>>,
    output: Box<dyn Write>,
    warnings: Box<dyn Write>,
    /// A terminal shows what is typed by itself; a pipe does not.
    echoes: bool,
    ascii: bool,
}

/// Reads a line of at most `longest` bytes. A longer one is skipped and gives `Some(None)`.
pub fn read_line(input: &mut dyn BufRead, longest: u64) -> io::Result<Option<Option<String>>> {
    let mut bytes = Vec::new();
    if input.take(longest).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() as u64 == longest && !bytes.ends_with(b"\n") {
        // Input that never ends a line is not worth waiting for.
        let skipped = input.take(1024 * longest).skip_until(b'\n')? as u64;
        return if skipped < 1024 * longest {
            Ok(Some(None))
        } else {
            Err(io::Error::other("the input has a line without end"))
        };
    }
    // Dropping zeros and marks makes the UTF-16 that PowerShell pipes read like UTF-8.
    bytes.retain(|byte| !matches!(byte, 0 | 0xfe | 0xff));
    Ok((!bytes.is_empty())
        .then(|| Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned())))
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
        Self { input, output, warnings: Box::new(io::sink()), echoes: true, ascii }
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
            let line = read_line(input, LONGEST_ANSWER)?;
            if self.echoes || line.is_none() {
                writeln!(self.output, "{}", printable(line.iter().flatten().next().map_or("", String::as_str)))?;
            }
            match line.ok_or(Stop::Quit)? {
                Some(answer) if answer.eq_ignore_ascii_case("quit") => return Err(Stop::Quit),
                Some(answer) => return Ok(answer),
                None => self.say(format!("That answer is too long: the limit is {} KB.", LONGEST_ANSWER / 1024))?,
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
