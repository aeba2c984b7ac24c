//! Friends in line mode: a challenge, the wait for a live game, and what that game adds to a [`Conversation`].

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::game::Conversation;
use super::{Console, dialogue, play};
use crate::clock::Now;
use crate::coach::Coach;
use crate::engine::{Event, PlayerName, Rules, Setup, invalid};
use crate::friend::{Challenge, Hosting, Invitation, LineState, LinkEvent, Network};
use crate::progress::Friends;
use crate::session::{FOR_FRIENDS, FriendNews, Lobby, OpenedChallenge, Session};
use crate::settings::Settings;
use crate::stop::Stop;
use crate::store::Store;

/// How long a finished game waits for a connection that is down. An unfinished one waits for ever.
const PATIENCE: Duration = Duration::from_secs(10);
/// The same, while the friend has yet to finish a race.
const PATIENCE_IN_RACE: Duration = Duration::from_secs(120);
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// The network, with news of the connection written at once, since the player may be at a prompt.
pub(super) fn network() -> Network {
    let is_down = AtomicBool::new(false);
    Network::tcp(move |event| {
        let news = match event {
            LinkEvent::Down if !is_down.swap(true, Relaxed) => {
                "The connection is down. The game goes on when it is back.".into()
            }
            LinkEvent::Trouble(cause) => cause.sentence(),
            LinkEvent::Up { .. } if is_down.swap(false, Relaxed) => "The connection is back.".into(),
            _ => return,
        };
        let _ = writeln!(io::stderr(), "tilefall: {news}");
    })
}

/// Says what a challenge is and, unless it only answers the player's own, races it.
pub fn take_challenge(
    challenge: Challenge,
    settings: &Settings,
    store: &Store,
    coach: &Coach,
    console: &mut Console,
) -> Result<(), Stop> {
    let opened = OpenedChallenge::open(challenge, store)?;
    console.say(format!("{}: {}.", opened.heading(), opened.title))?;
    console.say(opened.results_in_words().join("\n"))?;
    if let Some(lead) = &opened.result {
        console.say(&lead.words)?;
    }
    if let Some(standing) = &opened.standing {
        console.say(format!("{standing}."))?;
    }
    if opened.is_answer { Ok(()) } else { play(&opened.race, settings.hints, store, coach, console).map(drop) }
}

pub fn invite(
    setup: Setup,
    hosting: &Hosting,
    settings: &Settings,
    store: &Store,
    coach: &Coach,
    console: &mut Console,
) -> Result<(), Stop> {
    let lobby = Lobby::host(setup, hosting, settings.name, &network())?;
    console.say(format!("Invitation: {}", lobby.invitation().write()))?;
    console.say(format!("Send that to a friend. {} Ctrl-C cancels.", lobby.place_in_words()))?;
    play_live(lobby, settings, store, coach, console)
}

pub fn join(
    invitation: Invitation,
    settings: &Settings,
    store: &Store,
    coach: &Coach,
    console: &mut Console,
) -> Result<(), Stop> {
    if let Some(saved) = Lobby::game_under_way(&invitation, store) {
        return play(&saved, settings.hints, store, coach, console).map(drop);
    }
    console.say(format!("{} Connecting to {}.", invitation.in_words(), invitation.addresses_in_words()))?;
    play_live(Lobby::join(invitation, settings.name, store, &network())?, settings, store, coach, console)
}

fn play_live(
    mut lobby: Lobby,
    settings: &Settings,
    store: &Store,
    coach: &Coach,
    console: &mut Console,
) -> Result<(), Stop> {
    console.say(FOR_FRIENDS)?;
    console.flush()?;
    while !lobby.is_ready().map_err(Stop::Unreachable)? {
        lobby.wait(LONGEST_WAIT);
    }
    let (session, opening) = lobby.start(store, Now::read())?;
    Conversation::hold(session, opening, settings.hints, store, coach, console)
}

fn has_result(session: &Session) -> bool {
    session.is_over() && session.race().is_none_or(|race| race.result(session.played()).is_some())
}

impl Conversation<'_> {
    /// Plays a live game and its rematches.
    pub(super) fn run_live(&mut self, opening: &[Event]) -> Result<(), Stop> {
        if let Err(cause) = self.session.reconnect(&network(), Now::read()) {
            self.console.say(cause.sentence())?;
        }
        self.open_live(opening)?;
        loop {
            let after_the_end = self.play_to_the_end()?;
            self.console.say(dialogue::farewell(self.session.state(), after_the_end))?;
            self.settle()?;
            if self.session.is_over() && !self.agree_on_rematch()? {
                return Ok(());
            }
        }
    }

    fn friend(&self) -> PlayerName {
        self.session.played().header.friend().unwrap_or_default()
    }

    fn open_live(&mut self, events: &[Event]) -> Result<(), Stop> {
        let friend = self.friend();
        let kind = if self.session.setup().is_match() { "match" } else { "race" };
        self.console.say(format!("A live {kind} against {friend}, without hints or undo."))?;
        if *self.session.line() == LineState::Down {
            self.console.say(self.session.friend_in_words().unwrap_or_default())?;
        }
        // A host sends the deal before its countdown, so that the guest counts along.
        self.exchange()?;
        while let Some(left) = self.session.countdown(Instant::now()) {
            let seconds = left.as_secs_f32().ceil();
            self.console.say(format!("The race starts in {seconds}."))?;
            self.console.flush()?;
            std::thread::sleep(left.saturating_sub(Duration::from_secs_f32(seconds - 1.0)));
        }
        self.open(events)
    }

    /// Sends the player's moves, and narrates the friend's.
    fn exchange(&mut self) -> Result<(), Stop> {
        while let Some(news) = self.session.exchange_with_friend(Now::read()) {
            match news {
                FriendNews::Moved { before, choice, events } => {
                    let friend = self.friend();
                    self.console.say(format!("{friend} plays {}.", before.describe(choice)))?;
                    self.report(before.board_to_move().clone(), &events)?;
                }
                FriendNews::Rematch(events) => self.open_live(&events)?,
                FriendNews::Filed => {}
            }
        }
        if self.session.is_friend_gone()
            && !std::mem::replace(&mut self.knows_friend_is_gone, true)
            && let Some(words) = self.session.friend_in_words()
        {
            self.console.say(words)?;
        }
        Ok(())
    }

    /// Waits for as long as `is_waiting` holds and the friend can be expected, after saying `words`.
    fn wait_while(&mut self, is_waiting: impl Fn(&Session) -> bool, words: &str) -> Result<(), Stop> {
        let mut words = Some(words).filter(|words| !words.is_empty());
        let mut last_up = Instant::now();
        loop {
            self.exchange()?;
            if *self.session.line() == LineState::Up || !self.session.is_over() {
                last_up = Instant::now();
            }
            let patience = if has_result(&self.session) { PATIENCE } else { PATIENCE_IN_RACE };
            if !is_waiting(&self.session) || self.session.is_friend_gone() || last_up.elapsed() > patience {
                return Ok(());
            }
            if let Some(words) = words.take() {
                self.console.say(words)?;
            }
            self.console.flush()?;
            self.session.wait_for_friend(LONGEST_WAIT);
        }
    }

    /// Catches up with the friend before the player's move. A race can go on without them, and a match cannot.
    pub(super) fn wait_for_own_turn(&mut self) -> Result<(), Stop> {
        let friend = self.friend();
        self.wait_while(Session::is_rivals_turn, &format!("Waiting for {friend}."))?;
        if !self.session.setup().is_match() || self.session.is_over() || !self.session.is_friend_gone() {
            return Ok(());
        }
        if *self.session.line() != LineState::Left {
            return Err(Stop::Unreachable(invalid!("the match cannot go on")));
        }
        if self.session.has_begun() {
            self.console.say("The match is saved. It goes on if you both run 'tilefall resume'.")?;
        }
        Err(Stop::BackToMenu)
    }

    /// Waits for the friend's end of the game, and says who has won.
    fn settle(&mut self) -> Result<(), Stop> {
        let friend = self.friend();
        let words = if has_result(&self.session) { String::new() } else { format!("Waiting for {friend} to finish.") };
        self.wait_while(Session::is_unsettled, &words)?;
        if has_result(&self.session) {
            self.report_race()?;
        }
        if self.session.stays_saved() {
            return self
                .console
                .say(format!("{friend} lacks your last move. Run 'tilefall resume' when they are back."));
        }
        match Friends::of(&self.store.history(), self.store.entries()).record_in_words(friend) {
            Some(standing) => self.console.say(format!("{standing}.")),
            None => Ok(()),
        }
    }

    /// Returns whether the next game has begun.
    fn agree_on_rematch(&mut self) -> Result<bool, Stop> {
        if *self.session.line() != LineState::Up || !self.console.confirm("Enter y for a rematch, or n to leave: ")? {
            return Ok(false);
        }
        self.session.ask_for_rematch();
        let friend = self.friend();
        self.wait_while(Session::is_over, &format!("Waiting for {friend} to agree."))?;
        Ok(!self.session.is_over())
    }
}
