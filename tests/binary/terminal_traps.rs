//! Signals, floods and vanishing terminals.

use crate::home::{BINARY, Home};
use crate::pty::{Pty, command, eventually};
use std::process::Command;

const ENDLESS_DROP: &str = "drop --types 1";

fn is_cooked(pty: &Pty) -> bool {
    format!("{:?}", pty.master.get_termios().unwrap().local_flags).contains("ICANON")
}

fn is_restored(pty: &Pty) -> bool {
    let screen = pty.screen();
    !screen.alternate_screen()
        && !screen.hide_cursor()
        && !screen.bracketed_paste()
        && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
}

/// Returns the kernel's letter for the state of a process, or `None` once it is gone.
fn state(pid: u32) -> Option<char> {
    std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?.rsplit(") ").next()?.chars().next()
}

#[test]
fn signals_restore_the_terminal_and_keep_the_game() {
    for (name, number) in [("TERM", 15), ("INT", 2), ("HUP", 1), ("QUIT", 3)] {
        let home = Home::new();
        let mut pty = Pty::tilefall(&home, ENDLESS_DROP);
        pty.sees("Next").send("2").sees("→ 2");
        assert!(!is_cooked(&pty) && !is_restored(&pty));
        pty.signal(name);
        assert_eq!(pty.exit_status(), 128 + number);
        assert!(is_cooked(&pty) && is_restored(&pty), "{name}");
        assert!(home.run("resume --plain", "").out.contains("| |A| |"));
    }
}

#[test]
fn a_terminal_that_closes_without_a_signal_ends_the_program() {
    use std::io::Read;
    let home = Home::new();
    let pair = portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
    // It is not the program's controlling terminal, so closing it sends no SIGHUP.
    let mut command = command(&home, BINARY, ["drop".into()]);
    command.set_controlling_tty(false);
    let mut child = pair.slave.spawn_command(command).unwrap();
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 500]).unwrap();
    drop(pair);
    eventually(|| state(child.process_id().unwrap()) == Some('Z'));
    assert_ne!(child.wait().unwrap().exit_code(), 101, "it must not panic");
}

#[test]
fn ctrl_z_and_fg_give_the_terminal_back_and_take_it_again() {
    let home = Home::new();
    // With line editing, the shell would turn bracketed paste on by itself.
    let mut shell = Pty::spawn(command(&home, "bash", ["--norc", "--noediting", "-i"].map(String::from)), 80, 24);
    shell.send(&format!("'{BINARY}' {ENDLESS_DROP}\n")).sees("Next").send("\x1a").sees("Stopped");
    assert!(is_restored(&shell));
    shell.send("fg\n").sees("Next").send("3").sees("→ 3");
    assert!(shell.screen().alternate_screen() && !is_cooked(&shell));
    shell.send("\x1a").until(|shell| shell.screen().contents().matches("Stopped").count() == 2);
    shell.send("kill %1; while kill -0 %1; do sleep 0.1; jobs; done; echo gone$?\n").sees("gone0");
}

#[test]
fn raw_mode_returns_after_a_stop_without_warning() {
    let home = Home::new();
    let mut pty = Pty::tilefall(&home, ENDLESS_DROP);
    pty.sees("Next");
    pty.signal("STOP");
    eventually(|| state(pty.pid()) == Some('T'));
    assert!(Command::new("stty").arg("-F").arg(pty.master.tty_name().unwrap()).arg("sane").status().unwrap().success());
    pty.signal("CONT");
    eventually(|| !is_cooked(&pty));
    pty.send("3").sees("→ 3");
}

#[test]
fn three_hundred_keys_at_once_all_count() {
    let home = Home::new();
    Pty::tilefall(&home, ENDLESS_DROP).sees("Next").send(&"1".repeat(300)).sees("300. A → 1");
    Pty::tilefall(&home, "slide --board 1_2_3/4_5_6/0_7_8")
        .sees("Moves")
        .send(&"\x1b[B\x1b[A".repeat(5000))
        .sees(" 10000 ");
}

#[test]
fn a_flood_of_mouse_movement_draws_nothing() {
    let home = Home::with_config("[display]\nspeed = 'off'");
    let mut pty = Pty::tilefall(&home, "swap");
    let flood: String = (0..20_000).map(|nth| format!("\x1b[<35;{};{}M", nth % 80 + 1, nth % 24 + 1)).collect();
    pty.sees("Reset").send(&flood).send("p").sees("Paused");
    assert!(String::from_utf8_lossy(&pty.bytes).matches("\x1b[?2026h").count() <= 4);
}

#[test]
fn a_key_release_is_no_second_press() {
    let home = Home::new();
    // The key 2 pressed and released, as the kitty protocol reports it.
    Pty::tilefall(&home, ENDLESS_DROP).sees("Next").send("\x1b[50;1:1u\x1b[50;1:3u5").sees("2. A → 5");
}

#[test]
fn a_split_arrow_sequence_is_harmless() {
    let home = Home::new();
    let mut pty = Pty::tilefall(&home, ENDLESS_DROP);
    pty.sees("Next").send("2?").sees("Help ·").send("\x1b").sees("1. A → 2");
    // Read as keys, this tail would let the coach play.
    pty.send("[C3").sees("2. A → 3").send("q").exit_status();
    let save = home.path("data/saves").read_dir().unwrap().next().unwrap().unwrap().path();
    assert!(!std::fs::read_to_string(save).unwrap().contains("hint"));
}

#[test]
fn a_paste_is_never_keys_and_ctrl_c_ends_one_without_end() {
    let home = Home::new();
    let mut pty = Pty::tilefall(&home, "drop --seed 1");
    assert!(pty.sees("Next").screen().bracketed_paste());
    pty.send("1234512345\x1b[200~order 12345, q\x1b[201~").sees("Pasted text is ignored").send("2").sees("11. ");
    assert_eq!(pty.send("\x1b[200~no end").send("\x03").exit_status(), 0);
}

#[test]
fn a_paste_that_the_terminal_does_not_mark_is_a_paste_too() {
    let challenge = include_str!("../fixtures/release-3/challenge-arcade.txt").replace('\n', "\r");
    let home = Home::new();
    Pty::tilefall(&home, "").sees("DROP").send(&challenge).sees("challenges you");
    Pty::tilefall(&home, ENDLESS_DROP).sees("Next").send(&challenge).sees("challenges you");
    Pty::tilefall(&home, ENDLESS_DROP)
        .sees("Next")
        .send("see you at 5, and quit early")
        .sees("Pasted text")
        .send("2")
        .sees("1. A → 2");
    Pty::tilefall(&home, "slide").sees("Moves").send("1 2 3\r4 5 6\r7 0 8").sees("assisted").send("h").sees("Solved");
}

#[test]
fn input_behind_the_key_that_quits_never_reaches_the_shell() {
    let home = Home::new();
    // With line editing, the shell would turn bracketed paste on by itself.
    let mut shell = Pty::spawn(command(&home, "bash", ["--norc", "--noediting", "-i"].map(String::from)), 80, 24);
    shell.send(&format!("'{BINARY}' drop; echo left$?\n")).sees("Next");
    shell.send(&format!("\x03{}", "touch ran\n".repeat(1100))).sees("left0").send("echo done$?\n").sees("done0");
    assert!(!home.path("ran").exists());
}

#[test]
fn ctrl_z_is_ignored_where_no_shell_could_continue() {
    let home = Home::new();
    let mut pty = Pty::tilefall(&home, ENDLESS_DROP);
    pty.sees("Next").send("\x1a2").sees("1. A → 2");
    pty.signal("TSTP");
    pty.send("3").sees("2. A → 3").send("4").sees("3. A → 4");
}

#[test]
fn an_unknown_sequence_makes_no_move_and_holds_up_no_key_or_resize() {
    let home = Home::new();
    let mut pty = Pty::tilefall(&home, ENDLESS_DROP);
    pty.sees("Next");
    // Each sequence has digits that would be moves, and nothing follows the key that could push it through.
    for (turn, unknown) in (1..).zip(["\x1b[3$", "\x1b[4;4;4z", "\x1b[?4;3$y", "\x1b]4;3;?\x07"]) {
        let column = 1 + turn % 2;
        pty.send(&format!("{unknown}{column}")).sees(&format!("{turn}. A → {column}"));
    }
    pty.send("\x1b[9;9;9z").resize(20, 5).sees("too small");
    pty.resize(80, 24).sees("Next").send("?").sees("Help ·").send("\x1b\x1b").sees("Continue");
}

#[test]
fn ctrl_c_overtakes_a_flood_of_clicks() {
    let home = Home::with_config("[display]\nspeed = 'off'");
    let mut pty = Pty::spawn(command(&home, BINARY, crate::home::arguments(ENDLESS_DROP)), 300, 100);
    pty.sees("Next").send(&"\x1b[<0;150;50M".repeat(20_000)).send("\x03").exit_status();
    let save = home.path("data/saves").read_dir().unwrap().next().unwrap().unwrap().path();
    assert!(std::fs::read_to_string(save).unwrap().lines().count() < 20_000);
}

#[test]
fn a_signal_ends_the_program_while_its_output_is_stalled() {
    use std::io::{Read, Write};
    let home = Home::new();
    let size = portable_pty::PtySize { rows: 300, cols: 900, ..Default::default() };
    let pair = portable_pty::native_pty_system().openpty(size).unwrap();
    let mut child = pair.slave.spawn_command(command(&home, BINARY, ["swap".into()])).unwrap();
    // The first frame is far more than the terminal holds, and nothing reads on.
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 500]).unwrap();
    let mut keys = pair.master.take_writer().unwrap();
    keys.write_all(b"r").unwrap();
    let pid = child.process_id().unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill {pid}")]).status().unwrap().success());
    eventually(|| state(pid) == Some('Z'));
    assert_eq!(child.wait().unwrap().exit_code(), 143);
}

#[test]
fn alternate_scroll_is_off_while_the_game_runs_and_is_saved_only_once() {
    let home = Home::with_config("[display]\nmouse = false");
    let mut pty = Pty::tilefall(&home, ENDLESS_DROP);
    let changes = |pty: &Pty| -> String {
        String::from_utf8_lossy(&pty.bytes).split("\x1b[?1007").skip(1).filter_map(|rest| rest.get(..1)).collect()
    };
    assert_eq!(changes(pty.sees("Next")), "sl");
    pty.signal("CONT");
    pty.until(|pty| changes(pty) == "sll");
    pty.send("q").exit_status();
    assert_eq!(changes(&pty), "sllhr");
}

#[test]
fn a_terminal_without_an_alternate_screen_is_left_clean() {
    let home = Home::new();
    let mut pty = Pty::tilefall(&home, ENDLESS_DROP);
    pty.sees("Next").send("q").exit_status();
    let mut terminal = vt100::Parser::default();
    terminal
        .process(String::from_utf8_lossy(&pty.bytes).replace("\x1b[?1049h", "").replace("\x1b[?1049l", "").as_bytes());
    assert_eq!(terminal.screen().contents().trim(), "");
    assert_eq!(terminal.screen().cursor_position(), (0, 0));
}
