//! One tile in each of its looks. Every look differs in shape or in text, never in colour alone.

use super::pixels::Pixel;
use super::{Art, Look, Pixels, Scale, font};
use crate::engine::{Size, Tile};
use crate::tui::theme::{Paint, Theme};
use crate::tui::ui::{Ui, width};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

/// From this many rows a tile, labels are drawn in pixels.
const LARGE: u16 = 6;

/// All that decides how a tile is drawn.
pub struct TileFace {
    pub label: String,
    pub paint: Paint,
    pub look: Look,
    pub is_home: bool,
    pub is_special: bool,
}

impl TileFace {
    pub fn new(art: Art, size: Size, tile: Tile, theme: &Theme) -> Self {
        let paint = if tile.kind() == 0 { Paint::INK } else { theme.tile((art.hue)(tile, size)) };
        Self { is_special: tile.power().is_some(), ..Self::plain(art.alphabet.label(tile), paint) }
    }

    pub fn plain(label: String, paint: Paint) -> Self {
        Self { label, paint, look: Look::Plain, is_home: false, is_special: false }
    }
}

/// Collects tiles, and then draws their faces with their text on top.
pub struct Painter {
    clip: Rect,
    scale: Scale,
    is_poster: bool,
    pixels: Pixels,
    texts: Vec<((i32, i32), String, Style)>,
}

fn colour_of(style: Style) -> Pixel {
    Some(style.fg.unwrap_or(Color::Reset))
}

impl Painter {
    pub fn new(clip: Rect, scale: Scale) -> Self {
        Self { clip, scale, is_poster: false, pixels: Pixels::new(clip), texts: Vec::new() }
    }

    /// Draws labels in pixels wherever they fit at all, and without the small copy in the corner.
    pub fn poster(self) -> Self {
        Self { is_poster: true, ..self }
    }

    /// An empty cell.
    pub fn vacancy(&mut self, corner: (i32, i32), has_cursor: bool, theme: &Theme) {
        if has_cursor {
            self.frame(corner, colour_of(theme.text), None);
            self.label(corner, "[ ]", theme.text.bold());
        }
    }

    pub fn tile(&mut self, corner: (i32, i32), tile: &TileFace, theme: &Theme) {
        let TileFace { label, paint, .. } = tile;
        let has_colour = paint.face != Color::Reset;
        let bare = theme.text.bold();
        match tile.look {
            Look::Plain => self.solid(corner, tile),
            Look::Hidden => self.face(corner, theme.tile(8)),
            Look::Marked if has_colour => {
                self.solid(corner, &TileFace::plain("*".into(), Paint { lip: paint.lip, ..Paint::INK }));
            }
            Look::Marked => self.label(corner, "*", bare),
            Look::Vanishing(time) => {
                let shrunk = |length: i32| ((length as f32) * (1.0 - time) * 0.8).round() as i32;
                let (cols, face) = (i32::from(self.scale.cols), self.scale.face());
                if self.scale.has_half_rows() && time < 0.7 {
                    let inset = ((cols - shrunk(cols)) / 2, (face - shrunk(face)) / 2);
                    self.pixels.fill(
                        (corner.0 + inset.0, corner.1 + inset.1),
                        (cols - 2 * inset.0, face - 2 * inset.1),
                        Some(paint.face),
                    );
                } else {
                    self.label(corner, if time < 0.7 { "*" } else { "·" }, bare);
                }
            }
            Look::Ghost => {
                if self.scale.has_half_rows() && self.scale.rows >= 4 {
                    self.ring(corner, Some(paint.lip.unwrap_or(paint.face)));
                }
                self.label(corner, &if self.scale.cols < 3 { format!("↓{label}") } else { format!("({label})") }, bare);
            }
            Look::Cursor => self.framed(corner, tile, bare, ('[', ']')),
            Look::Picked => self.framed(corner, tile, theme.accent, ('<', '>')),
            Look::Hinted(way) => self.framed(corner, tile, theme.good, (way.arrow(), way.arrow())),
        }
    }

    fn face(&mut self, (x, y): (i32, i32), paint: Paint) {
        let (cols, face) = (i32::from(self.scale.cols), self.scale.face());
        self.pixels.fill((x, y), (cols, face), Some(paint.face));
        self.pixels.fill((x, y + face), (cols, self.scale.lip()), paint.lip);
    }

    /// A line just inside the edge of the face.
    fn ring(&mut self, (x, y): (i32, i32), pixel: Pixel) {
        let (cols, height) = (i32::from(self.scale.cols), self.scale.face() + self.scale.lip());
        for (corner, extent) in [
            ((x, y), (cols, 1)),
            ((x, y + height - 1), (cols, 1)),
            ((x, y), (1, height)),
            ((x + cols - 1, y), (1, height)),
        ] {
            self.pixels.fill(corner, extent, pixel);
        }
    }

    /// A line just outside the tile, around `inside`.
    fn frame(&mut self, (x, y): (i32, i32), pixel: Pixel, inside: Pixel) {
        let (cols, face, lip) = (i32::from(self.scale.cols), self.scale.face(), self.scale.lip());
        let (gap, below) = (i32::from(self.scale.gap), if self.scale.rows == 2 { lip } else { 2 * lip });
        self.pixels.fill((x - gap, y - lip), (cols + 2 * gap, lip + face + below), pixel);
        self.pixels.fill((x, y), (cols, face + below - lip), inside);
    }

    fn framed(&mut self, corner: (i32, i32), tile: &TileFace, style: Style, (before, after): (char, char)) {
        let TileFace { label, paint, .. } = tile;
        let text = if width(label) + 2 > self.scale.pitch() + self.scale.gap {
            format!("{before}{label}")
        } else {
            format!("{before}{label}{after}")
        };
        if paint.face == Color::Reset {
            // Among tiles in reverse video, a hollow one stands out.
            self.frame(corner, colour_of(style).filter(|_| self.scale.has_half_rows()), None);
            return self.label(corner, &text, Style::new().bold());
        }
        self.frame(corner, colour_of(style), Some(paint.face));
        if self.is_large(label) {
            self.lettering(corner, label, *paint);
            self.small_print(corner, &text, paint.label);
        } else {
            self.label(corner, &text, if self.scale.gap == 0 { Paint::INK.label } else { paint.label });
        }
    }

    fn solid(&mut self, corner: (i32, i32), tile: &TileFace) {
        let TileFace { label, paint, .. } = tile;
        self.face(corner, *paint);
        if tile.is_special && self.scale.has_half_rows() {
            // Notched corners give a special tile an outline of its own.
            let (right, bottom) = (i32::from(self.scale.cols) - 1, self.scale.face());
            let notch = (1 + right / 8, 1 + bottom / 10);
            for (x, y) in [
                (0, 0),
                (right + 1 - notch.0, 0),
                (0, bottom + 1 - notch.1),
                (right + 1 - notch.0, bottom + 1 - notch.1),
            ] {
                self.pixels.fill((corner.0 + x, corner.1 + y), notch, None);
            }
        }
        let has_room_for_tick = self.scale.rows >= 4;
        if self.is_large(label) {
            self.lettering(corner, label, *paint);
            if !self.is_poster && !tile.is_special {
                self.small_print(corner, label, paint.label);
            }
        } else {
            self.label(
                corner,
                label,
                if tile.is_home && !has_room_for_tick { paint.label.underlined() } else { paint.label },
            );
        }
        if tile.is_home && has_room_for_tick {
            self.texts.push((
                (corner.0 + i32::from(self.scale.cols) - 2, (corner.1 + 1).div_euclid(2)),
                "✓".into(),
                paint.label,
            ));
        }
    }

    fn is_large(&self, label: &str) -> bool {
        let fits = font::width(label) + 2 <= self.scale.cols.into() && font::HEIGHT < self.scale.face();
        (self.is_poster || self.scale.rows >= LARGE) && self.scale.has_half_rows() && fits
    }

    fn lettering(&mut self, (x, y): (i32, i32), label: &str, paint: Paint) {
        let (cols, face) = (i32::from(self.scale.cols), self.scale.face());
        let margin = if self.is_poster { 2 } else { 8 };
        let zoom = ((face - margin) / font::HEIGHT)
            .min(if self.is_poster { cols } else { (cols - 4) / 7 })
            .min((cols - 2) / font::width(label))
            .max(1);
        let corner = (x + (cols - zoom * font::width(label)) / 2, y + (face + 1 - zoom * font::HEIGHT) / 2);
        font::write(&mut self.pixels, corner, label, zoom, paint.label.fg);
    }

    /// A large tile has its label as text too, like the corner of a playing card, for whatever reads the screen.
    fn small_print(&mut self, (x, y): (i32, i32), text: &str, style: Style) {
        self.texts.push(((x + 1, (y + 1).div_euclid(2)), text.into(), style));
    }

    fn label(&mut self, (x, y): (i32, i32), text: &str, style: Style) {
        let x = x + (i32::from(self.scale.cols) - i32::from(width(text)) + 1).div_euclid(2);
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
