//! Boards and games as the full screen names them: in words.

use super::variant_of;
use crate::engine::text::counted;
use crate::engine::{Setup, SetupKind};
use crate::games::record::Header;

/// Such as `7 rows, 5 columns, 7 letters`.
pub fn board(setup: &Setup) -> String {
    let mut parts = vec![counted(setup.size.rows, "row"), counted(setup.size.cols, "column")];
    parts.extend(variant_of(setup).info.types.as_ref().map(|types| counted(setup.types, types.noun)));
    if let Some(target) = setup.target {
        parts.push(format!("target {target}"));
    }
    if let SetupKind::Series { boards } = setup.kind {
        parts.push(counted(boards, "board"));
    }
    parts.join(", ")
}

/// What sets a game apart within its mode: the name of a preset or of the opponent, or `Custom`.
pub fn difficulty(setup: &Setup) -> String {
    let variant = variant_of(setup);
    match setup.kind {
        SetupKind::Match(opponent) => opponent.to_string(),
        SetupKind::Series { boards } => format!("{boards} of {}", setup.size),
        _ if variant.has_difficulties() => {
            variant.difficulty_of(setup).map_or("Custom".into(), |preset| preset.to_string())
        }
        _ => setup.size.to_string(),
    }
}

/// Such as `Drop · Classic · Normal`.
pub fn by_difficulty(setup: &Setup) -> String {
    format!("{} · {}", variant_of(setup).title(), difficulty(setup))
}

/// The title of a setup. A board that is no preset is spelt out.
pub fn setup(setup: &Setup) -> String {
    let variant = variant_of(setup);
    let is_named_by_size = variant.info.square && !variant.has_difficulties();
    if matches!(setup.kind, SetupKind::Puzzle(_) | SetupKind::Level(_)) {
        setup.title()
    } else if variant.difficulty_of(setup).is_some() || is_named_by_size {
        by_difficulty(setup)
    } else {
        format!("{} · {}", variant.title(), board(setup))
    }
}

pub fn game(header: &Header) -> String {
    if header.daily.is_some() { header.title() } else { setup(&header.setup) }
}
