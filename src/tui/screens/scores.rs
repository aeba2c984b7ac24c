//! The scores: an overview of all bests, then a page for each board and for each game's puzzles, levels and matches.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashMap;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::Span;
use ratatui::widgets::{Paragraph, Row, Table};

use crate::clock::Now;
use crate::engine::text::{Precision, counted};
use crate::engine::{Direction, Game, Opponent};
use crate::games::{Difficulty, Measure, Stars, Variant, titles, variant_of};
use crate::jobs::Task;
use crate::progress::{Accuracies, CurrentHabit, Overview, RatingHistory, ScoreGroup, local_time, total_stars};
use crate::route::{RecordPurpose, Route};
use crate::session::{Launch, check_raceable};
use crate::settings::Action;
use crate::store::Summary;
use crate::tui::context::Context;
use crate::tui::input::{Input, Target};
use crate::tui::screen::Nav;
use crate::tui::screen::Screen;
use crate::tui::ui::{PADDING, Ui, width, wrap};
use crate::tui::widgets::{BACK, Bars, Button, Footer, LEFT_RIGHT, Picker, PickerRow, Tip, Value, draw_trophies};

/// All that the screen shows, which is read on another thread.
struct ScoreData {
    overview: Overview,
    accuracies: Accuracies,
    habit: Option<CurrentHabit>,
    sheets: Vec<Sheet>,
    now: Now,
}

pub struct Scores {
    loaded: Task<ScoreData>,
    /// The overview is page 0, and the sheets follow.
    page: usize,
    games: Picker,
}

impl Scores {
    pub fn new(context: &Context) -> Self {
        let now = context.now;
        let store = context.services.store.clone();
        let loaded = context.fetch(move |view| {
            if let Err(error) = store.check_readable() {
                store.tell(format!("Your games are out of reach: {error}."));
            }
            let overview = Overview::of(&view.history, now);
            let accuracies = Accuracies::read(view);
            let habit = CurrentHabit::read(view);
            let sheets = Sheet::all(view.history.to_vec(), &overview, &accuracies);
            ScoreData { overview, accuracies, habit, sheets, now }
        });
        Self { loaded, page: 0, games: Picker::default() }
    }

    fn sheets(&self) -> &[Sheet] {
        self.loaded.value.as_ref().map_or(&[], |loaded| &loaded.sheets)
    }

    fn sheet(&self) -> Option<&Sheet> {
        self.sheets().get(self.page.checked_sub(1)?)
    }

    /// Returns the games of the page on show, the oldest first.
    fn games_on_page(&self) -> &[Summary] {
        self.sheet().map_or(&[], |sheet| &sheet.score_group.games)
    }

    fn chosen_game(&self) -> Option<&Summary> {
        self.games_on_page().iter().nth_back(self.games.chosen)
    }

    fn titles(&self) -> impl Iterator<Item = &str> {
        std::iter::once("Overview").chain(self.sheets().iter().map(|sheet| &*sheet.title))
    }

    /// Draws a page's frame and its title between arrows, and returns the area below.
    fn draw_heading(&self, ui: &mut Ui, area: Rect) -> Rect {
        let inside = ui.pane(area, &format!("Scores · page {} of {}", self.page + 1, self.titles().count()));
        let [heading, below] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
        let [previous, title, next] = Layout::horizontal([Length(3), Fill(1), Length(3)]).areas(heading);
        for (place, arrow, direction) in [(previous, "‹", Direction::Left), (next, "›", Direction::Right)] {
            ui.centred(place, arrow, ui.theme.accent);
            ui.hit(place, Target::Action(Action::Move(direction)));
        }
        let title = ui.centred(title, self.titles().nth(self.page).unwrap_or_default(), ui.theme.accent);
        ui.rest_cursor(title.as_position());
        below
    }

    fn turn_to(&mut self, page: usize) {
        self.page = page % self.titles().count();
        self.games = Picker::default();
    }

    /// Applies `action` to the record of the chosen game. If that leads to no other screen, a notice tells the outcome.
    fn act_on_chosen(&self, action: Action, context: &Context) -> Nav {
        let Some(game) = self.chosen_game() else { return Nav::Stay };
        let game = Box::new(game.clone());
        Nav::Go(match action {
            Action::Review => Route::Filed(game, RecordPurpose::Review),
            Action::Race => Route::Filed(game, RecordPurpose::Race),
            Action::Challenge => Route::Filed(game, RecordPurpose::Challenge),
            Action::Watch => Route::Game(Launch::RaceCoach(game.setup().clone())),
            Action::Share => {
                drop(context.share(move |view| view.read_finished(&game)));
                return Nav::Stay;
            }
            _ => Route::Filed(game, RecordPurpose::Replay),
        })
    }

    /// Draws the footer, and returns the area of the page above it.
    fn draw_footer(&self, ui: &mut Ui, area: Rect) -> Rect {
        let mut tips = vec![Tip::new(LEFT_RIGHT, "page"), Tip::new(&[Action::Watch], "race the coach")];
        let mut buttons = vec![
            Button::new("Replay", Action::Select),
            Button::new("Review", Action::Review),
            Button::new("Race", Action::Race),
            Button::new("Challenge", Action::Challenge),
            Button::new("Save", Action::Share),
            BACK,
        ];
        if self.chosen_game().is_some_and(|game| check_raceable(game.setup()).is_err()) {
            tips.retain(|tip| tip.action() != Some(Action::Watch));
            buttons.retain(|button| !matches!(button.action, Action::Race | Action::Challenge));
        }
        let footer = if self.sheets().is_empty() {
            Footer { tips: &[], buttons: &[BACK] }
        } else if self.page == 0 {
            Footer { tips: &tips[..1], buttons: &[BACK] }
        } else {
            Footer { tips: &tips, buttons: &buttons }
        };
        footer.below_page(ui, area, Size::new(96, 30))
    }

    /// Draws the first page: the trophies, each of which leads to its sheet.
    fn draw_overview(&self, ui: &mut Ui, area: Rect, loaded: &ScoreData) {
        let inside = self.draw_heading(ui, area);
        let trend = loaded
            .habit
            .as_ref()
            .map(|habit| wrap(&(habit.trend_in_words() + "."), inside.inner(PADDING).width, ui.theme.accent));
        let trend = trend.unwrap_or_default();
        let [inside, trend_area] = Layout::vertical([Fill(1), Length(trend.len() as u16)]).areas(inside);
        ui.render(Paragraph::new(trend).centered(), trend_area.inner(PADDING));
        for (cell, variant, level) in draw_trophies(ui, inside, &loaded.overview) {
            if let Some(index) = loaded.sheets.iter().position(|sheet| sheet.is_about(variant, level)) {
                ui.hit(cell, Target::Tab(index + 1));
            }
        }
        ui.caption(area, &format!("{} played", counted(loaded.overview.games, "game")), ui.theme.muted);
    }

    /// Draws a sheet's heading and figures at the top of `area`, and returns the area below them.
    fn draw_figures(&self, ui: &mut Ui, area: Rect, figures: &[(Cow<str>, String)]) -> Rect {
        let theme = ui.theme;
        let shown = (figures.len() as u16).min(area.height.saturating_sub(8));
        let [top, below] = Layout::vertical([Length(shown + 3), Fill(1)]).areas(area);
        let table = self.draw_heading(ui, top);
        let rows = figures.iter().map(|(name, value)| {
            Row::new([Span::styled(&**name, theme.muted), Span::styled(value, theme.text.bold())])
        });
        let name_cols = figures.iter().map(|(name, _)| width(name) + 1).max().unwrap_or(0);
        ui.render(Table::new(rows, [Length(name_cols), Fill(1)]), table.inner(PADDING));
        below
    }
}

impl Screen for Scores {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        if let Some(towards) = input.step() {
            self.turn_to(towards.cycle(self.page, self.titles().count()));
            return Nav::Stay;
        }
        match input {
            Input::Act(Action::Back) => return Nav::Back,
            Input::Click(Target::Tab(page)) => self.turn_to(page),
            Input::Act(Action::Select) if self.page == 0 => self.turn_to(1),
            Input::Act(
                action @ (Action::Select
                | Action::Review
                | Action::Race
                | Action::Watch
                | Action::Share
                | Action::Challenge),
            ) => {
                return self.act_on_chosen(action, context);
            }
            // A click only chooses, so that the mouse can reach both buttons.
            _ => _ = self.games.handle_input(input, self.games_on_page().len()),
        }
        Nav::Stay
    }

    fn tick(&mut self, _: &mut Context) {
        self.loaded.collect();
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let content = self.draw_footer(ui, area);
        let Some(loaded) = &self.loaded.value else { return draw_placeholder(ui, content, "Reading the history…") };
        if loaded.sheets.is_empty() {
            return draw_placeholder(ui, content, "No finished games yet. Play one!");
        }

        let Some(sheet) = self.page.checked_sub(1).and_then(|index| loaded.sheets.get(index)) else {
            return self.draw_overview(ui, content, loaded);
        };
        let below_figures = self.draw_figures(ui, content, &sheet.figures);
        let below_charts = match &sheet.ratings {
            Some(ratings) => draw_ratings(ui, below_figures, ratings),
            None => draw_charts(ui, below_figures, &sheet.score_group, &loaded.accuracies),
        };
        let inside = ui.pane(below_charts, "Recent games");
        let games = &sheet.score_group.games;
        self.games
            .draw(ui, inside, games.len(), 1, |index| game_row(&games[games.len() - 1 - index], loaded, inside.width));
    }
}

fn draw_placeholder(ui: &mut Ui, area: Rect, text: &str) {
    let inside = ui.pane(area, "Scores");
    ui.centred(inside.centered_vertically(Length(1)), text, ui.theme.muted);
}

/// Draws the player's rating at the top of `area`, once it has moved, and returns the area that is left.
fn draw_ratings(ui: &mut Ui, area: Rect, ratings: &RatingHistory) -> Rect {
    if ratings.count() == 0 || area.height < 12 {
        return area;
    }
    let [chart, below] = Layout::vertical([Length((area.height / 2).min(14)), Fill(1)]).areas(area);
    let inside = ui.pane(chart, "Your rating, by puzzle").inner(PADDING);
    Bars::draw_ratings(ui, inside, &ratings.trend(area.width.saturating_sub(10).into()));
    below
}

/// Draws the trends of results and accuracy at the top of `area`, if there are any, and returns the area that is left.
fn draw_charts(ui: &mut Ui, area: Rect, score_group: &ScoreGroup, accuracies: &Accuracies) -> Rect {
    let mut trend = score_group.trend(area.width.saturating_sub(10).into());
    if trend.len() > 1
        && trend.iter().any(|&figure| figure > 0)
        && area.height >= 12
        && let Some(setup) = score_group.games.first().map(|game| game.setup())
        && variant_of(setup).is_dealt()
        && !setup.is_match()
    {
        let variant = variant_of(setup);
        let title = match variant.measure {
            Measure::HighestScore => "Progress: points".into(),
            Measure::FewestTurns => format!("Progress: {}s, fewer is better", variant.info.turn),
        };
        let [mut chart, below] = Layout::vertical([Length((area.height / 2).min(14)), Fill(1)]).areas(area);
        let bars_in_half = (chart.width / 2).saturating_sub(10).into();
        let accuracy = accuracies.trend(score_group, bars_in_half);
        if accuracy.len() > 1 {
            let [left, right] = Layout::horizontal([Length(chart.width / 2), Fill(1)]).areas(chart);
            let inside = ui.pane(right, "Accuracy in %, without luck").inner(PADDING);
            Bars::draw_trend(ui, inside, &accuracy, 100.0);
            chart = left;
            trend = score_group.trend(bars_in_half);
        }
        let inside = ui.pane(chart, &title).inner(PADDING);
        Bars::draw_trend(ui, inside, &trend, 1.0);
        below
    } else {
        area
    }
}

/// Returns a game's row in a list that is `cols` wide.
fn game_row(game: &Summary, loaded: &ScoreData, cols: u16) -> PickerRow {
    let which = match (game.setup().puzzle(), game.setup().level()) {
        (Some(_), _) if game.header.daily.is_some() => "Daily puzzle: ".into(),
        (Some(puzzle), _) => format!("Puzzle {}: ", puzzle.number),
        (_, Some(level)) => {
            level.number.map_or_else(|| format!("{}: ", level.name), |number| format!("Level {number}: "))
        }
        _ => String::new(),
    };
    let outcome = game.in_words_marked(Precision::Millis);
    let medal = game.medal().map_or(String::new(), |medal| format!(" · {medal}"));
    let accuracy = loaded.accuracies.of(game).map_or(String::new(), |accuracy| format!(" · {accuracy} accurate"));
    PickerRow::new(format!("{which}{outcome}{medal}{accuracy}"), start_time(game, loaded, cols))
}

fn start_time(game: &Summary, loaded: &ScoreData, cols: u16) -> Value {
    if cols >= 56 { Value::Note(local_time(game.header.started, loaded.now)) } else { Value::None }
}

/// One page of the scores: a group of games, with the figures that take a pass over all of them.
struct Sheet {
    title: String,
    score_group: ScoreGroup,
    figures: Vec<(Cow<'static, str>, String)>,
    ratings: Option<RatingHistory>,
}

impl Sheet {
    fn new(title: String, score_group: ScoreGroup, figures: Vec<(&'static str, String)>) -> Self {
        let figures = figures.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Self { title, score_group, figures, ratings: None }
    }

    /// Sorts the history into sheets, with the most recently played first.
    fn all(mut history: Vec<Summary>, overview: &Overview, accuracies: &Accuracies) -> Vec<Self> {
        let mut puzzles: HashMap<Game, ScoreGroup> = HashMap::new();
        for game in history.extract_if(.., |game| game.setup().is_puzzle()) {
            puzzles.entry(game.setup().game).or_default().games.push(game);
        }
        let levels = ScoreGroup { games: history.extract_if(.., |game| game.setup().level().is_some()).collect() };
        let matches = ScoreGroup { games: history.extract_if(.., |game| game.setup().is_match()).collect() };
        let mut sheets: Vec<Self> = ScoreGroup::all(history)
            .into_iter()
            .filter_map(|score_group| Self::of_board(score_group, accuracies))
            .collect();
        sheets.extend(puzzles.into_iter().map(|(game, score_group)| Self::of_puzzles(game, score_group, overview)));
        sheets.extend(Self::of_levels(levels, overview, accuracies));
        sheets.extend(Self::of_matches(matches, overview, accuracies));
        sheets.sort_by_key(|sheet| Reverse(sheet.score_group.games.last().map(|game| game.header.started)));
        sheets
    }

    fn of_board(score_group: ScoreGroup, accuracies: &Accuracies) -> Option<Self> {
        let setup = score_group.games.first()?.setup();
        let mut figures = score_group.figures(Precision::Millis);
        figures.insert(0, ("Board", titles::board(setup)));
        figures.extend(accuracies.figure(&score_group));
        Some(Self::new(titles::by_difficulty(setup), score_group, figures))
    }

    fn of_puzzles(game: Game, score_group: ScoreGroup, overview: &Overview) -> Self {
        let (earned, most) = overview.stars(game);
        let ratings = RatingHistory::of(&score_group.games, game);
        let mut figures = ratings.figures();
        figures.extend([("Games", score_group.games.len().to_string()), ("Stars", format!("{earned} of {most}"))]);
        Self { ratings: Some(ratings), ..Self::new(format!("{} · Puzzles", game.title()), score_group, figures) }
    }

    fn of_levels(score_group: ScoreGroup, overview: &Overview, accuracies: &Accuracies) -> Option<Self> {
        let title = variant_of(score_group.games.first()?.setup()).title();
        let count = overview.levels.len();
        let mut figures = vec![
            ("Games", score_group.games.len().to_string()),
            ("Levels passed", format!("{} of {count}", overview.levels_passed())),
            ("Stars", format!("{} of {}", total_stars(&overview.levels), usize::from(Stars::MOST.0) * count)),
        ];
        figures.extend(accuracies.figure(&score_group));
        Some(Self::new(title, score_group, figures))
    }

    fn of_matches(score_group: ScoreGroup, overview: &Overview, accuracies: &Accuracies) -> Option<Self> {
        let title = variant_of(score_group.games.first()?.setup()).title();
        let record = |&opponent: &Opponent| (opponent.into(), overview.ladder.against(opponent).to_string());
        let mut figures: Vec<_> = Opponent::LADDER.iter().map(record).collect();
        figures.extend(accuracies.figure(&score_group));
        Some(Self::new(title, score_group, figures))
    }

    /// Whether the sheet holds the games of `variant`, at `level` if one is given.
    fn is_about(&self, variant: &Variant, level: Option<Difficulty>) -> bool {
        let Some(setup) = self.score_group.games.first().map(Summary::setup) else { return false };
        setup.game == variant.game()
            && setup.mode == variant.mode
            && (level.is_none() || variant.difficulty_of(setup) == level)
    }
}
