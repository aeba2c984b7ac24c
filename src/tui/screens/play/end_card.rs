//! The card at the end of a game: the result, whether it was good, and what to do next.

use std::cmp::Ordering;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::result_words::{average_line, headline, is_about_time, next_step};
use super::rival::lead_style;
use super::state::Play;
use crate::engine::Rules;
use crate::engine::text::counted;
use crate::games::{Medal, Seat, Stars};
use crate::store::Summary;
use crate::tui::board::font;
use crate::tui::theme::Theme;
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{PlaqueGrid, draw_large, draw_medals};

const EARLIER_GAMES: usize = 5;

/// The rows of the card's parts.
struct Heights {
    figure: u16,
    awards: u16,
    words: u16,
    choices: u16,
}

impl Heights {
    /// With the frame, and the row that says what the figure counts.
    fn total(&self) -> u16 {
        self.figure + self.awards + self.words + self.choices + 3
    }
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

impl Play {
    fn heading(&self, result: &Summary) -> String {
        match result.medal() {
            _ if let Some(game) = self.session.state().as_match() => {
                match (result.won, result.setup().has_two_players()) {
                    (true, true) => format!("{} wins!", game.name(Seat::First)),
                    (true, false) => "You win!".into(),
                    (false, _) => format!("{} wins", game.name(Seat::Second)),
                }
            }
            _ if let (Some(race), Some(lead)) = (self.session.race(), self.race_result()) => match lead.order {
                Ordering::Greater => "You win!".into(),
                Ordering::Equal => "A draw".into(),
                Ordering::Less => format!("{} wins", race.title()),
            },
            _ if let Some(news) = self.news(result) => news.headline.into(),
            Some(medal) => format!("{medal}!"),
            None if result.setup().level().is_some() && result.won => "Level passed".into(),
            None if !result.setup().is_puzzle() && !result.has_result() => "Not this time".into(),
            None if result.won => "Well played".into(),
            None => "Game over".into(),
        }
    }

    /// They say nothing of an assisted game.
    fn shows_averages(&self, result: &Summary) -> bool {
        is_about_time(result) && !result.assisted
    }

    /// Those whose figures the card lists, the latest first.
    fn earlier_games(&self, result: &Summary) -> Vec<&Summary> {
        if is_about_time(result) || result.header.daily.is_some() || result.setup().is_match() {
            return Vec::new();
        }
        let games = self.past.value.iter().flat_map(|past| past.score_group.games.iter().rev());
        games.filter(|game| game.has_result()).take(EARLIER_GAMES).collect()
    }

    fn earlier_figures(&self, result: &Summary) -> Option<String> {
        let figure = |game: &Summary| format!("{}{}", game.figure(), if game.assisted { "*" } else { "" });
        let figures: Vec<String> = self.earlier_games(result).into_iter().map(figure).collect();
        (!figures.is_empty()).then(|| format!("Earlier games: {}", figures.join(", ")))
    }

    fn record_against(&self) -> Option<String> {
        let opponent = self.session.setup().opponent()?;
        let tally = self.past.value.as_ref()?.overview.ladder.against(opponent);
        Some(if self.session.setup().has_two_players() {
            format!("In all: {} to {}", tally.won, tally.lost)
        } else {
            format!("In all: {tally}")
        })
    }

    fn streak(&self) -> Option<String> {
        let date = self.session.played().header.daily?;
        let streak = self.past.value.as_ref()?.overview.dailies.streak(date);
        Some(format!("Streak: {}", counted(streak, "day")))
    }

    /// The most important first.
    fn end_words(&self, result: &Summary, cols: u16, theme: &Theme) -> Vec<Line<'static>> {
        let was = self.news(result).map(|news| format!("Your best was {}.", news.was));
        let shortfall = (!result.setup().is_puzzle() && !result.setup().is_match() && !result.has_result())
            .then(|| self.session.state().verdict());
        let paragraphs = [
            self.race_result().map_or((None, theme.text), |race| (Some(race.words), lead_style(race.order, theme))),
            (was, theme.good),
            (shortfall, theme.warning),
            (next_step(result), theme.text),
            (self.record_against().or_else(|| self.streak()).or_else(|| self.earlier_figures(result)), theme.muted),
        ];
        let mut lines = Vec::from_iter(
            paragraphs.into_iter().filter_map(|(text, style)| Some(wrap(&text?, cols, style))).flatten(),
        );
        if let Some(past) = &self.past.value
            && self.shows_averages(result)
        {
            lines.extend(past.averages.map(|average| average_line(average, cols, theme)));
        }
        lines
    }

    /// The roomiest card that fits, or else the tightest.
    fn end_heights(&self, result: &Summary, room: Rect, theme: &Theme) -> Heights {
        let words = self.end_words(result, room.width.saturating_sub(4), theme).len() as u16;
        let choices = self.choices().len() as u16;
        let has_awards = result.stars().is_some()
            || (result.medals().is_some() && !(result.assisted && self.session.race().is_some()));
        let heights = |(figure, awards, gap): (u16, u16, u16)| Heights {
            figure: if theme.ascii && figure < 5 { 1 } else { figure },
            awards: if has_awards { awards + gap } else { 0 },
            words: words + gap,
            choices,
        };
        let tightest = Heights { words: words.min(1), ..heights((1, 1, 0)) };
        let sizes =
            [(12, 5, 1), (7, 3, 1), (4, 3, 1), (4, 3, 0), (3, 3, 0), (3, 1, 0), (3, 0, 0), (1, 1, 0), (1, 0, 0)];
        let wide_enough = sizes.into_iter().filter(|&(figure, ..)| 4 * figure <= room.width);
        wide_enough.map(heights).find(|heights| heights.total() <= room.height).unwrap_or(tightest)
    }

    pub(super) fn end_card_height(&self, room: Rect, theme: &Theme) -> u16 {
        self.end_heights(&Summary::of(self.session.played()), room, theme).total()
    }

    pub(super) fn draw_end_card(&mut self, ui: &mut Ui, area: Rect) {
        let (theme, result) = (ui.theme, Summary::of(self.session.played()));
        let heights = self.end_heights(&result, area, theme);
        let inside = ui.overlay(area, "");
        let is_good = self.is_good(&result);
        let heading_style = if is_good { theme.cheer } else { theme.text.bold() };
        ui.centred(area.inner(PADDING), &format!(" {} ", self.heading(&result)), heading_style);

        let rows = heights.choices.min(inside.height.saturating_sub(2));
        let [top, choices] = Layout::vertical([Fill(1), Length(rows)]).areas(inside);
        self.draw_choices(ui, choices);
        let [figure, unit, awards, words] =
            Layout::vertical([Length(heights.figure), Length(1), Length(heights.awards), Fill(1)]).areas(top);
        let (mut large, caption) = headline(&result);
        if is_about_time(&result) && figure.height > 1 && font::width(&large) > figure.width.into() {
            // The Time pane has the last digit too.
            large.pop();
        }
        let style = if is_good { Style::new().fg(theme.tile(2).face).bold() } else { theme.accent };
        draw_large(ui, figure, &large, style);
        ui.centred(unit, &caption, theme.text);
        // An even height has a row of air on top.
        let air = u16::from(awards.height > 0 && awards.height % 2 == 0);
        let awards = Rect { y: awards.y + air, height: awards.height - air, ..awards }.inner(PADDING);
        match (result.stars(), result.medals()) {
            _ if awards.is_empty() => {}
            (Some(stars), _) => draw_stars(ui, awards, stars),
            (_, Some(medals)) => draw_medals(ui, awards, medals, result.medal()),
            _ => {}
        }
        if self.earlier_games(&result).iter().any(|game| game.assisted) && heights.words > 1 {
            ui.caption(area, "* assisted", theme.muted);
        }
        ui.render(Paragraph::new(self.end_words(&result, words.inner(PADDING).width, theme)).centered(), words);
    }
}
