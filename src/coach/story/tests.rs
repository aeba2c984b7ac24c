use std::time::Duration;

use super::Story;
use crate::coach::bots::Bot;
use crate::coach::slide::next_step;
use crate::coach::tests::review_of;
use crate::coach::versus::choose;
use crate::coach::{Course, JobHandle, Review, play_same_deal};
use crate::engine::{Events, Game, Mode, Obstacle, Opponent, Rng, Rules, Seed, Setup, SetupKind, Size, Status};
use crate::games::record::{Header, Playthrough, Record};
use crate::games::slide::Push;
use crate::games::swap::journey::{goals, levels};
use crate::games::{GameState, Move, Seat, standard};
use crate::workshop::bot_move;

fn told(played: &Playthrough) -> (Review, Story) {
    let review = review_of(played.setup(), &played.round);
    let story = Story::tell(&played.round, &review, play_same_deal(played, &JobHandle::default()).as_ref());
    (review, story)
}

fn recorded(text: &str) -> Playthrough {
    Record::read(text.into()).unwrap().play().unwrap()
}

fn played(setup: Setup, mut player: impl FnMut(&GameState) -> Move) -> Playthrough {
    let mut played =
        Playthrough::deal(Header::new(setup, jiff::Timestamp::UNIX_EPOCH), &mut Events::ignored()).unwrap();
    while played.state().status() == Status::Playing {
        let choice = player(played.state());
        played.round.play(choice, Duration::ZERO, &mut Events::ignored()).unwrap();
    }
    played
}

fn played_by(bot: Bot, setup: Setup) -> Playthrough {
    let mut rng = Rng::new(setup.seed);
    played(setup, |state| match state.as_match() {
        Some(game) if game.seat_to_move() == Seat::Second => choose(game.opponent(), game).unwrap().into(),
        _ => bot_move(bot, state, &mut rng).unwrap(),
    })
}

fn against(opponent: Opponent, seed: u64) -> Setup {
    Setup { kind: SetupKind::Match(opponent), ..standard(Game::Drop, Mode::Versus).with_seed(Seed(seed)) }
}

fn after(start: &GameState, moves: impl IntoIterator<Item = Move>) -> GameState {
    moves.into_iter().fold(start.clone(), |state, choice| state.after(choice).unwrap().0)
}

#[test]
fn the_sources_add_up_to_the_score_in_every_mode() {
    let mut names = std::collections::BTreeSet::new();
    for seed in 0..12 {
        let dealt = |game, mode| standard(game, mode).with_seed(Seed(seed));
        let setups = [
            Setup { size: Size::new(5, 4), ..dealt(Game::Drop, Mode::Classic) },
            Setup { types: 3, ..dealt(Game::Drop, Mode::Marathon) },
            dealt(Game::Swap, Mode::Classic),
            dealt(Game::Swap, Mode::Arcade),
            levels::setup(5 * seed as u16 + 1, Seed(seed)).unwrap(),
        ];
        for round in setups.map(|setup| played_by(Bot::Greedy, setup).round) {
            let gains = super::sources::gains(&round, Seat::First);
            assert_eq!(gains.iter().map(|gain| gain.amount).sum::<u64>(), round.state().score());
            names.extend(gains.iter().map(|gain| gain.source.name()));
        }
    }
    for name in
        ["single lines", "chains of 3", "special tiles", "combined special tiles", "cleared boards", "spare moves"]
    {
        assert!(names.contains(name), "{name} in {names:?}");
    }
}

#[test]
fn a_weak_marathon_is_accounted_for_and_shown_the_coachs_best_chain() {
    let (review, story) = told(&recorded(include_str!("../../../tests/fixtures/reviews/marathon-400.tilefall")));
    let account = story.account.unwrap();
    assert_eq!(account.totals(), [400, 2860]);
    let widest = account.entries.iter().max_by_key(|entry| entry.amounts[1].saturating_sub(entry.amounts[0])).unwrap();
    assert!(story.difference.contains(&widest.name.to_lowercase()), "{}", story.difference);
    assert_eq!(review.moments().first().copied(), review.turning_point());

    let example = story.example.unwrap();
    let (last, building) = example.moves.split_last().unwrap();
    let (_, report) = after(&example.start, building.iter().map(|noted| noted.choice)).after(last.choice).unwrap();
    let deed = format!("a chain of {}, for {} points", report.chain, report.points);
    assert!(example.words.contains(&deed), "{}", example.words);
}

#[test]
fn the_answer_to_a_winning_chain_keeps_its_stones_off_when_it_is_played() {
    let mut answered = 0;
    for seed in 0..6 {
        let played = played_by(Bot::Greedy, against(Opponent::Beaver, seed));
        let (review, story) = told(&played);
        let sent = |seat| {
            let own = played.round.positions(0).filter(|(_, before, _)| before.seat_to_move() == seat);
            let sent =
                |(_, before, choice)| after(&before, [choice]).as_match().unwrap().side(seat).recent_blows[0].sent;
            u64::from(own.map(sent).sum::<u32>())
        };
        assert_eq!(story.account.unwrap().totals(), Seat::BOTH.map(sent));
        assert_eq!(story.difference.starts_with("You sent more"), sent(Seat::First) > sent(Seat::Second));
        let Some(Course::Unanswered { place }) = review.course else { continue };
        let graded = &review.moves()[place];
        let correction = graded.correction.as_ref().unwrap();
        let start = played.round.state_at(graded.index);
        let fallen = |moves: &[Move]| -> u32 {
            let fell =
                |made| after(&start, moves[..made].to_vec()).as_match().unwrap().side(Seat::First).recent_blows[0].fell;
            (1..=moves.len()).step_by(2).map(fell).sum()
        };
        let was_fatal = after(&start, correction.own.moves.clone()).status() == Status::Over;
        assert!(was_fatal || 2 * fallen(&correction.better.moves) <= fallen(&correction.own.moves));
        let keeps_all_off = fallen(&correction.better.moves) == 0;
        assert_eq!(graded.why(review.objective).unwrap().contains("keeps them all off"), keeps_all_off);
        assert!(story.turning.contains(&format!("at move {}, where {}", graded.turn, graded.better)));
        assert_ne!(after(&start, correction.better.moves.clone()).status(), Status::Over);
        assert!(review.moments().contains(&place));
        assert!(story.advice.contains("cancels"), "{}", story.advice);
        answered += 1;
    }
    assert!(answered >= 2, "{answered}");
}

#[test]
fn a_game_that_is_not_for_points_is_explained_by_what_does_count() {
    let level = played_by(Bot::Random, levels::setup(16, Seed(7105)).unwrap());
    let (_, story) = told(&level);
    assert!(story.outcome.unwrap().starts_with("You ran out of moves with 2 frost to go"));
    assert!(story.difference.contains("goal hits a turn"), "{}", story.difference);
    let [own_hits, coach_hits] = story.account.unwrap().totals();
    assert_eq!(own_hits + 2, coach_hits);
    assert_eq!(story.sources.iter().map(|entry| entry.amounts[0]).sum::<u64>(), level.state().score());
    assert!(story.advice.starts_with("Make your lines on the frost"), "{}", story.advice);
    let example = story.example.unwrap();
    let frost = |state: &GameState| goals::count(Obstacle::Frost, state.board());
    let end = after(&example.start, example.moves.iter().map(|noted| noted.choice));
    let cleared = frost(&example.start) - frost(&end);
    assert!(cleared > 1 && example.words.contains(&format!("for {cleared} goal hits")), "{}", example.words);

    let classic = Setup { target: Some(40), ..standard(Game::Swap, Mode::Classic).with_seed(Seed(1)) };
    let played = played_by(Bot::Random, classic);
    let took = format!("reach 40 points in few turns. You took {} turns,", played.state().turns());
    let (_, story) = told(&played);
    assert!(story.outcome.unwrap().contains(&took));
    let account = story.account.unwrap();
    let [own_bar, coach_bar] = [0, 1].map(|side| account.bar(side, 60).iter().sum::<usize>());
    assert!(2 * own_bar < coach_bar, "the slower side has the shorter bar: {own_bar} and {coach_bar}");

    let (_, story) = told(&played_by(Bot::Random, standard(Game::Drop, Mode::Marathon).with_seed(Seed(1))));
    assert!(story.outcome.unwrap().contains("ended after only") && story.advice.starts_with("Stay alive"));
}

#[test]
fn where_luck_decided_no_move_is_blamed() {
    let (review, story) = told(&recorded(include_str!("../../../tests/fixtures/reviews/classic-drop.tilefall")));
    assert_eq!(review.turning_point(), None);
    assert!(story.turning.starts_with("Luck decided it"), "{}", story.turning);
    assert!(story.advice.starts_with("Keep room"), "{}", story.advice);
}

#[test]
fn a_won_match_shows_the_players_own_chain_and_two_people_go_by_name() {
    let won = played_by(Bot::Coach, against(Opponent::Magpie, 3));
    let (review, story) = told(&won);
    assert!(review.turning_point().is_none() && story.turning.starts_with("You won with"), "{}", story.turning);
    assert_eq!((story.example.unwrap().seat, story.attack), (Seat::First, None));

    let mut moves = won.round.steps().iter().map(|step| step.choice);
    let (_, story) = told(&played(against(Opponent::Human, 3), |_| moves.next().unwrap()));
    assert!(story.turning.starts_with("Player 1 won with") && story.difference.contains("Player 1 sent"));
}

#[test]
fn the_worst_stage_of_slide_has_the_moments_and_is_solved_by_the_method() {
    let setup = Setup { size: Size::new(3, 3), ..standard(Game::Slide, Mode::Classic).with_seed(Seed(5)) };
    let mut rng = Rng::new(Seed(1));
    let played = played(setup, |state| match state.turns() {
        ..24 => rng.pick(&state.moves()).unwrap(),
        _ => Push::from(next_step(state.board()).unwrap().moves[0]).into(),
    });
    let (review, story) = told(&played);
    let stages = &review.stages().unwrap().all;
    assert_eq!(story.account.unwrap().totals()[0], u64::from(played.state().turns()));
    assert!(story.difference.contains("row 1") && story.lesson.is_some(), "{}", story.difference);
    assert!(review.moments().iter().all(|&place| review.moves()[place].index < stages[1].start));

    let example = story.example.unwrap();
    assert_eq!(example.start.board(), played.round.start().board());
    let end = after(&example.start, example.moves.iter().map(|noted| noted.choice));
    assert!(example.moves.len() < stages[0].moves as usize && end.splits()[0].end.is_some());
}
