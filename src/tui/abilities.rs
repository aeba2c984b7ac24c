//! What the terminal says it can show.

use crate::settings::{Colours, Settings};

/// Terminals that have true colour, even where `COLORTERM` does not reach, as over ssh.
const MODERN_TERMINALS: [&str; 6] = ["alacritty", "kitty", "foot", "wezterm", "ghostty", "vte"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourDepth {
    NoColour,
    /// The Linux console: sixteen colours for text, but only the first eight for backgrounds.
    Console,
    Sixteen,
    Indexed,
    TrueColour,
}

/// The characters that a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyphs {
    Ascii,
    /// What the usual fonts of the Linux console have beyond ASCII: lines and arrows, but no half blocks.
    Console,
    Unicode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub depth: ColourDepth,
    pub glyphs: Glyphs,
    /// Whether `NO_COLOR` is set, which counts unless the settings name a number of colours.
    pub refuses_colour: bool,
}

impl Abilities {
    pub fn detect() -> Self {
        Self::from_environment(|name| std::env::var_os(name).map(|value| value.to_string_lossy().into_owned()))
    }

    fn from_environment(variable: impl Fn(&str) -> Option<String>) -> Self {
        let get = |name: &str| variable(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase());
        let term = get("TERM").unwrap_or_default();
        let is_console = term == "linux" || term.starts_with("linux-");
        let says_true_colour = matches!(get("COLORTERM").as_deref(), Some("truecolor" | "24bit"));
        let is_modern = term.split('-').any(|word| word == "direct" || MODERN_TERMINALS.contains(&word));
        let is_vt = term.strip_prefix("vt").is_some_and(|model| model.starts_with(|c: char| c.is_ascii_digit()));
        let refuses_colour = get("NO_COLOR").is_some();
        let depth = if is_console {
            ColourDepth::Console
        } else if says_true_colour || is_modern {
            // GNU screen inherits `COLORTERM`, but misreads true colour.
            if get("STY").is_some() { ColourDepth::Indexed } else { ColourDepth::TrueColour }
        } else if term.contains("256col") || get("WT_SESSION").is_some() {
            ColourDepth::Indexed
        } else if get("COLORTERM").is_none() && (is_vt || term.ends_with("-mono")) {
            ColourDepth::NoColour
        } else {
            ColourDepth::Sixteen
        };
        // A locale that names no encoding, like one that is unset, is taken for UTF-8: that is what such terminals are.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(get).unwrap_or_default();
        let has_other_encoding =
            locale.split_once('.').is_some_and(|(_, encoding)| !encoding.replace('-', "").starts_with("utf8"));
        let glyphs = if has_other_encoding {
            Glyphs::Ascii
        } else if is_console {
            Glyphs::Console
        } else {
            Glyphs::Unicode
        };
        Self { depth, glyphs, refuses_colour }
    }

    /// Returns the abilities with the player's settings in place of the guesses.
    pub fn corrected(self, settings: &Settings) -> Self {
        let depth = match settings.colours {
            Colours::Auto => {
                if self.refuses_colour {
                    ColourDepth::NoColour
                } else {
                    self.depth
                }
            }
            Colours::Sixteen if self.depth == ColourDepth::Console => ColourDepth::Console,
            Colours::Sixteen => ColourDepth::Sixteen,
            Colours::Indexed => ColourDepth::Indexed,
            Colours::True => ColourDepth::TrueColour,
        };

        let glyphs = if settings.ascii { Glyphs::Ascii } else { self.glyphs };
        Self { depth, glyphs, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detected(pairs: &str) -> Abilities {
        let value =
            |name: &str| pairs.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=').map(String::from));
        Abilities::from_environment(value)
    }

    #[test]
    fn colour_is_only_as_deep_as_declared() {
        assert_eq!(detected("TERM=xterm COLORTERM=truecolor").depth, ColourDepth::TrueColour);
        assert_eq!(
            detected("TERM=xterm-256color NO_COLOR=").corrected(&Settings::default()).depth,
            ColourDepth::Indexed
        );
        assert_eq!(detected("TERM=xterm").depth, ColourDepth::Sixteen);
        assert_eq!(detected("TERM=vt220").depth, ColourDepth::NoColour);
        assert_eq!(detected("TERM=linux").depth, ColourDepth::Console);
        assert_eq!(detected("TERM=linux").glyphs, Glyphs::Console);
        assert_eq!(detected("TERM=screen STY=1.pts-0.host COLORTERM=truecolor").depth, ColourDepth::Indexed);
        for name in ["alacritty", "xterm-kitty", "foot", "foot-extra", "wezterm", "xterm-ghostty", "vte"] {
            assert_eq!(detected(&format!("TERM={name}")).depth, ColourDepth::TrueColour, "{name}");
        }
        assert_eq!(
            detected("COLORTERM=truecolor NO_COLOR=1").corrected(&Settings::default()).depth,
            ColourDepth::NoColour
        );
    }

    #[test]
    fn only_a_named_encoding_turns_unicode_off() {
        for (locale, ascii) in
            [("", false), ("LANG=C", false), ("LANG=de_DE.utf8@euro", false), ("LANG=en_US.ISO-8859-1", true)]
        {
            assert_eq!(detected(locale).glyphs == Glyphs::Ascii, ascii, "{locale}");
        }
        assert_eq!(detected("LC_ALL=ja_JP.eucJP LANG=C.UTF-8").glyphs, Glyphs::Ascii);
    }

    #[test]
    fn the_setting_overrides_a_guess_and_no_color() {
        let mut settings = Settings::default();
        settings.colours = Colours::Indexed;
        assert_eq!(detected("TERM=vt100").corrected(&settings).depth, ColourDepth::Indexed);
        assert_eq!(detected("COLORTERM=truecolor").corrected(&settings).depth, ColourDepth::Indexed);
        assert_eq!(detected("NO_COLOR=1").corrected(&settings).depth, ColourDepth::Indexed);
        settings.colours = Colours::Sixteen;
        assert_eq!(detected("NO_COLOR=1 TERM=linux").corrected(&settings).depth, ColourDepth::Console);
    }
}
