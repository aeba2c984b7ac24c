//! Questions and answers on the standard streams.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, BufRead, BufWriter, IsTerminal, Write};
use std::sync::{Arc, Mutex};

use encoding_rs::{Decoder, UTF_8};

use crate::engine::text::{ascii_stand_in, printable};
use crate::engine::{Invalid, Setup, invalid};
use crate::games::{Dimension, info, opening_board};
use crate::jobs::lock;
use crate::stop::Stop;

/// Room for the solver's solution of the largest board.
const LONGEST_ANSWER: usize = 64 * 1024;

/// Where line mode prints, and reads its answers.
pub struct Console {
    /// Absent when nobody is there to answer, as in a replay.
    input: Option<Lines<Box<dyn BufRead>>>,
    output: Box<dyn Write>,
    warnings: Box<dyn Write>,
    /// Whether answers are printed back. A terminal shows what is typed by itself; a pipe does not.
    echoes: bool,
    ascii: bool,
    has_menu: bool,
    interrupter: Interrupter,
}

/// Lets another thread warn the player. At a prompt the warning comes at once, with the prompt again after it.
#[derive(Clone, Default)]
pub struct Interrupter(Arc<Mutex<Interruptions>>);

#[derive(Default)]
struct Interruptions {
    /// The prompt at which the console waits, if it does.
    prompt: Option<String>,
    unsaid: Vec<String>,
}

impl Interrupter {
    pub fn warn(&self, warning: String) {
        let mut interruptions = lock(&self.0);
        let Some(prompt) = &interruptions.prompt else { return interruptions.unsaid.push(warning) };
        let _ = writeln!(io::stdout());
        let _ = writeln!(io::stderr(), "tilefall: {}", printable(&warning));
        let _ = write!(io::stdout(), "{prompt}").and_then(|()| io::stdout().flush());
    }
}

impl Console {
    pub fn standard(ascii: bool) -> Self {
        let echoes = !io::stdin().is_terminal();
        // It is not locked, since a command may read it whole.
        let input = Box::new(io::BufReader::new(io::stdin()));
        let output = Box::new(BufWriter::new(io::stdout()));
        Self { echoes, warnings: Box::new(io::stderr()), ..Self::new(Some(input), output, ascii) }
    }

    /// A console that echoes its answers and drops its warnings.
    pub fn new(input: Option<Box<dyn BufRead>>, output: Box<dyn Write>, ascii: bool) -> Self {
        let input = input.map(|input| Lines::new(input, LONGEST_ANSWER));
        Self {
            input,
            output,
            warnings: Box::new(io::sink()),
            echoes: true,
            ascii,
            has_menu: false,
            interrupter: Interrupter::default(),
        }
    }

    pub fn interrupter(&self) -> Interrupter {
        self.interrupter.clone()
    }

    /// Whether the answers are typed at a terminal.
    pub fn has_person(&self) -> bool {
        !self.echoes
    }

    /// Lets the answer `menu` leave any question, with [`Stop::BackToMenu`].
    pub fn offer_menu(&mut self) {
        self.has_menu = true;
    }

    /// Runs `speech` without the input, so that its pauses do not wait for an answer.
    pub fn without_listening<T>(&mut self, speech: impl FnOnce(&mut Self) -> T) -> T {
        let input = self.input.take();
        let outcome = speech(self);
        self.input = input;
        outcome
    }

    pub fn say(&mut self, text: impl Display) -> Result<(), Stop> {
        for line in text.to_string().split('\n').map(printable) {
            let line = if self.ascii { line.chars().map(ascii_stand_in).collect() } else { line };
            writeln!(self.output, "{line}")?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let unsaid = std::mem::take(&mut lock(&self.interrupter.0).unsaid);
        self.warn(unsaid);
        self.output.flush()
    }

    /// Writes to stderr, after what has been said so far.
    pub fn warn(&mut self, warnings: impl IntoIterator<Item = String>) {
        for warning in warnings {
            let _ = self.output.flush();
            let _ = writeln!(self.warnings, "tilefall: {}", printable(&warning));
        }
    }

    pub fn ask(&mut self, prompt: &str) -> Result<String, Stop> {
        loop {
            self.input.as_ref().ok_or(Stop::Quit)?;
            let line = self.read_at(prompt)?;
            if self.echoes || line.is_none() {
                let echo = if let Some(InputLine::Text(answer)) = &line { answer.trim() } else { "" };
                writeln!(self.output, "{}", printable(echo))?;
            }
            match line.ok_or(Stop::Quit)? {
                InputLine::Text(answer) => return self.unless_leaving(answer.trim()),
                InputLine::TooLong => {
                    self.say(format!("That answer is too long: the limit is {} KB.", LONGEST_ANSWER / 1024))?;
                }
            }
        }
    }

    fn read_at(&mut self, prompt: &str) -> io::Result<Option<InputLine>> {
        let Interrupter(shared) = self.interrupter();
        // The lock is held until the prompt is out, so that a warning comes either before it or after it.
        let mut interruptions = lock(&shared);
        self.warn(std::mem::take(&mut interruptions.unsaid));
        write!(self.output, "{prompt}")?;
        self.output.flush()?;
        interruptions.prompt = Some(prompt.into());
        drop(interruptions);
        let line = self.input.as_mut().map_or(Ok(None), Lines::read);
        lock(&shared).prompt = None;
        line
    }

    fn unless_leaving(&self, answer: &str) -> Result<String, Stop> {
        if answer.eq_ignore_ascii_case("quit") {
            Err(Stop::Quit)
        } else if self.has_menu && answer.eq_ignore_ascii_case("menu") {
            Err(Stop::BackToMenu)
        } else {
            Ok(answer.into())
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

/// Asks for a dimension of the board until the answer is in range. An empty answer keeps the value in `setup`.
pub fn ask_dimension(dimension: Dimension, setup: &mut Setup, console: &mut Console) -> Result<(), Stop> {
    let game_info = info(setup.game);
    let name = if dimension == Dimension::Side { "rows/columns" } else { dimension.name() };
    loop {
        let answer = console.ask(&format!("Enter the number of {name}: "))?;
        let is_small = answer.parse::<i128>().is_ok_and(|side| side < (*dimension.range(game_info).start()).into());
        match apply_dimension(dimension, &answer, setup) {
            Ok(()) => return Ok(()),
            // By the rules, too small a square is not asked about again.
            Err(cause) if is_small && game_info.square => {
                return Err(invalid!("the board is too small: {cause}").into());
            }
            Err(cause) => console.say(cause.sentence())?,
        }
    }
}

fn apply_dimension(dimension: Dimension, answer: &str, setup: &mut Setup) -> Result<(), Invalid> {
    let mut answered = setup.clone();
    if !answer.is_empty() {
        let game_info = info(setup.game);
        dimension.set(game_info, &mut answered, dimension.read(game_info, answer)?);
    }
    if dimension == Dimension::Types {
        // The tiles given in advance have to be among the types.
        opening_board(&answered)?;
    }
    *setup = answered;
    Ok(())
}

/// Input that goes this far without ending a line is not worth waiting for.
const ENDLESS: usize = 16 << 20;

#[derive(Debug, PartialEq, Eq)]
pub enum InputLine {
    Text(String),
    TooLong,
}

/// Reads lines of input, whatever wrote them.
///
/// It takes LF, CRLF or CR as a line end, and never waits for more than one line, so it works in a dialogue too.
pub struct Lines<R> {
    input: R,
    /// Decodes UTF-8, or whatever a byte order mark says.
    decoder: Decoder,
    decoded: VecDeque<char>,
    is_exhausted: bool,
    longest: usize,
    after_carriage_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R, longest: usize) -> Self {
        let decoder = UTF_8.new_decoder();
        Self { input, decoder, decoded: VecDeque::new(), is_exhausted: false, longest, after_carriage_return: false }
    }

    fn next_char(&mut self) -> io::Result<Option<char>> {
        while self.decoded.is_empty() && !self.is_exhausted {
            let bytes = self.input.fill_buf()?;
            self.is_exhausted = bytes.is_empty();
            let mut text = String::with_capacity(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
            let (_, used, _) = self.decoder.decode_to_string(bytes, &mut text, self.is_exhausted);
            self.input.consume(used);
            self.decoded.extend(text.chars());
        }
        Ok(self.decoded.pop_front())
    }

    /// Whether more has arrived than has been read.
    pub fn has_more_ready(&self) -> bool {
        self.decoded.iter().any(|symbol| !symbol.is_whitespace())
    }

    pub fn read(&mut self) -> io::Result<Option<InputLine>> {
        let mut text = String::new();
        for _ in 0..ENDLESS {
            let symbol = self.next_char()?;
            let ends_crlf = self.after_carriage_return && symbol == Some('\n');
            self.after_carriage_return = symbol == Some('\r');
            if ends_crlf {
                continue;
            }
            match symbol {
                None if text.is_empty() => return Ok(None),
                None | Some('\r' | '\n') if text.len() > self.longest => return Ok(Some(InputLine::TooLong)),
                None | Some('\r' | '\n') => {
                    return Ok(Some(InputLine::Text(text.trim_start_matches('\u{feff}').into())));
                }
                Some(symbol) if text.len() <= self.longest => text.push(symbol),
                Some(_) => {}
            }
        }
        Err(io::Error::other("the input has a line without end"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_ends_one_line() {
        let mut lines = Lines::new(&b"a\r\n\r\nb\rtoo long\n\n c"[..], 4);
        let text = |text: &str| InputLine::Text(text.into());
        let read: Vec<InputLine> = std::iter::from_fn(|| lines.read().unwrap()).collect();
        assert_eq!(read, [text("a"), text(""), text("b"), InputLine::TooLong, text(""), text(" c")]);
    }

    #[test]
    fn an_endless_line_is_refused() {
        assert!(Lines::new(io::BufReader::new(io::repeat(0)), 4).read().is_err());
    }
}
