//! The player's move and the coach's, side by side where there is room.

use std::time::Instant;

use ratatui::layout::{Margin, Rect};

use super::play_out::PlayOut;
use crate::coach::{GradedMove, Variation, in_sight};
use crate::engine::Rules;
use crate::games::Seat;
use crate::games::record::Playthrough;
use crate::tui::board::extent;
use crate::tui::board_view::Showing;
use crate::tui::context::Context;
use crate::tui::games::art;
use crate::tui::input::Input;
use crate::tui::ui::{PADDING, Ui, split};

const NARROWEST: u16 = 28;

struct Shown {
    play_out: PlayOut,
    title: String,
    showing: Showing,
}

pub struct MoveComparison {
    /// The player's move, and then the better one if there is one.
    all: Vec<Shown>,
    /// Where there is room for only one, they take turns, and this is the one in view.
    alone: Option<usize>,
    /// The tiles to come, with those that are only supposed in brackets.
    next: String,
}

impl MoveComparison {
    pub fn new(played: &Playthrough, graded: &GradedMove) -> Self {
        let art = art(played.setup());
        let supposed = graded.correction.as_ref().map_or(&[][..], |correction| &correction.supposed);
        let start = in_sight(played.round.state_at(graded.index), supposed);
        let shown = |side, title, showing| Shown { play_out: PlayOut::new(art, start.clone(), side), title, showing };
        let own = format!("You: {}", graded.played);
        let all = match graded.correction.clone() {
            Some(correction) => vec![
                shown(correction.own, own, Showing::Mistake),
                shown(correction.better, format!("Better: {}", graded.better), Showing::Hint),
            ],
            None => vec![shown(Variation::of(graded.choice), own, Showing::Hint)],
        };
        let mut names: Vec<String> =
            start.next_tiles(Seat::First).iter().map(|&tile| art.alphabet.name(tile)).collect();
        names.extend(supposed.iter().map(|&tile| format!("({})", art.alphabet.name(tile))));
        Self { all, alone: None, next: names.join(" ") }
    }

    pub fn play_now(&mut self, now: Instant) {
        self.alone = self.alone.and(Some(0));
        for shown in &mut self.all {
            shown.play_out.play_now(now);
        }
    }

    pub fn play_after_a_look(&mut self, now: Instant) {
        for shown in &mut self.all {
            shown.play_out.play_after_a_look(now);
        }
    }

    /// Whether a move of a play-out is on show.
    pub fn is_under_way(&self, now: Instant) -> bool {
        self.all.iter().any(|shown| shown.play_out.standing(now).0 > 0)
            || (self.alone == Some(1) && self.all[1].play_out.is_playing())
    }

    pub fn pan(&mut self, input: Input) {
        for shown in &mut self.all {
            shown.play_out.view.pan(input);
        }
    }

    pub fn tick(&mut self, context: &Context) {
        let was_playing = self.all[0].play_out.is_playing();
        for shown in &mut self.all {
            shown.play_out.tick(context);
        }
        if self.alone == Some(0)
            && was_playing
            && let [own, better] = &mut self.all[..]
            && !own.play_out.is_playing()
        {
            better.play_out.play_after_a_look(context.now);
            self.alone = Some(1);
        }
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        self.all.iter().filter_map(|shown| shown.play_out.next_frame(now)).min()
    }

    pub fn draw(&mut self, ui: &mut Ui, area: Rect, now: Instant) {
        let (left, right) = split(area, area.width / 2);
        let size = self.all[0].play_out.start.board().size();
        let needed = extent(self.all[0].play_out.view.art, size, left.inner(Margin::new(1, 1)), ui.theme.ascii).0 + 2;
        if self.all.len() == 2 && needed.max(NARROWEST) <= left.width {
            self.alone = None;
            self.draw_one(ui, left, 0, now);
            self.draw_one(ui, right, 1, now);
        } else {
            let nth = *self.alone.get_or_insert(0);
            self.draw_one(ui, area, nth, now);
        }
    }

    fn draw_one(&mut self, ui: &mut Ui, area: Rect, nth: usize, now: Instant) {
        let Shown { play_out, title, showing } = &mut self.all[nth];
        let inside = ui.pane(area, "");
        let style = if *showing == Showing::Mistake { ui.theme.warning } else { ui.theme.good };
        ui.text(area.inner(PADDING), &format!(" {title} "), style.bold());
        let caption = match play_out.standing(now) {
            (0, ..) if self.next.is_empty() => String::new(),
            (0, ..) => format!("next {}", self.next),
            (made, count, 0) => format!("move {made} of {count}"),
            (made, count, points) => format!("move {made} of {count} · +{points}"),
        };
        ui.caption(area, &caption, ui.theme.text);
        play_out.draw(ui, inside, *showing, now);
    }
}
