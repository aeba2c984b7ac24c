//! What the terminal says it can show.

use crate::settings::{Colours, Settings};

/// Terminals that have true colour, even where `COLORTERM` does not reach, as over ssh.
const MODERN_TERMINALS: [&str; 6] = ["alacritty", "kitty", "foot", "wezterm", "ghostty", "vte"];
/// GNU screen takes sequences of up to 768 bytes, and base 64 adds a third.
const LONGEST_COPY_IN_GNU_SCREEN: usize = 550;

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
    /// GNU screen spills a long request for the clipboard over the picture.
    pub is_gnu_screen: bool,
}

impl Abilities {
    pub const FULL: Self =
        Self { depth: ColourDepth::TrueColour, glyphs: Glyphs::Unicode, refuses_colour: false, is_gnu_screen: false };

    pub fn detect() -> Self {
        Self::from_environment(|name| Some(std::env::var_os(name)?.to_string_lossy().into_owned()))
    }

    fn from_environment(variable: impl Fn(&str) -> Option<String>) -> Self {
        let get = |name: &str| variable(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase());
        let term = get("TERM").unwrap_or_default();
        // GNU screen puts its own name in front of the terminal's.
        let outer_term = term.trim_start_matches("screen.");
        let is_console = outer_term == "linux" || outer_term.starts_with("linux-");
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
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(get).unwrap_or_default();
        // Over ssh only `TERM` tells, and tmux often takes screen's name.
        let is_gnu_screen = get("STY").is_some() || (term.starts_with("screen") && get("TMUX").is_none());
        let is_multiplexed = is_gnu_screen || get("TMUX").is_some() || term.starts_with("tmux");
        // With no encoding named, a terminal is most likely in UTF-8. But tmux and GNU screen go by the locale.
        let implies_ascii = is_multiplexed || locale == "c" || locale == "posix";
        let names_utf8 = locale.replace('-', "").contains("utf8");
        let names_encoding = locale.contains('.');
        let glyphs = if !names_utf8 && (names_encoding || implies_ascii) {
            Glyphs::Ascii
        } else if is_console {
            Glyphs::Console
        } else {
            Glyphs::Unicode
        };
        Self { depth, glyphs, refuses_colour, is_gnu_screen }
    }

    /// Whether it is safe to send `text` to the clipboard.
    pub fn can_send(self, text: &str) -> bool {
        !self.is_gnu_screen || text.len() <= LONGEST_COPY_IN_GNU_SCREEN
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
        assert_eq!(detected("TERM=screen.linux").depth, ColourDepth::Console);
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
    fn a_terminal_gets_the_glyphs_that_it_can_show() {
        use Glyphs::{Ascii, Console, Unicode};
        for (environment, glyphs) in [
            ("", Unicode),
            ("LANG=en_IN", Unicode),
            ("LANG=de_DE.utf8@euro", Unicode),
            ("LANG=C.UTF-8 TMUX=1", Unicode),
            ("LANG=C LC_CTYPE=UTF-8 STY=1", Unicode),
            ("LANG=en_US.ISO-8859-1", Ascii),
            ("LC_ALL=ja_JP.eucJP LANG=C.UTF-8", Ascii),
            ("LANG=C", Ascii),
            ("LC_ALL=POSIX LANG=C.UTF-8", Ascii),
            ("TMUX=1", Ascii),
            ("STY=1 LANG=en_US", Ascii),
            ("TERM=tmux-256color", Ascii),
            ("TERM=screen.xterm-256color", Ascii),
            ("TERM=screen.linux LANG=C.UTF-8", Console),
            ("TERM=linux", Console),
        ] {
            assert_eq!(detected(environment).glyphs, glyphs, "{environment}");
        }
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
