use strum::IntoEnumIterator;

use super::bots::Bot;
use super::*;
use crate::engine::{Events, Game, Mode, Rng, Round, Rules, Seed, Setup, Size, Status};
use crate::games::drop::DropGame;
use crate::games::record::Record;
use crate::games::record::{Header, Playthrough};
use crate::games::swap::SwapGame;
use crate::games::swap::journey::{JourneyGame, file, levels};
use crate::games::testing::{arranged, deal, every_mode};
use crate::games::{GameState, Move, info, lessons, opening_board, puzzles, standard, variants};
use crate::workshop::{HabitBot, habit_trial, habits_of, play_bot};

fn hint(state: &GameState) -> HintResult {
    Coach::new(None).hint(state, HintStyle::Shortest, &JobHandle::default())
}

/// Reviews a round of any rules that was dealt from `setup`.
pub(super) fn review_of<G: Rules<Move: Into<Move>>>(setup: &Setup, round: &Round<G>) -> Review {
    let review = PartialReview::new(setup.clone());
    Coach::new(None).review(&round.replayed_from(deal(setup)), &JobHandle::default(), &review);
    review.lock().clone()
}

fn played(setup: &Setup, moves: &str) -> Playthrough {
    let header = Header::new(setup.clone(), jiff::Timestamp::UNIX_EPOCH);
    let mut played = Playthrough::deal(header, &mut Events::ignored()).unwrap();
    for text in moves.split(';') {
        let choice = played.state().read_move(text).unwrap();
        played.round.play(choice, Default::default(), &mut Events::ignored()).unwrap();
    }
    played
}

fn review(setup: &Setup, moves: &str) -> Review {
    review_of(setup, &played(setup, moves).round)
}

#[test]
fn the_coach_cannot_see_hidden_tiles() {
    let hides_tiles = |setup: &Setup| setup.game != Game::Slide && !setup.is_puzzle() && setup.level().is_none();
    for setup in (0..4).flat_map(|seed| every_mode(Seed(seed))).filter(hides_tiles) {
        let board = match setup.game {
            Game::Drop => "....../....../....../....../....../..C.../.BAD.A/ACBBDA".into(),
            _ => info(setup.game).alphabet.write_board(&opening_board(&setup).unwrap()),
        };
        let shown = if matches!(setup.mode, Mode::Marathon | Mode::Versus) { "ABC" } else { "A" };
        let futures = if setup.game == Game::Drop {
            [format!("{shown}AAAA"), format!("{shown}DCBD")]
        } else {
            ["1111".into(), "4321".into()]
        };

        let hint_with =
            |tiles, seed| hint(&deal(&arranged(setup.game, setup.mode, &board, tiles).with_seed(Seed(seed))));
        let first = hint_with(&futures[0], 0);
        let second = hint_with(&futures[1], 1);
        assert!(first.is_ok());
        assert_eq!(first, second);
    }
}

#[test]
fn in_a_level_the_coach_cannot_see_the_refills_or_where_the_moss_will_grow() {
    let game = deal::<JourneyGame>(&levels::setup(60, Seed(1)).unwrap());
    assert_eq!(
        hint(&GameState::Journey(game.clone())).unwrap(),
        hint(&GameState::Journey(game.imagine(Some(Seed(99))))).unwrap()
    );
}

#[test]
fn on_its_last_move_the_coach_spends_its_special_tiles() {
    let board = "1 1 2 1 3 4/3 4 5 2 4 5/2 5 @ 3# 1 2/3 2 4 5 2 3/% 3 % % 3 %";
    let text = format!("name = 'Last'\nmoves = 1\nclear = ['moss']\nboard = '{board}'");
    assert_eq!(hint(&deal(&file::read(&text, None).unwrap())).unwrap().choice.to_string(), "3,3 r");
}

#[test]
fn hints_say_why() {
    let drop = |board, tiles| hint(&deal(&arranged(Game::Drop, Mode::Classic, board, tiles))).unwrap();
    let chain = drop("..../.BB./BAA.", "A");
    assert_eq!((&*chain.why, chain.cells.len()), ("starts a chain of 2 for +3", 6));
    let slide = hint(&deal(&arranged(Game::Slide, Mode::Classic, "8 6 7/2 5 4/3 0 1", ""))).unwrap();
    assert_eq!(slide.why, "31 moves from the goal");
    let setup = arranged(Game::Drop, Mode::Classic, "..../..../.B../BAA.", "B");
    assert_eq!(deal::<DropGame>(&setup).explain("3".parse().unwrap()).why, "sets up a chain of 2 for one more A");
}

fn follow_hints(setup: &Setup) -> GameState {
    let mut game: GameState = deal(setup);
    let coach = Coach::new(None);
    let mut seen = std::collections::HashSet::new();
    while game.status() == Status::Playing {
        assert!(seen.insert(game.board().clone()), "a loop in {}", setup.title());
        game = game.after(coach.hint(&game, HintStyle::Shortest, &JobHandle::default()).unwrap().choice).unwrap().0;
    }
    game
}

#[test]
fn following_slide_hints_reaches_the_goal_without_loops() {
    for size in [Size::new(3, 3), Size::new(3, 7), Size::new(5, 5), Size::new(12, 9)] {
        let setup = Setup { size, ..standard(Game::Slide, Mode::Classic) };
        assert_eq!(follow_hints(&setup).status(), Status::Won);
    }
}

#[test]
fn hints_win_on_a_swap_board_with_no_line_in_reach() {
    for seed in 0..20 {
        let setup = Setup {
            size: Size::new(3, 4),
            types: 9,
            target: Some(5),
            seed: Seed(seed),
            ..standard(Game::Swap, Mode::Classic)
        };
        assert_eq!(follow_hints(&setup).status(), Status::Won);
    }
}

/// Whether some sequence of at most `moves` moves wins. It shares no code with the generator's search.
fn can_win<G: Rules>(game: &G, moves: u32) -> bool {
    let mut next = game.moves().into_iter().filter_map(|choice| game.after(choice));
    game.status() == Status::Won
        || (game.status() == Status::Playing && moves > 0 && next.any(|(next, _)| can_win(&next, moves - 1)))
}

#[test]
fn every_par_is_reachable_and_the_least_possible() {
    for game in variants::games() {
        let all = puzzles::classics(game);
        assert!(all.len() >= 40 && all[0].par == 1 && all.iter().filter(|puzzle| puzzle.par >= 6).count() >= 8);
        for (number, puzzle) in (1..).zip(all) {
            let setup = puzzles::setup(game, number).unwrap();
            if game == Game::Slide {
                let exact = solver::solve_by_manhattan(
                    &opening_board(&setup).unwrap(),
                    Limit::new(Limit::LONGEST, &JobHandle::default()),
                );
                assert_eq!(exact.moves.map(|moves| moves.len()), Some(puzzle.par as usize), "{}", setup.title());
                continue;
            }

            let start: GameState = deal(&setup);
            assert!(can_win(&start, puzzle.par) && !can_win(&start, puzzle.par - 1), "{}", setup.title());
            assert_eq!(follow_hints(&setup).turns(), puzzle.par);
        }
    }
}

#[test]
fn the_coach_beats_greedy_and_greedy_beats_random() {
    for (game, mode) in [(Game::Drop, Mode::Marathon), (Game::Swap, Mode::Arcade)] {
        let total = |bot: Bot| {
            let score = |seed| play_bot(bot, &standard(game, mode).with_seed(Seed(seed)), 1000).unwrap().score;
            score(0) + score(1)
        };
        let [random, greedy, coach] = Bot::ALL.map(total);
        assert!(greedy > 2 * random && 10 * coach > 13 * greedy, "{mode:?}: {random} {greedy} {coach}");
    }
}

#[test]
fn a_slide_review_marks_the_wasted_moves() {
    let review = review(&arranged(Game::Slide, Mode::Classic, "1 2 3/4 5 6/7 0 8", ""), "R;L2");
    assert_eq!(review.result_lines(None), ["You: 3 moves", "Shortest solution: 1 move"]);
    assert_eq!(review.forecasts(), [1.0, 2.0, 0.0]);
    let why = review.moves()[0].why(review.objective).unwrap();
    assert_eq!(why, "Your move leads away from the goal, and needs 3 moves to finish; tile 8 left finishes in 1.");
    assert_eq!(review.faults().unwrap(), "Extra moves: 2 from 1 mistake");
    assert_eq!((review.moves()[1].grade, review.accuracy.unwrap().percent()), (Grade::Best, 33));
}

#[test]
fn a_solve_that_stops_short_of_the_fewest_moves_can_be_reviewed() {
    let review = review(&arranged(Game::Slide, Mode::Classic, "1 2 3/4 5 6/0 7 8", ""), "L");
    assert_eq!(review.result_lines(None), ["You: 1 move, not solved", "Shortest solution: 2 moves"]);
}

/// The shortest solution of a 3×3, but for one move that is taken back and made again.
fn slide_with_one_slip() -> Review {
    let setup = Setup { size: Size::new(3, 3), ..standard(Game::Slide, Mode::Classic).with_seed(Seed(1)) };
    review(&setup, "L;L;U;U;D;U;R;D;R;D;L;U;L;D;R;R;U;U;L;D;D;R;U;L;L;U")
}

#[test]
fn a_move_taken_back_is_a_moment_and_is_played_out_to_the_goal() {
    let review = slide_with_one_slip();
    assert_eq!(review.moments(), [4]);
    assert!(review.moves()[4].why(review.objective).unwrap().starts_with("Your move takes back the one before"));
    let correction = review.moves()[4].correction.as_ref().unwrap();
    assert_eq!((correction.own.moves.len(), correction.better.moves.len()), (22, 20));
}

#[test]
fn no_stage_is_blamed_for_more_than_the_whole_solve_wasted() {
    let review = slide_with_one_slip();
    assert_eq!(review.stages().unwrap().findings(), ["Row 1 alone could be shorter, but your way left less for later"]);
}

#[test]
fn a_drop_into_a_full_column_is_the_costliest_move() {
    let setup = Setup { size: Size::new(4, 3), ..standard(Game::Drop, Mode::Classic) };
    let played = played(&Setup { tiles: Some("ABCDE".into()), ..setup }, "1;1;1;1;1");
    let review = review_of(played.setup(), &played.round);
    assert_eq!(play_same_deal(&played, &JobHandle::default()).unwrap().steps().len(), 5);
    assert_eq!(review.costliest(Grade::Inaccuracy)[0], 4);
    assert!(review.moves()[4].why(review.objective).unwrap().contains("ends the game"));
    assert!(review.moves()[4].grade >= Grade::Mistake);
    assert!(review.moves()[4].verdict(review.objective).ends_with(", costs the game."));
}

#[test]
fn a_lost_position_has_no_blunder() {
    let lost = arranged(Game::Drop, Mode::Classic, "AB.../CDEFG/EFGAB/GABCD/BCDEF/DEFGA/FGABC", "C");
    assert!(review(&lost, "1").moves()[0].grade < Grade::Blunder);
    let open = arranged(Game::Drop, Mode::Classic, "A..../C..../E..../G..../B..../D..../F....", "C");
    let thrown_away = review(&open, "1");
    assert_eq!((thrown_away.moves()[0].grade, thrown_away.moments()), (Grade::Blunder, vec![0]));
}

fn played_by<G: Evaluate>(bot: Bot, setup: &Setup, most_turns: u32) -> Round<G> {
    let mut round = Round::new(deal::<G>(setup));
    let mut rng = Rng::new(setup.seed);
    while round.state().status() == Status::Playing && round.state().turns() < most_turns {
        round.play(bot.choose(round.state(), &mut rng).unwrap(), Default::default(), &mut Events::ignored()).unwrap();
    }
    round
}

#[test]
fn accuracy_ranks_the_bots_and_the_coach_finds_no_fault_in_itself() {
    let setup = standard(Game::Drop, Mode::Marathon);
    let [random, greedy, coach] = Bot::ALL.map(|bot| review_of(&setup, &played_by::<DropGame>(bot, &setup, 30)));
    assert!(random.accuracy < greedy.accuracy && greedy.accuracy < coach.accuracy);
    assert_eq!((coach.accuracy.unwrap().percent(), coach.costliest(Grade::Good)), (100, vec![]));
    assert_eq!((coach.habit(), coach.moments()), (None, vec![]));
}

/// Checks that each figure in a reason, such as `+40`, is earned in its variation, and that the better move's variation
/// ends on the last figure that its reason promises. Returns the number of figures.
fn check_reasons<G: Evaluate>(setup: &Setup, most_turns: u32) -> usize {
    let mut checked = 0;
    for (_, game, choice) in played_by::<G>(Bot::Random, setup, most_turns).positions(0) {
        let better = best(&game.rate(SearchDepth::InSight, None)).unwrap().choice;
        for correction in Evidence::iter().filter_map(|evidence| game.contrast(choice, better, evidence)) {
            let reason = correction.reason.unwrap();
            assert!(reason.idea.is_none_or(|idea| lessons::teaching(setup.game, idea).is_some()), "{reason:?}");
            let earnings = |variation: &Variation| -> Vec<u64> {
                let mut shown = game.without_hidden_tiles(&correction.supposed);
                let play = |&choice: &Move| shown.play(choice.try_into().ok().unwrap(), &mut Events::ignored());
                variation.moves.iter().map(play).map(|report| report.unwrap().points).collect()
            };
            let figures = |words: &str| -> Vec<u64> {
                let digits = |claim: &str| claim.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap();
                words.split('+').skip(1).map(digits).collect()
            };
            if let Some(promised) = figures(&reason.merit).last() {
                assert_eq!(earnings(&correction.better).last(), Some(promised), "{reason:?}");
                checked += 1;
            }
            let own = earnings(&correction.own);
            for figure in figures(&reason.fault) {
                assert!(own.contains(&figure) || own.iter().sum::<u64>() == figure, "{reason:?} against {own:?}");
                checked += 1;
            }
        }
    }
    checked
}

#[test]
fn every_figure_in_a_reason_comes_true_when_it_is_played_out() {
    for mode in [Mode::Classic, Mode::Marathon] {
        let checked: usize =
            (0..8).map(|seed| check_reasons::<DropGame>(&standard(Game::Drop, mode).with_seed(Seed(seed)), 40)).sum();
        assert!(checked > 10, "{mode:?}: {checked}");
    }
    for mode in [Mode::Classic, Mode::Arcade] {
        let checked: usize =
            (0..12).map(|seed| check_reasons::<SwapGame>(&standard(Game::Swap, mode).with_seed(Seed(seed)), 30)).sum();
        assert!(checked > 10, "{mode:?}: {checked}");
    }
}

#[test]
fn the_weights_fit_their_features_and_their_curves_only_rise() {
    for model in &learnt::MODELS {
        let learnt::Weights { network, calibration } = model.weights();
        let setup =
            every_mode(Seed(0)).into_iter().find(|setup| (setup.game, setup.mode) == (model.game, model.mode)).unwrap();
        fn total<G: Evaluate>(game: G, network: &learnt::Network) -> usize {
            game.moves()
                .into_iter()
                .find_map(|choice| game.leaf(network, SearchDepth::OneMove, choice))
                .unwrap()
                .total()
        }
        let total = match (model.game, model.mode) {
            (Game::Drop, _) => total::<DropGame>(deal(&setup), network),
            (_, Mode::Journey) => total::<JourneyGame>(deal(&setup), network),
            _ => total::<SwapGame>(deal(&setup), network),
        };
        assert_eq!((network.rows.len(), calibration.last().unwrap().0), (total, None), "{}", model.name());
        assert!(calibration.iter().all(|(_, curve)| curve.0.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1)));
    }
}

#[test]
fn a_puzzle_review_names_the_move_that_lost_it() {
    let review = review(&puzzles::setup(Game::Drop, 1).unwrap(), "4");
    let why = review.moves()[0].why(review.objective).unwrap();
    assert_eq!(why, "Your move leads to a dead end; column 3 clears the board in 1 move.");
}

#[test]
fn a_search_that_gave_up_does_not_claim_a_dead_end() {
    let board = ["......."; 6].join("/");
    let puzzle = crate::games::Puzzle { name: None, board, par: 9, tiles: Some("ABCABCABC".into()), appraisal: None };
    let setup = puzzle.setup(info(Game::Drop), 1).unwrap();
    assert!(hint(&deal(&setup)).unwrap_err().starts_with("The coach gave up"));
    assert!(review(&setup, "1").caveat.unwrap().sentence().starts_with("The coach gave up"));
}

fn review_of_record(text: &str) -> Review {
    let played = Record::read(text.into()).unwrap().play().unwrap();
    review_of(played.setup(), &played.round)
}

#[test]
fn a_weak_marathon_gets_plain_moments_and_costs_of_its_own_size() {
    let review = review_of_record(include_str!("../../tests/fixtures/reviews/marathon-400.tilefall"));
    let why = |place: usize| review.moves()[place].why(review.objective).unwrap();
    assert_eq!(review.moments()[1..], [11, 6]);
    assert_eq!(why(6), "Your move buries two Bs that one more would clear; column 3 makes a line of C for +10.");
    assert!(review.moves().iter().all(|graded| graded.cost < 100.0) && review.moves()[11].loss > 600.0);
}

#[test]
fn a_habit_is_shown_by_a_lapse_whose_reason_and_lesson_are_that_habit() {
    let mut reviews = careless_reviews();
    reviews.push(review_of_record(include_str!("../../tests/fixtures/reviews/arcade.tilefall")));
    let mut habits = std::collections::BTreeSet::new();
    for review in &reviews {
        let Some(tally) = review.habit() else { continue };
        let example = &review.moves()[review.habit_example.unwrap()];
        let game = review.setup.game;
        assert!(tally.lapses.contains(&example.index));
        assert_eq!(example.lesson(game).unwrap().number, tally.habit.lesson(game).unwrap().number);
        habits.insert(tally.habit);
    }
    let arcade = reviews.last().unwrap();
    let why = arcade.moves()[arcade.habit_example.unwrap()].why(arcade.objective).unwrap();
    assert!(habits.len() >= 3 && why.contains("starts a chain"), "{habits:?} {why}");
}

/// Reviews a short game of random moves in each mode of chance.
fn careless_reviews() -> Vec<Review> {
    fn careless<G: Evaluate>(setup: Setup) -> Review {
        review_of(&setup, &played_by::<G>(Bot::Random, &setup, 100))
    }
    let dealt = |game, mode| standard(game, mode).with_seed(Seed(2));
    vec![
        careless::<DropGame>(dealt(Game::Drop, Mode::Classic)),
        careless::<DropGame>(dealt(Game::Drop, Mode::Marathon)),
        careless::<SwapGame>(dealt(Game::Swap, Mode::Arcade)),
        careless::<JourneyGame>(levels::setup(14, Seed(2)).unwrap()),
        review_of_record(include_str!("../../tests/fixtures/reviews/versus-loss.tilefall")),
    ]
}

#[test]
fn grades_follow_the_printed_costs() {
    for review in careless_reviews() {
        let printed = |graded: &GradedMove| review.objective.rounded(graded.cost);
        let priced: Vec<_> = review.moves().iter().filter(|graded| !graded.is_fatal).collect();
        assert!(priced.iter().any(|graded| graded.grade > Grade::Good), "no grades to compare");
        for (one, other) in priced.iter().flat_map(|one| priced.iter().map(move |other| (one, other))) {
            if one.grade.max(Grade::Good) < other.grade {
                assert!(printed(one) < printed(other), "{one:?} beside {other:?}");
            }
        }
    }
}

#[test]
fn who_always_swaps_high_is_told_to_play_low_and_graded_as_the_accuracy_says() {
    let setup = standard(Game::Swap, Mode::Arcade).with_seed(Seed(3));
    let mut round = Round::new(deal::<SwapGame>(&setup));
    while round.state().status() == Status::Playing {
        round.play(round.state().moves()[0], Default::default(), &mut Events::ignored()).unwrap();
    }
    let review = review_of(&setup, &round);
    assert_eq!(review.habit().unwrap().habit.lesson(Game::Swap).unwrap().lesson.name, "Play low");
    assert!(review.accuracy.unwrap().percent() < 35 && review.costliest(Grade::Inaccuracy).len() > 15);
    let has_reason = |place: &usize| review.moves()[*place].correction.as_ref().unwrap().reason.is_some();
    assert!(review.moments().len() == 3 && review.moments().iter().all(has_reason));
}

#[test]
fn each_habit_has_a_lesson_and_is_told_to_the_bot_that_has_it() {
    let modes = [Mode::Classic, Mode::Marathon, Mode::Versus].map(|mode| (Game::Drop, mode));
    for (game, mode) in modes.into_iter().chain([(Game::Swap, Mode::Arcade), (Game::Swap, Mode::Journey)]) {
        let trial = |habit| habit_trial(game, mode, HabitBot(habit), 20..23);
        let without_habits = trial(None);
        for habit in habits_of(game, mode) {
            assert!(habit.lesson(game).is_some(), "{habit:?}");
            assert!(trial(Some(habit)).percent_told(habit) > without_habits.percent_told(habit), "{mode:?} {habit:?}");
        }
    }
}

#[test]
fn a_failed_level_is_charted_with_the_work_that_was_left() {
    let setup = levels::setup(20, Seed(1)).unwrap();
    let round = played_by::<JourneyGame>(Bot::Random, &setup, 100);
    assert_eq!(round.state().status(), Status::Over);
    let review = review_of(&setup, &round);
    let [.., before, last] = review.forecasts()[..] else { panic!("no chart") };
    assert!(last >= round.state().turns() as f32 + 1.0 && last > before - 2.0, "{before} {last}");
    assert!(review.turning_point().is_some());
    assert!(review.result_lines(None)[0].ends_with("to go"));
}

#[test]
fn an_amount_that_rounds_to_nothing_is_called_a_little() {
    let words = |amount| [Objective::Points.gaining(amount), Objective::Points.roughly(amount)];
    assert_eq!(words(0.4), ["do a little better", "a little"]);
    assert_eq!(words(9.6), ["score 10 points more", "about 10 points"]);
}

#[test]
fn on_a_large_board_a_reason_allows_for_every_next_swap() {
    let mut checked = 0;
    for seed in 0..3 {
        let setup = Setup { size: Size::new(24, 24), ..standard(Game::Swap, Mode::Classic).with_seed(Seed(seed)) };
        let game = deal::<SwapGame>(&Setup { target: Some(999), ..setup });
        let moves = game.moves();
        for (&own, &better) in moves.iter().zip(moves.iter().rev()).take(12) {
            let reason = game.contrast(own, better, Evidence::NextMoves).and_then(|correction| correction.reason);
            let Some(Reason { fault, .. }) = reason else { continue };
            let Some((_, claimed)) = fault.split_once("worth more than +") else { continue };
            let after = game.without_hidden_tiles(&[]).after(own).unwrap().0;
            let most = after.moves().into_iter().map(|pair| after.after(pair).unwrap().1.points).max();
            assert_eq!(claimed.parse().ok(), most);
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn a_review_of_part_of_a_game_says_so() {
    let both = Caveat::of_grading(true, true).unwrap().sentence();
    assert_eq!(both, [Caveat::Rough, Caveat::TooLong].map(Caveat::sentence).join(" "));
    let setup = Setup { size: Size::new(24, 24), ..standard(Game::Drop, Mode::Classic) };
    let why = |drops| {
        let mut round = Round::new(deal::<DropGame>(&setup));
        for nth in 0..drops {
            let moves = round.state().moves();
            round.play(moves[nth % moves.len()], Default::default(), &mut Events::ignored()).unwrap();
        }
        tally_habits(&round.replayed_from(deal(&setup)))[0].why()
    };
    assert!(why(10).starts_with("You ") && why(301).starts_with("In your last 300 moves you "));
}

/// Returns what the coach says at a glance of each random move in some games.
fn reasons_at_once<G: Evaluate>(setups: impl Iterator<Item = Setup>) -> Vec<Reason> {
    let mut reasons = Vec::new();
    for setup in setups {
        for (_, game, choice) in played_by::<G>(Bot::Random, &setup, 30).positions(0) {
            let better = best(&game.rate(SearchDepth::InSight, None)).unwrap().choice;
            let reason = game.contrast(choice, better, Evidence::AtOnce).and_then(|correction| correction.reason);
            reasons.extend(reason);
        }
    }
    reasons
}

#[test]
fn a_missed_special_tile_leads_to_its_own_lesson() {
    let setups = (0..6).map(|seed| standard(Game::Swap, Mode::Arcade).with_seed(Seed(seed)));
    let mut checked = 0;
    for reason in reasons_at_once::<SwapGame>(setups) {
        let Some(making) =
            reason.merit.strip_prefix("makes a ").and_then(|rest| rest.strip_suffix(" as the tiles fall"))
        else {
            continue;
        };
        let lesson = lessons::teaching(Game::Swap, reason.idea.unwrap()).unwrap().lesson;
        assert_eq!(lesson.name, format!("Make a {making}"));
        checked += 1;
    }
    assert!(checked > 0);
}

#[test]
fn a_swap_that_sets_off_two_special_tiles_names_both() {
    let board = "1# 1# 2 3 4/3 4 1 5 2/2 5 3 4 5/4 3 5 2 3/5 2 4 3 2";
    let level = format!("name = 'Two'\nmoves = 9\nclear = ['moss']\nboard = '{board}/% % % % %'");
    let why = deal::<JourneyGame>(&file::read(&level, None).unwrap()).explain("3,1 d".parse().unwrap()).why;
    assert!(why.contains("sets off two Blasts"), "{why}");
}

#[test]
fn in_a_level_no_reason_counts_points() {
    let reasons = reasons_at_once::<JourneyGame>((0..6).map(|seed| levels::setup(14, Seed(seed)).unwrap()));
    assert!(reasons.iter().any(|reason| reason.fault.starts_with("spends")));
    assert!(reasons.iter().all(|reason| !reason.fault.contains('+') && !reason.merit.contains('+')), "{reasons:?}");
}

#[test]
fn few_mistakes_lack_a_reason_and_a_play_out_scores_what_it_says() {
    let setup = standard(Game::Drop, Mode::Marathon).with_seed(Seed(77));
    let round = played_by::<DropGame>(Bot::Greedy, &setup, 100);
    let review = review_of(&setup, &round);
    let mistakes = review.costliest(Grade::Mistake);
    let corrections = mistakes.iter().map(|&place| review.moves()[place].correction.as_ref().unwrap());
    assert!(10 * corrections.filter(|correction| correction.reason.is_none()).count() < mistakes.len());

    let mut checked = 0;
    for graded in review.moves() {
        let Some(Correction { own, better, reason: Some(reason), evidence: Evidence::PlayOut, .. }) =
            &graded.correction
        else {
            continue;
        };
        let start = round.state_at(graded.index);
        let points = |line: &Variation| {
            let play = |game: DropGame, &choice: &Move| game.after(choice.try_into().unwrap()).unwrap().0;
            line.moves.iter().fold(start.clone(), play).score() - start.score()
        };
        for (words, line) in [(&reason.fault, own), (&reason.merit, better)] {
            let Some(claim) = words.strip_prefix("scores ") else { continue };
            let earned = if points(line) == 0 { "nothing".into() } else { format!("+{}", points(line)) };
            assert_eq!(claim.split(' ').next(), Some(&*earned), "{reason:?}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}
