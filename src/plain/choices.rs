//! A numbered list to choose from, by number or by name.

use super::Console;
use crate::engine::text::quoted;
use crate::stop::Stop;

struct ListedChoice<T> {
    name: String,
    /// Said after the name, unless it is empty.
    remark: String,
    value: T,
}

pub struct ChoiceList<T> {
    /// What is chosen, as the prompt names it: `a game`.
    subject: &'static str,
    choices: Vec<ListedChoice<T>>,
    /// The index of the choice that an empty answer takes. Without one, it reads the list again.
    default: Option<usize>,
}

impl<T> ChoiceList<T> {
    pub fn of(subject: &'static str) -> Self {
        Self { subject, choices: Vec::new(), default: None }
    }

    pub fn add(&mut self, name: impl Into<String>, remark: impl Into<String>, value: T) {
        self.choices.push(ListedChoice { name: name.into(), remark: remark.into(), value });
    }

    /// Makes the choice that was added last the default, unless an earlier one is.
    pub fn suggest_last(&mut self) {
        self.default = self.default.or(self.choices.len().checked_sub(1));
    }

    pub fn ask(self, console: &mut Console) -> Result<T, Stop> {
        self.say(console)?;
        self.ask_unlisted(console, |_| None)
    }

    /// Asks without saying the list first. `read_other` may make sense of an answer that is not on the list.
    pub fn ask_unlisted(mut self, console: &mut Console, read_other: impl Fn(&str) -> Option<T>) -> Result<T, Stop> {
        let default =
            self.default.map_or(String::new(), |index| format!(", or nothing for {}", self.choices[index].name));
        let prompt = format!("Enter {}{default}: ", self.subject);
        loop {
            let answer = console.ask(&prompt)?;
            if let Some(index) = self.find(&answer) {
                return Ok(self.choices.swap_remove(index).value);
            } else if ["", "?", "help"].contains(&answer.to_lowercase().as_str()) {
                self.say(console)?;
            } else if let Some(value) = read_other(&answer) {
                return Ok(value);
            } else {
                let last = self.choices.len();
                console.say(format!(
                    "{} is not one of the choices: give a number from 1 to {last}, or a name.",
                    quoted(&answer)
                ))?;
            }
        }
    }

    pub fn say(&self, console: &mut Console) -> Result<(), Stop> {
        for (number, ListedChoice { name, remark, .. }) in (1..).zip(&self.choices) {
            let colon = if remark.is_empty() { "" } else { ": " };
            console.say(format!("{number}. {name}{colon}{remark}"))?;
        }
        Ok(())
    }

    /// Finds a choice by its number, by its name, or by the start of a word that no other name has.
    fn find(&self, answer: &str) -> Option<usize> {
        if answer.is_empty() {
            return self.default;
        }
        if let Ok(number) = answer.trim_end_matches('.').parse::<usize>() {
            return number.checked_sub(1).filter(|&index| index < self.choices.len());
        }
        let answer = answer.to_lowercase();
        let names: Vec<String> = self.choices.iter().map(|choice| choice.name.to_lowercase()).collect();
        let is_meant = |&index: &usize| format!(" {}", names[index]).contains(&format!(" {answer}"));
        let meant: Vec<usize> = (0..names.len()).filter(is_meant).collect();
        if let [only] = meant[..] { Some(only) } else { names.iter().position(|name| *name == answer) }
    }
}
