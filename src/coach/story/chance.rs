//! The story of a game of Drop or Swap, which is told against the coach's game or the other side of a match.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Duration;

use super::sources::{Gain, Source, gains};
use super::{Account, Entry, Passage, Story};
use crate::coach::hint::cascade;
use crate::coach::versus::{Attack, choose};
use crate::coach::{Review, Standing};
use crate::engine::text::{capitalised, counted};
use crate::engine::{Events, Game, Mode, Opponent, Points, Round, Rules, Status};
use crate::games::lessons;
use crate::games::{GameState, Seat};

/// A passage shows this many of a side's moves before the one that pays off.
const DROPS_OF_BUILDING: usize = 5;
const SWAPS_OF_BUILDING: usize = 2;
/// Where the winner of a match made no attack, the coach plays this many moves of the deal to show one.
const MOVES_OF_DEMONSTRATION: usize = 60;

/// One column of the account.
struct Side<'a> {
    /// The name within a sentence, such as `the coach`.
    name: String,
    round: &'a Round<GameState>,
    gains: Vec<Gain>,
}

impl<'a> Side<'a> {
    fn new(name: impl Into<String>, round: &'a Round<GameState>, seat: Seat) -> Self {
        Self { name: name.into(), round, gains: gains(round, seat) }
    }

    fn gains_from(&self, source: Source) -> impl Iterator<Item = &Gain> {
        self.gains.iter().filter(move |gain| gain.source == source)
    }

    fn amount_from(&self, source: Source) -> Points {
        self.gains_from(source).map(|gain| gain.amount).sum()
    }

    fn total(&self) -> Points {
        self.gains.iter().map(|gain| gain.amount).sum()
    }

    fn players(&self) -> usize {
        if self.round.start().as_match().is_some() { 2 } else { 1 }
    }

    /// Returns the indices of the moves that lead up to the one at `index`, and of that move.
    fn lead_up(&self, index: usize) -> Range<usize> {
        let most = if self.round.start().game() == Game::Drop { DROPS_OF_BUILDING } else { SWAPS_OF_BUILDING };
        index - self.players() * most.min(index / self.players())..index + 1
    }

    /// Shows this side at its best with one source. Single lines differ little, so of those it takes the richest run.
    fn best_of(&self, source: Source) -> Option<Passage> {
        let gains: Vec<Gain> = self.gains_from(source).copied().collect();
        let run_up_to = |last: usize| {
            let first = if source == Source::Lines { self.lead_up(gains[last].index).start } else { gains[last].index };
            &gains[gains.partition_point(|gain| gain.index < first)..=last]
        };
        let best = (0..gains.len()).map(run_up_to).max_by_key(|run| run.iter().map(|gain| gain.amount).sum::<Points>());
        self.building(best?)
    }

    /// Shows this side building up to the last of some `gains`, which have one source.
    fn building(&self, gains: &[Gain]) -> Option<Passage> {
        let &Gain { index, source, .. } = gains.last()?;
        let steps = self.round.steps();
        let deed = match source {
            Source::Lines => format!("set up and cleared {}", counted(gains.len(), "line")),
            Source::Chains(_) => format!("built and set off {}", cascade(steps[index].report.chain)),
            Source::SpecialTiles => "made good use of a special tile".into(),
            Source::Combinations => "brought two special tiles together and combined them".into(),
            Source::ClearedBoards => "cleared the whole board".into(),
            Source::RisingRows => "had a line ready for a rising row".into(),
            Source::SpareMoves => "finished the level with moves to spare".into(),
        };
        let indices = self.lead_up(index);
        let pay_off = if self.players() > 1 {
            format!("which sent {}", counted(gains.iter().map(|gain| gain.amount).sum::<Points>(), "stone"))
        } else {
            let points: Points = gains.iter().map(|gain| steps[gain.index].report.points).sum();
            let in_all: Points = steps[indices.clone()].iter().map(|step| step.report.points).sum();
            if in_all > points { format!("for +{points} (+{in_all} in all)") } else { format!("for +{points}") }
        };
        let noun = if self.round.start().game() == Game::Drop { "drop" } else { "swap" };
        let first = indices.start / self.players() + 1;
        let last = index / self.players() + 1;
        let moves = if first == last { format!("{noun} {last}") } else { format!("{noun}s {first} to {last}") };
        Some(Passage {
            title: format!("{}: {moves}", capitalised(&self.name)),
            words: format!("In {moves} of this deal, {} {deed}, {pay_off}.", self.name),
            ..Passage::of_game(self.round, indices, index)
        })
    }
}

/// The two sides, the player first.
struct Contest<'a> {
    sides: [Side<'a>; 2],
    /// The index of the side that did better.
    leader: usize,
}

impl Contest<'_> {
    fn sources(&self) -> BTreeSet<Source> {
        self.sides.iter().flat_map(|side| &side.gains).map(|gain| gain.source).collect()
    }

    fn account(&self, names: [String; 2], unit: &'static str) -> Account {
        let entry = |source: Source| Entry {
            name: capitalised(&source.name()),
            sign: source.sign(),
            amounts: self.sides.each_ref().map(|side| side.amount_from(source)),
        };
        Account { sides: names, unit, entries: self.sources().into_iter().map(entry).collect() }
    }

    fn lead_in(&self, source: Source) -> Points {
        self.sides[self.leader].amount_from(source).saturating_sub(self.sides[1 - self.leader].amount_from(source))
    }

    /// Returns the source in which the leader is furthest ahead, among those that are `wanted`.
    fn largest_difference(&self, wanted: fn(Source) -> bool) -> Option<Source> {
        let ahead = self.sources().into_iter().filter(|&source| wanted(source) && self.lead_in(source) > 0);
        ahead.max_by_key(|&source| self.lead_in(source))
    }

    fn difference_in_words(&self, source: Source, verb: &str, unit: &str) -> String {
        let leader = &self.sides[self.leader];
        let other = &self.sides[1 - self.leader];
        let rest = match other.amount_from(source) {
            0 => "none".into(),
            amount => amount.to_string(),
        };
        let most = counted(leader.amount_from(source), unit);
        format!(
            "The largest difference is in {}: {} {verb} {most} that way, and {} {rest}.",
            source.name(),
            leader.name,
            other.name
        )
    }

    fn story(&self, account: Account, verb: &str) -> Story {
        let leader = &self.sides[self.leader];
        let game = leader.round.start().game();
        let difference = match self.largest_difference(|_| true) {
            Some(Source::SpareMoves)
                if let Some(earlier) = self.largest_difference(|source| source != Source::SpareMoves) =>
            {
                let finale = self.difference_in_words(Source::SpareMoves, verb, account.unit);
                format!("{finale} Those reward passing early. Before the end, the largest was in {}.", earlier.name())
            }
            Some(source) => self.difference_in_words(source, verb, account.unit),
            None if account.entries.is_empty() => format!("Neither side {verb} a {}.", account.unit),
            None if account.entries.iter().all(|entry| entry.amounts[0] == entry.amounts[1]) => {
                "There is no difference between the two.".into()
            }
            None => String::new(),
        };
        // A finale only rewards what came before it, so it is the earlier play that has something to show.
        let is_shown = |source| source != Source::SpareMoves;
        let richest = self.sources().into_iter().filter(|&source| is_shown(source) && leader.amount_from(source) > 0);
        let shown = self.largest_difference(is_shown).or(richest.max_by_key(|&source| leader.amount_from(source)));
        let has_made_a_chain = self.sides[0].gains.iter().any(|gain| matches!(gain.source, Source::Chains(_)));
        let (advice, idea) = match shown {
            // Long chains are no use to a player who has yet to make a short one.
            Some(Source::Chains(_)) if !has_made_a_chain => Source::Chains(2),
            Some(source) => source,
            None if leader.players() > 1 => Source::Chains(2),
            None => Source::Lines,
        }
        .advice(game);
        Story {
            account: Some(account).filter(|account| !account.entries.is_empty()),
            difference,
            example: shown.and_then(|source| leader.best_of(source)),
            advice: advice.into(),
            lesson: lessons::teaching(game, idea),
            ..Story::default()
        }
    }
}

pub fn against_the_coach(round: &Round<GameState>, coach: &Round<GameState>) -> Story {
    let sides = [Side::new("you", round, Seat::First), Side::new("the coach", coach, Seat::First)];
    let own_end = round.state();
    let coach_end = coach.state();
    let is_for_survival = matches!(own_end, GameState::Drop(game) if game.mode() == Mode::Classic);
    let is_for_speed = matches!(own_end, GameState::Swap(game) if game.target().is_some());
    // Only where the result is a tie do the points say who did better.
    let merit = |side: &Side| {
        let end = side.round.state();
        let turns = if is_for_speed { end.turns() } else { 0 };
        (
            end.status() == Status::Won,
            is_for_survival && end.status() == Status::Playing,
            -i64::from(turns),
            side.total(),
        )
    };
    let leader = usize::from(merit(&sides[1]) >= merit(&sides[0]));
    let contest = Contest { sides, leader };
    let mut story = contest.story(contest.account(["You".into(), "Coach".into()], "point"), "scored");
    if is_for_survival && own_end.status() == Status::Over && coach_end.status() == Status::Playing {
        let tiles = |end: &GameState| end.board().tiles().count();
        let boards = format!(
            "You ended with {} on the board, when the coach had only {}.",
            counted(tiles(own_end), "tile"),
            tiles(coach_end)
        );
        story.difference = format!("{boards} {}", story.difference).trim().into();
    }
    Story { coach_result: Some(Standing::of(coach_end)), ..story }
}

pub fn of_match(round: &Round<GameState>, review: &Review) -> Story {
    let opponent = review.setup.opponent().unwrap_or(Opponent::Human);
    let names = Seat::BOTH.map(|seat| opponent.name_of(seat));
    let own_name = if opponent == Opponent::Human { &names[0] } else { "you" };
    let sides = [Side::new(own_name, round, Seat::First), Side::new(&names[1], round, Seat::Second)];
    let leader = match round.state().status() {
        Status::Won => 0,
        Status::Over => 1,
        Status::Playing => usize::from(sides[1].total() >= sides[0].total()),
    };
    let contest = Contest { sides, leader };
    let mut story = contest.story(contest.account(names, "stone"), "sent");
    let lost_to = review.winning_attack().filter(|attack| attack.seat == Seat::Second);
    story.attack = lost_to.and_then(|attack| attack_passage(&contest.sides[1], attack));
    if story.example.is_none() {
        let order = review.setup.turn_order();
        let clears = round.steps().iter().enumerate().filter(|(_, step)| step.report.chain > 0);
        let (own_clears, other_clears): (Vec<_>, Vec<_>) = clears.partition(|&(index, _)| order.is_own(index));
        let [own, other] = &contest.sides;
        let lines = counted(own_clears.len(), "line");
        let room =
            format!("It came down to room: {} cleared {lines}, and {} {}.", own.name, other.name, other_clears.len());
        story.difference = format!("{} {room}", story.difference).trim().into();
        story.example = demonstration(round.start());
    }
    if let (Some(attack), Some(example)) = (&story.attack, &story.example)
        && attack.start == example.start
    {
        story.example = story.attack.take();
    }
    story
}

/// Shows an attack from its building to the fall of its stones.
fn attack_passage(side: &Side, attack: Attack) -> Option<Passage> {
    let source = Source::of_cascade(attack.chain);
    let building = side.building(&[Gain { index: attack.index, source, amount: attack.stones.into() }])?;
    let indices = side.lead_up(attack.index).start..attack.end();
    Some(Passage { moves: Passage::of_game(side.round, indices, attack.index).moves, ..building })
}

/// Lets a builder of chains play the player's tiles against a quiet opponent, and shows its best attack.
fn demonstration(start: &GameState) -> Option<Passage> {
    let mut round = Round::new(start.clone());
    while round.state().status() == Status::Playing && round.steps().len() < MOVES_OF_DEMONSTRATION {
        let game = round.state().as_match()?;
        let bot = if game.seat_to_move() == Seat::First { Opponent::Beaver } else { Opponent::Tortoise };
        round.play(choose(bot, game)?.into(), Duration::ZERO, &mut Events::ignored()).ok()?;
    }
    let side = Side::new("the coach", &round, Seat::First);
    side.building(&[*side.gains.iter().max_by_key(|gain| gain.amount)?])
}
