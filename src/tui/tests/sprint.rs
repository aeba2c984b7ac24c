//! The coach, dialogue and controls of the mode that exists only in tests, and that all else comes by itself.

use super::{Player, Route};
use crate::coach::{Advice, Coach, Coached, Draft, Progress};
use crate::engine::{Board, Event, Game, Invalid, Mode, Points, Round};
use crate::games::sprint::Sprint;
use crate::games::swap::{Pair, SwapGame};
use crate::games::{code, standard};
use crate::plain::{Console, Dialogue};
use crate::settings::Settings;
use crate::stop::Stop;
use crate::tui::board::{Art, Marks};
use crate::tui::games::Playable;
use crate::tui::input::Input;
use crate::tui::widgets::{Meter, Tip};

impl Coached for Sprint {
    fn hint(&self, coach: &Coach, progress: &Progress) -> Advice<Pair> {
        self.0.hint(coach, progress)
    }

    fn review(_: &Round<Self>, _: &Coach, _: &Progress, draft: &Draft<Pair>) {
        draft.lock().comparison.push("That was quick.".into());
    }
}

impl Dialogue for Sprint {
    const PROMPT: &'static str = SwapGame::PROMPT;

    fn show(&self) -> String {
        self.0.show()
    }

    fn read(&self, answer: &str) -> Result<Vec<Pair>, Invalid> {
        self.0.read(answer)
    }

    fn narrate(event: &Event, board: &Board, console: &mut Console) -> Result<(), Stop> {
        SwapGame::narrate(event, board, console)
    }
}

impl Playable for Sprint {
    type Cursor = <SwapGame as Playable>::Cursor;
    const ART: Art = SwapGame::ART;

    fn control(&self, cursor: &mut Self::Cursor, input: Input, settings: &Settings) -> Option<Pair> {
        self.0.control(cursor, input, settings)
    }

    fn marks(&self, cursor: Option<&Self::Cursor>, hint: Option<Pair>) -> Marks {
        self.0.marks(cursor, hint)
    }

    fn meter(&self, _: Points) -> Option<Meter> {
        None
    }

    fn key_tips(cursor: &Self::Cursor, settings: &Settings) -> Vec<Tip> {
        SwapGame::key_tips(cursor, settings)
    }
}

#[test]
fn a_new_mode_gets_its_setting_menu_entry_panes_record_scores_and_replay() {
    let mut player = Player::at(Route::Home, "[display]\nspeed = 'off'\n[menu]\ngame = 'swap'\nmode = 'sprint'");
    player
        .sees("Sprint")
        .does("enter")
        .sees("Swap · Sprint · Normal")
        .sees("Score")
        .sees("Time")
        .does("?")
        .sees("Five turns");
    player.does("? shift+right").waits(3000).does("shift+right shift+right shift+right shift+right");
    player.sees("The sprint is over.").does("v").sees("That was quick.").does("enter").sees("move 0 of 5");
    let store = player.app.context.store.clone();
    let record = std::fs::read_to_string(store.record_path(&store.history()[0])).unwrap();
    assert!(record.starts_with("tilefall record 2\n"), "{record}");
    player.does("esc esc esc").clicks("Scores").does("right").sees("Swap · Sprint").sees("Least time").sees("0:03.0");
    assert!(code::write(&standard(Game::Swap, Mode::Sprint)).unwrap().starts_with("Z665-"));
}
