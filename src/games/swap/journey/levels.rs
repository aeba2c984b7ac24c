//! The built-in levels. Codes and stars name them by number, so they stay as they are.

use std::sync::OnceLock;

use super::file;
use crate::engine::{Invalid, Seed, Setup, SetupKind, invalid};

pub const CHAPTERS: [&str; 6] = ["Harvest", "Frost", "Crates", "Locks", "Cargo", "Moss"];
pub const PER_CHAPTER: u16 = 10;
pub const COUNT: u16 = PER_CHAPTER * CHAPTERS.len() as u16;

macro_rules! files {
    ($($stem:literal)*) => { [$(include_str!(concat!("../../../../assets/journey/", $stem, ".toml"))),*] };
}

static FILES: [&str; COUNT as usize] = files!(
    "01" "02" "03" "04" "05" "06" "07" "08" "09" "10" "11" "12" "13" "14" "15" "16" "17" "18" "19" "20"
    "21" "22" "23" "24" "25" "26" "27" "28" "29" "30" "31" "32" "33" "34" "35" "36" "37" "38" "39" "40"
    "41" "42" "43" "44" "45" "46" "47" "48" "49" "50" "51" "52" "53" "54" "55" "56" "57" "58" "59" "60"
);

/// Each level is parsed on first use.
static PARSED: [OnceLock<Result<Setup, Invalid>>; COUNT as usize] = [const { OnceLock::new() }; COUNT as usize];

/// Returns the level with this number, counted from 1.
pub fn setup(number: u16, seed: Seed) -> Result<Setup, Invalid> {
    if !(1..=COUNT).contains(&number) {
        return Err(invalid!("there is no level {number}: choose from 1 to {COUNT}"));
    }
    let index = usize::from(number - 1);
    let parsed = PARSED[index].get_or_init(|| file::read(FILES[index], Some(number)));
    Ok(parsed.clone()?.with_seed(seed))
}

/// Takes the number off a level that only claims to be a built-in one, so that it earns none of that level's stars.
pub fn without_false_number(mut claimed: Setup) -> Setup {
    let number = claimed.level().and_then(|level| level.number);
    let is_false = number.is_some_and(|number| setup(number, claimed.seed).as_ref() != Ok(&claimed));
    if is_false && let SetupKind::Level(level) = &mut claimed.kind {
        level.number = None;
    }
    claimed
}
