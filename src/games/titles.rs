//! Boards and games as the full screen names them: in words.

use super::variant_of;
use crate::engine::Setup;
use crate::engine::record::Header;
use crate::engine::text::counted;

/// Such as `7 rows, 5 columns, 7 letters`.
pub fn board(setup: &Setup) -> String {
    let mut parts = vec![counted(setup.size.rows, "row"), counted(setup.size.cols, "column")];
    parts.extend(variant_of(setup).info.types.as_ref().map(|types| counted(setup.types, types.noun)));
    if setup.target > 0 {
        parts.push(format!("target {}", setup.target));
    }
    if setup.count > 0 {
        parts.push(counted(setup.count, "board"));
    }
    parts.join(", ")
}

/// What sets a game apart within its mode: the name of a preset or of the opponent, or `Custom`.
pub fn difficulty(setup: &Setup) -> String {
    let variant = variant_of(setup);
    match variant.difficulty_of(setup) {
        _ if let Some(opponent) = setup.opponent => opponent.to_string(),
        Some(level) if variant.has_difficulties() => level.to_string(),
        _ if setup.count > 0 => format!("{} of {}", setup.count, setup.size),
        _ if !variant.has_difficulties() => setup.size.to_string(),
        _ => "Custom".into(),
    }
}

/// Such as `Drop · Classic · Normal`.
pub fn by_difficulty(setup: &Setup) -> String {
    format!("{} · {}", variant_of(setup).title(), difficulty(setup))
}

/// The same, but a board that is no preset is spelt out.
pub fn setup(setup: &Setup) -> String {
    let variant = variant_of(setup);
    match variant.difficulty_of(setup) {
        _ if setup.puzzle.is_some() || setup.level.is_some() => setup.title(),
        Some(_) => by_difficulty(setup),
        None if variant.info.square && !variant.has_difficulties() => by_difficulty(setup),
        None => format!("{} · {}", variant.title(), board(setup)),
    }
}

pub fn game(header: &Header) -> String {
    if header.daily.is_some() { header.title() } else { setup(&header.setup) }
}
