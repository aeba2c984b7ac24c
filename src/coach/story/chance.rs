//! The story of a game of Drop or Swap, which is told against the coach's game or the other side of a match.

use std::collections::BTreeSet;
use std::time::Duration;

use super::side::{GOAL_HIT, Side};
use super::sources::{Gain, Source};
use super::{Account, Entry, Passage, Story, per_turn};
use crate::coach::versus::{Attack, choose};
use crate::coach::{Course, Objective, Review, Standing};
use crate::engine::text::{capitalised, counted};
use crate::engine::{Events, Game, Mode, Opponent, Round, Rules, Status};
use crate::games::lessons::{self, Idea};
use crate::games::swap::journey::goals;
use crate::games::{GameState, Seat};

/// Where the winner of a match made no attack, the coach plays this many moves of the deal to show one.
const MOVES_OF_DEMONSTRATION: usize = 60;

/// Advice for a game of Drop whose end matters more than its account, with the idea of its lesson.
const STAY_ALIVE: (&str, Idea) = ("Stay alive first: keep every column low, and clear lines as they come.", Idea::Low);
const KEEP_ROOM: (&str, Idea) =
    ("Keep room for a bad run of tiles: leave pairs open, and every column low.", Idea::Low);
const ANSWER_ATTACKS: (&str, Idea) = (
    "Hold a chain in reserve, and set it off just after the other side attacks: it cancels their stones.",
    Idea::SetUp,
);

impl Story {
    fn advise(&mut self, (advice, idea): (&str, Idea)) {
        self.advice = advice.into();
        self.lesson = lessons::teaching(Game::Drop, idea);
    }
}

/// The two sides, the player first.
struct Contest<'a> {
    sides: [Side<'a>; 2],
    /// The index of the side that did better.
    leader: usize,
    /// The turns of each side, in a game that is a race for few of them. The sides are then compared turn for turn.
    turns: Option<[u32; 2]>,
}

impl Contest<'_> {
    fn sources(&self) -> BTreeSet<Source> {
        self.sides.iter().flat_map(|side| &side.gains).map(|gain| gain.source).collect()
    }

    fn account(&self, names: [String; 2], unit: &'static str) -> Account {
        let entry = |source: Source| Entry {
            name: capitalised(&source.name()),
            amounts: self.sides.each_ref().map(|side| side.amount_from(source)),
        };
        Account { sides: names, unit, turns: self.turns, entries: self.sources().into_iter().map(entry).collect() }
    }

    /// Returns what a side earned from a source: in all, or for each turn where turns count.
    fn earned(&self, side: usize, source: Source) -> f64 {
        per_turn(self.sides[side].amount_from(source), side, self.turns)
    }

    /// Returns how far the leader is ahead in a source. It is below zero where they trail.
    fn lead_in(&self, source: Source) -> f64 {
        self.earned(self.leader, source) - self.earned(1 - self.leader, source)
    }

    /// Returns the source in which the leader is furthest ahead.
    fn largest_difference(&self) -> Option<Source> {
        let ahead = self.sources().into_iter().filter(|&source| self.lead_in(source) > 0.0);
        ahead.max_by(|&a, &b| self.lead_in(a).total_cmp(&self.lead_in(b)))
    }

    fn difference_in_words(&self, source: Source, verb: &str, unit: &str) -> String {
        let (digits, per) = if self.turns.is_some() { (1, " a turn") } else { (0, "") };
        let most = counted(format!("{:.digits$}", self.earned(self.leader, source)), unit);
        let others = self.earned(1 - self.leader, source);
        let rest = if others > 0.0 { format!("{others:.digits$}") } else { "none".into() };
        let is_outdone = self.sources().into_iter().any(|other| -self.lead_in(other) > self.lead_in(source));
        let favour = if is_outdone { " for the winner" } else { "" };
        let which = if self.sources().len() > 1 { "largest" } else { "whole" };
        format!(
            "The {which} difference{favour} is in {}: {} {verb} {most}{per} that way, and {} {rest}.",
            source.name(),
            self.sides[self.leader].name,
            self.sides[1 - self.leader].name
        )
    }

    /// Whether the player's Marathon ended so much sooner than the coach's that its length explains the points.
    fn ended_early(&self) -> bool {
        let [own, coach] = self.sides.each_ref().map(|side| side.round.state());
        let is_marathon = matches!(own, GameState::Drop(game) if game.mode() == Mode::Marathon);
        is_marathon && own.status() == Status::Over && 3 * own.turns() < coach.turns()
    }

    /// In a game for one, compares the two by what counted, unless that is the points.
    fn outcome_in_words(&self, was_unlucky: bool) -> Option<String> {
        let [own, coach] = &self.sides;
        let own_end = own.round.state();
        let coach_end = coach.round.state();
        let own_turns = own_end.turns();
        let coach_turns = coach_end.turns();
        match (own_end, own_end.status(), coach_end.status()) {
            (GameState::Journey(_), Status::Won, Status::Won) if own_turns <= coach_turns => Some(format!(
                "Well played: you passed in {}, and the coach needed {coach_turns} on the same deal.",
                counted(own_turns, "move")
            )),
            _ if self.leader == 0 => None,
            _ if self.ended_early() => Some(format!(
                "Your game ended after only {}. The coach's lasted {coach_turns} on the same deal, and so had far \
                 longer to score.",
                counted(own_turns, "drop")
            )),
            (GameState::Drop(_), Status::Over, Status::Playing) if was_unlucky => Some(format!(
                "Your game ended after {}. The coach was still going, since its board happened to suit the last tiles \
                 better.",
                counted(own_turns, "drop")
            )),
            (GameState::Drop(game), Status::Over, Status::Playing) if game.mode() == Mode::Classic => Some(format!(
                "Your game ended after {}, with {} on the board. With the same tiles the coach had only {} there, and \
                 was still going.",
                counted(own_turns, "drop"),
                counted(own_end.board().tiles().count(), "tile"),
                coach_end.board().tiles().count()
            )),
            (GameState::Swap(game), Status::Won, Status::Won) if own_turns > coach_turns => Some(format!(
                "The aim was to reach {} in few turns. You took {own_turns} turns, and the coach only {coach_turns} on \
                 the same deal.",
                counted(game.target()?, "point")
            )),
            (GameState::Journey(level), Status::Over, Status::Won) => Some(format!(
                "You ran out of moves with {} to go. The coach passed the same deal in {}.",
                goals::in_words(level.standings()),
                counted(coach_turns, "move")
            )),
            (GameState::Journey(_), Status::Won, Status::Won) if own_turns > coach_turns => Some(format!(
                "You passed in {}. The coach took only {coach_turns} on the same deal.",
                counted(own_turns, "move")
            )),
            _ => None,
        }
    }

    fn story(&self, account: Account, verb: &str) -> Story {
        let leader = &self.sides[self.leader];
        let game = leader.round.start().game();
        let largest = self.largest_difference();
        let difference = match largest {
            Some(source) => self.difference_in_words(source, verb, account.unit),
            None if account.entries.is_empty() => format!("Neither side {verb} a {}.", account.unit),
            None if account.entries.iter().all(|entry| entry.amounts[0] == entry.amounts[1]) => {
                "There is no difference between the two.".into()
            }
            None => String::new(),
        };
        let richest = self.sources().into_iter().filter(|&source| leader.amount_from(source) > 0);
        let shown = largest.or(richest.max_by_key(|&source| leader.amount_from(source)));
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
            sources: account.entries.clone(),
            account: Some(account).filter(|account| !account.entries.is_empty()),
            difference,
            example: shown.and_then(|source| leader.best_of(source)),
            advice: advice.into(),
            lesson: lessons::teaching(game, idea),
            ..Story::default()
        }
    }
}

pub fn against_the_coach(round: &Round<GameState>, review: &Review, coach: &Round<GameState>) -> Story {
    let sides = [Side::new("you", round, Seat::First), Side::new("the coach", coach, Seat::First)];
    let own_end = round.state();
    let coach_end = coach.state();
    let is_for_survival = matches!(own_end, GameState::Drop(game) if game.mode() == Mode::Classic);
    let is_for_speed = review.objective == Objective::Turns;
    let was_unlucky = is_for_survival && matches!(review.course, Some(Course::Overtaken { .. }));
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
    let turns = is_for_speed.then(|| [own_end.turns(), coach_end.turns()]);
    let names = || ["You".into(), "Coach".into()];
    let mut contest = Contest { sides, leader, turns };
    let mut story = contest.story(contest.account(names(), "point"), "scored");
    if let Some(goal) = contest.sides[0].hardest_goal() {
        contest.sides = contest.sides.map(Side::counting_goals);
        story = Story { sources: story.sources, ..contest.story(contest.account(names(), GOAL_HIT), "made") };
        story.advice = format!("{} {}", goals::advice(goal), story.advice);
    }
    if contest.ended_early() {
        story.example = contest.sides[1].best_of(Source::Lines);
        story.advise(STAY_ALIVE);
    } else if was_unlucky {
        story.advise(KEEP_ROOM);
    }
    Story { outcome: contest.outcome_in_words(was_unlucky), coach_result: Some(Standing::of(coach_end)), ..story }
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
    let contest = Contest { sides, leader, turns: None };
    let mut story = contest.story(contest.account(names, "stone"), "sent");
    let lost_to = review.winning_attack().filter(|attack| attack.seat == Seat::Second);
    story.attack = lost_to.and_then(|attack| attack_passage(&contest.sides[1], attack));
    if lost_to.is_some() {
        story.advise(ANSWER_ATTACKS);
    } else if round.state().status() == Status::Over {
        story.advise(KEEP_ROOM);
    }
    if story.example.is_none() || (review.winning_attack().is_none() && round.state().status() != Status::Playing) {
        let order = review.setup.turn_order();
        let clears = round.steps().iter().enumerate().filter(|(_, step)| step.report.chain > 0);
        let (own_clears, other_clears): (Vec<_>, Vec<_>) = clears.partition(|&(index, _)| order.is_own(index));
        let [own, other] = &contest.sides;
        let lines = counted(own_clears.len(), "line");
        let room =
            format!("It came down to room: {} cleared {lines}, and {} {}.", own.name, other.name, other_clears.len());
        story.difference = format!("{} {room}", story.difference).trim().into();
    }
    let winner = &contest.sides[leader];
    let loser = &contest.sides[1 - leader];
    if round.state().status() != Status::Playing && loser.total() > winner.total() {
        // The winner's lead in any one source is then beside the point.
        story.difference = format!(
            "{} sent more stones, but timing decided it: {} had room when they came.",
            capitalised(&loser.name),
            winner.name
        );
        story.example = story.attack.take().or(story.example);
    }
    if story.example.is_none() {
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
