//! Friends in line mode: a challenge, the wait for a live game, and what that game adds to a [`Conversation`].

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::game::Conversation;
use super::{Console, play};
use crate::clock::Now;
use crate::engine::{PlayerName, Setup, invalid};
use crate::friend::{Challenge, Hosting, Invitation, LineState, LinkEvent, Network};
use crate::progress::Friends;
use crate::session::{Accepted, Command, FOR_FRIENDS, GamePhase, Lobby, OpenedChallenge, Services};
use crate::settings::Settings;
use crate::stop::Stop;

/// How long a finished game waits for a connection that is down. An unfinished one waits for ever.
const PATIENCE: Duration = Duration::from_secs(10);
/// The same, while the friend has yet to finish a race.
const PATIENCE_IN_RACE: Duration = Duration::from_secs(120);
const LONGEST_WAIT: Duration = Duration::from_secs(1);
const CLAIM_OFFER: &str = "'tilefall resume --claim' takes the win.";

/// The network, with news of the connection said at once, since the player may be at a prompt.
pub fn network(hosting: Hosting, console: &Console) -> Network {
    let is_down = AtomicBool::new(false);
    let interrupter = console.interrupter();
    let mut network = Network::tcp(move |event| {
        interrupter.warn(match event {
            LinkEvent::Down if !is_down.swap(true, Relaxed) => {
                "The connection is down. The game goes on when it is back. If the \
                 host's address has changed, they get a new invitation from 'tilefall resume'."
                    .into()
            }
            LinkEvent::Trouble(cause) => cause.sentence(),
            LinkEvent::Up(_) if is_down.swap(false, Relaxed) => "The connection is back.".into(),
            _ => return,
        });
    });
    network.hosting = hosting;
    network
}

/// Says what a challenge is and, unless it only answers the player's own, races it.
pub fn take_challenge(
    challenge: Challenge,
    settings: &Settings,
    services: &Services,
    console: &mut Console,
) -> Result<(), Stop> {
    let opened = OpenedChallenge::open(challenge, &services.store, Now::read())?;
    console.say(format!("{}: {}.", opened.heading(), opened.title))?;
    console.say(opened.results_in_words().join("\n"))?;
    if let Some(lead) = &opened.result {
        console.say(&lead.words)?;
    }
    if let Some(standing) = &opened.standing {
        console.say(format!("{standing}."))?;
    }
    if opened.is_answer { Ok(()) } else { play(opened.race, settings.hints, services, console).map(drop) }
}

pub fn invite(setup: Setup, settings: &Settings, services: &Services, console: &mut Console) -> Result<(), Stop> {
    let lobby = Lobby::host(setup, settings.name, services)?;
    console.say(format!("Invitation: {}", lobby.invitation().write()))?;
    console.say(format!("Send that to a friend. {} Ctrl-C cancels.", lobby.place_in_words()))?;
    play_live(lobby, settings, services, console)
}

pub fn join(
    invitation: Invitation,
    settings: &Settings,
    services: &Services,
    console: &mut Console,
) -> Result<(), Stop> {
    let connecting = format!("{} Connecting to {}.", invitation.in_words(), invitation.addresses_in_words());
    match Lobby::accept(invitation, settings.name, services, Now::read())? {
        Accepted::UnderWay(controller) => Conversation::hold(*controller, settings.hints, services, console),
        Accepted::Connecting(lobby) => {
            console.say(connecting)?;
            play_live(*lobby, settings, services, console)
        }
    }
}

fn play_live(mut lobby: Lobby, settings: &Settings, services: &Services, console: &mut Console) -> Result<(), Stop> {
    console.say(FOR_FRIENDS)?;
    console.flush()?;
    while !lobby.is_ready().map_err(Stop::Unreachable)? {
        lobby.wait(LONGEST_WAIT);
    }
    Conversation::hold(lobby.start(Now::read())?, settings.hints, services, console)
}

impl Conversation<'_> {
    fn phase(&self) -> GamePhase {
        self.session().phase(Instant::now())
    }

    fn friend(&self) -> PlayerName {
        self.session().live().map(|live| live.friend).unwrap_or_default()
    }

    fn is_line(&self, state: &LineState) -> bool {
        self.session().live().is_some_and(|live| live.peer.line == *state)
    }

    /// Opens a live game, and counts down to the start of a race.
    pub(super) fn introduce_friend(&mut self) -> Result<(), Stop> {
        let Some(live) = self.controller.session().live() else { return Ok(()) };
        let kind = if self.session().setup().is_match() { "match" } else { "race" };
        self.console.say(format!("A live {kind} against {}, without hints or undo.", live.friend))?;
        if let Some(invitation) = self.controller.session().invitation() {
            self.console.say(format!("Invitation: {}", invitation.write()))?;
            self.console.say(format!(
                "If your address has changed, send that. It leads to {}.",
                invitation.addresses_in_words()
            ))?;
        }
        self.tell_of_friend()?;
        while let GamePhase::Countdown(left) = self.phase() {
            let seconds = left.as_secs_f32().ceil();
            self.console.say(format!("The race starts in {seconds}."))?;
            self.console.flush()?;
            std::thread::sleep(left.saturating_sub(Duration::from_secs_f32(seconds - 1.0)));
        }
        Ok(())
    }

    /// Says once that the friend is being looked for, has gone, or has to wait for the disk.
    fn tell_of_friend(&mut self) -> Result<(), Stop> {
        let matters =
            self.is_line(&LineState::Looking) || self.session().is_friend_gone() || self.controller.is_held_back();
        let news = self.controller.friend_in_words().filter(|_| matters);
        if news == self.friend_news {
            return Ok(());
        }
        self.console.warn(self.services.store.take_notices());
        self.friend_news.clone_from(&news);
        news.map_or(Ok(()), |words| self.console.say(words))
    }

    /// Catches up, and waits for as long as the game is in one of `phases` and a live friend can be expected.
    fn wait_during(&mut self, phases: &[GamePhase], mut words: Option<String>) -> Result<(), Stop> {
        let mut last_up = Instant::now();
        loop {
            self.catch_up()?;
            self.tell_of_friend()?;
            let can_go_on = self.is_line(&LineState::Up) && !self.controller.is_held_back();
            if can_go_on || !self.session().is_over() {
                last_up = Instant::now();
            }
            let patience = if self.phase() == GamePhase::FriendPlaysOn { PATIENCE_IN_RACE } else { PATIENCE };
            let is_expected = self.session().live().is_some_and(|live| !live.peer.line.is_gone());
            if !phases.contains(&self.phase()) || !is_expected || last_up.elapsed() > patience {
                return Ok(());
            }
            if let Some(words) = words.take() {
                self.console.say(words)?;
            }
            self.console.flush()?;
            self.controller.wait_for_friend(LONGEST_WAIT);
        }
    }

    /// Lets the rival move. A race can go on without a friend who has gone, and a match cannot.
    pub(super) fn wait_for_own_turn(&mut self) -> Result<(), Stop> {
        self.wait_during(&[GamePhase::RivalsTurn], Some(format!("Waiting for {}.", self.friend())))?;
        if !self.session().setup().is_match() || self.session().is_over() || !self.session().is_friend_gone() {
            return Ok(());
        }
        if !self.is_line(&LineState::Left) {
            return Err(Stop::Unreachable(invalid!("the match cannot go on")));
        }
        if self.session().has_begun() {
            self.console.say("The match is saved. It goes on if you both run 'tilefall resume'.")?;
            self.console.say(format!("{CLAIM_OFFER} With --call-off it counts for nobody."))?;
        }
        Err(Stop::BackToMenu)
    }

    /// Waits for the friend's end of the game, and says who has won.
    pub(super) fn report_against_friend(&mut self) -> Result<(), Stop> {
        let friend = self.friend();
        let words = (self.phase() == GamePhase::FriendPlaysOn).then(|| format!("Waiting for {friend} to finish."));
        self.wait_during(&[GamePhase::FriendPlaysOn, GamePhase::Settling], words)?;
        if self.session().race().is_some_and(|race| race.result(self.session().played()).is_some()) {
            self.report_race()?;
        }
        if self.controller.stays_saved() {
            return self
                .console
                .say(format!("{friend} lacks your last move. Run 'tilefall resume' when they are back."));
        }
        if self.session().can_claim() {
            return self.console.say(format!("{friend} is away, and has not finished. {CLAIM_OFFER}"));
        }
        let view = self.services.store.refresh_with_friends();
        let friends = Friends::read(&view);
        let id = self.session().played().header.friend_with_id().map(|(id, _)| id);
        let standing = id.and_then(|id| friends.get(id)?.record_in_words());
        standing.map_or(Ok(()), |standing| self.console.say(format!("{standing}.")))
    }

    /// Begins the next game, if both want one.
    pub(super) fn offer_rematch(&mut self) -> Result<(), Stop> {
        let can_ask = self.phase() == GamePhase::Filed && self.is_line(&LineState::Up);
        if can_ask && self.console.confirm("Enter y for a rematch, or n to leave: ")? {
            self.command(Command::Rematch)?;
            self.wait_during(&[GamePhase::Filed], Some(format!("Waiting for {} to agree.", self.friend())))?;
        }
        Ok(())
    }
}
