//! Input that is too large, and things that are no files.

use crate::home::Home;

#[cfg(unix)]
fn make_fifo(home: &Home, name: &str) {
    std::fs::create_dir_all(home.path(name).parent().unwrap()).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(home.path(name)).status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_pipe_in_place_of_a_file_is_named() {
    let cases = [
        ("data/lessons-v1.jsonl", "learn --plain"),
        ("data/saves/game.tilefall", "resume --plain"),
        ("config/tilefall/config.toml", "scores"),
        ("level.toml", "journey --plain --file level.toml"),
        ("game.tilefall", "review game.tilefall"),
        ("game.tilefall", "play --plain game.tilefall"),
    ];
    for (name, command) in cases {
        let home = Home::new();
        make_fifo(&home, name);
        let said = home.run(command, "").err;
        assert!(said.contains(name) && said.contains("not a regular file"), "{command}: {said}");
    }
}

#[cfg(unix)]
#[test]
fn a_stream_that_the_player_names_is_read() {
    let shown = Home::new().run("config show --config /dev/stdin", "[player]\nname = 'Piped'");
    assert!(shown.out.contains("Piped"), "{shown:?}");
    assert_eq!(Home::new().run("config show --config /dev/null", "").status, Some(0));
}

#[test]
fn only_a_record_can_be_a_large_file() {
    let home = Home::new();
    home.write("numbers", "1,2,3\n".repeat(400_000));
    let refused = home.run("play --plain numbers", "");
    assert!(refused.status == Some(2) && refused.err.contains("over the limit of 2 MB"), "{refused:?}");

    home.run("slide --plain --board 1_2_3/4_5_6/7_0_8", "l\n");
    let record = std::fs::read_to_string(home.scores()[0]["record"].as_str().unwrap()).unwrap();
    home.write("long", record.replacen("}\n", &format!("}}\n{}", "0 pause\n".repeat(400_000)), 1));
    assert!(home.run("play --plain long", "l\n").out.contains("Solved in 1 move!"));
}

#[test]
fn solve_gives_up_on_a_board_without_end_and_reads_on() {
    let ran = Home::new().run("solve", format!("{}1 2 3/4 5 6/7 0 8\n", "[0\n".repeat(702)));
    assert!(ran.out == "1\toptimal\tL\n" && ran.err.contains("1 board could not be read"), "{ran:?}");
}
