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
