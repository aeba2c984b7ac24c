//! Arguments, `solve`, `config` and the other commands that only print.

use crate::home::{Home, finish};
use std::fs;

#[test]
fn wrong_arguments_get_status_two_and_the_cause() {
    let cases = [
        ("drop --rows 25", "from 1 to 24"),
        ("drop --rows -1", "from 1 to 24"),
        ("drop --seed 18446744073709551616", "a seed is a whole number"),
        ("drop --board ../A. --rows 3", "sets the size"),
        ("drop --types 3 --tiles D", "only 3 types"),
        ("swap --types 2", "never end"),
        ("swap --mode arcade --target 5", "leave out --target"),
        ("swap --mode marathon", "arcade"),
        ("slide --board 1_2_3/4_5_6/8_7_0", "unsolvable"),
        ("play D757-3-216N", "typing mistake"),
        ("puzzle drop 1041", "from 1 to 1040"),
        ("daily --date 2027-02-30", "YYYY-MM-DD"),
        ("replay missing", "missing"),
        ("solve --time soon", "seconds"),
        ("scores --config missing.toml", "missing.toml"),
        ("drop --board \x1b[2J", r"\u{1b}"),
        ("\x1b]0;title\x07", "unrecognized"),
    ];
    for (line, cause) in cases {
        let ran = Home::new().run(line, "");
        assert!(ran.status == Some(2) && ran.err.contains(cause) && ran.out.is_empty(), "{line}: {ran:?}");
        assert!(!ran.err.contains(['\x1b', '\x07']));
    }
}

#[test]
fn without_a_terminal_the_full_screen_points_to_line_mode() {
    let ran = Home::new().run("", "");
    assert!(ran.status == Some(1) && ran.err.contains("--plain") && ran.out.is_empty(), "{ran:?}");
}

#[test]
fn version_help_and_completions() {
    let home = Home::new();
    assert_eq!(home.run("--version", "").out, format!("tilefall {}\n", env!("CARGO_PKG_VERSION")));
    assert!(home.run("swap --help", "").out.contains("--target <N>"));
    assert!(home.run("completions bash", "").out.contains("--plain"));
    for command in ["", "drop", "swap", "slide", "solve", "daily", "play"] {
        let help = home.run(&format!("{command} --help"), "").out;
        assert!(help.contains("--help") && help.lines().all(|line| line.chars().count() <= 80), "{help}");
    }
}

#[test]
fn completions_offer_values_and_files_only_where_they_belong() {
    let script = |shell| Home::new().run(&format!("completions {shell}"), "").out;
    let bash = script("bash");
    let after = |flag: &str| bash.split(&format!(" {flag})\n")).nth(1).unwrap().lines().next().unwrap();
    assert!(after("--rows").contains("\"1 2 3 4 ") && after("--opponent").contains("5 human"));
    assert!(!after("--seed").contains("compgen -f") && after("--file").contains("compgen -f"));
    assert!(script("fish").contains("using_subcommand daily\" -f -a \"puzzle drop swap slide\""));
}

#[test]
fn play_takes_a_message_or_a_file_and_an_impossible_level_gets_a_warning() {
    let home = Home::new();
    assert!(home.run("play --plain Try D757-3-216M today", "").out.starts_with("Share code: D757-3-216M"));
    home.run("play --plain 1_2_3/4_5_6/7_0_8", "l\n");
    fs::copy(home.scores()[0]["record"].as_str().unwrap(), home.path("sent")).unwrap();
    assert!(home.run("play sent --plain", "l\n").out.contains("The race is a draw."));
    home.write("damaged", fs::read_to_string(home.path("sent")).unwrap().replace(" end ", " end 9"));
    let ran = home.run("play damaged", "");
    assert!(ran.status == Some(2) && ran.err.contains("cannot race the record: line 4"), "{ran:?}");

    home.write("level", "name = 'a'\nmoves = 5\nclear = ['crates']\nboard = '1 1 2 _ XX/_ _ 1 _ _/_ _ _ _ _'");
    let ran = home.run("journey --file level --plain", "");
    assert!(ran.status == Some(0) && ran.err.contains("cannot be won") && ran.out.contains("Enter a swap"), "{ran:?}");
}

#[test]
fn a_share_code_starts_the_same_game() {
    let out = Home::new().run("swap --plain --rows 5 --cols 9 --types 4 --target 77", "1,1 d\n").out;
    let code = out.lines().next().unwrap().strip_prefix("Share code: ").unwrap().to_lowercase();
    assert_eq!(Home::with_config("[swap]\ntypes = 9").run(&format!("play _{code}_ --plain"), "1,1 d\n").out, out);
}

#[test]
fn the_first_daily_attempt_gives_the_line_to_share() {
    let home = Home::new();
    let line = "daily drop --date 2027-01-01 --plain";
    let share_line = |out: String| out.lines().last().unwrap().to_owned();
    let first = share_line(home.run(line, "1\n".repeat(50)).out);
    assert!(first.starts_with("Tilefall daily 2027-01-01, Drop Marathon: "), "{first}");
    let practice = home.run(line, "1\n2\n".repeat(50)).out;
    assert!(practice.contains("This is practice") && share_line(practice) == first);
}

#[test]
fn solve_answers_in_order_and_reports_bad_lines() {
    let home = Home::new();
    let ran = home.run("solve", "8 6 7/2 5 4/3 0 1\r\nnonsense\n\n1 2 3 4 5 6 7 8 0\n3x3:1,2,3,4,5,6,0,7,8");
    let answers: Vec<&str> = ran.out.lines().collect();
    assert!(answers[0].starts_with("31\toptimal\t") && answers[1..] == ["0\toptimal\t", "2\toptimal\tL2"], "{ran:?}");
    assert!(ran.status == Some(2) && ran.err.contains("line 2: 'nonsense'"), "{ran:?}");
    assert!(!home.path("cache").exists(), "no table is needed for these");
}

#[test]
fn solve_reads_boards_as_they_are_published() {
    let home = Home::new();
    let tall: Vec<String> = (0..10).map(|row| format!("[{},{},{}]", 3 * row + 1, 3 * row + 2, 3 * row + 3)).collect();
    assert_eq!(home.run(&format!("solve [{},[31,32,0],[34,35,33]]", tall.join(",")), "").out, "1\toptimal\tU\n");
    let ran =
        home.run("solve", "3\n1 2 3\n4 5 6\n7 0 8\n\n# next\n[\n [1,2,3,4],\n [5,6,7,8],\n [9,10,0,11]\n]\n123456708");
    assert_eq!((&*ran.out, &*ran.err), (&*"1\toptimal\tL\n".repeat(3), ""));
    assert_eq!(home.run("solve 1_0_2/3_4_5/6_7_8 --goal gap-first", "").out, "1\toptimal\tR\n");
    assert_eq!(home.run("solve -_1_2/3_4_5/6_7_8 --goal gap-first", "").out, "0\toptimal\t\n");
    assert!(home.run("solve boards.txt", "").err.contains("tilefall solve < FILE"));
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for line in ["solve", "drop --plain", "completions zsh", "config show", "scores"] {
        let home = Home::new();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = home.command(line);
        command.stdout(writer);
        let ran = finish(command, "1 2 3/4 5 6/7 0 8\n".repeat(9).as_bytes());
        assert_eq!((ran.status, &*ran.err), (Some(0), ""), "{line}");
    }
}

#[test]
fn the_config_file_is_the_first_of_flag_variable_folder_and_user() {
    let rows = |count| format!("[drop]\nrows = {count}");
    let home = Home::with_config(&rows(11));
    let shown = |line: &str, variable: &str| {
        let mut command = home.command(line);
        command.env("TILEFALL_CONFIG", variable);
        finish(command, b"").out.lines().find(|line| line.starts_with("rows")).unwrap().to_owned()
    };
    for foreign in
        ["title = 'My site'", "[build]\njobs = 2", "[display]\nwidth = 800", "not toml at all", "# notes\n", ""]
    {
        home.write("config.toml", foreign);
        assert_eq!(shown("config show", ""), "rows = 11", "{foreign}");
    }
    home.write("config.toml", "[display]\nspeed = 'slow'");
    assert!(home.run("config show", "").out.contains("speed = \"slow\""));
    home.write("config.toml", "[Drop]\nrows = = 3");
    assert!(home.run("config show", "").err.contains("config.toml, line 2"));
    home.write("config.toml", rows(12));
    home.write("variable.toml", rows(13));
    home.write("flag.toml", rows(14));
    assert_eq!(shown("config show", ""), "rows = 12");
    assert_eq!(shown("config show", "variable.toml"), "rows = 13");
    assert_eq!(shown("config show --config flag.toml", "variable.toml"), "rows = 14");
}

#[test]
fn config_init_never_overwrites() {
    let home = Home::new();
    let path = home.run("config path", "").out.trim().to_owned();
    assert_eq!(home.run("config init", "").status, Some(0));
    assert_eq!(fs::read_to_string(&path).unwrap(), home.run("config show", "").out);
    home.write("ordinary", "");
    assert_eq!(fs::metadata(&path).unwrap().permissions(), fs::metadata(home.path("ordinary")).unwrap().permissions());
    fs::write(&path, "# mine").unwrap();
    assert_eq!((home.run("config init", "").status, &*fs::read_to_string(&path).unwrap()), (Some(1), "# mine"));
}

#[test]
fn game_settings_take_effect_and_flags_beat_them() {
    let home =
        Home::with_config("[drop]\nfull_column = 'refuse'\n[swap]\ntarget = 42\nrowz = 3\n[slide]\nsize = '3x5'");
    assert!(home.run("drop --plain --board A.", "1\n").out.contains("Column 1 is full. Choose another."));
    let ran = home.run("swap --plain", "\n\n\n");
    assert!(ran.out.contains("0 / 42") && ran.err.contains("line 5") && ran.err.contains("swap.rows?"), "{ran:?}");
    assert!(home.run("swap --plain --target 7", "\n\n\n").out.contains("0 / 7"));
    assert_eq!(home.run("slide --plain", "\n").out.matches('[').count(), 15);
}

#[test]
fn the_manual_page_has_every_command_with_its_flags() {
    let home = Home::new();
    let page = home.run("man", "").out;
    let help = home.run("--help", "").out;
    let listed = help.split("\n\n").find(|part| part.starts_with("Commands:")).unwrap().lines().skip(1);
    for command in listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
    {
        assert!(page.contains(&format!("\n.SS {command}")), "{command}");
    }
    assert!(page.contains(".TH tilefall 6") && page.contains(r"\-\-opponent") && page.contains("TILEFALL_DATA_DIR"));
    assert!(page.contains(".SH FILES") && page.contains(".SH \"EXIT STATUS\"") && page.contains("optimal or unproven"));
}
