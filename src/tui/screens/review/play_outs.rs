//! The boards of a review: a move beside a better one, or a passage. They hold still until they are played, and then
//! run in step.

use std::time::{Duration, Instant};

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;

use crate::coach::{Evidence, GradedMove, NotedMove, Passage, Variation, without_hidden_tiles};
use crate::engine::text::counted;
use crate::engine::{Game, Rules, Setup};
use crate::games::drop::versus::Blow;
use crate::games::record::Playthrough;
use crate::games::swap::journey::goals;
use crate::games::{GameState, Move, Seat};
use crate::tui::board::Scale;
use crate::tui::board_view::Showing;
use crate::tui::context::Context;
use crate::tui::games::art;
use crate::tui::input::Input;
use crate::tui::playback::{Playback, Timing};
use crate::tui::ui::{PADDING, Ui, width, wrap};

const PAUSE: Duration = Duration::from_millis(700);
/// Slide takes many moves to get anywhere.
const SLIDE_PAUSE: Duration = Duration::from_millis(200);
/// A match has two moves for each of a side's own.
const MATCH_PAUSE: Duration = Duration::from_millis(400);

/// Some moves from one position.
struct PlayOut {
    playback: Playback,
    moves: Vec<NotedMove>,
}

/// One board of a play-out. In a match, a play-out can have two.
struct Panel {
    play_out: usize,
    seat: Seat,
    title: String,
    showing: Showing,
}

impl PlayOut {
    fn new(setup: &Setup, start: GameState, moves: Vec<NotedMove>) -> Self {
        let choices: Vec<Move> = moves.iter().map(|noted| noted.choice).collect();
        // It is only ever stepped, and so keeps no time of its own.
        Self { playback: Playback::of_moves(setup, start, &choices, Timing::AsRecorded), moves }
    }

    fn is_over(&self) -> bool {
        self.playback.made() == self.playback.length()
    }

    /// What the moves shown so far have come to for one side, in the terms of the reasons, the most telling first.
    fn pay_offs(&self, seat: Seat, cols: u16, now: Instant) -> Vec<String> {
        let round = self.playback.round();
        let view = self.playback.boards.first();
        if let GameState::Journey(_) = round.state() {
            let standings = view.shown_goals(round.state());
            let left: u32 = standings.iter().map(|standing| standing.left).sum();
            let in_full = format!("{} to go", goals::in_words(standings.into_iter()));
            return vec![match left {
                0 => "goals met".into(),
                _ if width(&in_full) <= cols => in_full,
                _ => format!("{left} to go in all"),
            }];
        }
        let settled = self.playback.made().saturating_sub(self.playback.boards.is_unfolding().into());
        let blow_of = |(_, before, choice): (usize, GameState, Move)| {
            let (after, _) = before.after(choice).filter(|_| before.seat_to_move() == seat)?;
            Some(after.as_match()?.side(seat).recent_blows[0])
        };
        let blows: Vec<Blow> = round.positions(0).take(settled).filter_map(blow_of).collect();
        let total = |stones: fn(&Blow) -> u32| Some(blows.iter().map(stones).sum::<u32>()).filter(|&total| total > 0);
        let fell = total(|blow| blow.fell).map(|fell| format!("{} fell", counted(fell, "stone")));
        let sent = total(|blow| blow.sent).map(|sent| format!("{} sent", counted(sent, "stone")));
        let cancelled = total(|blow| blow.cancelled).map(|cancelled| format!("{cancelled} cancelled"));
        let points = view.shown_score(round.state(), now).saturating_sub(round.start().score());
        let points = (points > 0 && seat == Seat::First).then(|| format!("+{points}"));
        [sent, fell, cancelled, points].into_iter().flatten().collect()
    }

    /// Marks the move to come on the board of `seat`, with the tiles that it is about.
    fn mark_next_move(&mut self, seat: Seat, has_spotlight: bool) {
        let is_to_move = self.playback.round().state().seat_to_move() == seat;
        let next = self.moves.get(self.playback.made()).filter(|_| is_to_move);
        let view = self.playback.boards.view_of(seat);
        view.clear_hint();
        if let Some(next) = next {
            view.show_hint(next.choice, &next.cells);
            view.has_spotlight = has_spotlight;
        }
    }
}

pub struct PlayOuts {
    play_outs: Vec<PlayOut>,
    panels: Vec<Panel>,
    /// The panel to show where there is room for only one. Two play-outs then take turns.
    main_panel: usize,
    is_alone: bool,
    /// The tiles to come, with those that are only supposed in brackets.
    next_tiles: String,
    pause: Duration,
    /// While it plays: when the wait for the next move began.
    waiting_since: Option<Instant>,
}

impl PlayOuts {
    fn new(play_outs: Vec<PlayOut>, panels: Vec<Panel>) -> Self {
        let pause = match play_outs[0].playback.round().start() {
            GameState::Versus(_) => MATCH_PAUSE,
            start if start.game() == Game::Slide => SLIDE_PAUSE,
            _ => PAUSE,
        };
        let next_tiles = String::new();
        Self { play_outs, panels, main_panel: 0, is_alone: false, next_tiles, pause, waiting_since: None }
    }

    /// Shows the player's move, beside the better one if there is one.
    pub fn of_move(played: &Playthrough, graded: &GradedMove) -> Self {
        let correction = graded.correction.as_ref();
        let supposed = correction.map_or(&[][..], |correction| &correction.supposed);
        let mut start = played.round.state_at(graded.index);
        if correction.is_none_or(|correction| correction.evidence != Evidence::PlayOut) {
            start = without_hidden_tiles(start, supposed);
        }
        let own_title = format!("You: {}", graded.played);
        let variations = match correction.cloned() {
            Some(correction) => vec![
                (correction.own, own_title, Showing::Mistake),
                (correction.better, format!("Better: {}", graded.better), Showing::Hint),
            ],
            None => vec![(Variation::of(graded.choice), own_title, Showing::Hint)],
        };
        let mut play_outs = Vec::new();
        let mut panels = Vec::new();
        for (Variation { moves, mut cells }, title, showing) in variations {
            // The cells are those of the position before the first move.
            let noted = |choice| NotedMove { choice, note: String::new(), cells: std::mem::take(&mut cells) };
            panels.push(Panel { play_out: play_outs.len(), seat: Seat::First, title, showing });
            play_outs.push(PlayOut::new(played.setup(), start.clone(), moves.into_iter().map(noted).collect()));
        }
        let alphabet = art(played.setup()).alphabet;
        let mut names: Vec<String> = start.next_tiles(Seat::First).iter().map(|&tile| alphabet.name(tile)).collect();
        names.extend(supposed.iter().map(|&tile| format!("({})", alphabet.name(tile))));
        Self { next_tiles: names.join(" "), ..Self::new(play_outs, panels) }
    }

    /// Shows a passage. A match has both its boards.
    pub fn of_passage(setup: &Setup, passage: &Passage) -> Self {
        let panel = |seat, title| Panel { play_out: 0, seat, title, showing: Showing::Hint };
        let panels = match passage.start.as_match() {
            Some(game) => {
                let title = |seat| if seat == passage.seat { passage.title.clone() } else { game.name(seat) };
                Seat::BOTH.map(|seat| panel(seat, title(seat))).into()
            }
            None => vec![panel(Seat::First, passage.title.clone())],
        };
        let play_out = PlayOut::new(setup, passage.start.clone(), passage.moves.clone());
        Self { main_panel: passage.seat.index(), ..Self::new(vec![play_out], panels) }
    }

    /// The play-outs that are in view, and so move.
    fn in_view(&mut self) -> &mut [PlayOut] {
        let main = self.panels[self.main_panel].play_out;
        if self.is_alone { &mut self.play_outs[main..=main] } else { &mut self.play_outs }
    }

    fn is_over(&self) -> bool {
        self.play_outs.iter().all(PlayOut::is_over)
    }

    /// Whether any move has been shown.
    pub fn is_under_way(&self) -> bool {
        self.play_outs.iter().any(|play_out| play_out.playback.made() > 0)
    }

    /// Names what [`PlayOuts::toggle`] would do.
    pub fn toggle_name(&self) -> &'static str {
        if self.waiting_since.is_some() {
            "Pause"
        } else if self.is_over() {
            "Rewind"
        } else {
            "Watch"
        }
    }

    /// Plays, pauses, or at the end goes back to the first position.
    pub fn toggle(&mut self, context: &Context) {
        if self.waiting_since.is_some() {
            self.waiting_since = None;
        } else if self.is_over() {
            for play_out in &mut self.play_outs {
                play_out.playback.seek(0);
            }
            if self.play_outs.len() > 1 {
                self.main_panel = 0;
            }
        } else {
            self.step(context);
        }
    }

    fn step(&mut self, context: &Context) {
        if self.in_view().iter().all(PlayOut::is_over) {
            self.main_panel = (self.main_panel + 1) % self.panels.len();
        } else {
            for play_out in self.in_view() {
                play_out.playback.step(context);
            }
        }
        self.waiting_since = (!self.is_over()).then_some(context.now.instant);
    }

    pub fn pan(&mut self, input: Input) {
        for panel in &self.panels {
            self.play_outs[panel.play_out].playback.boards.view_of(panel.seat).pan(input);
        }
    }

    pub fn tick(&mut self, context: &Context) {
        let now = context.now.instant;
        for play_out in &mut self.play_outs {
            play_out.playback.boards.advance(now);
        }
        let Some(since) = self.waiting_since else { return };
        if self.play_outs.iter().any(|play_out| play_out.playback.boards.is_behind()) {
            self.waiting_since = Some(now);
        } else if since + self.pause <= now {
            self.step(context);
        }
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        let frames = self.play_outs.iter().filter_map(|play_out| play_out.playback.boards.next_frame(now));
        frames.chain(self.waiting_since.map(|since| since + self.pause)).min()
    }

    /// Says what the next move of a passage is, or is for. It always takes as many rows, so that nothing moves.
    pub fn note(&self, ui: &Ui, cols: u16) -> Vec<Line<'static>> {
        let PlayOut { playback, moves } = &self.play_outs[0];
        let noted = moves.iter().filter(|noted| !noted.note.is_empty());
        let wrapped = |noted: &NotedMove| wrap(&format!("Next: {}", noted.note), cols, ui.theme.accent);
        let rows = noted.max_by_key(|noted| noted.note.len()).map_or(0, |longest| wrapped(longest).len());
        let next = moves.iter().skip(playback.made()).find(|noted| !noted.note.is_empty());
        let mut lines = next.map(wrapped).unwrap_or_default();
        lines.resize(rows.max(lines.len()), Line::default());
        lines
    }

    pub fn panel_count(&self) -> u16 {
        self.panels.len() as u16
    }

    /// Returns the scale of a board in `inside`, unless it would have to scroll.
    fn scale_within(&self, inside: Rect, ascii: bool) -> Option<Scale> {
        let playback = &self.play_outs[0].playback;
        let art = playback.boards.first().art;
        let size = playback.round().start().board().size();
        let scale = Scale::fitting(art, size, inside, ascii);
        let (cols, rows) = scale.extent(art, size);
        (cols <= inside.width && rows <= inside.height).then_some(scale)
    }

    /// Returns the rows of a tile with `count` panels across `area`, unless a board would have to scroll.
    pub fn tile_rows(&self, area: Rect, count: u16, ascii: bool) -> Option<u16> {
        let panel = Rect { width: area.width / count, ..area };
        Some(self.scale_within(below_title(panel), ascii)?.rows)
    }

    /// Draws every panel if `count` allows, and else the main one.
    pub fn draw(&mut self, ui: &mut Ui, area: Rect, count: u16, now: Instant) {
        self.is_alone = count < self.panel_count();
        if self.is_alone || self.panels.len() == 1 {
            return self.draw_panel(ui, area, self.main_panel, now);
        }
        let half = Length(area.width / 2);
        let [left, _, right] = Layout::horizontal([half, Fill(1), half]).areas(area);
        self.draw_panel(ui, left, 0, now);
        self.draw_panel(ui, right, 1, now);
    }

    fn draw_panel(&mut self, ui: &mut Ui, area: Rect, index: usize, now: Instant) {
        let rows_within = |inside| self.scale_within(inside, ui.theme.ascii).map(|scale| scale.rows);
        // A frame is left out where it would make the tiles smaller.
        let has_frame = rows_within(area.inner(Margin::new(1, 1))) == rows_within(below_title(area));
        let inside = if has_frame { ui.pane(area, "") } else { below_title(area) };
        let Panel { play_out, seat, ref title, showing } = self.panels[index];
        let is_comparison = self.play_outs.len() > 1;
        let style = match showing {
            Showing::Mistake => ui.theme.warning,
            _ if is_comparison => ui.theme.good,
            _ => ui.theme.text,
        };
        let title = ui.text(area.inner(PADDING), &format!(" {title} "), style.bold());

        // Both boards are dimmed or neither, so that the light falls only on what differs.
        let made = self.play_outs[play_out].playback.made();
        let has_spotlight =
            self.play_outs.iter().filter_map(|other| other.moves.get(made)).any(|next| !next.cells.is_empty());
        let play_out = &mut self.play_outs[play_out];
        let cols = area.width.saturating_sub(if has_frame { 4 } else { title.width + 3 });
        let mut parts = play_out.pay_offs(seat, cols, now);
        if made > 0 {
            parts.push(format!("step {made} of {}", play_out.playback.length()));
        } else if !self.next_tiles.is_empty() {
            parts.push(format!("next {}", self.next_tiles));
        }
        while width(&parts.join(" · ")) > cols {
            parts.pop();
        }
        if has_frame {
            ui.caption(area, &parts.join(" · "), ui.theme.text);
        } else {
            ui.right(area.inner(Margin::new(2, 0)), &parts.join(" · "), ui.theme.text);
        }
        play_out.mark_next_move(seat, has_spotlight);
        play_out.playback.draw_board_of(ui, inside, seat, showing, now);
    }
}

fn below_title(panel: Rect) -> Rect {
    let [_, below] = Layout::vertical([Length(1), Fill(1)]).areas(panel);
    below
}
