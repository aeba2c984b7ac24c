//! Games played on a pseudo-terminal.

use crate::home::{BINARY, Home};
use crate::pty::{DOWN, LEFT, Pty, RIGHT, UP, command, eventually};

#[test]
fn drop_is_played_from_the_menu_to_its_end() {
    let home = Home::with_config("[drop]\nrows = 2\ncols = 2");
    let mut pty = Pty::tilefall(&home, "");
    pty.sees("Marathon").send("\r").sees("Next").send(&[RIGHT, DOWN, DOWN].concat()).sees("Column 2 is full:");
    pty.send(&[LEFT, DOWN, DOWN].concat()).sees("The board is full. Game over!").sees("Play again");
    assert_eq!((pty.send("q").exit_status(), &home.scores()[0]["turns"]), (0, &4.into()));
}

#[test]
fn swap_is_played_to_its_end() {
    // The asterisks wait for a key, so no frame has to be caught in passing.
    let home = Home::with_config("[display]\ncascade = 'step'");
    let mut pty = Pty::tilefall(&home, "swap --board 113/321/232 --tiles 221 --target 1");
    pty.sees("Target")
        .send(&[RIGHT, DOWN, "\r"].concat())
        .sees("put down")
        .send(DOWN)
        .sees("*")
        .send("x")
        .sees("You won with 1 point in 1 turn!");
    assert_eq!((pty.send("\x03").exit_status(), &home.scores()[0]["won"]), (0, &true.into()));
}

#[test]
fn slide_is_played_to_its_end_across_a_kill() {
    let home = Home::new();
    let mut pty = Pty::tilefall(&home, "slide --board 1_2_3/4_0_6/7_5_8");
    pty.sees("Moves").send(UP).sees("[2][2] - UP");
    eventually(|| home.run("resume --plain", "").status == Some(0));
    pty.signal("KILL");
    pty.exit_status();
    Pty::tilefall(&home, "")
        .sees("▶ Continue")
        .send("\r")
        .sees("Paused")
        .send("\r")
        .sees("[2][2] - UP")
        .send(LEFT)
        .sees("Solved in 2 moves!")
        .send("q")
        .exit_status();
    assert_eq!(home.scores().len(), 1);
}

#[test]
fn the_reset_button_can_be_clicked() {
    let home = Home::new();
    let mut pty = Pty::tilefall(&home, "drop");
    pty.sees("r Reset").send("1").sees("→ 1");
    let footer = pty.screen().contents().lines().last().unwrap().to_owned();
    let col = footer[..footer.find("Reset").unwrap()].chars().count() + 1;
    pty.send(&format!("\x1b[<0;{col};24M\x1b[<0;{col};24m")).sees("A new deal.");
}

#[test]
fn the_daily_line_is_printed_on_exit() {
    let home = Home::new();
    let mut pty = Pty::tilefall(&home, "daily drop --date 2027-01-01");
    pty.sees("Daily").send(&"1".repeat(40)).send("q").exit_status();
    assert!(!pty.screen().alternate_screen() && pty.screen().contents().starts_with("Tilefall daily 2027-01-01"));
}

#[test]
fn the_day_goes_to_the_clipboard() {
    let home = Home::with_config("[player]\nname = 'Ann'");
    home.run("daily drop --date 2024-01-01 --plain", "1\n".repeat(20));
    let mut pty = Pty::tilefall(&home, "daily --date 2024-01-01");
    // "Tilefall 2024-01-0" in base 64.
    let request = "\x1b]52;c;VGlsZWZhbGwgMjAyNC0wMS0w";
    pty.sees("Share day").send("o");
    pty.until(|pty| String::from_utf8_lossy(&pty.bytes).contains(request));
}

#[test]
fn a_long_copy_is_printed_on_leaving_and_never_sent_to_gnu_screen() {
    for (size, term, is_sent) in [(14, "xterm", true), (14, "screen", false), (4, "screen", true)] {
        let home = Home::new();
        let mut command = command(&home, BINARY, crate::home::arguments(&format!("slide --size {size}")));
        command.env("TERM", term);
        let mut pty = Pty::spawn(command, 80, 24);
        pty.sees("Moves").send("o").sees(if is_sent { "copied if" } else { "too long" }).send("q").exit_status();
        assert_eq!(String::from_utf8_lossy(&pty.bytes).contains("\x1b]52;"), is_sent);
        assert_eq!(pty.screen().contents().split('/').count(), size);
    }
}

#[test]
fn saving_settings_keeps_a_symbolic_link() {
    let home = Home::new();
    home.write("dotfiles/tilefall.toml", "# mine\r\n");
    std::os::unix::fs::symlink("dotfiles/tilefall.toml", home.path("link.toml")).unwrap();
    let mut pty = Pty::tilefall(&home, "--config link.toml");
    pty.sees("More").send(&[UP, LEFT, "\r", "\r", RIGHT].concat()).sees("dark").send("q").exit_status();
    let written = std::fs::read_to_string(home.path("dotfiles/tilefall.toml")).unwrap();
    assert!(
        home.path("link.toml").is_symlink()
            && written.contains("theme = \"dark\"\r\n")
            && written.contains("# mine\r\n")
    );
}

#[test]
fn output_stays_within_what_the_terminal_declares() {
    let output = |variables: &[(&str, &str)]| {
        let home = Home::new();
        let mut command = command(&home, BINARY, ["swap".into()]);
        for (name, value) in variables {
            command.env(name, value);
        }
        let mut pty = Pty::spawn(command, 80, 24);
        pty.sees("Reset").send("q").exit_status();
        let screen_has_colour = |code| String::from_utf8_lossy(&pty.bytes).contains(code);
        (["48;2;", "48;5;", "\x1b[30m"].map(screen_has_colour), pty.bytes.is_ascii())
    };
    assert_eq!(output(&[]), ([true, false, false], false));
    assert_eq!(output(&[("COLORTERM", "")]), ([false, true, false], false));
    assert_eq!(
        output(&[("COLORTERM", ""), ("TERM", "xterm"), ("LANG", "en_US.ISO-8859-1")]),
        ([false, false, true], true)
    );
    assert_eq!(output(&[("LANG", "C")]), ([true, false, false], true));
    assert_eq!(output(&[("NO_COLOR", "1")]), ([false; 3], false));
}

#[test]
fn the_linux_console_gets_only_what_it_can_show() {
    for line in ["", "slide", "swap --mode arcade", "drop --mode marathon", "puzzle drop", "daily"] {
        let home = Home::new();
        let mut command = command(&home, BINARY, crate::home::arguments(line));
        command.env("TERM", "linux");
        let mut pty = Pty::spawn(command, 80, 24);
        pty.until(|pty| pty.screen().contents().to_lowercase().contains("help"));
        pty.send("q").exit_status();
        let output = String::from_utf8_lossy(&pty.bytes);
        assert!(output.chars().all(|c| c.is_ascii() || "─│┌┐└┘┴·×←↑→↓".contains(c)), "{line}");
        let unfit = ["\x1b[4m", "8;5;", "8;2;"]
            .map(String::from)
            .into_iter()
            .chain((100..108).map(|code| format!("\x1b[{code}m")));
        assert_eq!(unfit.filter(|code| output.contains(code)).count(), 0, "{line}");
    }
}

#[test]
fn resizing_mid_cascade_keeps_the_game() {
    let home = Home::with_config("[display]\ncascade = 'step'");
    let mut pty = Pty::tilefall(&home, "drop --board .BB./BAA. --tiles A");
    pty.sees("Next").send("4").sees("*").resize(10, 3).sees("too small").resize(500, 200).sees("Log");
    pty.resize(80, 24).sees("You made a line!").send("xx").sees("chain ×2 +3");
}
