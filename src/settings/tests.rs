use super::*;
use crate::engine::{Direction, Game, Mode, Setup, Size, Towards};
use crate::games::standard;
use std::fs;

fn file_with(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, ConfigFile) {
    let folder = tempfile::tempdir().unwrap();
    let file = ConfigFile::locate(Some(folder.path().join("config.toml")));
    fs::write(&file.path, bytes).unwrap();
    (folder, file)
}

fn load(bytes: impl AsRef<[u8]>) -> Result<Config, String> {
    Config::load(file_with(bytes).1).map_err(|cause| cause.0)
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

const CLEAN: &str = "[display]\nspeed = \"fast\"\nmouse = false\n[drop]\ncols = 8\n[keys]\nundo = [\"x\"]\n";

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let clean = load(CLEAN).unwrap().settings;
    assert_eq!(
        (clean.speed, clean.mouse, clean.setup(Game::Drop, Mode::Classic).size),
        (Speed::Fast, false, Size::new(7, 8))
    );
    let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let variants = [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        CLEAN.replace('\n', "\r").into_bytes(),
        CLEAN.to_uppercase().into_bytes(),
        CLEAN.replace("cols = 8", "Columns = \" 8\"").replace("[\"x\"]", "'X'").into_bytes(),
        CLEAN.replace("\"fast\"", "\u{a0}“fast”").into_bytes(),
        [b"# caf\xe9\n", CLEAN.as_bytes()].concat(),
    ];
    for variant in variants {
        let config = load(&variant).unwrap();
        assert_eq!((&config.settings, config.warnings), (&clean, vec![]), "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn errors_name_the_file_line_key_and_allowed_values() {
    let cases = [
        ("[drop]\n\nrows = 25", "config.toml, line 3: drop.rows: rows must be a whole number from 1 to 24, not 25"),
        ("[display]\nspeed = 'warp'", "line 2: display.speed: must be off, fast, normal or slow, not 'warp'"),
        ("[display]\ntheme = 'x'", "line 2: display.theme: must be auto, dark, light,"),
        ("[swap]\ntypes = 2", "never end"),
        ("[swap]\nrows = [8]", "not 'a list'"),
        ("[drop]\ncols = 5\ncolumns = 6", "line 3: drop.cols: it is set on line 2 too"),
        ("[drop]\nrows = = 3", "config.toml, line 2: "),
        (
            "[display]\nspeed=fast",
            "line 2: 'speed=fast' cannot be read: speed is off, fast, normal or slow, written like speed = \"normal\"",
        ),
        ("[keys]\nundo = ['t']", "line 2: the key 't' is bound to both undo and hint"),
        ("[keys]\nundo = ['hyper+u']", "line 2: keys.undo: 'hyper+u' is not a key"),
        (&"#".repeat(2 << 20), "over the limit of 1 MB"),
    ];
    for (text, message) in cases {
        let error = load(text).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn an_unknown_key_suggests_the_nearest() {
    let warnings = load("target = 3\n[drop]\ncolums = 3\n[dispaly]\nspeed = 'off'\n[swap]").unwrap().warnings;
    let suggestions: Vec<&str> = warnings.iter().filter_map(|warning| warning.split("Did you mean ").nth(1)).collect();
    assert_eq!(suggestions, ["swap.target?", "drop.cols?", "display.speed?"]);
}

#[test]
fn two_actions_can_trade_keys() {
    let keys = load("[keys]\nundo = 't'\nhint = ['u', 'Ctrl-Left']").unwrap().settings.keys;
    assert_eq!(keys.action("T".parse().unwrap()), Some(Action::Undo));
    assert_eq!(keys.action(Key::new(KeyName::Arrow(Direction::Left), Modifiers::CTRL)), Some(Action::Hint));
    assert_eq!(keys.action("z".parse().unwrap()), None);
}

#[test]
fn capitals_can_be_bound_apart_and_caps_lock_still_plays() {
    let keys = load("[keys]\npush_left = ['H', 'shift+a']\nundo = 'X'").unwrap().settings.keys;
    let walk = Action::Move(Direction::Left);
    let push = Action::Push(Direction::Left);
    let actions = ["h", "H", "A", "x", "X", "Q"].map(|name| keys.action(name.parse().unwrap()).unwrap());
    assert_eq!(actions, [walk, push, push, Action::Undo, Action::Undo, Action::Quit]);
}

#[test]
fn a_key_that_terminals_confuse_works_or_is_warned_of() {
    let config = load("[keys]\nundo = ['ctrl+j', 'backspace']\nredo = ['ctrl+m', 'shift+enter', 'ctrl+i']").unwrap();
    assert_eq!(['j', 'h'].map(|letter| config.settings.keys.action(Key::ctrl(letter))), [Some(Action::Undo); 2]);
    assert_eq!(Keymap::default().action(Key::ctrl('j')), Some(Action::Select));
    let expected = ["'ctrl+m' as 'enter'", "'shift+enter' as 'enter'", "'ctrl+i' as 'tab'"];
    assert_eq!(config.warnings.len(), expected.len());
    assert!(config.warnings.iter().zip(expected).all(|(warning, part)| warning.contains(part)), "{config:?}");
}

#[test]
fn every_setting_can_be_changed_saved_and_read_back() {
    for setting in SETTINGS.iter() {
        let (_folder, file) = file_with("");
        let mut changed = Settings::default();
        setting.step(&mut changed, Towards::Next, &ThemeFile::built_in_names());
        if setting.key == "name" {
            changed.name = "Zoë \"007\"".parse().unwrap();
        }
        assert_ne!(changed, Settings::default(), "{}", setting.key);
        save(&file, &Settings::default(), &changed).unwrap();
        assert_eq!(Config::load(file).unwrap().settings, changed);
        assert_eq!(load(render(&changed)).unwrap().settings, changed);
    }
}

#[test]
fn saving_keeps_comments_spelling_and_line_ends_and_writes_utf8() {
    let text = |cols| format!("\u{feff}# mine\r\n[Drop]\r\nColumns  = {cols} # wide\r\n");
    let (_folder, file) = file_with(utf16(&text(8), u16::to_le_bytes));
    let before = Config::load(file.clone()).unwrap().settings;
    let mut after = before.clone();
    after.prefer(&Setup { size: Size::new(7, 9), ..standard(Game::Drop, Mode::Classic) });
    save(&file, &before, &after).unwrap();
    assert_eq!(fs::read_to_string(&file.path).unwrap(), text(9));
}

#[test]
fn a_file_in_another_encoding_is_never_written() {
    let bytes = [b"# caf\xe9\n", CLEAN.as_bytes()].concat();
    let (_folder, file) = file_with(&bytes);
    let before = Config::load(file.clone()).unwrap().settings;
    assert!(save(&file, &before, &Settings::default()).unwrap_err().to_string().contains("save it as UTF-8"));
    assert_eq!(fs::read(&file.path).unwrap(), bytes);
}

#[test]
fn a_read_only_file_loads_and_is_never_replaced() {
    let (_folder, file) = file_with(CLEAN);
    let mut permissions = file.path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file.path, permissions).unwrap();
    let before = Config::load(file.clone()).unwrap().settings;
    assert!(save(&file, &before, &Settings::default()).is_err());
    assert_eq!(fs::read_to_string(&file.path).unwrap(), CLEAN);
}

#[test]
fn players_can_add_themes() {
    for path in ["themes/mine.toml", "mine.toml"] {
        let (folder, file) = file_with("[display]\ntheme = 'mine'");
        fs::create_dir(folder.path().join("themes")).unwrap();
        fs::write(folder.path().join(path), "\u{feff}Accent = '#F80'\r\n").unwrap();
        assert_eq!(Config::load(file.clone()).unwrap().theme.accent, Some(Rgb([255, 136, 0])));
        fs::write(folder.path().join(path), "\naccent = 'orange'").unwrap();
        assert!(Config::load(file).unwrap_err().0.contains("mine.toml, line 2: 'orange' is not a colour"));
    }
}

#[test]
fn a_new_default_key_gives_way_without_a_word() {
    let config = load("[keys]\nundo = 'b'\nhint = 'O'").unwrap();
    let action = |key: &str| config.settings.keys.action(key.parse().unwrap());
    assert_eq!((action("b"), action("o"), config.warnings.len()), (Some(Action::Undo), Some(Action::Hint), 0));
    assert!(load("[keys]\nundo = 'b'\nboard = 'b'").unwrap_err().contains("bound to both"));
}

#[test]
fn a_key_that_shares_its_bytes_works_or_is_warned_of() {
    let config = load("[keys]\nundo = 'ctrl+]'").unwrap();
    assert_eq!((config.settings.keys.action(Key::ctrl('5')), config.warnings.len()), (Some(Action::Undo), 0));
    for (key, sent) in [("ctrl+/", "ctrl+_"), ("f13", "shift+f1"), ("alt+[", "esc"), ("alt+shift+o", "esc")] {
        let warnings = load(format!("[keys]\nundo = '{key}'")).unwrap().warnings;
        assert!(warnings[0].contains(&format!("as '{sent}'")), "{warnings:?}");
    }
}

#[test]
fn a_file_with_a_fence_is_read_and_survives_being_saved() {
    let (start, end) = CLEAN.split_at(CLEAN.find("[drop]").unwrap());
    for text in [format!("Use mine:\n```toml\n{CLEAN}```\n"), format!("{start}Use mine:\n```\n{end}```")] {
        let (_folder, file) = file_with(&text);
        let before = Config::load(file.clone()).unwrap().settings;
        assert_eq!(before, load(CLEAN).unwrap().settings, "{text}");
        let mut after = before.clone();
        after.prefer(&Setup { size: Size::new(5, 5), ..standard(Game::Slide, Mode::Classic) });
        save(&file, &before, &after).unwrap();
        assert!(fs::read_to_string(&file.path).unwrap().contains("# Use mine:\n"));
        assert_eq!(Config::load(file).unwrap().settings, after);
    }
}
