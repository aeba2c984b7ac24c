//! When each mistake is due for practice.

use std::collections::HashMap;

use jiff::civil::Date;
use jiff::{Timestamp, ToSpan};

use crate::store::{KeptReview, PracticeTry};

/// The days to wait after a miss, and after each success that follows it. After the last, a mistake is mastered.
const WAITS: [i8; 3] = [1, 3, 7];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mistake {
    /// When its game was started.
    pub started: Timestamp,
    /// The number of moves made before it.
    pub made: usize,
}

#[derive(Debug, Default, PartialEq)]
pub struct Schedule {
    /// The mistakes to practise today: first those that were missed before, then the new ones, the latest first.
    pub due: Vec<Mistake>,
    /// The first later day on which a mistake comes back.
    pub next_day: Option<Date>,
}

/// The day on which a mistake with these tries comes back. One that has never been missed does not.
fn comes_back(tries: &[&PracticeTry]) -> Option<Date> {
    let successes = tries.iter().rev().position(|practice_try| !practice_try.solved)?;
    Some(tries.last()?.day.saturating_add(WAITS.get(successes)?.days()))
}

impl Schedule {
    pub fn new(reviews: &[KeptReview], tries: &[PracticeTry], today: Date) -> Self {
        let mut tries_of: HashMap<Mistake, Vec<&PracticeTry>> = HashMap::new();
        for practice_try in tries {
            tries_of
                .entry(Mistake { started: practice_try.started, made: practice_try.made })
                .or_default()
                .push(practice_try);
        }
        let mut latest_first: Vec<&KeptReview> = reviews.iter().collect();
        latest_first.sort_by_key(|kept| std::cmp::Reverse(kept.started));
        latest_first.dedup_by_key(|kept| kept.started);
        let mut schedule = Self::default();
        let mut new = Vec::new();
        for kept in latest_first {
            for mistake in kept.mistakes.iter().map(|&made| Mistake { started: kept.started, made }) {
                let Some(tries) = tries_of.get(&mistake) else {
                    new.push(mistake);
                    continue;
                };
                match comes_back(tries) {
                    Some(day) if day <= today => schedule.due.push(mistake),
                    Some(day) => schedule.next_day = Some(day.min(schedule.next_day.unwrap_or(day))),
                    None => {}
                }
            }
        }
        schedule.due.append(&mut new);
        schedule
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use jiff::civil::date;

    #[test]
    fn a_miss_comes_back_after_one_three_and_seven_days_and_a_first_success_never() {
        let started = Timestamp::UNIX_EPOCH;
        let reviews = [KeptReview { started, accuracy: serde_json::from_str("50").unwrap(), mistakes: vec![4, 9] }];
        let practice_try = |made, day, solved| PracticeTry { started, made, day: date(2027, 1, day), solved };
        let tries = [
            practice_try(4, 1, true),
            practice_try(9, 1, false),
            practice_try(9, 2, true),
            practice_try(9, 5, true),
            practice_try(9, 12, true),
        ];
        let on = |day, count: usize| {
            let Schedule { due, next_day } = Schedule::new(&reviews, &tries[..count], date(2027, 1, day));
            (due.iter().map(|mistake| mistake.made).collect::<Vec<_>>(), next_day.map(Date::day))
        };
        assert_eq!([on(1, 0), on(1, 2), on(2, 2)], [(vec![4, 9], None), (vec![], Some(2)), (vec![9], None)]);
        assert_eq!([on(2, 3), on(5, 4), on(30, 5)], [(vec![], Some(5)), (vec![], Some(12)), (vec![], None)]);
    }
}
