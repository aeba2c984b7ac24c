//! The last row of a screen: keys on the left, buttons on the right.

use crate::settings::Action;
use crate::tui::canvas::{Canvas, beyond, take_right, width};
use crate::tui::screen::Target;
use ratatui::layout::Rect;

/// Some keys, and what they do.
pub type KeyTip = (String, &'static str);

pub struct Footer<'a> {
    /// The most needed first. Those that do not fit are left out.
    pub tips: &'a [KeyTip],
    pub buttons: &'a [(&'a str, Action)],
}

/// Writes as many tips as fit. One whose key is an action's first key can be clicked.
pub fn tips(canvas: &mut Canvas, mut row: Rect, tips: &[KeyTip]) {
    for (keys, meaning) in tips.iter().filter(|(keys, _)| !keys.is_empty()) {
        let needed = width(keys) + 1 + width(meaning);
        if needed > row.width {
            continue;
        }
        if let Some(action) = keys.parse().ok().and_then(|key| canvas.keys.action(key)) {
            canvas.hit(Rect { width: needed, ..row }, Target::Action(action));
        }
        let rest = canvas.text(row, keys, canvas.theme.accent);
        row = beyond(canvas.text(beyond(rest, 1), meaning, canvas.theme.muted), 2);
    }
}

impl Footer<'_> {
    pub fn draw(&self, canvas: &mut Canvas, mut row: Rect) {
        let names: u16 = self.buttons.iter().map(|(name, _)| width(name)).sum();
        let for_tips = if self.tips.is_empty() { 0 } else { 20 };
        let is_roomy = names + 5 * self.buttons.len() as u16 + for_tips <= row.width;
        for &(name, action) in self.buttons.iter().rev() {
            let (open, close) = if is_roomy { ("[ ", " ] ") } else { ("[", "]") };
            let needed = width(open) + width(name) + width(close);
            if needed <= row.width {
                let place = take_right(&mut row, needed);
                let rest = canvas.text(place, open, canvas.theme.border);
                let rest = canvas.text(rest, name, canvas.theme.text);
                canvas.text(rest, close, canvas.theme.border);
                canvas.hit(place, Target::Action(action));
            }
        }
        tips(canvas, Rect { width: row.width.saturating_sub(1), ..row }.intersection(beyond(row, 1)), self.tips);
    }
}
