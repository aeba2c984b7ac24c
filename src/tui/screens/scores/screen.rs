//! The pages of the scores, and the way between them.

use jiff::tz::TimeZone;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::Span;
use ratatui::widgets::{Row, Table};

use super::sheet::Sheet;
use crate::engine::text::{Precision, counted};
use crate::engine::{Direction, Invalid};
use crate::games::{Measure, variant_of};
use crate::progress::{Accuracies, Overview, local_time};
use crate::session::{Launch, check_raceable, save_for_a_friend};
use crate::settings::Action;
use crate::store::read_record;
use crate::tui::context::Context;
use crate::tui::input::{Input, Target};
use crate::tui::route::{Nav, Route};
use crate::tui::screen::Screen;
use crate::tui::task::Task;
use crate::tui::ui::{PADDING, Ui, split, width};
use crate::tui::widgets::{
    BACK, Bars, Button, Footer, LEFT_RIGHT, Picker, PickerRow, Tip, UP_DOWN, Value, draw_trophies,
};

struct Loaded {
    overview: Overview,
    accuracies: Accuracies,
    sheets: Vec<Sheet>,
    zone: TimeZone,
}

pub struct Scores {
    loaded: Task<Loaded>,
    /// The overview is page 0, and the sheets follow.
    page: usize,
    games: Picker,
}

impl Scores {
    pub fn new(context: &Context) -> Self {
        let loaded = context.fetch(|store| {
            if let Err(error) = store.check_readable() {
                store.tell(format!("Your games are out of reach: {error}."));
            }
            let (history, zone) = (store.history(), TimeZone::system());
            let overview = Overview::of(&history);
            let accuracies = Accuracies::read(store);
            Loaded { sheets: Sheet::all(history, &overview, &accuracies), overview, accuracies, zone }
        });
        Self { loaded, page: 0, games: Picker::default() }
    }

    fn sheets(&self) -> &[Sheet] {
        self.loaded.value.as_ref().map_or(&[], |loaded| &loaded.sheets)
    }

    fn sheet(&self) -> Option<&Sheet> {
        self.sheets().get(self.page.checked_sub(1)?)
    }

    fn titles(&self) -> impl Iterator<Item = &str> {
        std::iter::once("Overview").chain(self.sheets().iter().map(|sheet| &*sheet.title))
    }

    /// Draws a page's frame and its title between arrows, and gives the room below.
    fn draw_heading(&self, ui: &mut Ui, area: Rect) -> Rect {
        let inside = ui.pane(area, &format!("Scores · {} of {}", self.page + 1, self.titles().count()));
        let [heading, below] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
        let [previous, title, next] = Layout::horizontal([Length(3), Fill(1), Length(3)]).areas(heading);
        for (place, arrow, direction) in [(previous, "‹", Direction::Left), (next, "›", Direction::Right)] {
            ui.centred(place, arrow, ui.theme.accent);
            ui.hit(place, Target::Action(Action::Move(direction)));
        }
        ui.centred(title, self.titles().nth(self.page).unwrap_or_default(), ui.theme.accent);
        below
    }

    /// Does something with the record of the chosen game. What goes wrong becomes a notice.
    fn with_chosen(&self, context: &Context, action: Action) -> Nav {
        let games = self.sheet().map_or(&[][..], |sheet| &sheet.score_group.games);
        let Some(game) = games.iter().nth_back(self.games.chosen) else { return Nav::Stay };
        let race = |launch: Result<Launch, Invalid>| launch.map(Route::Game).map_err(|cause| cause.sentence());
        let route = match (read_record(&context.store.record_path(game)), action) {
            (Err(error), _) => Err(format!("That game cannot be read: {error}.")),
            (Ok(record), Action::Review) => Ok(Route::Review(record)),
            (Ok(record), Action::Race) => race(Launch::race_record(record)),
            (Ok(record), Action::Watch) => race(Launch::race_coach(&record.header.setup)),
            (Ok(record), Action::Share) => {
                Err(save_for_a_friend(&record, &context.store).unwrap_or_else(|why_not| why_not))
            }
            (Ok(record), _) => Ok(Route::Replay { record, made: None }),
        };
        route.map_or_else(
            |notice| {
                context.store.tell(notice);
                Nav::Stay
            },
            Nav::Go,
        )
    }

    fn draw_boards(&self, ui: &mut Ui, area: Rect) {
        let inside = ui.pane(area, "Pages");
        let first = (self.page + 1).saturating_sub(inside.height.into());
        for (row, (index, title)) in inside.rows().zip(self.titles().enumerate().skip(first)) {
            let (marker, style) = if index == self.page { ('●', ui.theme.accent) } else { (' ', ui.theme.muted) };
            ui.text(row, &format!("{marker} {title}"), style);
            ui.hit(row, Target::Tab(index));
        }
    }
}

impl Screen for Scores {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let count = self.titles().count();
        let games = self.sheet().map_or(0, |sheet| sheet.score_group.games.len());
        let tab = match (input, input.step()) {
            (Input::Act(Action::Back), _) => return Nav::Back,
            (Input::Act(action @ (Action::Review | Action::Race | Action::Watch | Action::Share)), _) => {
                return self.with_chosen(context, action);
            }
            (Input::Click(Target::Tab(index)), _) => index,
            (_, Some(towards)) => towards.cycle(self.page, count),
            (Input::Act(Action::Select), _) if self.page == 0 => 1,
            // A click only chooses, so that the mouse can reach both buttons.
            _ if self.games.steer(input, games) && input == Input::Act(Action::Select) => {
                return self.with_chosen(context, Action::Select);
            }
            _ => return Nav::Stay,
        };
        self.page = tab % count;
        self.games = Picker::default();
        Nav::Stay
    }

    fn tick(&mut self, _: &mut Context) {
        self.loaded.collect();
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let theme = ui.theme;
        let mut tips = vec![
            Tip::new(LEFT_RIGHT, "page"),
            Tip::new(&[Action::Race], "race"),
            Tip::new(&[Action::Review], "review"),
            Tip::new(&[Action::Select], "replay"),
            Tip::new(&[Action::Share], "share"),
            Tip::new(&[Action::Watch], "race the coach"),
            Tip::new(UP_DOWN, "game"),
        ];
        let mut buttons = vec![
            Button::new("Replay", Action::Select),
            Button::new("Review", Action::Review),
            Button::new("Race", Action::Race),
            Button::new("Share", Action::Share),
            BACK,
        ];
        if self
            .sheet()
            .and_then(|sheet| sheet.score_group.games.first())
            .is_some_and(|game| check_raceable(game.setup()).is_err())
        {
            tips.retain(|tip| !matches!(tip.action(), Some(Action::Race | Action::Watch)));
            buttons.retain(|button| button.action != Action::Race);
        }
        let footer = if self.page == 0 {
            Footer { tips: &tips[..1], buttons: &[BACK] }
        } else {
            Footer { tips: &tips, buttons: &buttons }
        };
        let mut content = footer.below_page(ui, area, Size::new(128, 46));
        let Some(Loaded { overview, accuracies, sheets, zone }) =
            self.loaded.value.as_ref().filter(|all| !all.sheets.is_empty())
        else {
            let inside = ui.pane(content, "Scores");
            let text =
                if self.loaded.value.is_some() { "No finished games yet. Play one!" } else { "Reading the history…" };
            ui.centred(inside.centered_vertically(Length(1)), text, theme.muted);
            return;
        };
        if content.width >= 110 {
            let [boards, rest] = Layout::horizontal([Length(30), Fill(1)]).areas(content);
            self.draw_boards(ui, boards);
            content = rest;
        }
        let Some(Sheet { score_group, figures, .. }) = self.page.checked_sub(1).and_then(|index| sheets.get(index))
        else {
            let inside = self.draw_heading(ui, content);
            for (cell, variant, level) in draw_trophies(ui, inside, overview) {
                if let Some(index) = sheets.iter().position(|sheet| sheet.is_about(variant, level)) {
                    ui.hit(cell, Target::Tab(index + 1));
                }
            }
            return ui.caption(content, &format!("{} played", counted(overview.games, "game")), theme.muted);
        };
        let rows = (figures.len() as u16).min(content.height.saturating_sub(8));
        let [top, mut content] = Layout::vertical([Length(rows + 3), Fill(1)]).areas(content);
        let table = self.draw_heading(ui, top);
        let rows = figures
            .iter()
            .map(|(name, value)| Row::new([Span::styled(*name, theme.muted), Span::styled(value, theme.text.bold())]));
        let names = figures.iter().map(|(name, _)| width(name) + 1).max().unwrap_or(0);
        ui.render(Table::new(rows, [Length(names), Fill(1)]), table.inner(PADDING));
        let trend = score_group.trend(content.width.saturating_sub(10).into());
        if trend.len() > 1
            && content.height >= 12
            && let Some(setup) = score_group.games.first().map(|game| game.setup())
            && variant_of(setup).is_dealt()
            && !setup.is_match()
        {
            let variant = variant_of(setup);
            let title = match variant.measure {
                Measure::HighestScore => "Progress: points".into(),
                Measure::FewestTurns => format!("Progress: {}s, fewer is better", variant.info.turn),
            };
            let [chart, rest] = Layout::vertical([Length((content.height / 2).min(14)), Fill(1)]).areas(content);
            content = rest;
            let half = (chart.width / 2).saturating_sub(10).into();
            let accuracy = accuracies.trend(score_group, half);
            let (results, trend) = if accuracy.len() > 1 {
                let (results, beside) = split(chart, chart.width / 2);
                let inside = ui.pane(beside, "Accuracy: your play, without luck").inner(PADDING);
                Bars::draw_trend(ui, inside, &accuracy, 100.0);
                (results, score_group.trend(half))
            } else {
                (chart, trend)
            };
            let inside = ui.pane(results, &title).inner(PADDING);
            Bars::draw_trend(ui, inside, &trend, 1.0);
        }
        let inside = ui.pane(content, "Recent games");
        self.games.draw(ui, inside, score_group.games.len(), 1, |index| {
            let game = &score_group.games[score_group.games.len() - 1 - index];
            let which = match (game.setup().puzzle(), game.setup().level()) {
                (Some(puzzle), _) => format!("Puzzle {}: ", puzzle.number),
                (_, Some(level)) => {
                    level.number.map_or_else(|| format!("{}: ", level.name), |number| format!("Level {number}: "))
                }
                _ => String::new(),
            };
            let medal = game.medal().map_or(String::new(), |medal| format!(" · {medal}"));
            let accuracy = accuracies.of(game).map_or(String::new(), |accuracy| format!(" · {accuracy} accurate"));
            PickerRow::new(
                format!("{which}{}{medal}{accuracy}", game.marked_outcome(Precision::Millis)),
                if inside.width >= 56 { Value::Note(local_time(game.header.started, zone)) } else { Value::None },
            )
        });
    }
}
