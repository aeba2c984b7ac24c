//! Text files as editors really save them.

use encoding_rs::{Encoding, UTF_8};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub const MEGABYTE: u64 = 1 << 20;

#[derive(Clone, Debug)]
pub struct TextFile {
    /// With `\n` line ends and no byte order mark.
    pub text: String,
    has_mark: bool,
    line_end: &'static str,
    /// Some bytes were not text, and writing the file back would lose them.
    is_lossy: bool,
}

/// Reads a file, unless it is longer than `limit`.
pub fn read_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::new(io::ErrorKind::FileTooLarge, format!("it is over the limit of {} MB", limit / MEGABYTE));
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

impl TextFile {
    pub fn read(path: &Path, limit: u64) -> io::Result<Self> {
        read_limited(path, limit).map(|bytes| Self::decode(&bytes))
    }

    /// UTF-8, or whatever a byte order mark says.
    pub fn decode(bytes: &[u8]) -> Self {
        let (decoded, _, is_lossy) = UTF_8.decode(bytes);
        let mut text = decoded.trim_start_matches('\u{feff}').to_owned();
        let mut line_end = "\n";
        if text.contains('\r') {
            line_end = if text.contains("\r\n") { "\r\n" } else { "\r" };
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Self { text, line_end, has_mark: Encoding::for_bom(bytes).is_some(), is_lossy }
    }

    /// The text in UTF-8, with the line ends that it came with.
    pub fn encode(&self) -> io::Result<String> {
        if self.is_lossy {
            return Err(io::Error::other("it is not in UTF-8, and some characters would be lost; save it as UTF-8"));
        }
        let mark = if self.has_mark { "\u{feff}" } else { "" };
        Ok(format!("{mark}{}", self.text.replace('\n', self.line_end)))
    }
}
