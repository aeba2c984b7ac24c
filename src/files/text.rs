//! Text as editors really save it and chats really send it, and TOML as players really write it.

use super::{MEGABYTE, read_limited};
use encoding_rs::{Encoding, UTF_8};
use std::io;
use std::path::Path;
use toml_edit::Document;

pub const LARGEST_TOML: u64 = MEGABYTE;
const FENCE: &str = "```";

#[derive(Clone, Debug)]
pub struct TextFile {
    /// The contents, with `\n` line ends and no byte order mark.
    pub text: String,
    has_bom: bool,
    line_end: &'static str,
    /// Whether some bytes were not text, so that writing the file back would lose them.
    is_lossy: bool,
}

impl TextFile {
    pub fn read(path: &Path, limit: u64) -> io::Result<Self> {
        read_limited(path, limit).map(|bytes| Self::decode(&bytes))
    }

    /// Decodes UTF-8, or whatever a byte order mark says.
    pub fn decode(bytes: &[u8]) -> Self {
        let (decoded, _, is_lossy) = UTF_8.decode(bytes);
        let mut text = decoded.trim_start_matches('\u{feff}').to_owned();
        let mut line_end = "\n";
        if text.contains('\r') {
            line_end = if text.contains("\r\n") { "\r\n" } else { "\r" };
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Self { text, line_end, has_bom: Encoding::for_bom(bytes).is_some(), is_lossy }
    }

    /// Returns the text to write back: in UTF-8, with the line ends that it came with.
    pub fn encode(&self) -> io::Result<String> {
        if self.is_lossy {
            return Err(io::Error::other("it is not in UTF-8, and some characters would be lost; save it as UTF-8"));
        }
        let bom = if self.has_bom { "\u{feff}" } else { "" };
        Ok(format!("{bom}{}", self.text.replace('\n', self.line_end)))
    }
}

/// Returns whether a line does nothing but open or close a Markdown fence.
pub fn is_fence(line: &str) -> bool {
    line.trim().strip_prefix(FENCE).is_some_and(|rest| is_language(rest.trim_start_matches('`')))
}

/// Returns whether the text after a fence's backticks is empty, or names a language such as `toml`.
fn is_language(text: &str) -> bool {
    text.trim().chars().all(|symbol| symbol.is_ascii_lowercase())
}

/// Takes away Markdown fences, and turns the words around them into `#` comments. Every line keeps its number.
pub fn unfenced(text: &str) -> String {
    let parts: Vec<&str> = text.split(FENCE).collect();
    let mut plain = String::new();
    for (nth, part) in parts.iter().enumerate() {
        let part = part.trim_start_matches('`');
        let is_inside = nth % 2 == 1;
        // Without a pair of fences, nothing is known to be outside.
        if is_inside || parts.len() < 3 {
            let language = part.split_once('\n').filter(|(first_line, _)| is_inside && is_language(first_line));
            plain += &part[language.map_or(0, |(name, _)| name.len())..];
            continue;
        }
        for line in part.split_inclusive('\n') {
            // Words that share their line with what is inside a fence cannot be a comment of their own.
            let has_line_to_itself = line.ends_with('\n') || nth + 1 == parts.len();
            if has_line_to_itself && (plain.is_empty() || plain.ends_with('\n')) {
                plain += &as_comment(line);
            } else if line.ends_with('\n') {
                plain.push('\n');
            }
        }
    }
    plain
}

/// Makes a comment of a line outside a fence, unless it is TOML: a fence may have been pasted among other settings.
fn as_comment(line: &str) -> String {
    let is_toml = line.trim().is_empty() || line.contains('=') || line.trim_start().starts_with(['[', '#']);
    if is_toml { line.into() } else { format!("# {line}") }
}

/// Mends what a chat, a word processor or another language's habits do to TOML. Every line keeps its number.
pub fn mended(text: &str) -> String {
    if Document::parse(text).is_ok() {
        return text.into();
    }
    unfenced(text).split_inclusive('\n').map(mended_line).collect()
}

/// Straightens quotes, replaces invisible characters with spaces, and puts `True` and `False` in lower case.
fn mended_line(line: &str) -> String {
    let comment_start = line.find(" #").unwrap_or(if line.starts_with('#') { 0 } else { line.len() });
    let (code, comment) = line.split_at(comment_start);
    let code =
        code.replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'").replace(['\u{a0}', '\u{200b}', '\u{1a}'], " ");
    if let Some((key, value)) = code.split_once('=')
        && value.trim().to_lowercase().parse::<bool>().is_ok()
    {
        return format!("{key}={}{comment}", value.to_lowercase());
    }
    code + comment
}
