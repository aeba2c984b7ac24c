//! The cheer for a move, which grows with its chain.

use crate::engine::Points;

const WORDS: [&str; 5] = ["", "NICE", "GREAT", "SUPERB", "UNREAL"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallOut {
    /// From 0 for a single line to 4.
    pub level: usize,
    /// Such as `chain ×3` or `Level 2`.
    pub news: String,
    /// All that the move has earned so far.
    pub points: Points,
}

impl CallOut {
    /// The call-out after step `step` of a cascade, which has cleared `tiles` so far.
    pub fn of_cascade(step: u32, tiles: usize, points: Points) -> Self {
        let by_tiles = match tiles {
            0..7 => 0,
            7..12 => 1,
            12..20 => 2,
            20..40 => 3,
            _ => 4,
        };
        let level = (step as usize - 1).max(by_tiles).min(WORDS.len() - 1);
        let news = match (step, level) {
            (1, 0) => String::new(),
            (1, _) => format!("{tiles} tiles"),
            _ => format!("chain ×{step}"),
        };
        Self { level, news, points }
    }

    pub fn word(&self) -> &'static str {
        WORDS[self.level]
    }

    /// All of it in one line, such as `◆◆ GREAT chain ×3 +140 ◆◆`.
    pub fn banner(&self) -> String {
        let (gems, points) = ("◆".repeat(self.level), format!("+{}", self.points));
        let parts = [&*gems, self.word(), &self.news, if self.points > 0 { &points } else { "" }, &gems];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }
}
