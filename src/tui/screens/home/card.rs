//! One game's card: its name, its living preview, and its modes with the player's bests.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::menu::MenuItem;
use crate::engine::text::counted;
use crate::engine::{Game, Opponent};
use crate::games::{Variant, variants};
use crate::progress::{Overview, total_stars};
use crate::tui::board_view::Showing;
use crate::tui::context::Context;
use crate::tui::input::Target;
use crate::tui::playback::Playback;
use crate::tui::ui::{PADDING, Ui, width};

/// With fewer rows, a preview says too little.
const SMALLEST_PREVIEW: u16 = 3;
/// A preview keeps this many rows before the modes get a tagline each.
const USUAL_PREVIEW: u16 = 7;

pub struct Card<'a> {
    pub game: Game,
    pub chosen: MenuItem,
    /// Every item of the menu, to number the mouse targets.
    pub items: &'a [MenuItem],
    pub overview: Option<&'a Overview>,
    pub context: &'a Context,
}

/// Returns the rows that each mode gets, for its name, its tagline and a blank line.
/// All cards have the same number, so that they line up.
fn rows_of_a_mode(height: u16, most_modes: u16) -> u16 {
    let spare_per_mode = height.saturating_sub(USUAL_PREVIEW) / most_modes;
    let fits_taglines_only = (2 * most_modes..2 * most_modes + SMALLEST_PREVIEW).contains(&height);
    if spare_per_mode >= 5 {
        3
    } else if spare_per_mode >= 2 || fits_taglines_only {
        2
    } else {
        1
    }
}

impl Card<'_> {
    pub fn draw(&self, ui: &mut Ui, area: Rect, showcase: Option<&mut Playback>) {
        let nth = variants::games().position(|game| game == self.game).unwrap_or(0);
        let inside = ui.pane(area, "");
        let title = format!("  {}  ", self.game.title().to_uppercase());
        ui.centred(area.inner(PADDING), &title, ui.theme.tile(2 * nth).label);

        let most_modes = variants::games().map(|game| variants::of_game(game).count()).max().unwrap_or(1) as u16;
        let pitch = rows_of_a_mode(inside.height, most_modes);
        let mut top = inside.y;
        let spare = inside.height.saturating_sub(pitch * most_modes);
        if spare >= SMALLEST_PREVIEW {
            // A board keeps a gap beside it, which here can lie on the frame.
            let margin = u16::from(area.width > 30);
            let picture = Rect::new(area.x + margin, top, area.width - 2 * margin, spare - u16::from(pitch == 3));
            if let Some(showcase) = showcase {
                showcase.draw_board(ui, picture, Showing::Tiles, self.context.now);
            }
            ui.hit(picture, Target::Tab(nth));
            top += spare;
        }
        for (variant, y) in variants::of_game(self.game).zip((top..inside.bottom()).step_by(pitch.into())) {
            if pitch == 1 && self.chosen == MenuItem::Mode(self.game, variant.mode) {
                ui.caption(area, variant.tagline, ui.theme.text);
            }
            self.draw_mode(ui, Rect { y, height: pitch.min(2), ..inside }.intersection(inside), variant);
        }
    }

    /// Returns the player's stars, or the best result on the board that is on offer, with the style of its medal.
    fn standing(&self, variant: &Variant, cols: u16, ui: &Ui) -> Option<(String, Option<Style>)> {
        let overview = self.overview?;
        if variant.has_levels() {
            let passed = overview.levels_passed();
            let stars = total_stars(&overview.levels);
            return Some((format!("{passed}/{} · ★ {stars} ", overview.levels.len()), None));
        }
        if variant.is_match() {
            let beaten = overview.ladder.highest_beaten().map_or(String::new(), |opponent| format!("{opponent} · "));
            return Some((format!("{beaten}{}/{} ", overview.ladder.height(), Opponent::LADDER.len()), None));
        }
        if variant.has_puzzles() {
            let (earned, most) = overview.stars(self.game);
            return Some((format!("★ {earned}/{most} "), None));
        }
        let best = overview.best(&self.context.board(variant))?;
        let figure = counted(best.figure(), best.unit());
        let Some(medal) = best.medal() else { return Some((format!("{figure} "), None)) };
        let named = format!(" {medal} · {figure} ");
        let text = if width(&named) < cols { named } else { format!(" {figure} ") };
        Some((text, Some(ui.theme.medal(medal).label)))
    }

    fn draw_mode(&self, ui: &mut Ui, area: Rect, variant: &Variant) {
        let theme = ui.theme;
        let item = MenuItem::Mode(self.game, variant.mode);
        let is_chosen = item == self.chosen;
        let style = |normal: Style| if is_chosen { theme.selected } else { normal };
        ui.fill(area, ' ', style(theme.text));
        let marker = if is_chosen { '▶' } else { ' ' };
        let name = ui.text(area, &format!("{marker} {}", variant.name()), style(theme.text.bold()));
        if let Some((standing, medal)) = self.standing(variant, area.width - name.width, ui) {
            let rest = Rect { x: name.right(), width: area.width - name.width, ..area };
            ui.right(rest, &standing, medal.unwrap_or(style(theme.muted)));
        }
        if let Some(row) = area.rows().nth(1) {
            ui.text(row, &format!("  {}", variant.tagline), style(theme.muted).not_bold());
        }
        if let Some(nth) = self.items.iter().position(|&other| other == item) {
            ui.hit(area, Target::Item(nth));
        }
    }
}
