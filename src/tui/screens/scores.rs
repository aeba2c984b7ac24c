//! Bests, progress and recent games, for each game, mode and board.

use super::page;
use crate::engine::Direction;
use crate::engine::record::Record;
use crate::games::{Measure, variant_of};
use crate::progress::{Contest, local_time};
use crate::settings::Action;
use crate::store::read_record;
use crate::tui::canvas::{Canvas, centre, line, padded, take_left, take_right, take_top};
use crate::tui::context::{Context, Fetched};
use crate::tui::games::key_names;
use crate::tui::screen::{Input, Nav, Screen, Target};
use crate::tui::widgets::{Chart, Entry, List, Value};
use jiff::tz::TimeZone;
use ratatui::layout::Rect;

/// A contest, with the figures that take a pass over all its games.
struct Sheet {
    contest: Contest,
    figures: Vec<(&'static str, String)>,
}

pub struct Scores {
    sheets: Fetched<(Vec<Sheet>, TimeZone)>,
    current: usize,
    games: List,
}

impl Scores {
    pub fn new(context: &Context) -> Self {
        let sheets = context.fetch(|store, _| {
            let sheets =
                Contest::all(store.history()).into_iter().map(|contest| Sheet { figures: contest.figures(), contest });
            (sheets.collect(), TimeZone::system())
        });
        Self { sheets, current: 0, games: List::default() }
    }

    fn sheets(&self) -> &[Sheet] {
        self.sheets.value.as_ref().map_or(&[], |(sheets, _)| sheets)
    }

    fn open_chosen(&self, context: &Context, open: fn(&Record, &Context) -> Nav) -> Nav {
        let games = self.sheets().get(self.current).map_or(&[][..], |sheet| &sheet.contest.games);
        let Some(game) = games.iter().nth_back(self.games.chosen) else { return Nav::Stay };
        read_record(&context.store.record_path(game)).map(|record| open(&record, context)).unwrap_or_else(|error| {
            context.store.tell(format!("That game cannot be replayed: {error}."));
            Nav::Stay
        })
    }

    fn draw_boards(&self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.pane(area, "Boards");
        let first = (self.current + 1).saturating_sub(inside.height.into());
        for (row, (index, sheet)) in (0..inside.height).zip(self.sheets().iter().enumerate().skip(first)) {
            let (marker, style) =
                if index == self.current { ('●', canvas.theme.accent) } else { (' ', canvas.theme.muted) };
            canvas.text(line(inside, row), &format!("{marker} {}", sheet.contest.title()), style);
            canvas.hit(line(inside, row), Target::Tab(index));
        }
    }
}

impl Screen for Scores {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let count = self.sheets().len().max(1);
        let games = self.sheets().get(self.current).map_or(0, |sheet| sheet.contest.games.len());
        let tab = match (input, List::step_of(input)) {
            (Input::Act(Action::Back), _) => return Nav::Close,
            (Input::Act(Action::Review), _) => return self.open_chosen(context, super::review),
            (Input::Click(Target::Tab(index)), _) => index,
            (_, Some(towards)) => towards.cycle(self.current, count),
            // A click only chooses, so that the mouse can reach both buttons.
            _ if self.games.steer(input, games) && input == Input::Act(Action::Select) => {
                return self.open_chosen(context, super::replay);
            }
            _ => return Nav::Stay,
        };
        (self.current, self.games) = (tab % count, List::default());
        Nav::Stay
    }

    fn tick(&mut self, _: &mut Context) {
        self.sheets.collect();
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let (theme, keys) = (canvas.theme, canvas.keys);
        let tips = [
            (key_names(keys, [Direction::Left, Direction::Right].map(Action::Move)), "board"),
            (keys.label(Action::Select), "replay"),
            (keys.label(Action::Review), "review"),
            (key_names(keys, [Direction::Up, Direction::Down].map(Action::Move)), "game"),
        ];
        let buttons = [("Replay", Action::Select), ("Review", Action::Review), ("Back", Action::Back)];
        let mut content = page(canvas, area, (128, 46), &tips, &buttons);
        let Some((sheets, zone)) = self.sheets.value.as_ref().filter(|(sheets, _)| !sheets.is_empty()) else {
            let inside = canvas.pane(content, "Scores");
            let text =
                if self.sheets.value.is_some() { "No finished games yet. Play one!" } else { "Reading the history…" };
            canvas.centred(centre(inside, inside.width, 1), text, theme.muted);
            return;
        };
        if content.width >= 110 {
            self.draw_boards(canvas, take_left(&mut content, 36));
        }
        let Sheet { contest, figures } = &sheets[self.current];
        let rows = (figures.len() as u16).min(content.height.saturating_sub(8));
        let mut inside = canvas
            .pane(take_top(&mut content, rows + 3), &format!("Scores · {} of {}", self.current + 1, sheets.len()));
        let mut heading = take_top(&mut inside, 1);
        for (place, arrow, direction) in
            [(take_left(&mut heading, 3), " ‹", Direction::Left), (take_right(&mut heading, 3), " ›", Direction::Right)]
        {
            canvas.text(place, arrow, theme.accent);
            canvas.hit(place, Target::Action(Action::Move(direction)));
        }
        canvas.centred(heading, &contest.title(), theme.accent);
        for (name, value) in figures {
            let mut row = padded(take_top(&mut inside, 1));
            canvas.text(take_left(&mut row, 17), name, theme.muted);
            canvas.text(row, value, theme.text.bold());
        }
        let trend = contest.trend(content.width.saturating_sub(10).into());
        if trend.len() > 1
            && content.height >= 12
            && let Some(setup) = contest.games.first().map(|game| game.setup())
        {
            let variant = variant_of(setup);
            let title = match variant.measure {
                Measure::HighestScore => "Progress: points".into(),
                Measure::FewestTurns => format!("Progress: {}s, fewer is better", variant.spec.turn),
            };
            let rows = (content.height / 2).min(14);
            let inside = padded(canvas.pane(take_top(&mut content, rows), &title));
            Chart { values: &trend, marked: &[], current: None }.draw(canvas, inside);
        }
        let inside = canvas.pane(content, "Recent games");
        self.games.draw(canvas, inside, contest.games.len(), 1, |index| {
            let game = &contest.games[contest.games.len() - 1 - index];
            Entry::new(
                game.marked_outcome(),
                if inside.width >= 56 { Value::Note(local_time(game.header.started, zone)) } else { Value::None },
            )
        });
    }
}
