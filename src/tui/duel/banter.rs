//! When an opponent speaks, what it says, and how it looks. It goes only by what both sides can see.

use super::Strike;
use super::character::{Character, Mood, Occasion};
use crate::engine::{Rng, Rules, Seed, Status};
use crate::games::Seat;
use crate::games::drop::versus::{Match, ReadyChain};

/// These count the drops of both sides.
const DROPS_BETWEEN_LINES: u32 = 14;
const DROPS_ON_SHOW: u32 = 6;
const MOST_LINES_PER_OCCASION: usize = 2;
/// A smaller chain or attack is not worth a remark.
const NOTABLE_STONES: u32 = 3;

#[derive(Clone, Copy)]
struct Remark {
    occasion: Occasion,
    line: &'static str,
    at_drop: u32,
}

pub struct Banter {
    pub character: &'static Character,
    /// Everything said in this match. Undo does not shorten it, so that no line comes twice.
    said: Vec<Remark>,
    on_show: Option<Remark>,
    /// The last blow, and the drop that dealt it.
    blow: Option<(Occasion, u32)>,
    /// The occasions that last, such as danger, the most pressing first.
    standing: Vec<Occasion>,
}

fn standing_occasions(game: &Match, ready: [Option<ReadyChain>; 2]) -> Vec<Occasion> {
    let has_chain = |seat: Seat| ready[seat.index()].is_some_and(|chain| chain.stones >= NOTABLE_STONES);
    let occasions = [
        (Occasion::Wins, game.status() == Status::Over),
        (Occasion::Loses, game.status() == Status::Won),
        (Occasion::Start, game.drops() < DROPS_ON_SHOW),
        (Occasion::InDanger, game.side(Seat::Second).well.is_nearly_buried()),
        (Occasion::SeesDanger, game.side(Seat::First).well.is_nearly_buried()),
        (Occasion::HasChain, has_chain(Seat::Second)),
        (Occasion::SeesChain, has_chain(Seat::First)),
    ];
    occasions.into_iter().filter_map(|(occasion, holds)| holds.then_some(occasion)).collect()
}

fn occasion_of(strike: Strike, striker: Seat) -> Option<Occasion> {
    let is_own = striker == Seat::Second;
    if strike.is_counter {
        Some(if is_own { Occasion::Counters } else { Occasion::IsCountered })
    } else if strike.blow.sent >= NOTABLE_STONES {
        Some(if is_own { Occasion::Attacks } else { Occasion::IsHit })
    } else {
        None
    }
}

/// Seeds a generator from the tiles on show. The game's seed is no use here: it also deals the hidden ones.
fn visible_rng(game: &Match) -> Rng {
    let tiles = game.mover().upcoming.iter().chain(&game.waiter().upcoming);
    Rng::new(Seed(tiles.fold(game.drops().into(), |seed: u64, tile| (seed << 5) + u64::from(tile.kind()))))
}

impl Banter {
    pub fn new(character: &'static Character) -> Self {
        Self { character, said: Vec::new(), on_show: None, blow: None, standing: Vec::new() }
    }

    pub fn line(&self) -> Option<&'static str> {
        self.on_show.map(|remark| remark.line)
    }

    pub fn mood(&self) -> Mood {
        let blow = self.blow.map(|(occasion, _)| occasion);
        let spoken = self.on_show.map(|remark| remark.occasion);
        blow.or(spoken).or(self.standing.first().copied()).map_or(Mood::Calm, Occasion::mood)
    }

    /// Drops whatever was about a position that has been left by a jump.
    pub fn fall_silent(&mut self) {
        self.on_show = None;
        self.blow = None;
    }

    /// Reacts to a new position, and to the `strike` that led to it.
    pub fn react(&mut self, game: &Match, ready: [Option<ReadyChain>; 2], strike: Option<Strike>) {
        let now = game.drops();
        let earlier = std::mem::replace(&mut self.standing, standing_occasions(game, ready));
        let has_ended = |occasion| earlier.contains(&occasion) && !self.standing.contains(&occasion);
        self.on_show.take_if(|remark| now >= remark.at_drop + DROPS_ON_SHOW || has_ended(remark.occasion));
        // The face keeps a blow in mind until the striker drops again.
        self.blow.take_if(|&mut (_, at_drop)| now >= at_drop + 2);

        if game.status() != Status::Playing {
            self.fall_silent();
            return self.speak(self.standing[0], game);
        }
        let has_kept_quiet = self.said.last().is_none_or(|last| now.abs_diff(last.at_drop) >= DROPS_BETWEEN_LINES);
        if let Some(strike) = strike
            && let Some(occasion) = occasion_of(strike, game.seat_to_move().other())
        {
            self.blow = Some((occasion, now));
            self.on_show = None;
            if has_kept_quiet || strike.is_great() {
                self.speak(occasion, game);
            }
        } else if has_kept_quiet && let Some(&occasion) = self.standing.iter().find(|new| !earlier.contains(new)) {
            self.speak(occasion, game);
        }
    }

    fn speak(&mut self, occasion: Occasion, game: &Match) {
        if self.said.iter().filter(|remark| remark.occasion == occasion).count() >= MOST_LINES_PER_OCCASION {
            return;
        }
        let lines = self.character.lines(occasion).iter().map(String::as_str);
        let fresh: Vec<&str> = lines.filter(|&line| self.said.iter().all(|remark| remark.line != line)).collect();
        self.on_show = visible_rng(game).pick(&fresh).map(|line| Remark { occasion, line, at_drop: game.drops() });
        self.said.extend(self.on_show);
    }
}
