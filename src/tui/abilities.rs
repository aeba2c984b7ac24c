//! What the terminal says it can show.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    NoColour,
    Sixteen,
    Indexed,
    TrueColour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub depth: Depth,
    pub ascii: bool,
}

impl Abilities {
    pub fn detect() -> Self {
        Self::from_environment(|name| std::env::var_os(name).map(|value| value.to_string_lossy().into_owned()))
    }

    fn from_environment(variable: impl Fn(&str) -> Option<String>) -> Self {
        let get = |name: &str| variable(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase());
        let term = get("TERM").unwrap_or_default();
        let depth = match get("COLORTERM").as_deref() {
            _ if get("NO_COLOR").is_some() => Depth::NoColour,
            Some("truecolor" | "24bit") => Depth::TrueColour,
            _ if term.ends_with("-direct") => Depth::TrueColour,
            _ if term.contains("256col") || get("WT_SESSION").is_some() => Depth::Indexed,
            None if term.starts_with("vt") || term.ends_with("-mono") => Depth::NoColour,
            _ => Depth::Sixteen,
        };
        // A locale that names no encoding, like one that is unset, is taken for UTF-8: that is what such terminals are.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(get).unwrap_or_default();
        let ascii = locale.split_once('.').is_some_and(|(_, encoding)| !encoding.replace('-', "").starts_with("utf8"));
        Self { depth, ascii }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(pairs: &str) -> Abilities {
        let value =
            |name: &str| pairs.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=').map(String::from));
        Abilities::from_environment(value)
    }

    #[test]
    fn colour_is_only_as_deep_as_declared() {
        assert_eq!(with("TERM=xterm COLORTERM=truecolor").depth, Depth::TrueColour);
        assert_eq!(with("TERM=xterm-256color NO_COLOR=").depth, Depth::Indexed);
        assert_eq!(with("TERM=linux").depth, Depth::Sixteen);
        assert_eq!(with("COLORTERM=truecolor NO_COLOR=1").depth, Depth::NoColour);
    }

    #[test]
    fn only_a_named_encoding_turns_unicode_off() {
        for (locale, ascii) in
            [("", false), ("LANG=C", false), ("LANG=de_DE.utf8@euro", false), ("LANG=en_US.ISO-8859-1", true)]
        {
            assert_eq!(with(locale).ascii, ascii, "{locale}");
        }
        assert!(with("LC_ALL=ja_JP.eucJP LANG=C.UTF-8").ascii);
    }
}
