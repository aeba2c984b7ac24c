//! The panes of a review: its figures, its chart, its stages, its list of moves and its words on one of them.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Row, Table};

use crate::coach::{Caveat, Grade, GradedMove, Objective, Review, Stages, Standing};
use crate::engine::text::{Precision, stopwatch};
use crate::games::lessons::NumberedLesson;
use crate::settings::Action;
use crate::tui::input::Target;
use crate::tui::theme::Theme;
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{Bars, Picker, PickerRow, Value, draw_large};

const ACCURACY_WIDTH: u16 = 19;
const WIDEST_STAGES: u16 = 52;

fn style_of(grade: Grade, theme: &Theme) -> Style {
    match grade {
        Grade::Best | Grade::Good => theme.good,
        Grade::Inaccuracy => theme.accent,
        Grade::Mistake | Grade::Blunder => theme.warning,
    }
}

pub fn verdict(graded: &GradedMove, review: &Review, cols: u16, theme: &Theme) -> Vec<Line<'static>> {
    wrap(&graded.verdict(review.objective), cols, style_of(graded.grade, theme))
}

pub fn lesson_link(ui: &Ui, cols: u16, numbered: NumberedLesson) -> Vec<Line<'static>> {
    wrap(&format!("Lesson ({}): {}", ui.keys.label(Action::Learn), numbered.lesson.name), cols, ui.theme.text)
}

pub struct ReviewPanes<'a> {
    pub review: &'a Review,
    /// The coach's result on the same deal, once it has one.
    pub coach_result: Option<Standing>,
    pub title: &'a str,
    /// What the coach is busy with, until it is done.
    pub work: Option<String>,
}

impl ReviewPanes<'_> {
    pub fn findings(&self, cols: u16, theme: &Theme) -> Vec<Line<'static>> {
        let review = self.review;
        let comparison = review.result_lines(self.coach_result);
        let mut findings: Vec<(String, Style)> = comparison.into_iter().zip([theme.text.bold(), theme.text]).collect();
        if let Some(stages) = review.stages() {
            findings.extend(stages.findings().into_iter().map(|text| (text, theme.text)));
        }
        findings.extend(review.luck_in_words().map(|text| (text, theme.text)));
        findings.extend(review.faults().map(|text| (text, theme.text)));
        findings.extend(self.work.clone().map(|text| (text, theme.muted)));
        findings.into_iter().flat_map(|(text, style)| wrap(&text, cols, style)).collect()
    }

    /// The height of the findings in a pane of this width. It does not shrink while the coach works.
    pub fn findings_height(&self, cols: u16, theme: &Theme) -> u16 {
        let beside = if cols >= 3 * ACCURACY_WIDTH { ACCURACY_WIDTH } else { 0 };
        let lines = self.findings(cols.saturating_sub(beside + 4), theme).len() as u16;
        2 + if beside > 0 { lines.max(4) } else { lines }
    }

    pub fn draw_findings(&self, ui: &mut Ui, area: Rect) {
        let accuracy = self.review.accuracy.map_or("…".into(), |accuracy| accuracy.to_string());
        let (title, words) = if area.width >= 3 * ACCURACY_WIDTH {
            let [figure, words] = Layout::horizontal([Length(ACCURACY_WIDTH), Fill(1)]).areas(area);
            let inside = ui.pane(figure, "Accuracy");
            if self.review.accuracy.is_some() {
                draw_large(ui, inside, &accuracy, ui.theme.accent);
                if self.review.luck().is_some() {
                    ui.caption(figure, "0% is chance", ui.theme.muted);
                }
            }
            (format!("Review · {}", self.title), words)
        } else {
            (format!("Accuracy {accuracy}"), area)
        };
        let inside = ui.pane(words, &title).inner(PADDING);
        ui.render(Paragraph::new(self.findings(inside.width, ui.theme)), inside);
    }

    pub fn draw_chart(&self, ui: &mut Ui, area: Rect, chosen: usize) {
        let review = self.review;
        let mut values = review.forecasts();
        values.resize(review.grades.as_ref().map_or(0, |grades| grades.total) + 1, 0.0);
        let mut marked: Vec<usize> = review.costliest(Grade::Mistake).into_iter().map(|place| place + 1).collect();
        // Where most bars would have a mark, only the costliest moves get one.
        marked.truncate(usize::from(area.width / 5));
        marked.sort_unstable();
        let inside = ui.pane(area, review.chart_title()).inner(PADDING);
        if review.has_two_scales() {
            ui.caption(area, "if the coach played on", ui.theme.muted);
        }
        Bars { values: &values, least_top: 1.0, marked: &marked, current: Some(chosen + 1) }.draw(ui, inside);
    }

    pub fn draw_list(&self, ui: &mut Ui, area: Rect, list: &mut Picker) {
        let moves = self.review.moves();
        let objective = self.review.objective;
        let inside = ui.pane(area, "Moves");
        let caption = match objective {
            Objective::Moves => "cost in moves".into(),
            _ if !objective.has_costs() => String::new(),
            _ => format!("cost at your strength, in {}s", objective.noun()),
        };
        ui.caption(area, &caption, ui.theme.muted);
        list.draw(ui, inside, moves.len(), 1, |place| {
            let GradedMove { turn, played, grade, cost, is_fatal, .. } = &moves[place];
            let sign = if *grade >= Grade::Mistake { '✗' } else { ' ' };
            let cost = if *is_fatal {
                "game".into()
            } else if objective.has_costs() {
                objective.rounded(*cost).to_string()
            } else {
                String::new()
            };
            PickerRow::new(format!("{sign}{turn:>3}. {played}"), Value::Note(format!("{} {cost:>4}", grade.name())))
        });
    }

    /// What the coach says of one move.
    fn remarks(&self, ui: &Ui, cols: u16, chosen: usize) -> Vec<Line<'static>> {
        let review = self.review;
        let theme = ui.theme;
        let Some(graded) = review.moves().get(chosen) else {
            return wrap(review.caveat.map_or("", Caveat::sentence), cols, theme.text);
        };
        let mut lines = verdict(graded, review, cols, theme);
        lines.extend(graded.why(review.objective).into_iter().flat_map(|why| wrap(&why, cols, theme.text)));
        lines
    }

    pub fn draw_remarks(&self, ui: &mut Ui, area: Rect, chosen: usize) {
        let inside = ui.pane(area, "Coach").inner(PADDING);
        let mut lines = self.remarks(ui, inside.width, chosen);
        if let Some(lesson) = self.review.moves().get(chosen).and_then(|graded| graded.lesson(self.review.setup.game)) {
            lines.extend(lesson_link(ui, inside.width, lesson));
        }
        if let Some(caveat) = self.review.caveat
            && !self.review.moves().is_empty()
        {
            lines.extend(wrap(caveat.sentence(), inside.width, ui.theme.muted));
        }
        ui.render(Paragraph::new(lines), inside);
    }
}

/// Draws the table of stages, scrolled so that the `chosen` one is in view.
pub fn draw_stages(ui: &mut Ui, area: Rect, stages: &Stages, chosen: usize) {
    let theme = ui.theme;
    let inside = ui.pane(area, "Stages").inner(PADDING).centered_horizontally(Length(WIDEST_STAGES));
    let shown = usize::from(inside.height.saturating_sub(1));
    let costliest = stages.costliest();
    let first = (chosen + 1).saturating_sub(shown);
    let row = |[name, figures @ ..]: [String; 4]| {
        Row::new([Line::raw(name)].into_iter().chain(figures.map(|figure| Line::raw(figure).right_aligned())))
    };
    let rows = stages.all.iter().enumerate().skip(first).map(|(nth, stage)| {
        let pointer = if nth == chosen { "▶" } else { " " };
        let mark = if Some(nth) == costliest { " ✗" } else { "" };
        let name = format!("{pointer}{}{mark}", stage.name);
        let cells = [name, stage.moves.to_string(), stage.fewest.to_string(), stopwatch(stage.time, Precision::Millis)];
        row(cells).style(if Some(nth) == costliest { theme.warning } else { theme.text })
    });
    let header = row(["", "Moves", "Fewest", "Time"].map(String::from)).style(theme.muted);
    ui.render(Table::new(rows, [Fill(1), Length(5), Length(6), Length(9)]).header(header), inside);
    for (place, nth) in inside.rows().skip(1).zip(first..stages.all.len()) {
        ui.hit(place, Target::Tab(nth));
    }
    ui.caption(area, "fewest from where each began", theme.muted);
    if first + shown < stages.all.len() {
        ui.right(area.inner(PADDING).rows().next_back().unwrap_or_default(), " ▼ more ", theme.accent);
    }
}
