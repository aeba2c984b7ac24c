//! A race in line mode.

use super::Dialogue;
use crate::coach::{Coach, JobHandle};
use crate::session::Session;
use std::time::Instant;

/// Lets the ghost catch up, and says how the race stands or how it has ended.
pub fn race_in_words<G: Dialogue>(session: &mut Session<G>, coach: &Coach) -> Option<String> {
    let clock = session.clock(Instant::now());
    let (race, own) = session.race_mut()?;
    while let Some(position) = race.coach_to_move(own, clock) {
        race.add_coach_move(position.own_move(coach, &JobHandle::default()));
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
