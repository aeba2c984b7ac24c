//! The faces and lines of the opponents, from `assets/opponents/`.
//!
//! A file has `[lines]` for each [`Occasion`], and `[faces]` for each [`Mood`]. A face is drawn twice: in `pixels`,
//! with a letter of the `[palette]` for each, and in `ascii`.

use std::collections::HashMap;
use std::sync::LazyLock;

use ratatui::layout::{Rect, Size};
use ratatui::style::Color;
use serde::Deserialize;

use crate::engine::Opponent;
use crate::settings::Rgb;
use crate::tui::board::Pixels;
use crate::tui::theme::{Paint, Theme};
use crate::tui::ui::Ui;

/// The cells of a face at its smallest.
pub const FACE: Size = Size::new(12, 6);

/// In the order of [`Opponent::LADDER`].
static CHARACTERS: LazyLock<[Character; 5]> = LazyLock::new(|| {
    let files = [
        include_str!("../../../assets/opponents/magpie.toml"),
        include_str!("../../../assets/opponents/tortoise.toml"),
        include_str!("../../../assets/opponents/beaver.toml"),
        include_str!("../../../assets/opponents/heron.toml"),
        include_str!("../../../assets/opponents/owl.toml"),
    ];
    files.map(|text| toml::from_str(text).unwrap_or_else(|error| panic!("an opponent's file: {error}")))
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[cfg_attr(test, derive(strum::VariantArray))]
#[serde(rename_all = "snake_case")]
pub enum Mood {
    Calm,
    Sly,
    Glad,
    Alarmed,
    Beaten,
}

/// What an opponent can remark on, from its own point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[cfg_attr(test, derive(strum::VariantArray))]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    Start,
    HasChain,
    /// The player has a chain ready.
    SeesChain,
    Attacks,
    IsHit,
    Counters,
    IsCountered,
    InDanger,
    /// The player is in danger.
    SeesDanger,
    Wins,
    Loses,
}

impl Occasion {
    pub fn mood(self) -> Mood {
        match self {
            Self::Start | Self::SeesChain => Mood::Calm,
            Self::HasChain | Self::SeesDanger => Mood::Sly,
            Self::Attacks | Self::Counters | Self::Wins => Mood::Glad,
            Self::IsHit | Self::IsCountered | Self::InDanger => Mood::Alarmed,
            Self::Loses => Mood::Beaten,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Character {
    lines: HashMap<Occasion, Vec<String>>,
    palette: HashMap<char, Swatch>,
    faces: HashMap<Mood, Portrait>,
}

/// One colour of a face, on each kind of terminal.
#[derive(Deserialize)]
struct Swatch {
    colour: Rgb,
    /// With sixteen colours, where the nearest would merge one feature with the next.
    basic: Rgb,
    /// Whether it is drawn at all without colour.
    inked: bool,
}

#[derive(Deserialize)]
struct Portrait {
    pixels: String,
    ascii: String,
}

impl Swatch {
    fn pixel(&self, theme: &Theme) -> Option<Color> {
        let paint = theme.paint(if theme.is_limited() { self.basic } else { self.colour });
        (paint != Paint::INK || self.inked).then_some(paint.face)
    }
}

impl Character {
    /// Returns the character of a bot. A person has only a name.
    pub fn of(opponent: Opponent) -> Option<&'static Self> {
        let rung = Opponent::LADDER.iter().position(|&bot| bot == opponent)?;
        Some(&CHARACTERS[rung])
    }

    pub fn lines(&self, occasion: Occasion) -> &[String] {
        &self.lines[&occasion]
    }

    /// The size of the largest face that fits `room`, which is never less than [`FACE`].
    pub fn face_size(room: Size, theme: &Theme) -> Size {
        let zoom = if theme.ascii { 1 } else { (room.width / FACE.width).min(room.height / FACE.height).max(1) };
        Size::new(zoom * FACE.width, zoom * FACE.height)
    }

    /// Draws the face in an area of a [`Character::face_size`].
    pub fn draw_face(&self, ui: &mut Ui, area: Rect, mood: Mood) {
        let theme = ui.theme;
        let portrait = &self.faces[&mood];
        if theme.ascii {
            for (row, text) in area.rows().zip(portrait.ascii.lines()) {
                ui.text(row, text, theme.text);
            }
            return;
        }
        let palette: HashMap<char, _> = self.palette.iter().map(|(&key, swatch)| (key, swatch.pixel(theme))).collect();
        let zoom = i32::from(area.width / FACE.width);
        let mut pixels = Pixels::new(area);
        for (down, row) in (0..).zip(portrait.pixels.lines()) {
            for (across, key) in (0..).zip(row.chars()) {
                let corner = (i32::from(area.x) + across * zoom, 2 * i32::from(area.y) + down * zoom);
                pixels.fill(corner, (zoom, zoom), palette[&key]);
            }
        }
        pixels.draw(ui);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_mood_has_a_face_of_its_own_that_fits() {
        let cols = usize::from(FACE.width);
        let rows = usize::from(FACE.height);
        let mut seen = HashSet::new();
        for character in CHARACTERS.iter() {
            for mood in Mood::VARIANTS {
                let Portrait { pixels, ascii } = &character.faces[mood];
                assert!(pixels.lines().count() == 2 * rows && pixels.lines().all(|row| row.len() == cols), "{pixels}");
                assert!(ascii.is_ascii() && ascii.lines().count() == rows, "{ascii}");
                assert!(ascii.lines().all(|row| row.len() <= cols), "{ascii}");
                let keys = pixels.lines().flat_map(str::chars);
                let without_colour: String =
                    keys.map(|key| if character.palette[&key].inked { '#' } else { ' ' }).collect();
                assert!(seen.insert(without_colour) && seen.insert(ascii.clone()), "{pixels}");
            }
        }
    }

    #[test]
    fn every_occasion_has_several_lines_that_fit_beside_the_face() {
        // What is left of the middle of an 80-column screen.
        const SPEECH_COLS: usize = 11;
        let mut seen = HashSet::new();
        for character in CHARACTERS.iter() {
            for &occasion in Occasion::VARIANTS {
                assert!(character.lines(occasion).len() >= 4, "{occasion:?}");
                for line in character.lines(occasion) {
                    let quoted = format!("\"{line}\"");
                    assert!(line.chars().all(|symbol| matches!(symbol, ' '..='~')) && seen.insert(line), "{line}");
                    assert!(quoted.split(' ').all(|word| word.len() <= SPEECH_COLS), "{line}");
                    assert!(textwrap::wrap(&quoted, SPEECH_COLS).len() <= FACE.height.into(), "{line}");
                }
            }
        }
    }
}
