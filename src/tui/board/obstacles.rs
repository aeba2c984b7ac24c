//! Frost, locks, crates, moss and cargo. Each has a sign of its own, so that it needs no colour.

use super::tile::{Corner, Painter, TileFace};
use crate::engine::{Floor, Piece, Tile};
use crate::tui::theme::{Paint, Theme};

impl Painter {
    /// Without colour, the lower edge is the gap that keeps tiles apart.
    fn height(&self, paint: Paint) -> i32 {
        self.scale.face() + if paint == Paint::INK { 0 } else { self.scale.lip() }
    }

    /// Two uprights, so far in from the sides of a tile, with a sign in each. Signs go under all other text.
    fn uprights(&mut self, (x, y): Corner, inset: i32, sign: char, paint: Paint) {
        let label_row = (y + self.scale.label()).div_euclid(2);
        let all_rows = (y + 1).div_euclid(2)..(y + self.scale.face()).div_euclid(2);
        for x in [x + inset, x + self.cols() - 1 - inset] {
            self.pixels.fill((x, y), (1, self.height(paint)), Some(paint.face));
            for row in all_rows.clone().filter(|&row| row != label_row).chain([label_row]) {
                self.texts.insert(0, ((x, row), sign.into(), paint.label));
            }
        }
    }

    /// It grips the sides of whatever lies on it. Deep frost covers the lower edge too.
    pub fn frost(&mut self, corner: Corner, floor: Floor, theme: &Theme) {
        let Some(sign) = floor.sign().filter(|_| floor.layers() > 0) else { return };
        let paint = theme.frost(floor);
        self.uprights(corner, 0, sign, paint);
        if floor == Floor::DeepFrost && paint != Paint::INK {
            self.pixels.fill(
                (corner.0, corner.1 + self.scale.face()),
                (self.cols(), self.scale.lip()),
                Some(paint.face),
            );
        }
    }

    pub(super) fn lock(&mut self, corner: Corner, theme: &Theme) {
        self.uprights(corner, i32::from(self.cols() >= 5), Tile::LOCK_SIGN, theme.dull);
    }

    /// The markings on a piece's face.
    pub(super) fn piece(&mut self, (x, y): Corner, piece: Piece, paint: Paint, theme: &Theme) {
        let (cols, face) = (self.cols(), self.scale.face());
        if self.is_large(piece.sign()) {
            if piece == Piece::Cargo {
                self.flank((x, y), ['$'; 2], paint.label);
            }
            return self.label((x, y), piece.sign(), paint);
        }
        if piece == Piece::Moss && self.scale.has_half_rows() && !theme.ascii {
            let tufts = (0..cols)
                .flat_map(|col| (0..face).map(move |row| (col, row)))
                .filter(|(col, row)| (col + row) % 2 == 0);
            for (col, row) in tufts {
                self.pixels.fill((x + col, y + row), (1, 1), paint.lip.or(Some(paint.face)));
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

    /// A tile with the frost under it, as it stands outside a board. Frost can also stand alone.
    pub fn cell(&mut self, corner: Corner, face: Option<TileFace>, floor: Floor, theme: &Theme) {
        match face {
            Some(face) => self.tile(corner, &TileFace { is_frosted: floor.layers() > 0, ..face }, theme),
            None => self.text(corner, &String::from_iter(floor.sign()), theme.frost(floor).label),
        }
        self.frost(corner, floor, theme);
    }
}
