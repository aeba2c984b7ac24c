//! What the game screen looks like.

use super::{Play, Tone};
use crate::engine::Status;
use crate::engine::text::clock;
use crate::games::{Measure, variant_of};
use crate::progress::Bests;
use crate::settings::{Action, Keymap};
use crate::tui::animation::Animation;
use crate::tui::board::{Look, Marks};
use crate::tui::canvas::{Canvas, beyond, centre, padded, take_left, take_top, wrap};
use crate::tui::context::Context;
use crate::tui::games::Playable;
use crate::tui::table::{Areas, Table, draw_status};
use crate::tui::widgets::{Chart, Footer, KeyTip, tips};
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

const BUTTONS: [(&str, Action); 5] = [
    ("Undo", Action::Undo),
    ("Hint", Action::Hint),
    ("Reset", Action::Reset),
    ("Pause", Action::Pause),
    ("Menu", Action::Back),
];
const SET_MESSAGE: &str = "You made a set! Press any key to continue.";

fn shared_tips(keys: &Keymap) -> Vec<KeyTip> {
    let meanings = [
        (Action::Help, "help"),
        (Action::Undo, "undo"),
        (Action::Redo, "redo"),
        (Action::Hint, "hint"),
        (Action::Reset, "reset"),
        (Action::Retry, "retry"),
        (Action::Pause, "pause"),
        (Action::Watch, "coach"),
        (Action::Quit, "quit"),
    ];
    meanings.into_iter().map(|(action, meaning)| (keys.label(action), meaning)).collect()
}

impl<G: Playable> Play<G> {
    pub(super) fn draw_all(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let (played, state) = (self.session.played(), self.session.state());
        let areas = Areas::new(area, G::ART, state.board().size(), canvas.theme.ascii);
        let is_active = self.paused.is_none() && !self.session.is_over();
        let hint = self.hint.as_ref().map(|(hint, _)| hint.choice);
        let cursor = (!self.watching).then_some(&self.cursor);
        let focus = state.marks(cursor, hint.filter(|_| self.hint_in_view)).focus;
        let marks = if is_active { Marks { focus, ..state.marks(cursor, hint) } } else { Marks::default() };
        let mut scene = self.stage.scene(state, marks, context.now);
        if self.paused.is_some() {
            scene.sprites.iter_mut().for_each(|sprite| sprite.look = Look::Hidden);
        }
        let mut table = Table::new(&played.header, &played.round, &self.stage, self.session.clock(context.now));
        self.set_records(&mut table);
        table.remark = match (played.header.daily, played.header.retry, played.is_assisted()) {
            (Some(_), true, _) => "practice",
            (.., true) => "assisted",
            _ => "",
        };
        table.draw_board(canvas, areas.board, &scene, &mut self.stage.viewport);
        table.draw_strip(canvas, areas.strip);
        if let Some(confetti) = &self.confetti {
            confetti.draw(canvas, areas.board.inner(Margin::new(1, 1)), context.now);
        }

        let mut side = areas.side;
        let mut end_panel = centre(areas.board, 38, self.end_height_if_shown(canvas, areas.board.width.min(38)));
        if !side.is_empty() {
            if self.end_shown {
                table.draw_figures(canvas, &mut side);
                let rows = self.end_height(canvas, side.width).min(side.height.saturating_sub(3).max(12));
                let rows = if rows + 3 > side.height { side.height } else { rows };
                end_panel = take_top(&mut side, rows);
            } else {
                table.draw_next(canvas, &mut side, self.paused.is_some());
                table.draw_figures(canvas, &mut side);
                table.draw_meter(canvas, &mut side);
            }
            self.log_scrolled = table.draw_log(canvas, side, self.log_scrolled);
        }
        self.draw_left(canvas, areas.left, context);
        if self.end_shown {
            self.draw_end(canvas, end_panel);
        } else if self.paused.is_some() {
            self.draw_pause(canvas, centre(areas.board, 28, 8));
        }
        match self.status(canvas, scene.marks.warning, context) {
            Some((text, style)) => draw_status(canvas, areas.status, &text, style),
            None => tips(canvas, beyond(areas.status, 1), &shared_tips(canvas.keys)),
        }
        self.draw_footer(canvas, areas.footer, context);
    }

    fn draw_footer(&self, canvas: &mut Canvas, row: Rect, context: &Context) {
        let keys = canvas.keys;
        let has_panel = self.end_shown || self.paused.is_some();
        let tips = if has_panel {
            vec![(keys.label(Action::Select), "choose")]
        } else {
            G::key_tips(&self.cursor, context.settings())
        };
        let applies = |(_, action): &(&str, Action)| !self.end_shown || !matches!(action, Action::Hint | Action::Pause);
        Footer { tips: &tips, buttons: &BUTTONS.into_iter().filter(applies).collect::<Vec<_>>() }.draw(canvas, row);
    }

    fn end_height_if_shown(&self, canvas: &Canvas, cols: u16) -> u16 {
        if self.end_shown { self.end_height(canvas, cols) } else { 0 }
    }

    /// Gives the table the results to beat.
    fn set_records(&self, table: &mut Table<G>) {
        let Some(Bests { best: Some(best), least_time }) = self.past.value.as_ref().map(|past| &past.bests) else {
            return;
        };
        let (measure, figure) = (best.measure(), format!("best {}", best.figure()));
        table.is_ahead =
            measure == Measure::HighestScore && table.score > best.score && !self.session.played().is_assisted();
        table.to_beat = match (measure, least_time) {
            _ if table.is_ahead => ["new best!".into(), String::new()],
            (_, Some(time)) => [figure, format!("best {}", clock(*time))],
            (Measure::FewestTurns, None) => [String::new(), figure],
            (Measure::HighestScore, None) => [figure, String::new()],
        };
    }

    fn status(&self, canvas: &Canvas, warning: Option<String>, context: &Context) -> Option<(String, Style)> {
        let (theme, state) = (canvas.theme, self.session.state());
        let building = context.coach.tables.percent_built();
        let advice = match (self.watching, self.hint_text()) {
            (true, hint) => Some(format!("Coach (any key stops): {}", hint.as_ref().unwrap_or(&self.last_advice))),
            (false, hint) => hint.map(|hint| format!("Hint: {hint}")),
        };
        Some(match (&self.message, warning) {
            _ if self.stage.animation.as_ref().is_some_and(Animation::is_waiting) => (SET_MESSAGE.into(), theme.accent),
            (Some((text, Tone::Remark)), _) => (text.clone(), theme.text),
            (Some((text, Tone::Warning)), _) => (text.clone(), theme.warning),
            _ if self.end_shown => {
                (state.verdict(), if state.status() == Status::Won { theme.good } else { theme.text.bold() })
            }
            (Some((text, Tone::Advice)), _) => (text.clone(), theme.accent),
            _ if self.paused.is_some() => return None,
            (None, Some(warning)) => {
                (advice.map_or(warning.clone(), |advice| format!("{warning} {advice}")), theme.warning)
            }
            (None, None) => match (advice, building) {
                (Some(advice), Some(percent)) => (format!("{advice} (building tables: {percent}%)"), theme.good),
                (Some(advice), None) => (advice, theme.good),
                (None, percent) => (format!("Building the tables for exact hints: {}%", percent?), theme.muted),
            },
        })
    }

    /// A wide screen has room for the rules, all the keys and the player's progress.
    fn draw_left(&self, canvas: &mut Canvas, mut area: Rect, context: &Context) {
        if area.is_empty() {
            return;
        }
        let (theme, setup) = (canvas.theme, self.session.setup());
        let pitch = variant_of(setup).pitch;
        let rows = wrap(pitch, area.width - 4).len() as u16 + 2;
        let rules = take_top(&mut area, rows);
        let inside = padded(canvas.pane(rules, "How to play"));
        canvas.wrapped(inside, pitch, theme.text);

        let keys = [G::key_tips(&G::Cursor::default(), context.settings()), shared_tips(canvas.keys)].concat();
        let rows = keys.len() as u16 + 2;
        let rows = if area.height < rows + 5 { area.height } else { rows };
        let mut inside = padded(canvas.pane(take_top(&mut area, rows), "Keys"));
        for (key, meaning) in keys {
            let mut row = take_top(&mut inside, 1);
            canvas.text(take_left(&mut row, 12), &key, theme.accent);
            canvas.text(row, meaning, theme.muted);
        }
        if area.is_empty() {
            return;
        }
        let mut inside = padded(canvas.pane(area, "Your games"));
        let Some(past) = self.past.value.as_ref().filter(|past| !past.contest.games.is_empty()) else {
            canvas.wrapped(inside, "Finish a game on this board, and your results will show here.", theme.muted);
            return;
        };
        let trend = past.contest.trend(inside.width.into());
        if trend.len() > 1 && inside.height >= 14 {
            Chart { values: &trend, marked: &[], current: None }.draw(canvas, take_top(&mut inside, 8));
        }
        for game in past.contest.games.iter().rev().take(inside.height.into()) {
            canvas.text(take_top(&mut inside, 1), &game.marked_outcome(), theme.muted);
        }
    }
}
