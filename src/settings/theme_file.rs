//! Theme files: the built-in ones, and those beside the config file.

use crate::engine::text::quoted;
use crate::engine::{Invalid, invalid};
use crate::files::{LARGEST_TOML, TextFile, mended};
use serde::Deserialize;
use std::path::{Path, PathBuf};

const BUILT_IN: [(&str, &str); 6] = [
    ("auto", include_str!("../../assets/themes/auto.toml")),
    ("dark", include_str!("../../assets/themes/dark.toml")),
    ("light", include_str!("../../assets/themes/light.toml")),
    ("high-contrast", include_str!("../../assets/themes/high-contrast.toml")),
    ("colour-blind-safe", include_str!("../../assets/themes/colour-blind-safe.toml")),
    ("monochrome", include_str!("../../assets/themes/monochrome.toml")),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub [u8; 3]);

impl TryFrom<String> for Rgb {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        let digits: Option<Vec<u8>> =
            text.trim().trim_start_matches('#').chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self([r * 17, g * 17, b * 17])),
            Some(&[r1, r2, g1, g2, b1, b2]) => Ok(Self([r1 * 16 + r2, g1 * 16 + g2, b1 * 16 + b2])),
            _ => Err(invalid!("{} is not a colour: write it like \"#ff8800\"", quoted(&text))),
        }
    }
}

/// The colours of a theme. A colour that is left out is the terminal's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ThemeFile {
    pub background: Option<Rgb>,
    pub text: Option<Rgb>,
    pub muted: Option<Rgb>,
    pub border: Option<Rgb>,
    pub accent: Option<Rgb>,
    pub good: Option<Rgb>,
    pub warning: Option<Rgb>,
    /// The colours of the tiles, repeated if there are too few. Labels are black or white, whichever reads better.
    pub tiles: Vec<Rgb>,
}

/// Returns the name and path of each theme in the `themes` folder beside the config file.
fn own_themes(config: &Path) -> impl Iterator<Item = (String, PathBuf)> {
    let entries = std::fs::read_dir(config.with_file_name("themes")).into_iter().flatten();
    let paths = entries.filter_map(Result::ok).map(|entry| entry.path());
    let themes = paths.filter(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")));
    themes.filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path)))
}

/// Finds a theme that lies directly beside the config file. Such a theme is found by name only, since that folder may
/// hold any number of other TOML files.
fn beside_config(config: &Path, name: &str) -> Option<PathBuf> {
    let is_built_in = BUILT_IN.iter().any(|(built_in, _)| built_in.eq_ignore_ascii_case(name));
    let path = config.parent()?.join(format!("{name}.toml"));
    (!is_built_in && path.parent() == config.parent() && path != config && path.is_file()).then_some(path)
}

impl ThemeFile {
    pub fn built_in_names() -> Vec<String> {
        BUILT_IN.map(|(name, _)| name.to_owned()).into()
    }

    /// Returns the themes on offer, with `wanted` among them if it can be found.
    pub fn names(config: &Path, wanted: &str) -> Vec<String> {
        let mut names = Self::built_in_names();
        let mut own: Vec<String> = own_themes(config).map(|(name, _)| name).collect();
        if beside_config(config, wanted).is_some() {
            own.push(wanted.to_owned());
        }
        own.sort();
        own.dedup();
        own.retain(|name| !names.contains(name));
        names.extend(own);
        names
    }

    /// Loads the theme of this name. The player's own comes before a built-in one.
    pub fn load(name: &str, config: &Path) -> Result<Self, Invalid> {
        let own = own_themes(config).find(|(own, _)| own == name).map(|(_, path)| path);
        if let Some(path) = own.or_else(|| beside_config(config, name)) {
            let file = TextFile::read(&path, LARGEST_TOML)
                .map_err(|error| invalid!("cannot read {}: {error}", path.display()))?;
            return Self::parse(&file.text).map_err(|cause| invalid!("{}, {cause}", path.display()));
        }
        let (_, text) = BUILT_IN
            .iter()
            .find(|(built_in, _)| *built_in == name)
            .ok_or_else(|| invalid!("there is no theme {}", quoted(name)))?;
        Self::parse(text)
    }

    pub fn parse(text: &str) -> Result<Self, Invalid> {
        let text = mended(&text.to_ascii_lowercase());
        toml::from_str(&text).map_err(|error: toml::de::Error| {
            let start = error.span().map_or(0, |span| span.start);
            let line = text.bytes().take(start).filter(|&byte| byte == b'\n').count() + 1;
            invalid!("line {line}: {}", error.message().chars().take(200).collect::<String>())
        })
    }
}
