//! The games that bots play.

/// Runs `$body` with `$rules` as the type that plays `$setup`. Slide has a solver rather than bots, so it panics.
macro_rules! with_evaluated {
    ($setup:expr, $rules:ident => $body:expr) => {
        match $setup.game {
            $crate::engine::Game::Drop if $setup.mode == $crate::engine::Mode::Versus => {
                type $rules = $crate::games::drop::versus::Match;
                $body
            }
            $crate::engine::Game::Drop => {
                type $rules = $crate::games::drop::DropGame;
                $body
            }
            $crate::engine::Game::Swap if $setup.mode == $crate::engine::Mode::Journey => {
                type $rules = $crate::games::swap::journey::JourneyGame;
                $body
            }
            $crate::engine::Game::Swap => {
                type $rules = $crate::games::swap::SwapGame;
                $body
            }
            $crate::engine::Game::Slide => panic!("Slide has no bots"),
        }
    };
}
pub(crate) use with_evaluated;
