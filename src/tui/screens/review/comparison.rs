//! The player's move and the coach's, each played out on a board: side by side where there is room.

use std::time::{Duration, Instant};

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use crate::coach::{Ending, GradedMove, Variation, without_hidden_tiles};
use crate::engine::text::counted;
use crate::engine::{Game, Points, Rules};
use crate::games::drop::versus::{Blow, Match};
use crate::games::record::Playthrough;
use crate::games::swap::journey::goals;
use crate::games::{GameState, Move, Seat};
use crate::tui::board::extent;
use crate::tui::board_view::Showing;
use crate::tui::context::Context;
use crate::tui::games::art;
use crate::tui::input::Input;
use crate::tui::playback::{Playback, Timing};
use crate::tui::ui::{PADDING, Ui, width};

/// Two boards stand side by side only if each pane has this many columns.
pub const NARROWEST: u16 = 28;
/// The first position and the last are left in view for longer than those between.
const LOOK: Duration = Duration::from_millis(1600);
const TIMING: Timing = Timing::Pauses { first: LOOK, between: Duration::from_millis(600), then_rewind: Some(LOOK) };
/// Slide is played out to the goal, which takes many moves.
const BRISK: Timing = Timing::Pauses { first: LOOK, between: Duration::from_millis(150), then_rewind: Some(LOOK) };

/// One of the two moves, with what follows it.
struct PlayOut {
    playback: Playback,
    variation: Variation,
    title: String,
    showing: Showing,
}

impl PlayOut {
    /// The points that the moves shown so far have earned.
    fn points(&self, now: Instant) -> Points {
        let round = self.playback.round();
        self.playback.boards.first().shown_score(round.state(), now).saturating_sub(round.start().score())
    }

    /// What the moves shown so far have come to, in the terms of the reasons, the most telling first.
    fn pay_offs(&self, cols: u16, now: Instant) -> Vec<String> {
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
        let settled = self.playback.made().saturating_sub(view.is_behind().into());
        let blow_of = |made| Some(round.state_at(made).as_match()?.side(Seat::First).recent_blows[0]);
        let blows: Vec<_> = (1..=settled).map_while(blow_of).collect();
        let total = |stones: fn(&Blow) -> u32| Some(blows.iter().map(stones).sum::<u32>()).filter(|&total| total > 0);
        let sent = total(|blow| blow.sent).map(|sent| format!("{} sent", counted(sent, "stone")));
        let cancelled = total(|blow| blow.cancelled).map(|cancelled| format!("{cancelled} cancelled"));
        let points = Some(self.points(now)).filter(|&points| points > 0).map(|points| format!("+{points}"));
        [sent, cancelled, points].into_iter().flatten().collect()
    }

    /// Marks the move to come, and before the first move the cells that the reason is about.
    fn mark_next_move(&mut self) {
        let made = self.playback.made();
        let view = self.playback.boards.view_mut();
        view.clear_hint();
        if let Some(&choice) = self.variation.moves.get(made) {
            view.show_hint(choice, if made == 0 { &self.variation.cells } else { &[] });
        }
    }
}

pub struct MoveComparison {
    /// The player's move, and then the better one if there is one.
    play_outs: Vec<PlayOut>,
    /// The index of the play-out in view, where there is room for only one and they take turns.
    alone: Option<usize>,
    /// The tiles to come, with those that are only supposed in brackets.
    next_tiles: String,
}

impl MoveComparison {
    pub fn new(played: &Playthrough, graded: &GradedMove) -> Self {
        let supposed = graded.correction.as_ref().map_or(&[][..], |correction| &correction.supposed);
        let start = without_hidden_tiles(played.round.state_at(graded.index), supposed);
        let play_out = |variation: Variation, title, showing| {
            let timing = if played.setup().game == Game::Slide { BRISK } else { TIMING };
            let playback = Playback::of_moves(played.setup(), start.clone(), &variation.moves, timing);
            PlayOut { playback, variation, title, showing }
        };
        let own_title = format!("You: {}", graded.played);
        let play_outs = match graded.correction.clone() {
            Some(correction) => vec![
                play_out(correction.own, own_title, Showing::Mistake),
                play_out(correction.better, format!("Better: {}", graded.better), Showing::Hint),
            ],
            None => vec![play_out(Variation::of(graded.choice), own_title, Showing::Hint)],
        };
        let alphabet = art(played.setup()).alphabet;
        let mut names: Vec<String> = start.next_tiles(Seat::First).iter().map(|&tile| alphabet.name(tile)).collect();
        names.extend(supposed.iter().map(|&tile| format!("({})", alphabet.name(tile))));
        Self { play_outs, alone: None, next_tiles: names.join(" ") }
    }

    /// Shows the moves of an ending as they were played, or else the last position. A match has both its boards.
    pub fn of_ending(played: &Playthrough, ending: Option<&Ending>) -> Self {
        let length = played.round.steps().len();
        let moves = ending.map_or(length..length, |ending| ending.shown.clone());
        let start = played.round.state_at(moves.start);
        let title = ending.map_or("The last position".into(), |ending| ending.title(start.turns() + 1));
        let choices: Vec<Move> = played.round.steps()[moves].iter().map(|step| step.choice).collect();
        let playback = Playback::of_moves(played.setup(), start, &choices, TIMING);
        let variation = Variation { moves: Vec::new(), cells: Vec::new() };
        let play_out = PlayOut { playback, variation, title, showing: Showing::Tiles };
        Self { play_outs: vec![play_out], alone: None, next_tiles: String::new() }
    }

    pub fn play_now(&mut self, context: &Context) {
        if self.alone.is_some() {
            self.alone = Some(0);
        }
        for PlayOut { playback, .. } in &mut self.play_outs {
            playback.seek(0);
            playback.step(context);
            playback.play(context.now.instant);
        }
    }

    /// Starts the play-outs, which first rest on their opening position.
    pub fn play_after_a_look(&mut self, now: Instant) {
        for play_out in &mut self.play_outs {
            play_out.playback.play(now);
        }
    }

    /// Whether a move of a play-out is on show.
    pub fn is_under_way(&self) -> bool {
        self.play_outs.iter().any(|play_out| play_out.playback.made() > 0)
            || (self.alone == Some(1) && self.play_outs[1].playback.is_playing())
    }

    pub fn pan(&mut self, input: Input) {
        for play_out in &mut self.play_outs {
            play_out.playback.boards.view_mut().pan(input);
        }
    }

    pub fn tick(&mut self, context: &Context) {
        let was_playing = self.play_outs[0].playback.is_playing();
        for play_out in &mut self.play_outs {
            play_out.playback.tick(context);
        }
        if self.alone == Some(0)
            && was_playing
            && let [own, better] = &mut self.play_outs[..]
            && !own.playback.is_playing()
        {
            better.playback.seek(0);
            better.playback.play(context.now.instant);
            self.alone = Some(1);
        }
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        self.play_outs.iter().filter_map(|play_out| play_out.playback.next_frame(now)).min()
    }

    /// The fewest columns that show a whole board in its pane, or both those of a match's ending.
    pub fn least_width(&self, ascii: bool) -> u16 {
        let PlayOut { playback, showing, title, .. } = &self.play_outs[self.play_outs.len() - 1];
        let start = playback.round().start();
        let (board_width, _) = extent(playback.boards.first().art, start.board().size(), Rect::ZERO, ascii);
        let panes = if *showing == Showing::Tiles && start.as_match().is_some() { 2 } else { 1 };
        panes * (board_width + 2).max(width(title) + 4)
    }

    pub fn draw(&mut self, ui: &mut Ui, area: Rect, now: Instant) {
        let [left, right] = Layout::horizontal([Length(area.width / 2), Fill(1)]).areas(area);
        if let [PlayOut { playback, title, showing: Showing::Tiles, .. }] = &mut self.play_outs[..]
            && let Some(opponent) = playback.round().state().as_match().map(Match::opponent)
        {
            for (seat, half) in Seat::BOTH.into_iter().zip([left, right]) {
                let inside = ui.pane(half, &opponent.name_of(seat));
                playback.draw_board_of(ui, inside, seat, now);
            }
            // Narrower boards need their edge to say that they scroll.
            if left.width >= NARROWEST {
                ui.caption(left, title, ui.theme.text);
                ui.caption(right, &format!("after move {}", playback.round().state().turns()), ui.theme.text);
            }
            return;
        }
        let own = &self.play_outs[0].playback;
        let size = own.round().start().board().size();
        let (board_width, _) = extent(own.boards.first().art, size, left.inner(Margin::new(1, 1)), ui.theme.ascii);
        let needed = board_width + 2;
        if self.play_outs.len() == 2 && needed.max(NARROWEST) <= left.width {
            self.alone = None;
            self.draw_one(ui, left, 0, now);
            self.draw_one(ui, right, 1, now);
        } else {
            let index = *self.alone.get_or_insert(0);
            self.draw_one(ui, area, index, now);
        }
    }

    fn draw_one(&mut self, ui: &mut Ui, area: Rect, index: usize, now: Instant) {
        let play_out = &mut self.play_outs[index];
        let inside = ui.pane(area, "");
        let style = match play_out.showing {
            Showing::Mistake => ui.theme.warning,
            Showing::Tiles => ui.theme.text,
            _ => ui.theme.good,
        };
        ui.text(area.inner(PADDING), &format!(" {} ", play_out.title), style.bold());
        let made = play_out.playback.made();
        let cols = area.width.saturating_sub(4);
        let mut parts = play_out.pay_offs(cols, now);
        if made > 0 {
            parts.push(format!("step {made} of {}", play_out.playback.length()));
        } else if !self.next_tiles.is_empty() {
            parts.push(format!("next {}", self.next_tiles));
        }
        while parts.len() > 1 && width(&parts.join(" · ")) > cols {
            parts.pop();
        }
        ui.caption(area, &parts.join(" · "), ui.theme.text);
        play_out.mark_next_move();
        play_out.playback.draw_board(ui, inside, play_out.showing, now);
    }
}
