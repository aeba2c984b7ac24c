//! How a try at a puzzle or an exercise went, in the words of both front ends.

use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    pub is_good: bool,
    pub heading: String,
    /// A number to show large, and what follows it.
    pub figure: Option<(String, String)>,
    pub remarks: Vec<String>,
}

impl Verdict {
    pub fn of_exercise(is_solved: bool, remark: String) -> Self {
        let heading = if is_solved { "Solved!" } else { "Not this way" };
        Self { is_good: is_solved, heading: heading.into(), figure: None, remarks: vec![remark] }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stop = if self.heading.ends_with('!') { "" } else { "." };
        write!(f, "{}{stop} {}", self.heading, self.remarks.join(" "))?;
        self.figure.iter().try_for_each(|(number, caption)| write!(f, "\n{number} {caption}"))
    }
}
