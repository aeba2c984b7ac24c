//! Text files as editors really save them, read as plain UTF-8 and written back the way they came.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub const MEGABYTE: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Encoding {
    #[default]
    Utf8,
    Utf16 {
        big_endian: bool,
    },
    /// Any single-byte code page: each byte is kept as it is.
    Legacy,
}

#[derive(Clone, Debug, Default)]
pub struct TextFile {
    /// With `\n` line ends and no byte order mark.
    pub text: String,
    encoding: Encoding,
    has_mark: bool,
    line_end: Option<&'static str>,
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
        read_limited(path, limit).map(Self::decode)
    }

    pub fn decode(bytes: Vec<u8>) -> Self {
        let utf16 = |bytes: &[u8], big_endian| {
            let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
            let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
            (String::from_utf16_lossy(&units), Encoding::Utf16 { big_endian })
        };
        let (mut text, encoding) = match bytes[..] {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(&bytes, false),
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(&bytes, true),
            _ => match String::from_utf8(bytes) {
                Ok(text) => (text, Encoding::Utf8),
                Err(error) => (error.as_bytes().iter().copied().map(char::from).collect(), Encoding::Legacy),
            },
        };
        let has_mark = text.starts_with('\u{feff}');
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        let line_end = ["\r\n", "\r"].into_iter().find(|end| text.contains(end));
        if line_end.is_some() {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Self { text, encoding, has_mark, line_end }
    }

    pub fn encode(&self) -> Vec<u8> {
        let mark = if self.has_mark { "\u{feff}" } else { "" };
        let text = format!("{mark}{}", self.text.replace('\n', self.line_end.unwrap_or("\n")));
        match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf16 { big_endian: true } => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Encoding::Utf16 { big_endian: false } => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Legacy => text.chars().map(|c| u8::try_from(c).unwrap_or(b'?')).collect(),
        }
    }
}
