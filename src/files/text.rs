//! Text files as editors really save them, and TOML as players really write it.

use super::{MEGABYTE, read_limited};
use encoding_rs::{Encoding, UTF_8};
use std::io;
use std::path::Path;
use toml_edit::Document;

pub const LARGEST_TOML: u64 = MEGABYTE;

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

/// Mends what a word processor or another language's habits do to TOML. Every line keeps its number.
pub fn mended(text: &str) -> String {
    if Document::parse(text).is_ok() {
        return text.into();
    }
    text.split_inclusive('\n').map(mended_line).collect()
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
