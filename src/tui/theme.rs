//! A theme file turned into the styles that this terminal can show.

use super::abilities::Depth;
use super::colour::{BLACK, Shade, WHITE, contrast, darker, label_on, nearest};
use crate::settings::{Rgb, ThemeFile};
use ratatui::style::{Color, Style};

const READABLE: f32 = 4.5;
/// What a small palette can manage against black and white at once.
const READABLE_ON_BOTH: f32 = 3.5;

/// The colours of one type of tile. [`Color::Reset`] stands for the colour of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    pub face: Color,
    /// The darker lower edge, where there is a colour for it.
    pub lip: Option<Color>,
    /// Text on the face.
    pub label: Style,
}

impl Paint {
    /// Reverse video, which every terminal has.
    pub const INK: Paint = Paint { face: Color::Reset, lip: None, label: Style::new().reversed().bold() };

    fn of(face: Shade, depth: Depth) -> Self {
        let lettering = label_on(face.looks);
        let label = Style::new().fg(nearest(lettering, depth, |_| true).sent).bg(face.sent);
        // With 16 colours, many terminals show bold black as grey.
        let label = if depth == Depth::Sixteen && lettering == BLACK { label } else { label.bold() };
        let lip = (depth != Depth::Sixteen).then(|| nearest(darker(face.looks), depth, |_| true).sent);
        Self { face: face.sent, lip, label }
    }
}

#[derive(Clone, Debug)]
pub struct Theme {
    pub ascii: bool,
    /// Text on the background. Every other style is laid over this one.
    pub text: Style,
    pub muted: Style,
    pub border: Style,
    pub accent: Style,
    pub good: Style,
    pub warning: Style,
    /// Solid bars: the chosen entry, good news and a notice.
    pub selected: Style,
    pub cheer: Style,
    pub alert: Style,
    tiles: Vec<Paint>,
}

impl Theme {
    pub fn new(file: &ThemeFile, depth: Depth, ascii: bool) -> Self {
        let no_colours = ThemeFile::default();
        let file = if depth == Depth::NoColour { &no_colours } else { file };
        let background = file.background.map(|colour| nearest(colour, depth, |_| true));
        let reads_well = |colour: Rgb| match background {
            Some(background) => contrast(colour, background.looks) >= READABLE,
            None => contrast(colour, BLACK).min(contrast(colour, WHITE)) >= READABLE_ON_BOTH,
        };
        let lettering = |colour: Option<Rgb>| {
            colour.map_or(Style::new(), |colour| Style::new().fg(nearest(colour, depth, reads_well).sent))
        };
        let bar = |colour: Option<Rgb>| {
            colour.map_or(Paint::INK, |colour| Paint::of(nearest(colour, depth, |_| true), depth)).label
        };
        let differs_from_background =
            |colour: Rgb| background.map_or(colour != BLACK && colour != WHITE, |shade| shade.looks != colour);
        let mut faces: Vec<Shade> = Vec::new();
        for &colour in file.tiles.iter().take(26) {
            faces.push(nearest(colour, depth, |looks| {
                differs_from_background(looks) && faces.iter().all(|face| face.looks != looks)
            }));
        }
        let text = lettering(file.text.or(file.background.map(label_on)));
        Self {
            ascii,
            text: background.map_or(text, |background| text.bg(background.sent)),
            muted: lettering(file.muted),
            border: file
                .border
                .map_or(Style::new(), |colour| Style::new().fg(nearest(colour, depth, differs_from_background).sent)),
            accent: lettering(file.accent).bold(),
            good: lettering(file.good).bold(),
            warning: lettering(file.warning).bold(),
            selected: bar(file.accent),
            cheer: bar(file.good),
            alert: bar(file.warning),
            tiles: faces.into_iter().map(|face| Paint::of(face, depth)).collect(),
        }
    }

    pub fn tile(&self, hue: usize) -> Paint {
        self.tiles.get(hue % self.tiles.len().max(1)).copied().unwrap_or(Paint::INK)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::colour::looks;

    fn every_theme() -> impl Iterator<Item = (String, Depth, Theme)> {
        ThemeFile::built_in_names().into_iter().flat_map(|name| {
            let file = ThemeFile::load(&name, "nowhere/config.toml".as_ref()).unwrap();
            [Depth::TrueColour, Depth::Indexed, Depth::Sixteen]
                .map(|depth| (name.clone(), depth, Theme::new(&file, depth, false)))
        })
    }

    #[test]
    fn every_label_has_a_contrast_of_four_and_a_half() {
        for (name, depth, theme) in every_theme() {
            let on_background =
                [theme.text, theme.muted, theme.accent, theme.good, theme.warning].map(|style| theme.text.patch(style));
            let solid = theme.tiles.iter().map(|paint| paint.label).chain([theme.selected, theme.cheer, theme.alert]);
            for style in solid.chain(on_background) {
                let Some(lettering) = style.fg.and_then(looks) else { continue };
                let (backgrounds, least) = match style.bg.and_then(looks) {
                    Some(background) => (vec![background], READABLE),
                    None => (vec![BLACK, WHITE], if depth == Depth::TrueColour { READABLE } else { READABLE_ON_BOTH }),
                };
                for background in backgrounds {
                    let ratio = contrast(lettering, background);
                    assert!(ratio >= least, "{name} at {depth:?}: {style:?} on {background:?} is {ratio}");
                }
            }
        }
    }

    #[test]
    fn nine_types_keep_nine_colours_at_every_depth() {
        for (name, depth, theme) in every_theme().filter(|(name, ..)| name != "monochrome") {
            let faces: std::collections::HashSet<_> = (0..9).map(|hue| theme.tile(hue).face).collect();
            assert_eq!(faces.len(), 9, "{name} at {depth:?}");
        }
    }
}
