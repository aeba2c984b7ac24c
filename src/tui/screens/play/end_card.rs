//! The card at the end of a game: the result, whether it was good, and what to do next.

use std::cmp::Ordering;
use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::past::Past;

use super::solves::brief;
use crate::engine::Rules;
use crate::engine::text::counted;
use crate::games::{Medal, Stars, puzzles};
use crate::progress::{NewBest, Outcome, PuzzleStakes, Verdict, pace};
use crate::session::{DrillPosition, Lead, Race, Session};
use crate::store::Summary;
use crate::tui::board::font;
use crate::tui::context::{Context, FRAME};
use crate::tui::theme::Theme;
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{Confetti, PlaqueGrid, draw_large, draw_medals};

const EARLIER_GAMES: usize = 5;

/// What lives for as long as the card is up.
pub struct EndCard {
    confetti: Option<Confetti>,
}

impl EndCard {
    pub fn new(session: &Session, celebrates: bool, context: &Context) -> Self {
        if session.drill().is_none() {
            context.reviewer.review_unasked(session.played());
        }
        Self { confetti: celebrates.then_some(Confetti { since: context.now.instant }) }
    }

    pub fn tick(&mut self, now: Instant) {
        self.confetti.take_if(|confetti| confetti.is_over(now));
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        self.confetti.as_ref().map(|_| now + FRAME)
    }

    pub fn draw_confetti(&self, ui: &mut Ui, board: Rect, now: Instant) {
        if let Some(confetti) = &self.confetti {
            confetti.draw(ui, board.inner(Margin::new(1, 1)), now);
        }
    }
}

/// The facts about a finished game that the card shows.
pub struct FinishedGame<'a> {
    pub session: &'a Session,
    /// Absent until the history has been read.
    pub past: Option<&'a Past>,
    pub result: Summary,
    /// Absent outside a race, and while its rival plays on.
    pub race_result: Option<Lead>,
    pub stakes: Option<&'a PuzzleStakes>,
    /// An exercise, or a rated or daily puzzle, has this in place of a figure, awards and bests.
    verdict: Option<Verdict>,
    new_best: Option<NewBest>,
}

/// The rows of the card's parts.
struct Heights {
    figure: u16,
    awards: u16,
    words: u16,
    menu: u16,
}

impl Heights {
    /// The whole card, with its frame and the row that says what the figure counts.
    fn total(&self) -> u16 {
        self.figure + self.awards + self.words + self.menu + 3
    }
}

impl<'a> FinishedGame<'a> {
    pub fn new(session: &'a Session, past: Option<&'a Past>) -> Self {
        let result = Summary::of(session.played());
        let race_result = session.race().and_then(|race| race.result(session.played()));
        let new_best = past.and_then(|past| past.bests.news(&result));
        let stakes = past.and_then(|past| past.stakes_of(&result.header));
        let verdict = match session.drill() {
            Some(position) => Some(verdict_with_farewell(position)),
            None => session.counts_tries().then(|| stakes.map(|stakes| stakes.verdict(&result)).unwrap_or_default()),
        };
        Self { session, past, result, race_result, stakes, verdict, new_best }
    }

    /// Whether there is something to celebrate.
    pub fn is_good(&self) -> bool {
        if let Some(verdict) = &self.verdict {
            return verdict.is_good;
        }
        if let Some(race) = &self.race_result {
            return race.order == Ordering::Greater;
        }
        self.result.won
            || self.result.medal().is_some()
            || self.new_best.is_some()
            || self.result.setup().has_two_players()
    }

    fn heading(&self) -> String {
        if let Some(verdict) = &self.verdict {
            return verdict.heading.clone();
        }
        if let (Some(race), Some(lead)) = (self.session.race(), &self.race_result) {
            return match lead.order {
                Ordering::Greater => "You win!".into(),
                Ordering::Equal => "A draw".into(),
                Ordering::Less => format!("{} wins", race.title()),
            };
        }
        match &self.new_best {
            Some(best) => best.headline.into(),
            None => self.result.heading(),
        }
    }

    /// Whether the time is the result. In a puzzle, the moves are.
    fn is_about_time(&self) -> bool {
        self.result.is_timed() && matches!(self.result.outcome(), Outcome::Finished { .. })
    }

    /// The large figure, and what follows it, such as `points`. The panes below have the other figures.
    fn headline(&self) -> Option<(String, String)> {
        let result = &self.result;
        if let Some(verdict) = &self.verdict {
            return verdict.figure.clone();
        }
        if self.is_about_time() {
            let unit = (result.time().as_secs() < 60).then(|| "seconds".into());
            let pace = pace(result.turns.into(), result.time()).map(|pace| format!("{pace:.1} moves/s"));
            return Some((brief(result.time()), unit.into_iter().chain(pace).collect::<Vec<_>>().join(", ")));
        }
        Some((result.figure().to_string(), format!("{}{}", result.unit(), if result.figure() == 1 { "" } else { "s" })))
    }

    /// The games whose figures the card lists, the latest first.
    fn earlier_games(&self) -> Vec<&Summary> {
        let header = &self.result.header;
        if self.is_about_time() || header.daily.is_some() || header.friend.is_some() || self.session.aim().is_some() {
            return Vec::new();
        }
        let games = self.past.into_iter().flat_map(|past| past.score_group.games.iter().rev());
        games.filter(|game| game.has_result()).take(EARLIER_GAMES).collect()
    }

    /// The race, if it is against a friend. The card is then about the two of them.
    fn friends_race(&self) -> Option<&Race> {
        self.session.race().filter(|_| self.result.header.friend.is_some())
    }

    /// The record against the friend of this game.
    pub(super) fn standing(&self) -> Option<String> {
        Some(format!("In all: {}", self.past?.standing?))
    }

    /// The line on the player's other games: the streak, or the last few figures.
    fn history_line(&self) -> Option<String> {
        let dailies = &self.past?.dailies;
        if let Some(date) = self.result.header.daily {
            return Some(format!("Streak: {}", counted(dailies.streak(date), "day")));
        }
        let figure = |game: &Summary| format!("{}{}", game.figure(), if game.assisted { "*" } else { "" });
        let figures: Vec<String> = self.earlier_games().into_iter().map(figure).collect();
        (!figures.is_empty()).then(|| format!("Earlier games: {}", figures.join(", ")))
    }

    /// The card's text, the most important first.
    fn words(&self, cols: u16, theme: &Theme) -> Vec<Line<'static>> {
        if let Some(verdict) = &self.verdict {
            let place = self.past.and_then(|past| past.place.as_ref()).into_iter().flatten();
            let is_settled =
                self.stakes.is_some_and(|stakes| stakes.is_daily() && !stakes.has_tries_left(&self.result));
            let streak = self.history_line().filter(|_| is_settled);
            let remarks = verdict.remarks.iter().chain(place).chain(&streak);
            return remarks.flat_map(|remark| wrap(remark, cols, theme.text)).collect();
        }
        let mut lines = Vec::new();
        if let Some(race) = self.friends_race() {
            lines.extend(wrap(&race.rival_result_in_words(), cols, theme.text));
            lines.extend(self.standing().iter().flat_map(|standing| wrap(standing, cols, theme.muted)));
            return lines;
        }
        if let Some(place) = self.past.and_then(|past| past.place.as_ref()) {
            lines.extend(place.iter().flat_map(|words| wrap(words, cols, theme.accent)));
        }
        if let Some(best) = &self.new_best {
            lines.extend(wrap(&format!("Your best was {}.", best.was), cols, theme.good));
        }
        if matches!(self.result.outcome(), Outcome::LevelFailed { .. }) {
            lines.extend(wrap(&self.session.state().verdict(), cols, theme.warning));
        }
        if let Some(advice) = self.result.advice() {
            lines.extend(wrap(&advice, cols, theme.text));
        }
        if self.result.is_at_par()
            && let Some(idea) = puzzles::idea_of(self.session.played())
        {
            lines.extend(wrap(&idea, cols, theme.text));
        }
        if let Some(history) = self.history_line() {
            lines.extend(wrap(&history, cols, theme.muted));
        }

        lines
    }

    /// The roomiest card that fits, or else the tightest.
    fn heights(&self, room: Rect, menu: u16, theme: &Theme) -> Heights {
        let words = self.words(room.width.saturating_sub(4), theme).len() as u16;
        let is_assisted_race = self.result.assisted && self.session.race().is_some();
        let hides_medals = is_assisted_race || (self.friends_race().is_some() && self.result.medal().is_none());
        let has_awards = self.result.stars().is_some() || (self.result.medals().is_some() && !hides_medals);
        // On a single row, medals of which none is earned would be only their names.
        let least_award_rows = if self.result.stars().is_some() || self.result.medal().is_some() { 1 } else { 2 };
        let has_figure = self.headline().is_some();
        let heights = |(figure, awards, gap): (u16, u16, u16)| Heights {
            figure: if theme.ascii || !has_figure { has_figure.into() } else { figure },
            awards: if has_awards && self.verdict.is_none() && awards >= least_award_rows { awards + gap } else { 0 },
            words: if words > 0 { words + gap } else { 0 },
            menu,
        };
        let bare = Heights { words: 0, ..heights((1, 1, 0)) };
        let tightest = Heights { words: words.min(room.height.saturating_sub(bare.total()).max(1)), ..bare };
        let sizes = [(4, 3, 1), (4, 3, 0), (3, 3, 0), (3, 1, 0), (3, 0, 0), (1, 1, 0), (1, 0, 0)];
        sizes.into_iter().map(heights).find(|heights| heights.total() <= room.height).unwrap_or(tightest)
    }

    /// The rows that the card takes in `room`, with a menu of `menu_rows`.
    pub fn height(&self, room: Rect, menu_rows: u16, theme: &Theme) -> u16 {
        self.heights(room, menu_rows, theme).total()
    }

    /// Draws the card, and returns the place for its menu.
    pub fn draw(&self, ui: &mut Ui, area: Rect, menu_rows: u16) -> Rect {
        let theme = ui.theme;
        let heights = self.heights(area, menu_rows, theme);
        let inside = ui.overlay(area, "");
        let heading_style = if self.is_good() { theme.cheer } else { theme.text.bold() };
        ui.centred(area.inner(PADDING), &format!(" {} ", self.heading()), heading_style);
        let [top, menu] =
            Layout::vertical([Fill(1), Length(menu_rows.min(inside.height.saturating_sub(2)))]).areas(inside);
        let [figure, unit, awards, words] =
            Layout::vertical([Length(heights.figure), Length(1), Length(heights.awards), Fill(1)]).areas(top);

        let (mut large, caption) = self.headline().unwrap_or_default();
        if self.is_about_time() && figure.height > 1 && font::width(&large) > figure.width.into() {
            // The Time pane has the last digit too.
            large.pop();
        }
        let style = if self.is_good() { Style::new().fg(theme.tile(2).face).bold() } else { theme.accent };
        draw_large(ui, figure, &large, style);
        ui.centred(unit, &caption, theme.text);
        self.draw_awards(ui, awards);
        if self.earlier_games().iter().any(|game| game.assisted) && heights.words > 1 {
            ui.caption(area, "* assisted", theme.muted);
        }
        ui.render(Paragraph::new(self.words(words.inner(PADDING).width, theme)).centered(), words);
        menu
    }

    fn draw_awards(&self, ui: &mut Ui, area: Rect) {
        // An even height has a row of air on top.
        let air = u16::from(area.height.is_multiple_of(2));
        let [_, awards] = Layout::vertical([Length(air), Fill(1)]).areas(area.inner(PADDING));
        if awards.is_empty() {
            return;
        }
        if let Some(stars) = self.result.stars() {
            draw_stars(ui, awards, stars);
        } else if let Some(medals) = self.result.medals() {
            draw_medals(ui, awards, medals, self.result.medal());
            // Under a time, the marks would pass for seconds. Their unit takes the place of the plaques' lower edge.
            if self.is_about_time()
                && let Some(edge) = awards.rows().nth(2)
            {
                ui.fill(edge, ' ', ui.theme.text);
                ui.centred(edge, &format!("{}s for each medal", self.result.unit()), ui.theme.muted);
            }
        }
    }
}

fn verdict_with_farewell(position: &DrillPosition) -> Verdict {
    let mut verdict = position.verdict.clone().unwrap_or_default();
    if position.is_solved() && position.next().is_none() {
        verdict.remarks.push(position.farewell());
    }
    verdict
}

fn draw_stars(ui: &mut Ui, area: Rect, stars: Stars) {
    let grid = PlaqueGrid::new(area, (Stars::MOST.0.into(), 1), (2 * area.height + 3, area.height));
    for nth in 0..Stars::MOST.0 {
        let cell = grid.cell(nth.into(), 0);
        if nth < stars.0 {
            draw_large(ui, cell, "★", Style::new().fg(ui.theme.medal(Medal::Gold).face));
        } else {
            ui.centred(cell.centered_vertically(Length(1)), "☆", ui.theme.muted);
        }
    }
}
