//! A race in line mode.

use std::time::Instant;

use crate::coach::{Coach, JobHandle};
use crate::session::Session;

/// Lets the ghost catch up, and says how the race stands or how it has ended.
pub fn race_in_words(session: &mut Session, coach: &Coach) -> Option<String> {
    let clock = session.clock(Instant::now());
    let (race, own) = session.race_mut()?;
    while let Some(position) = race.coach_to_move(own, clock) {
        race.add_coach_move(coach.own_move(position, &JobHandle::default()));
    }
    race.keep_up(own, clock);
    let standing = race.result(own).unwrap_or_else(|| race.lead()).words;
    Some(format!(
        "Race: {} ({}: {})",
        standing.trim_start_matches(['▲', '▼', ' ']),
        race.name().to_lowercase(),
        race.ghost_in_words()
    ))
}
