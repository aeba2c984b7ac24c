//! What a match adds to the screen: the opponent's face and lines, both sides' ready chains, and the blows.
//!
//! Read [`Duel`] first. `frames.rs` draws what is on and between the two boards' frames, and `middle.rs` the panes.

mod banter;
mod character;
mod frames;
mod middle;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

pub use character::{Character, FACE, Mood};

use ratatui::style::Style;

use crate::games::Seat;
use crate::games::drop::versus::{Blow, Match, ReadyChain};
use crate::tui::board::Tempo;
use crate::tui::theme::Theme;
use banter::Banter;

/// More than a plain chain of two sends.
const GREAT_ATTACK: u32 = 5;
const LEAST_COUNTER: u32 = 3;
const VOLLEY_TIME: Duration = Duration::from_millis(420);
const GREAT_VOLLEY_TIME: Duration = Duration::from_millis(1100);

/// The colour of what a side does: good news for the first player, and bad news from the other.
fn tone(seat: Seat, theme: &Theme) -> Style {
    if seat == Seat::First { theme.good } else { theme.warning }
}

/// A drop that cancelled or sent stones.
#[derive(Clone, Copy)]
struct Strike {
    blow: Blow,
    /// It cancelled an attack, and not just pressure.
    is_counter: bool,
}

impl Strike {
    /// The strike of the drop that led to `game`, if it was one.
    fn before(game: &Match) -> Option<Self> {
        let [blow, _] = game.waiter().recent_blows;
        let aimed: u32 = game.mover().recent_blows.iter().map(|attack| attack.sent).sum();
        let is_counter = blow.cancelled.min(aimed) >= LEAST_COUNTER;
        (blow.cancelled + blow.sent > 0).then_some(Self { blow, is_counter })
    }

    fn is_great(self) -> bool {
        self.is_counter || self.blow.sent >= GREAT_ATTACK
    }
}

/// A strike in motion.
struct Volley {
    from: Seat,
    strike: Strike,
    since: Instant,
    time: Duration,
}

impl Volley {
    /// From 0 to 1.
    fn progress(&self, now: Instant) -> f32 {
        now.saturating_duration_since(self.since).div_duration_f32(self.time)
    }
}

/// A match as far as its picture has come. All that is here is worked out once for each drop.
pub struct Duel {
    shown: Match,
    /// The position after the cascade that is playing. Nothing of it is given away until that is over.
    coming: Option<(Match, Tempo)>,
    ready: [Option<ReadyChain>; 2],
    /// What each side's last drop did.
    strikes: [Option<Strike>; 2],
    volley: Option<Volley>,
    /// Absent when the other side is a person.
    banter: Option<Banter>,
}

impl Duel {
    pub fn new(game: &Match) -> Self {
        let banter = Character::of(game.opponent()).map(Banter::new);
        let mut duel =
            Self { shown: game.clone(), coming: None, ready: [None; 2], strikes: [None; 2], volley: None, banter };
        duel.jump_to(game);
        duel
    }

    pub fn shown(&self) -> &Match {
        &self.shown
    }

    /// What the opponent is saying.
    fn line(&self) -> Option<&'static str> {
        self.banter.as_ref()?.line()
    }

    /// The seat whose name is lit: the one to drop, where two people could lose track.
    fn lit_seat(&self) -> Option<Seat> {
        (self.banter.is_none() && self.shown.loser().is_none()).then_some(self.shown.seat_to_move())
    }

    /// Shows a position that did not come about by one drop.
    pub fn jump_to(&mut self, game: &Match) {
        self.coming = None;
        self.volley = None;
        self.strikes = [None; 2];
        if let Some(banter) = &mut self.banter {
            banter.fall_silent();
        }
        self.show(game.clone(), None);
    }

    /// Takes note of a drop, whose cascade is about to play. It overtakes any that is still playing.
    pub fn expect(&mut self, game: &Match, tempo: Tempo, now: Instant) {
        self.catch_up(now);
        if *game != self.shown {
            self.strikes[self.shown.seat_to_move().index()] = None;
            self.coming = Some((game.clone(), tempo));
        }
    }

    pub fn advance(&mut self, is_mid_cascade: bool, now: Instant) {
        if !is_mid_cascade {
            self.catch_up(now);
        }
        self.volley.take_if(|volley| volley.progress(now) >= 1.0);
    }

    pub fn is_moving(&self) -> bool {
        self.volley.is_some()
    }

    fn catch_up(&mut self, now: Instant) {
        let Some((game, tempo)) = self.coming.take() else { return };
        let from = self.shown.seat_to_move();
        let strike = Strike::before(&game);
        if game.loser().is_some() || strike.is_some_and(|strike| strike.is_counter) {
            // The attack is no longer news.
            self.strikes = [None; 2];
        }
        self.strikes[from.index()] = strike.filter(|_| game.loser().is_none());
        if let Some(strike) = strike
            && tempo.stretch > 0.0
        {
            let time = if strike.is_great() { GREAT_VOLLEY_TIME } else { VOLLEY_TIME };
            self.volley = Some(Volley { from, strike, since: now, time: time.mul_f32(tempo.stretch) });
        }
        self.show(game, strike);
    }

    fn show(&mut self, game: Match, strike: Option<Strike>) {
        self.ready = Seat::BOTH.map(|seat| game.side(seat).ready_chain().filter(|_| game.loser().is_none()));
        if let Some(banter) = &mut self.banter {
            banter.react(&game, self.ready, strike);
        }
        self.shown = game;
    }
}
