//! Whole live games between two controllers, with no socket, thread or sleep, and with everything going wrong.
//!
//! `LIVE_SEEDS=0..100000 cargo test --release simulation -- --nocapture` plays more of them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::*;
use crate::engine::{Rng, Seed, Setup, Size};
use crate::friend::LineState;
use crate::friend::testing::{GUEST, HOST, Wire, invitation};
use crate::games::Move;
use crate::games::swap::Pair;
use crate::store::{FriendResult, read_record};

const SEEDS: Range<u64> = 0..300;
const MOST_STEPS: usize = 1200;
/// More than it takes to finish any of these games on a good line.
const CALM_ROUNDS: usize = 3000;

/// What one side's program is doing.
enum Program {
    Waiting(Box<Lobby>),
    Playing(Box<Controller>),
    Killed,
    /// It has nothing to resume.
    Done,
}

struct Side {
    folder: tempfile::TempDir,
    store: Store,
    program: Program,
}

#[derive(Debug, Default)]
struct Counts {
    games: u32,
    rematches: u32,
    cuts: u32,
    kills: u32,
    steps_held_back: u32,
}

struct Simulation<'a> {
    sides: [Side; 2],
    wire: Wire,
    rng: Rng,
    now: Now,
    /// For each game and side, the moves of that side which the other has seen.
    confirmed: BTreeMap<(u32, usize), Vec<Move>>,
    counts: &'a mut Counts,
}

fn short_game(seed: Seed) -> Setup {
    let small = |game, mode| Setup { size: Size::new(4, 4), seed, ..standard(game, mode) };
    match seed.0 % 5 {
        0 | 1 => small(Game::Drop, Mode::Versus),
        2 => small(Game::Drop, Mode::Classic),
        3 => Setup { types: 4, ..small(Game::Swap, Mode::Classic) },
        _ => arranged(Game::Slide, Mode::Classic, "1 2 3/4 5 6/0 7 8", ""),
    }
}

fn moves_of(played: &Playthrough) -> Vec<Move> {
    played.round.steps().iter().map(|step| step.choice).collect()
}

/// A live game syncs each move, which a folder in memory does at no cost.
fn fast_folder() -> tempfile::TempDir {
    tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap()
}

impl<'a> Simulation<'a> {
    fn new(seed: Seed, counts: &'a mut Counts) -> Self {
        let sides = [HOST, GUEST].map(|_| {
            let folder = fast_folder();
            Side { store: Store::immediate(folder.path().into()), folder, program: Program::Killed }
        });
        let mut simulation = Self {
            sides,
            wire: Wire::default(),
            rng: Rng::new(seed),
            now: Now::simulated(),
            confirmed: BTreeMap::new(),
            counts,
        };
        let (link, ticket) = simulation.wire.invite(&simulation.sides[HOST].store);
        let lobby = Lobby::on(link, ticket, Some(short_game(seed)), &simulation.services(HOST));
        simulation.sides[HOST].program = Program::Waiting(Box::new(lobby));
        simulation
    }

    fn services(&self, side: usize) -> Services {
        Services { network: self.wire.network(side), ..Services::offline(self.sides[side].store.clone()) }
    }

    /// Starts a program that was killed: it resumes its save, or as the guest takes the invitation again.
    fn resume(&mut self, side: usize) {
        if !matches!(self.sides[side].program, Program::Killed) {
            return;
        }
        let services = self.services(side);
        self.sides[side].program = match Launch::Latest.open(&services, self.now).unwrap() {
            Some(controller) => Program::Playing(Box::new(controller)),
            None if side == HOST => Program::Done,
            None => match Lobby::accept(invitation(), "Bob".parse().unwrap(), &services, self.now).unwrap() {
                Accepted::Connecting(lobby) => Program::Waiting(lobby),
                Accepted::UnderWay(_) => panic!("the save was not resumed"),
            },
        };
        self.check_moves();
    }

    /// Loses all that the side has in memory, and so every write that has failed.
    fn kill(&mut self, side: usize) {
        let Side { folder, store, program } = &mut self.sides[side];
        // A host who is killed while waiting has no game to lose.
        if matches!((&*program, side), (Program::Waiting(_), GUEST) | (Program::Playing(_), _)) {
            *program = Program::Killed;
            *store = Store::immediate(folder.path().into());
            self.counts.kills += 1;
        }
    }

    fn poll(&mut self, side: usize) {
        let program = &mut self.sides[side].program;
        *program = match std::mem::replace(program, Program::Done) {
            Program::Waiting(mut lobby) => match lobby.is_ready() {
                Ok(false) => Program::Waiting(lobby),
                Ok(true) => Program::Playing(Box::new(lobby.start(self.now).unwrap())),
                Err(_) => Program::Done,
            },
            Program::Playing(mut controller) => {
                while let Some(update) = controller.poll(Readiness::Ready, self.now) {
                    self.counts.rematches += u32::from(update == Update::RematchBegun && side == HOST);
                }
                self.counts.steps_held_back += u32::from(controller.is_held_back());
                Program::Playing(controller)
            }
            other => other,
        };
        self.check_moves();
    }

    /// Makes a move if the side may. Returns whether it has.
    fn play(&mut self, side: usize) -> bool {
        let Program::Playing(controller) = &mut self.sides[side].program else { return false };
        // In Slide the gap keeps to the last row, where the goal is never far.
        let mut choices = controller.state().moves();
        choices.retain(|choice| !matches!(choice, Move::Slide(_)) || choice.to_string().starts_with(['L', 'R']));
        if choices.is_empty() && controller.setup().game == Game::Swap {
            choices.extend(Pair::all(controller.setup().size).map(Move::Swap));
        }
        self.rng.pick(&choices).is_some_and(|choice| controller.command(Command::Play(choice), self.now).is_ok())
    }

    fn ask_for_one_rematch(&mut self, side: usize) {
        if let Program::Playing(controller) = &mut self.sides[side].program
            && controller.live().unwrap().game.number == 1
            // Random moves would not solve a shuffled board.
            && controller.setup().game != Game::Slide
        {
            controller.command(Command::Rematch, self.now).unwrap();
        }
    }

    /// No confirmed move is lost: a side's game always begins with all that its friend has ever seen of it.
    fn check_moves(&mut self) {
        for side in [HOST, GUEST] {
            let Program::Playing(controller) = &self.sides[side].program else { continue };
            let live = controller.live().unwrap();
            let own = moves_of(controller.played());
            let seen_by_friend = self.confirmed.entry((live.game.number, side)).or_default();
            assert!(own.starts_with(seen_by_friend), "side {side} has {own:?}, and its friend saw {seen_by_friend:?}");

            let mut theirs = moves_of(live.friends_game(controller.played()));
            let order = controller.setup().turn_order();
            if controller.setup().is_match() && theirs.len().checked_sub(1).is_some_and(|last| order.is_own(last)) {
                theirs.pop();
            }
            let seen = self.confirmed.entry((live.game.number, 1 - side)).or_default();
            if theirs.len() > seen.len() {
                *seen = theirs;
            }
            if let LineState::Broken(cause) = &live.peer.line {
                assert!(!self.has_confirmed_moves(live.game.number), "side {side} is broken off: {cause}");
            }
        }
    }

    fn has_confirmed_moves(&self, number: u32) -> bool {
        self.confirmed.iter().any(|(&(game, _), moves)| game == number && !moves.is_empty())
    }

    fn step(&mut self) {
        self.now += Duration::from_millis(self.rng.below(400) as u64 + 1);
        let side = self.rng.below(2);
        match self.rng.below(200) {
            0..40 => _ = self.play(side),
            40..90 => self.poll(side),
            90..160 => _ = self.wire.deliver(side),
            160..170 => self.wire.connect(),
            170..180 => self.resume(side),
            180..184 => self.ask_for_one_rematch(side),
            184..192 => self.free_disk(side),
            192..195 => self.sides[side].store.fill_disk_after(Some(self.rng.below(4))),
            195..198 => {
                self.wire.cut();
                self.counts.cuts += 1;
            }
            _ => self.kill(side),
        }
    }

    fn free_disk(&self, side: usize) {
        self.sides[side].store.fill_disk_after(None);
        self.sides[side].store.flush();
    }

    /// Plays on with nothing going wrong, until nothing more happens. Then both leave, as often as it takes.
    fn finish(&mut self) {
        let mut quiet_rounds = 0;
        for _ in 0..CALM_ROUNDS {
            self.now += Duration::from_secs(1);
            self.wire.carry();
            quiet_rounds += 1;
            for side in [HOST, GUEST] {
                self.free_disk(side);
                self.resume(side);
                self.poll(side);
                if self.play(side) {
                    quiet_rounds = 0;
                }
            }
            if quiet_rounds > 12 {
                break;
            }
        }
        for side in [HOST, GUEST, HOST, GUEST] {
            if let Program::Playing(controller) = &mut self.sides[side].program {
                controller.leave(self.now);
            }
            self.sides[side].program = Program::Killed;
            self.resume(side);
        }
    }

    /// Each side has filed each game that was begun exactly once, and both have the same game and result.
    fn check_files(&mut self) {
        for number in [1, 2] {
            let filed = self.sides.each_ref().map(|side| {
                let paths = files(&side.folder.path().join("history"));
                let games = paths.iter().map(|path| read_record(path).unwrap().play().unwrap());
                games.filter(|game| game.header.live.unwrap().number == number).collect::<Vec<_>>()
            });
            if !self.has_confirmed_moves(number) {
                assert!(filed.iter().all(|games| games.len() <= 1));
                continue;
            }
            assert_eq!(filed.each_ref().map(Vec::len), [1, 1], "the times that game {number} is filed");
            let results = [HOST, GUEST].map(|side| {
                let game = &filed[side][0];
                let seen_by_friend = &self.confirmed[&(number, side)];
                let unseen = moves_of(game).strip_prefix(&seen_by_friend[..]).map(<[Move]>::len);
                // In a match, the last move of the game may be the friend's own.
                assert!(unseen.is_some_and(|count| count <= usize::from(game.setup().is_match())), "game {number}");
                let view = Store::immediate(self.sides[side].folder.path().into()).refresh_with_friends();
                assert!(view.saves().all(|save| save.header.live.unwrap().number != number), "it is saved too");
                Friends::read(&view).results_by_game().get(&game.header.started).map(|&(_, result)| result)
            });
            if filed[HOST][0].setup().is_match() {
                assert_eq!(moves_of(&filed[HOST][0]), moves_of(&filed[GUEST][0]));
            }
            let mirrored = match results[HOST].expect("the host has a result") {
                FriendResult::Won => FriendResult::Lost,
                FriendResult::Lost => FriendResult::Won,
                FriendResult::Drawn => FriendResult::Drawn,
            };
            assert_eq!(results[GUEST], Some(mirrored));
            self.counts.games += 1;
        }
    }
}

fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("LIVE_SEEDS") else { return SEEDS };
    let (first, end) = text.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn no_confirmed_move_is_lost_and_each_side_files_the_same_game_once() {
    let mut counts = Counts::default();
    for seed in seeds() {
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let mut simulation = Simulation::new(Seed(seed), &mut counts);
            for _ in 0..simulation.rng.below(MOST_STEPS) {
                simulation.step();
            }
            simulation.finish();
            simulation.check_files();
        }));
        assert!(outcome.is_ok(), "seed {seed} fails: repeat it with LIVE_SEEDS={seed}..{}", seed + 1);
    }
    println!("{counts:?}");
    if seeds() == SEEDS {
        let Counts { games, rematches, cuts, kills, steps_held_back } = counts;
        assert!(games > 250 && rematches > 20 && cuts.min(kills).min(steps_held_back) > 300, "too little has happened");
    }
}
