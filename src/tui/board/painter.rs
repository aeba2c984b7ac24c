//! Draws tiles in each of their looks. Every look differs in shape or in text, never in colour alone.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use super::pixels::Pixel;
use super::scale::LARGE;
use super::tile::{Insets, Shape};
use super::{Art, Edge, Glow, Look, Pixels, Scale, TileFace, font};
use crate::engine::{Floor, Piece, Power, Tile};
use crate::tui::theme::{Paint, Theme};
use crate::tui::ui::{Ui, width};

/// The top left of a tile: a column of the screen, and a height in pixels.
type Corner = (i32, i32);

const PRISM_HUES: i32 = 5;

/// Collects tiles, and then draws their faces with their text on top.
pub struct Painter {
    clip: Rect,
    scale: Scale,
    is_poster: bool,
    is_amid_frost: bool,
    pub(super) pixels: Pixels,
    /// Each text, with the column and the row of the screen where it starts.
    texts: Vec<((i32, i32), String, Style)>,
}

fn colour_of(style: Style) -> Pixel {
    Some(style.fg.unwrap_or(Color::Reset))
}

impl Painter {
    pub fn new(clip: Rect, scale: Scale) -> Self {
        Self { clip, scale, is_poster: false, is_amid_frost: false, pixels: Pixels::new(clip), texts: Vec::new() }
    }

    /// Draws labels in pixels wherever they fit at all, and as large as they fit.
    pub fn poster(self) -> Self {
        Self { is_poster: true, ..self }
    }

    /// Suits the labels to a game. Drop's are single letters, which fit a tile much sooner than numbers and signs do.
    pub fn of_art(self, art: Art) -> Self {
        Self { is_poster: art.edge == Edge::Lanes, ..self }
    }

    pub fn amid_frost(self, is_amid_frost: bool) -> Self {
        Self { is_amid_frost, ..self }
    }

    fn cursor_style(&self, theme: &Theme) -> Style {
        if self.is_amid_frost { theme.cursor_amid_frost } else { theme.text }
    }

    fn cols(&self) -> i32 {
        self.scale.cols.into()
    }

    /// Returns the row of the screen that holds the label of a tile whose top is at `y` pixels.
    fn label_row(&self, y: i32) -> i32 {
        (y + self.scale.label_offset()).div_euclid(2)
    }

    /// Draws an empty cell, which shows only under the cursor.
    pub fn empty_cell(&mut self, corner: Corner, has_cursor: bool, theme: &Theme) {
        if has_cursor {
            self.frame(corner, colour_of(self.cursor_style(theme)), None);
            self.text(corner, "[ ]", theme.text.bold());
        }
    }

    pub fn tile(&mut self, corner: Corner, tile: &TileFace, theme: &Theme) {
        let paint = tile.paint(theme);
        let bare = theme.text.bold();
        match tile.look {
            Look::Plain if let Some(piece) = tile.piece => {
                self.face(corner, paint, Shape::SQUARE);
                self.piece(corner, piece, paint, theme);
            }
            Look::Plain => self.solid(corner, tile, theme),
            Look::Fallen => {
                self.face(corner, theme.glare, Shape::SQUARE);
                self.text(corner, if self.cols() < 3 { "↓#" } else { "↓#↓" }, theme.glare.label);
            }
            Look::Dimmed => self.dimmed(corner, tile, theme),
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
                self.shrunken_face(corner, paint, time);
            }
            Look::Vanishing(time) => self.text(corner, if time < 0.7 { "*" } else { "·" }, bare),
            Look::Ghost => {
                if self.scale.has_half_rows() && self.scale.rows >= 4 {
                    self.outline(corner, Some(paint.lip.unwrap_or(paint.face)));
                }
                let label = &tile.label;
                let text = if self.cols() < 3 { format!("↓{label}") } else { format!("({label})") };
                self.text(corner, &text, bare);
            }
            Look::Cursor => self.framed(corner, tile, theme, self.cursor_style(theme), ['[', ']']),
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
        let shape = if self.scale.has_shapes() { shape } else { Shape::SQUARE };
        for col in 0..self.cols() {
            let Insets { top, bottom } = shape.insets(col, self.cols());
            let face = self.scale.face() - top - bottom;
            self.pixels.fill((x + col, y + top), (1, face), Some(paint.face));
            self.pixels.fill((x + col, y + top + face), (1, lip_height), lip);
        }
    }

    /// Draws the face of a vanishing tile, which shrinks as `time` goes from 0 to 1.
    fn shrunken_face(&mut self, (x, y): Corner, paint: Paint, time: f32) {
        let inset = |length: i32| (length as f32 * (0.1 + 0.4 * time)).round() as i32;
        let cols = self.cols();
        let face = self.scale.face();
        let extent = (cols - 2 * inset(cols), face - 2 * inset(face));
        self.pixels.fill((x + inset(cols), y + inset(face)), extent, Some(paint.face));
    }

    /// Draws a line just inside the edge of the tile.
    fn outline(&mut self, (x, y): Corner, pixel: Pixel) {
        let cols = self.cols();
        let height = self.scale.face() + self.scale.lip();
        self.pixels.fill((x, y), (cols, 1), pixel);
        self.pixels.fill((x, y + height - 1), (cols, 1), pixel);
        self.pixels.fill((x, y), (1, height), pixel);
        self.pixels.fill((x + cols - 1, y), (1, height), pixel);
    }

    /// Draws a line just outside the tile, and fills it with `inside`.
    fn frame(&mut self, (x, y): Corner, pixel: Pixel, inside: Pixel) {
        let cols = self.cols();
        let face = self.scale.face();
        let lip = self.scale.lip();
        let gap = i32::from(self.scale.gap);
        let below = if self.scale.is_flush() { lip } else { 2 * lip };
        self.pixels.fill((x - gap, y - lip), (cols + 2 * gap, lip + face + below), pixel);
        self.pixels.fill((x, y), (cols, face + below - lip), inside);
    }

    /// Draws a tile that is singled out, with a frame in `style` and a sign on each side of its label.
    fn framed(&mut self, corner: Corner, tile: &TileFace, theme: &Theme, style: Style, [before, after]: [char; 2]) {
        let paint = tile.paint(theme);
        // On a narrow tile, arrows in a moat or around a power's signs would bury the label.
        let is_crowded = matches!(tile.look, Look::Hinted(_) | Look::Doubted(_)) && self.scale.cols == 3;
        let room = if is_crowded { self.scale.cols } else { self.scale.pitch() + self.scale.gap };
        let text = if width(&tile.text()) + 2 <= room {
            format!("{before}{}{after}", tile.text())
        } else {
            match tile.power {
                // Half of a power's signs beside an arrow would be a riddle, and the other tile shows the way.
                Some(_) if is_crowded => tile.text(),
                Some(Power::Blast) => format!("{before}{})", tile.label),
                Some(Power::Cross) => format!("{before}{}+", tile.label),
                _ => format!("{before}{}", tile.text()),
            }
        };
        self.erase_text(corner);
        if paint.face == Color::Reset && tile.look != Look::Wanted {
            // Among tiles in reverse video, a hollow one stands out. A wanted tile stays solid:
            // far from the gap, a hollow one could be taken for the gap.
            let line = if self.scale.has_half_rows() { colour_of(style) } else { None };
            self.frame(corner, line, None);
            self.obstacle_signs(corner, tile, theme);
            return self.text(corner, &text, Style::new().bold());
        }
        if self.scale.gap == 0 {
            return self.text(corner, &text, Style { bg: None, ..style }.reversed().bold());
        }
        if paint.face == Color::Reset {
            self.face(corner, paint, tile.shape);
        } else {
            self.frame(corner, colour_of(style), Some(paint.face));
        }
        if self.is_large(&tile.label) {
            self.emblem(corner, tile, theme);
            self.label(corner, tile.large_label(), paint);
            self.flank(corner, [before, after], paint.label);
            self.obstacle_signs((corner.0, corner.1 + 2), tile, theme);
        } else {
            self.obstacle_signs(corner, tile, theme);
            self.text(corner, &text, paint.label);
        }
        if paint.face != Color::Reset && !is_crowded {
            self.moat(corner, theme);
        }
    }

    /// Forgets the text that has been collected for a cell, such as the signs of its frost.
    fn erase_text(&mut self, (x, y): Corner) {
        let cols = x..x + self.cols();
        let rows = (y + 1).div_euclid(2)..=(y + self.scale.face() - 1).div_euclid(2);
        self.texts.retain(|((col, row), ..)| !cols.contains(col) || !rows.contains(row));
    }

    /// Writes the signs of a framed tile's lock and frost at its sides, where the frame has covered them.
    fn obstacle_signs(&mut self, corner: Corner, tile: &TileFace, theme: &Theme) {
        let frost = tile.floor.sign().filter(|_| tile.floor.layers() > 0);
        let lock = tile.is_locked.then_some(Tile::LOCK_SIGN);
        if let (Some(before), Some(after)) = (lock.or(frost), frost.or(lock)) {
            self.flank(corner, [before, after], theme.text.bold());
        }
    }

    /// Clears the edge of a framed tile to the background, so that its frame shows whatever the tile's colour.
    fn moat(&mut self, (x, y): Corner, theme: &Theme) {
        let sides = [x, x + self.cols() - 1];
        for side in sides {
            self.pixels.fill((side, y), (1, self.scale.face()), None);
        }
        if self.scale.has_half_rows() && !self.scale.is_flush() {
            self.outline((x, y), None);
        }
        let label_row = self.label_row(y);
        let mut on_moat = Vec::new();
        for ((start, row), text, _) in self.texts.iter().filter(|((_, row), ..)| *row == label_row) {
            let symbols = (*start..).zip(text.chars()).filter(|(col, _)| sides.contains(col));
            on_moat.extend(symbols.map(|(col, symbol)| ((col, *row), symbol.into(), theme.text.bold())));
        }
        self.texts.append(&mut on_moat);
    }

    /// Draws a tile pale, between the asterisks that it would turn into.
    fn noted(&mut self, corner: Corner, tile: &TileFace, theme: &Theme) {
        let has_hue = tile.power != Some(Power::Prism) && tile.piece.is_none();
        let paint = if has_hue { theme.pale_tile(tile.hue) } else { tile.paint(theme) };
        self.face(corner, paint, tile.shape);
        let has_emblem = self.emblem(corner, tile, theme);
        if self.is_large(&tile.label) && (has_emblem || tile.power.is_none()) {
            self.label(corner, tile.large_label(), paint);
            return self.flank(corner, ['*'; 2], paint.label);
        }
        let text = match self.scale.cols.saturating_sub(width(&tile.text())) {
            0 => tile.text(),
            1 => format!("{}*", tile.text()),
            _ => format!("*{}*", tile.text()),
        };
        self.text(corner, &text, paint.label);
    }

    /// Draws a tile faded. Where there are no such colours, it is only its label.
    fn dimmed(&mut self, corner: Corner, tile: &TileFace, theme: &Theme) {
        match theme.faded(tile.paint(theme)) {
            Some(paint) => {
                self.face(corner, paint, tile.shape);
                if tile.power.is_some() {
                    self.text(corner, &tile.text(), paint.label);
                } else {
                    self.label(corner, &tile.label, paint);
                }
            }
            None => self.text(corner, &tile.text(), theme.muted),
        }
        if tile.is_locked {
            self.lock(corner, theme);
        }
    }

    /// Draws a sign on each side of a large label.
    fn flank(&mut self, (x, y): Corner, [before, after]: [char; 2], style: Style) {
        let y = self.label_row(y);
        self.texts.push(((x, y), before.into(), style));
        self.texts.push(((x + self.cols() - 1, y), after.into(), style));
    }

    /// Draws a tile in its ordinary look.
    fn solid(&mut self, corner: Corner, tile: &TileFace, theme: &Theme) {
        let mut paint = tile.paint(theme);
        self.face(corner, paint, tile.shape);
        let has_emblem = self.emblem(corner, tile, theme);
        let has_room_for_tick = self.scale.rows >= 4;
        if tile.is_home && has_room_for_tick {
            let (x, y) = corner;
            let top_right = (x + self.cols() - 1, (y + 1).div_euclid(2));
            self.texts.push((top_right, "✓".into(), paint.label));
        } else if tile.is_home {
            paint.label = paint.label.underlined();
        } else if tile.stacks && self.scale.rows == 1 && tile.floor.layers() == 0 && !tile.is_locked {
            // A tile of one row has no lower edge, so a line keeps it apart from the one below.
            paint.label = paint.label.underlined();
            self.text(corner, &" ".repeat(self.scale.cols.into()), paint.label);
        }
        if tile.power.is_none() || (has_emblem && !tile.label.is_empty() && self.is_large(&tile.label)) {
            self.label(corner, &tile.label, paint);
        } else if has_emblem && self.is_large("@") {
            self.label(corner, "@", paint);
        } else if let Some(power) = tile.power
            && tile.floor.layers() > 0
            && self.cols() < 5
        {
            self.text(corner, &format!("{}{}", tile.label, power.sign()), paint.label);
        } else {
            self.text(corner, &tile.text(), paint.label);
        }
        if tile.is_locked {
            self.lock(corner, theme);
        }
    }

    /// Paints what a special tile does across its face, and returns whether there were the colours and the room.
    fn emblem(&mut self, (x, y): Corner, tile: &TileFace, theme: &Theme) -> bool {
        let cols = self.cols();
        let glare = theme.glare.face;
        let height = self.scale.face() + self.scale.lip();
        let Some(power) = tile.power else { return false };
        if glare == Color::Reset || !self.scale.has_half_rows() {
            return false;
        }
        let middle_x = (cols - 1) as f32 / 2.0;
        let middle_y = (height - 1) as f32 / 2.0;
        for col in 0..cols {
            for row in 0..height {
                // Both run from 0 in the middle to 1 at the edge.
                let across = (col as f32 - middle_x).abs() / middle_x;
                let down = (row as f32 - middle_y).abs() / middle_y;
                let colour = match power {
                    Power::Blast if across.hypot(down) > 1.3 => None,
                    Power::Blast if across.max(down) > 0.99 || across.hypot(down) > 1.05 => Some(glare),
                    Power::Cross if across.min(down) < 0.35 && across.max(down) > 0.65 => Some(glare),
                    Power::Prism if across.max(down) > 0.7 => Some(theme.tile((col * PRISM_HUES / cols) as usize).face),
                    _ => continue,
                };
                self.pixels.fill((x + col, y + row), (1, 1), colour);
            }
        }
        true
    }

    /// Whether `label` is drawn in pixels rather than as text.
    fn is_large(&self, label: &str) -> bool {
        let fits = font::width(label) + 2 <= self.cols() && font::HEIGHT < self.scale.face();
        (self.is_poster || self.scale.rows >= LARGE) && self.scale.has_half_rows() && fits
    }

    /// Draws a tile's label: in pixels if the tile is large, and else as text.
    fn label(&mut self, (x, y): Corner, label: &str, paint: Paint) {
        if !self.is_large(label) {
            return self.text((x, y), label, paint.label);
        }
        let cols = self.cols();
        let face = self.scale.face();
        let margin = if self.is_poster { 2 } else { 6 };
        let widest = if self.is_poster { cols } else { (cols - 3) / 7 };
        let zoom = ((face - margin) / font::HEIGHT).min(widest).min((cols - 2) / font::width(label)).max(1);
        let corner = (x + (cols - zoom * font::width(label)) / 2, y + (face + 1 - zoom * font::HEIGHT) / 2);
        font::write(&mut self.pixels, corner, label, zoom, paint.label.fg);
    }

    /// Centres `text` on the row of a tile's label.
    fn text(&mut self, (x, y): Corner, text: &str, style: Style) {
        let x = x + (self.cols() - i32::from(width(text)) + 1).div_euclid(2);
        self.texts.push(((x, self.label_row(y)), text.into(), style));
    }

    /// Draws all that has been collected.
    pub fn finish(self, ui: &mut Ui) {
        self.pixels.draw(ui);
        for ((x, y), text, style) in &self.texts {
            for (x, symbol) in (*x..).zip(text.chars()) {
                if let Ok(x) = u16::try_from(x)
                    && let Ok(y) = u16::try_from(*y)
                    && self.clip.contains(Position::new(x, y))
                {
                    ui.put(Position::new(x, y), symbol, *style);
                }
            }
        }
    }
}

/// Frost, locks, crates, moss and cargo. Each has a sign of its own, so that it needs no colour.
impl Painter {
    /// The height of an upright, in pixels. Without colour, the lower edge stays free to keep tiles apart.
    fn upright_height(&self, paint: Paint) -> i32 {
        self.scale.face() + if paint == Paint::INK { 0 } else { self.scale.lip() }
    }

    /// Draws two uprights, `inset` from the sides of a tile, with a sign in each. Signs go under all other text.
    fn uprights(&mut self, (x, y): Corner, inset: i32, sign: char, paint: Paint) {
        let label_row = self.label_row(y);
        let all_rows = (y + 1).div_euclid(2)..(y + self.scale.face()).div_euclid(2);
        for x in [x + inset, x + self.cols() - 1 - inset] {
            self.pixels.fill((x, y), (1, self.upright_height(paint)), Some(paint.face));
            for row in all_rows.clone().filter(|&row| row != label_row).chain([label_row]) {
                self.texts.insert(0, ((x, row), sign.into(), paint.label));
            }
        }
    }

    /// Draws frost on the sides of whatever lies on it. Deep frost covers the lower edge too.
    pub fn frost(&mut self, corner: Corner, floor: Floor, theme: &Theme) {
        if floor.layers() == 0 {
            return;
        }
        let Some(sign) = floor.sign() else { return };
        let paint = theme.frost(floor);
        self.uprights(corner, 0, sign, paint);
        if floor == Floor::DeepFrost && paint != Paint::INK {
            let (x, y) = corner;
            self.pixels.fill((x, y + self.scale.face()), (self.cols(), self.scale.lip()), Some(paint.face));
        }
    }

    fn lock(&mut self, corner: Corner, theme: &Theme) {
        self.uprights(corner, i32::from(self.cols() >= 5), Tile::LOCK_SIGN, theme.dull);
    }

    /// Draws the markings on a piece's face.
    fn piece(&mut self, (x, y): Corner, piece: Piece, paint: Paint, theme: &Theme) {
        let cols = self.cols();
        let face = self.scale.face();
        if self.is_large(piece.sign()) {
            if piece == Piece::Cargo {
                self.flank((x, y), ['$'; 2], paint.label);
            }
            return self.label((x, y), piece.sign(), paint);
        }
        if piece == Piece::Moss && self.scale.has_half_rows() && !theme.ascii {
            let tuft = paint.lip.or(Some(paint.face));
            for col in 0..cols {
                for row in 0..face {
                    if (col + row) % 2 == 0 {
                        self.pixels.fill((x + col, y + row), (1, 1), tuft);
                    }
                }
            }
        }
        let text = match piece {
            Piece::Moss if cols >= 5 => "%%%",
            Piece::Cargo if cols >= 5 => "↓$↓",
            Piece::Stone if cols >= 5 => "###",
            Piece::StrongCrate if cols >= 5 => "X X",
            _ => piece.sign(),
        };
        self.text((x, y), text, paint.label);
    }

    /// Draws a tile with the frost under it, for use outside a board. Frost can also stand alone.
    pub fn cell(&mut self, corner: Corner, face: Option<TileFace>, floor: Floor, theme: &Theme) {
        match face {
            Some(face) => self.tile(corner, &TileFace { floor, ..face }, theme),
            None => {
                let paint = theme.frost(floor);
                self.pixels.fill(corner, (self.cols(), self.upright_height(paint)), Some(paint.face));
                let sign = floor.sign().map(String::from).unwrap_or_default();
                self.text(corner, &sign, paint.label);
            }
        }
        self.frost(corner, floor, theme);
    }
}
