//! A theme file turned into the styles that this terminal can show.

use std::cmp::Ordering;

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier, Style};

use super::abilities::{Abilities, ColourDepth, Glyphs};
use super::colour::{BLACK, Layer, Shade, WHITE, contrast, darker, greyer, label_on, looks, nearest, paler};
use crate::engine::text::ascii_stand_in;
use crate::engine::{Floor, Piece};
use crate::games::Medal;
use crate::settings::{Colouring, Rgb, Settings, ThemeFile};

/// The brightest colour stops short of white, so that it shows on a white terminal too.
const GLARE: Rgb = Rgb([238, 236, 228]);
const DULL: Rgb = Rgb([98, 104, 126]);

/// Dark enough to show beside frost, and bright enough to show on black.
const HOT_PINK: Rgb = Rgb([222, 0, 124]);

/// The least contrast ratio for what is not text.
pub const VISIBLE: f32 = 3.0;
/// The least contrast ratio for text.
const READABLE: f32 = 4.5;
/// The contrast that a small palette can manage against black and white at once.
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

    fn of(face: Shade, depth: ColourDepth) -> Self {
        let lettering = nearest(label_on(face.looks), depth, Layer::Text, |_| true);
        let has_many_colours = face.basic_hue().is_none();
        let lip = has_many_colours.then(|| nearest(darker(face.looks), depth, Layer::Background, |_| true).sent);
        Self { face: face.sent, lip, label: Style::new().fg(lettering.sent).bg(face.sent).bold() }
    }
}

/// Returns the paint nearest to `colour`, or reverse video if the theme has no `shades` for its tiles.
fn paint_or_ink(colour: Rgb, depth: ColourDepth, shades: &[Shade]) -> Paint {
    if shades.is_empty() {
        return Paint::INK;
    }
    Paint::of(nearest(colour, depth, Layer::Background, |_| true), depth)
}

fn metal(medal: Medal) -> Rgb {
    match medal {
        Medal::Bronze => Rgb([214, 127, 66]),
        Medal::Silver => Rgb([196, 203, 214]),
        Medal::Gold => Rgb([255, 204, 41]),
    }
}

/// Returns the tiles' colours, each unlike those before it for as long as the terminal has any left.
fn tile_shades(colours: &[Rgb], depth: ColourDepth, stands_out: impl Fn(Shade) -> bool) -> Vec<Shade> {
    const HUES: usize = 6;
    let mut shades: Vec<Shade> = Vec::new();
    for &colour in colours.iter().take(26) {
        let is_new = |shade: Shade| stands_out(shade) && !shades.contains(&shade);
        // Of sixteen colours, a dim one and its bright twin are too alike: the six hues come first, then white.
        let has_new_hue = |shade: Shade| {
            let is_taken =
                shade.basic_hue().is_some() && shades.iter().any(|other| other.basic_hue() == shade.basic_hue());
            is_new(shade) && !is_taken && (shades.len() >= HUES || !shade.is_grey())
        };
        let first_choice = nearest(colour, depth, Layer::Background, has_new_hue);
        let shade =
            if has_new_hue(first_choice) { first_choice } else { nearest(colour, depth, Layer::Background, is_new) };
        if shade.basic_hue().is_some() && !is_new(shade) {
            break;
        }
        shades.push(shade);
    }
    shades
}

/// The styles that everything is drawn in.
#[derive(Clone, Debug)]
pub struct Theme {
    abilities: Abilities,
    /// Whether the terminal lacks half blocks to draw with.
    pub ascii: bool,
    pub colouring: Colouring,
    /// Text on the background. Every other style is laid over this one.
    pub text: Style,
    pub muted: Style,
    pub border: Style,
    pub accent: Style,
    pub good: Style,
    pub warning: Style,
    /// The cursor's frame on a board with frost, which is as pale as text.
    pub cursor_amid_frost: Style,
    /// The solid bar of the chosen entry.
    pub selected: Style,
    /// The solid bar of good news.
    pub cheer: Style,
    /// The solid bar of a notice.
    pub alert: Style,
    /// The chosen one of several tiles.
    pub chosen: Paint,
    /// White, for the brightest moments.
    pub glare: Paint,
    /// Grey, for what is hidden or yet to be played.
    pub dull: Paint,
    tiles: Vec<Paint>,
    shades: Vec<Shade>,
}

impl Theme {
    pub fn new(file: &ThemeFile, abilities: Abilities) -> Self {
        let depth = abilities.depth;
        let no_colours = ThemeFile::default();
        let file = if depth == ColourDepth::NoColour { &no_colours } else { file };
        let background = file.background.map(|colour| nearest(colour, depth, Layer::Background, |_| true));
        // Without a background from the theme, only the Linux console's is known.
        let behind = match background {
            Some(shade) => Some(shade.looks),
            None if depth == ColourDepth::Console => Some(BLACK),
            None => None,
        };
        let reads_well = |shade: Shade| match behind {
            Some(behind) => contrast(shade.looks, behind) >= READABLE,
            None => contrast(shade.looks, BLACK).min(contrast(shade.looks, WHITE)) >= READABLE_ON_BOTH,
        };
        let stands_out = |shade: Shade| match behind {
            Some(behind) => shade.looks != behind,
            None => shade.looks != BLACK && shade.looks != WHITE,
        };
        let lettering = |colour: Option<Rgb>| match colour {
            Some(colour) => Style::new().fg(nearest(colour, depth, Layer::Text, reads_well).sent),
            None => Style::new(),
        };
        let solid = |colour: Option<Rgb>| match colour {
            Some(colour) => Paint::of(nearest(colour, depth, Layer::Background, stands_out), depth),
            None => Paint::INK,
        };
        let border = match file.border {
            Some(colour) => Style::new().fg(nearest(colour, depth, Layer::Text, stands_out).sent),
            None => Style::new(),
        };
        let shades = tile_shades(&file.tiles, depth, stands_out);
        let is_visible = |shade: Shade| behind.is_none_or(|behind| contrast(shade.looks, behind) >= VISIBLE);
        let pink = nearest(HOT_PINK, depth, Layer::Background, is_visible);
        let dull = if depth == ColourDepth::Console { GLARE } else { DULL };
        let text = lettering(file.text.or(file.background.map(label_on)));
        Self {
            abilities,
            ascii: abilities.glyphs != Glyphs::Unicode,
            colouring: Colouring::default(),
            text: background.map_or(text, |background| text.bg(background.sent)),
            muted: lettering(file.muted),
            border,
            accent: lettering(file.accent).bold(),
            good: lettering(file.good).bold(),
            warning: lettering(file.warning).bold(),
            cursor_amid_frost: if shades.is_empty() { Style::new() } else { Style::new().fg(pink.sent) },
            selected: solid(file.accent).label,
            chosen: solid(file.accent),
            cheer: solid(file.good).label,
            alert: solid(file.warning).label,
            glare: paint_or_ink(GLARE, depth, &shades),
            dull: paint_or_ink(dull, depth, &shades),
            tiles: shades.iter().map(|&face| Paint::of(face, depth)).collect(),
            shades,
        }
    }

    /// The theme with the player's settings applied.
    pub fn in_force(file: &ThemeFile, abilities: Abilities, settings: &Settings) -> Self {
        Self { colouring: settings.colouring, ..Self::new(file, abilities.corrected(settings)) }
    }

    /// Whether [`Theme::adapt`] has anything to do.
    pub fn is_limited(&self) -> bool {
        self.ascii || matches!(self.abilities.depth, ColourDepth::Console | ColourDepth::Sixteen)
    }

    /// Rewrites a finished cell so that a limited terminal shows it as it is meant.
    pub fn adapt(&self, cell: &mut Cell) {
        if !cell.symbol().is_ascii() {
            let symbol = cell.symbol().chars().next().unwrap_or(' ');
            match self.abilities.glyphs {
                Glyphs::Ascii => _ = cell.set_char(ascii_stand_in(symbol)),
                Glyphs::Console => _ = cell.set_char(console_stand_in(symbol)),
                Glyphs::Unicode => {}
            }
        }
        // Many terminals show a bold basic colour as its bright twin, and so black as grey.
        if matches!(cell.fg, Color::Indexed(0..8)) {
            cell.modifier.remove(Modifier::BOLD);
        }
        if self.abilities.depth == ColourDepth::Console {
            // The console shows underlining as a colour of its own, and makes text bold after reversing it.
            cell.modifier.remove(Modifier::UNDERLINED);
            if cell.modifier.contains(Modifier::REVERSED) {
                cell.modifier.remove(Modifier::BOLD);
            }
            if let Color::Indexed(bright @ 8..16) = cell.bg {
                cell.bg = Color::Indexed(bright - 8);
            }
        }
    }

    /// Returns the paint for a tile of any colour, or reverse video if the theme has no colours.
    pub fn paint(&self, colour: Rgb) -> Paint {
        paint_or_ink(colour, self.abilities.depth, &self.shades)
    }

    fn shade(&self, hue: usize) -> Option<&Shade> {
        self.shades.get(hue % self.shades.len().max(1))
    }

    /// Returns a pale version of a tile's colour, or white where there are only sixteen colours.
    pub fn pale_tile(&self, hue: usize) -> Paint {
        match self.shade(hue) {
            Some(shade) if shade.basic_hue().is_none() => self.paint(paler(shade.looks)),
            _ => self.glare,
        }
    }

    /// Returns a dark version of a tile's colour, for what is yet to be earned.
    pub fn dim_tile(&self, hue: usize) -> Paint {
        match self.shade(hue) {
            Some(shade) => self.dim(shade.looks),
            None => self.dull,
        }
    }

    /// Returns a paint faded towards the background. Where that is the terminal's own, and so unknown, it fades to a
    /// grey that recedes on both black and white. With few colours there is no such paint.
    pub fn faded(&self, paint: Paint) -> Option<Paint> {
        let depth = self.abilities.depth;
        let face = looks(paint.face, depth).filter(|_| self.has_shades())?;
        let dark = darker(darker(darker(face)));
        let (faded, label) = match self.text.bg.and_then(|sent| looks(sent, depth)) {
            None => (greyer(face), dark),
            Some(behind) if label_on(behind) == BLACK => (paler(face), darker(face)),
            Some(_) => (dark, face),
        };
        let faded = self.paint(faded);
        Some(Paint { label: Style::new().fg(self.paint(label).face).bg(faded.face), ..faded })
    }

    /// The style for being ahead of a rival, level or behind.
    pub fn of_lead(&self, order: Ordering) -> Style {
        match order {
            Ordering::Greater => self.good,
            Ordering::Equal => self.text.bold(),
            Ordering::Less => self.warning,
        }
    }

    /// Whether there are both the colours and the half blocks for a picture in pixels.
    pub fn has_pixels(&self) -> bool {
        !self.ascii && !self.shades.is_empty()
    }

    /// Whether there are more colours than the basic sixteen, and so dark ones too.
    pub fn has_shades(&self) -> bool {
        matches!(self.abilities.depth, ColourDepth::Indexed | ColourDepth::TrueColour)
    }

    fn dim(&self, colour: Rgb) -> Paint {
        if self.has_shades() { self.paint(darker(darker(colour))) } else { self.dull }
    }

    pub fn medal(&self, medal: Medal) -> Paint {
        self.paint(metal(medal))
    }

    pub fn piece(&self, piece: Piece) -> Paint {
        self.paint(match piece {
            Piece::Crate => Rgb([150, 102, 58]),
            Piece::StrongCrate => Rgb([96, 62, 40]),
            Piece::Moss => Rgb([44, 104, 44]),
            Piece::Cargo => GLARE,
            Piece::Stone => Rgb([136, 134, 130]),
            Piece::FaceDown => DULL,
        })
    }

    pub fn frost(&self, floor: Floor) -> Paint {
        self.paint(if floor == Floor::DeepFrost { GLARE } else { Rgb([176, 222, 240]) })
    }

    pub fn tile(&self, hue: usize) -> Paint {
        self.tiles.get(hue % self.tiles.len().max(1)).copied().unwrap_or(Paint::INK)
    }
}

fn console_stand_in(symbol: char) -> char {
    match symbol {
        '─' | '│' | '┴' | '·' | '×' | '←' | '↑' | '→' | '↓' => symbol,
        '╭' => '┌',
        '╮' => '┐',
        '╰' => '└',
        '╯' => '┘',
        _ => ascii_stand_in(symbol),
    }
}

/// Returns each built-in theme at each depth of colour, with its name.
#[cfg(test)]
pub fn every_theme() -> impl Iterator<Item = (String, ColourDepth, Theme)> {
    ThemeFile::built_in_names().into_iter().flat_map(|name| {
        let file = ThemeFile::load(&name, "nowhere/config.toml".as_ref()).unwrap();
        [ColourDepth::TrueColour, ColourDepth::Indexed, ColourDepth::Sixteen, ColourDepth::Console].map(|depth| {
            let abilities = Abilities { depth, ..Abilities::FULL };
            (name.clone(), depth, Theme::new(&file, abilities))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_label_has_a_contrast_of_four_and_a_half() {
        for (name, depth, theme) in every_theme() {
            let on_background =
                [theme.text, theme.muted, theme.accent, theme.good, theme.warning].map(|style| theme.text.patch(style));
            let solid = theme.tiles.iter().map(|paint| paint.label).chain([theme.selected, theme.cheer, theme.alert]);
            for style in solid.chain(on_background) {
                let Some(lettering) = style.fg.and_then(|sent| looks(sent, depth)) else { continue };
                let (backgrounds, least) = match style.bg.and_then(|sent| looks(sent, depth)) {
                    Some(background) => (vec![background], READABLE),
                    None if depth == ColourDepth::Console => (vec![BLACK], READABLE),
                    None if depth == ColourDepth::TrueColour => (vec![BLACK, WHITE], READABLE),
                    None => (vec![BLACK, WHITE], READABLE_ON_BOTH),
                };
                for background in backgrounds {
                    let ratio = contrast(lettering, background);
                    assert!(ratio >= least, "{name} at {depth:?}: {style:?} on {background:?} is {ratio}");
                }
            }
        }
    }

    #[test]
    fn a_faded_tile_is_never_heavy_on_a_background_that_is_unknown() {
        let is_auto =
            |(name, depth, _): &(String, ColourDepth, Theme)| name == "auto" && *depth == ColourDepth::TrueColour;
        let (_, depth, theme) = every_theme().find(is_auto).unwrap();
        for &paint in &theme.tiles {
            let face = looks(theme.faded(paint).unwrap().face, depth).unwrap();
            assert!(contrast(face, WHITE) < 5.0 && contrast(face, BLACK) < 7.0, "{face:?}");
        }
    }

    #[test]
    fn nine_types_keep_nine_colours_wherever_there_are_as_many() {
        for (name, depth, theme) in every_theme().filter(|(name, ..)| name != "monochrome") {
            let faces: std::collections::HashSet<_> = (0..9).map(|hue| theme.tile(hue).face).collect();
            assert_eq!(faces.len(), if depth == ColourDepth::Console { 7 } else { 9 }, "{name} at {depth:?}");
        }
    }

    #[test]
    fn with_sixteen_colours_six_types_have_the_six_hues() {
        for (name, depth, theme) in every_theme().filter(|(name, ..)| name != "monochrome") {
            let basic = |hue| if let Color::Indexed(index @ 0..16) = theme.tile(hue).face { index % 8 } else { 0 };
            let mut hues: Vec<u8> = (0..6).map(basic).collect();
            hues.sort_unstable();
            let has_many_colours = matches!(depth, ColourDepth::Indexed | ColourDepth::TrueColour);
            assert!(has_many_colours || hues == [1, 2, 3, 4, 5, 6], "{name}: {hues:?}");
        }
    }
}
