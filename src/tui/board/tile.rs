//! One tile in each of its looks. Every look differs in shape or in text, never in colour alone.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use super::pixels::Pixel;
use super::scale::LARGE;
use super::shape::{Insets, Shape};
use super::{Art, Glow, Look, Pixels, Scale, font};
use crate::engine::{Piece, Power, Size, Tile};
use crate::settings::Colouring;
use crate::tui::theme::{Paint, Theme};
use crate::tui::ui::{Ui, width};

/// A column of the screen, and a height in pixels.
pub type Corner = (i32, i32);

const PRISM_HUES: i32 = 5;

/// All that decides how a tile is drawn.
pub struct TileFace {
    pub label: String,
    /// Which of the theme's colours it has.
    pub hue: usize,
    pub shape: Shape,
    pub power: Option<Power>,
    pub look: Look,
    pub is_home: bool,
    pub piece: Option<Piece>,
    pub is_locked: bool,
    /// It lies on frost, whose signs take room at its sides.
    pub is_frosted: bool,
}

impl TileFace {
    pub fn new(art: Art, size: Size, tile: Tile) -> Self {
        // Tiles that each have a home are all different, so they need no kinds of outline.
        let has_outline = art.home.is_none() && tile.is_plain();
        let shape = if has_outline { Shape::of_kind(tile.kind()) } else { Shape::SQUARE };
        let label = tile.piece().map_or_else(|| art.alphabet.name(tile), |piece| piece.sign().into());
        Self {
            shape,
            power: tile.power(),
            piece: tile.piece(),
            is_locked: tile.is_locked(),
            ..Self::plain(label, art.hue(tile, size, Colouring::default()))
        }
    }

    pub fn plain(label: String, hue: usize) -> Self {
        Self {
            label,
            hue,
            shape: Shape::SQUARE,
            power: None,
            look: Look::Plain,
            is_home: false,
            piece: None,
            is_locked: false,
            is_frosted: false,
        }
    }

    /// The label, with a power's effect around it: a ring for a blast, and arms for a cross.
    fn text(&self) -> String {
        match self.power {
            None => self.label.clone(),
            Some(Power::Blast) => format!("({})", self.label),
            Some(Power::Cross) => format!("+{}+", self.label),
            Some(Power::Prism) => "@".into(),
        }
    }

    fn paint(&self, theme: &Theme) -> Paint {
        match self.piece {
            Some(piece) => theme.piece(piece),
            None if self.power == Some(Power::Prism) => theme.glare,
            None if self.label.is_empty() && self.is_locked => theme.dull,
            None => theme.tile(self.hue),
        }
    }
}

/// Collects tiles, and then draws their faces with their text on top.
pub struct Painter {
    clip: Rect,
    pub(super) scale: Scale,
    is_poster: bool,
    pub(super) pixels: Pixels,
    pub(super) texts: Vec<((i32, i32), String, Style)>,
}

fn colour_of(style: Style) -> Pixel {
    Some(style.fg.unwrap_or(Color::Reset))
}

impl Painter {
    pub fn new(clip: Rect, scale: Scale) -> Self {
        Self { clip, scale, is_poster: false, pixels: Pixels::new(clip), texts: Vec::new() }
    }

    /// Draws labels in pixels wherever they fit at all, and as large as they fit.
    pub fn poster(self) -> Self {
        Self { is_poster: true, ..self }
    }

    pub(super) fn cols(&self) -> i32 {
        self.scale.cols.into()
    }

    /// An empty cell.
    pub fn vacancy(&mut self, corner: Corner, has_cursor: bool, theme: &Theme) {
        if has_cursor {
            self.frame(corner, colour_of(theme.text), None);
            self.text(corner, "[ ]", theme.text.bold());
        }
    }

    pub fn tile(&mut self, corner: Corner, tile: &TileFace, theme: &Theme) {
        let (paint, bare) = (tile.paint(theme), theme.text.bold());
        match tile.look {
            Look::Plain if let Some(piece) = tile.piece => {
                self.face(corner, paint, Shape::SQUARE);
                self.piece(corner, piece, paint, theme);
            }
            Look::Plain => self.solid(corner, tile, theme),
            Look::Hidden => self.face(corner, theme.dull, Shape::SQUARE),
            Look::Marked(_) if paint.face == Color::Reset => self.text(corner, "*", bare),
            Look::Marked(glow) => {
                let paint = match glow {
                    Glow::Off => paint,
                    Glow::Warm => theme.pale_tile(tile.hue),
                    Glow::Hot => theme.glare,
                };
                self.face(corner, paint, tile.shape);
                self.label(corner, "*", paint);
                if self.is_large("*") {
                    self.flank(corner, ['*'; 2], paint.label);
                }
            }
            Look::Vanishing(time) if self.scale.has_half_rows() && time < 0.7 => {
                let inset = |length: i32| (length as f32 * (0.1 + 0.4 * time)).round() as i32;
                let (cols, face) = (self.cols(), self.scale.face());
                let extent = (cols - 2 * inset(cols), face - 2 * inset(face));
                self.pixels.fill((corner.0 + inset(cols), corner.1 + inset(face)), extent, Some(paint.face));
            }
            Look::Vanishing(time) => self.text(corner, if time < 0.7 { "*" } else { "·" }, bare),
            Look::Ghost => {
                if self.scale.has_half_rows() && self.scale.rows >= 4 {
                    self.ring(corner, 0, Some(paint.lip.unwrap_or(paint.face)));
                }
                let label = &tile.label;
                self.text(corner, &if self.cols() < 3 { format!("↓{label}") } else { format!("({label})") }, bare);
            }
            Look::Cursor => self.framed(corner, tile, theme, bare, ['[', ']']),
            Look::Picked | Look::Wanted => self.framed(corner, tile, theme, theme.accent, ['<', '>']),
            Look::Hinted(way) => self.framed(corner, tile, theme, theme.good, [way.arrow(); 2]),
            Look::Doubted(way) => self.framed(corner, tile, theme, theme.warning, [way.arrow(); 2]),
            Look::Noted => self.noted(corner, tile, theme),
        }
    }

    fn face(&mut self, (x, y): Corner, paint: Paint, shape: Shape) {
        // A letter cut out of a tile without colour needs the lower edge too.
        let lip = if self.is_poster { paint.lip.or(Some(paint.face)) } else { paint.lip };
        let lip_height = if lip.is_some() { self.scale.lip() } else { 0 };
        let shape = if self.scale.has_half_rows() { shape } else { Shape::SQUARE };
        for col in 0..self.cols() {
            let Insets { top, bottom } = shape.insets(col, self.cols());
            let face = self.scale.face() - top - bottom;
            self.pixels.fill((x + col, y + top), (1, face), Some(paint.face));
            self.pixels.fill((x + col, y + top + face), (1, lip_height), lip);
        }
    }

    /// A line so far inside the edge of the tile.
    fn ring(&mut self, (x, y): Corner, inset: i32, pixel: Pixel) {
        let (x, y) = (x + inset, y + inset);
        let (cols, height) = (self.cols() - 2 * inset, self.scale.face() + self.scale.lip() - 2 * inset);
        self.pixels.fill((x, y), (cols, 1), pixel);
        self.pixels.fill((x, y + height - 1), (cols, 1), pixel);
        self.pixels.fill((x, y), (1, height), pixel);
        self.pixels.fill((x + cols - 1, y), (1, height), pixel);
    }

    /// A line just outside the tile, around `inside`.
    fn frame(&mut self, (x, y): Corner, pixel: Pixel, inside: Pixel) {
        let (cols, face, lip) = (self.cols(), self.scale.face(), self.scale.lip());
        let (gap, below) = (i32::from(self.scale.gap), if self.scale.is_flush() { lip } else { 2 * lip });
        self.pixels.fill((x - gap, y - lip), (cols + 2 * gap, lip + face + below), pixel);
        self.pixels.fill((x, y), (cols, face + below - lip), inside);
    }

    fn framed(&mut self, corner: Corner, tile: &TileFace, theme: &Theme, style: Style, [before, after]: [char; 2]) {
        let (paint, room) = (tile.paint(theme), self.scale.pitch() + self.scale.gap);
        let text = match tile.power {
            _ if width(&tile.text()) + 2 <= room => format!("{before}{}{after}", tile.text()),
            Some(Power::Blast) => format!("{before}{})", tile.label),
            Some(Power::Cross) => format!("{before}{}+", tile.label),
            _ => format!("{before}{}", tile.text()),
        };
        if paint.face == Color::Reset && tile.look != Look::Wanted {
            // Among tiles in reverse video, a hollow one stands out. One far from the gap could be taken for that.
            self.frame(corner, if self.scale.has_half_rows() { colour_of(style) } else { None }, None);
            return self.text(corner, &text, Style::new().bold());
        }
        if paint.face == Color::Reset {
            self.face(corner, paint, tile.shape);
        } else {
            self.frame(corner, colour_of(style), Some(paint.face));
        }
        if !self.is_large(&tile.label) {
            return self.text(corner, &text, if self.scale.gap == 0 { Paint::INK.label } else { paint.label });
        }
        self.emblem(corner, tile, theme);
        self.label(corner, if tile.label.is_empty() { "@" } else { &tile.label }, paint);
        self.flank(corner, [before, after], paint.label);
    }

    /// Pale, between the asterisks that it would turn into.
    fn noted(&mut self, corner: Corner, tile: &TileFace, theme: &Theme) {
        let has_hue = tile.power != Some(Power::Prism) && tile.piece.is_none();
        let paint = if has_hue { theme.pale_tile(tile.hue) } else { tile.paint(theme) };
        self.face(corner, paint, tile.shape);
        let has_emblem = self.emblem(corner, tile, theme);
        if self.is_large(&tile.label) && (has_emblem || tile.power.is_none()) {
            self.label(corner, if tile.label.is_empty() { "@" } else { &tile.label }, paint);
            return self.flank(corner, ['*'; 2], paint.label);
        }
        let text = match self.scale.cols.saturating_sub(width(&tile.text())) {
            0 => tile.text(),
            1 => format!("{}*", tile.text()),
            _ => format!("*{}*", tile.text()),
        };
        self.text(corner, &text, paint.label);
    }

    /// A sign on each side of a large label.
    pub(super) fn flank(&mut self, (x, y): Corner, [before, after]: [char; 2], style: Style) {
        let y = (y + self.scale.label()).div_euclid(2);
        self.texts.push(((x, y), before.into(), style));
        self.texts.push(((x + self.cols() - 1, y), after.into(), style));
    }

    fn solid(&mut self, corner: Corner, tile: &TileFace, theme: &Theme) {
        let mut paint = tile.paint(theme);
        self.face(corner, paint, tile.shape);
        let has_emblem = self.emblem(corner, tile, theme);
        let has_room_for_tick = self.scale.rows >= 4;
        if tile.is_home && has_room_for_tick {
            let place = (corner.0 + self.cols() - 1, (corner.1 + 1).div_euclid(2));
            self.texts.push((place, "✓".into(), paint.label));
        } else if tile.is_home {
            paint.label = paint.label.underlined();
        }
        if tile.power.is_none() || (has_emblem && !tile.label.is_empty() && self.is_large(&tile.label)) {
            self.label(corner, &tile.label, paint);
        } else if has_emblem && self.is_large("@") {
            self.label(corner, "@", paint);
        } else if let Some(power) = tile.power.filter(|_| tile.is_frosted && self.cols() < 5) {
            self.text(corner, &format!("{}{}", tile.label, power.sign()), paint.label);
        } else {
            self.text(corner, &tile.text(), paint.label);
        }
        if tile.is_locked {
            self.lock(corner, theme);
        }
    }

    /// Paints what a special tile does across its face, and tells whether there were the colours and the room.
    fn emblem(&mut self, (x, y): Corner, tile: &TileFace, theme: &Theme) -> bool {
        let (cols, glare) = (self.cols(), theme.glare.face);
        let height = self.scale.face() + self.scale.lip();
        let Some(power) = tile.power else { return false };
        if glare == Color::Reset || !self.scale.has_half_rows() {
            return false;
        }
        let (middle_x, middle_y) = ((cols - 1) as f32 / 2.0, (height - 1) as f32 / 2.0);
        for (col, row) in (0..cols).flat_map(|col| (0..height).map(move |row| (col, row))) {
            // From 0 in the middle to 1 at the edge.
            let (across, down) = ((col as f32 - middle_x).abs() / middle_x, (row as f32 - middle_y).abs() / middle_y);
            let colour = match power {
                Power::Blast if across.hypot(down) > 1.3 => None,
                Power::Blast if across.max(down) > 0.99 || across.hypot(down) > 1.05 => Some(glare),
                Power::Cross if across.min(down) < 0.35 && across.max(down) > 0.65 => Some(glare),
                Power::Prism if across.max(down) > 0.7 => Some(theme.tile((col * PRISM_HUES / cols) as usize).face),
                _ => continue,
            };
            self.pixels.fill((x + col, y + row), (1, 1), colour);
        }
        true
    }

    pub(super) fn is_large(&self, label: &str) -> bool {
        let fits = font::width(label) + 2 <= self.cols() && font::HEIGHT < self.scale.face();
        (self.is_poster || self.scale.rows >= LARGE) && self.scale.has_half_rows() && fits
    }

    /// The tile's one label: in pixels if the tile is large, and else as text.
    pub(super) fn label(&mut self, (x, y): Corner, label: &str, paint: Paint) {
        if !self.is_large(label) {
            return self.text((x, y), label, paint.label);
        }
        let (cols, face) = (self.cols(), self.scale.face());
        let (margin, widest) = if self.is_poster { (2, cols) } else { (6, (cols - 3) / 7) };
        let zoom = ((face - margin) / font::HEIGHT).min(widest).min((cols - 2) / font::width(label)).max(1);
        let corner = (x + (cols - zoom * font::width(label)) / 2, y + (face + 1 - zoom * font::HEIGHT) / 2);
        font::write(&mut self.pixels, corner, label, zoom, paint.label.fg);
    }

    pub(super) fn text(&mut self, (x, y): Corner, text: &str, style: Style) {
        let x = x + (self.cols() - i32::from(width(text)) + 1).div_euclid(2);
        self.texts.push(((x, (y + self.scale.label()).div_euclid(2)), text.into(), style));
    }

    pub fn finish(self, ui: &mut Ui) {
        self.pixels.draw(ui);
        for ((x, y), text, style) in &self.texts {
            for (x, symbol) in (*x..).zip(text.chars()) {
                if let (Ok(x), Ok(y)) = (u16::try_from(x), u16::try_from(*y))
                    && self.clip.contains(Position::new(x, y))
                {
                    ui.put(Position::new(x, y), symbol, *style);
                }
            }
        }
    }
}
