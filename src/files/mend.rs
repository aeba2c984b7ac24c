//! The TOML that players write: its limit, and the liberties that are forgiven in it.

use super::MEGABYTE;
use toml_edit::Document;

pub const LARGEST_TOML: u64 = MEGABYTE;

/// Mends what a word processor or another language's habits do to TOML. It changes no line's number.
pub fn mended(text: &str) -> String {
    if Document::parse(text).is_ok() {
        return text.into();
    }
    let mend_line = |line: &str| {
        let (code, comment) =
            line.split_at(line.find(" #").unwrap_or(if line.starts_with('#') { 0 } else { line.len() }));
        let code =
            code.replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'").replace(['\u{a0}', '\u{200b}', '\u{1a}'], " ");
        match code.split_once('=') {
            Some((key, value)) if value.trim().to_lowercase().parse::<bool>().is_ok() => {
                format!("{key}={}{comment}", value.to_lowercase())
            }
            _ => code + comment,
        }
    };
    text.split_inclusive('\n').map(mend_line).collect()
}
