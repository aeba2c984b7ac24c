//! Keeps the documented commands and settings true.

use std::path::Path;

use clap::{CommandFactory, Parser};

use super::args::{Cli, Command};
use crate::games::variants;
use crate::settings::{Action, ConfigFile, SETTINGS, Settings, ThemeFile, parse, render};

fn page(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap().replace("\r\n", "\n")
}

fn all_pages() -> String {
    let pages = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")).unwrap().flatten();
    let names = pages.map(|entry| format!("docs/{}", entry.file_name().display())).filter(|name| name.ends_with(".md"));
    names.chain(["README.md".into()]).map(|name| page(&name)).collect()
}

/// Returns the fenced blocks of one language.
fn blocks(text: &str, language: &str) -> Vec<String> {
    text.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect()
}

/// Returns a command's words, up to any comment or redirection.
fn words(command: &str) -> Vec<&str> {
    let quoted = command.split('\'').enumerate();
    let words =
        quoted.flat_map(|(nth, part)| if nth % 2 == 1 { vec![part] } else { part.split_whitespace().collect() });
    words.take_while(|word| !["#", "<", ">", "|"].contains(word)).collect()
}

#[test]
fn every_documented_command_parses() {
    let blocks = blocks(&all_pages(), "sh").concat();
    let commands: Vec<&str> = blocks.lines().filter(|line| line.starts_with("tilefall")).collect();
    assert!(commands.len() > 10);
    for command in commands {
        assert!(Cli::try_parse_from(words(command)).is_ok(), "{command}");
    }
}

#[test]
fn every_command_and_flag_is_documented() {
    Cli::command().debug_assert();
    let page = page("docs/commands.md");
    for command in Cli::command().get_subcommands() {
        assert!(page.contains(&format!("tilefall {}", command.get_name())), "{}", command.get_name());
        for flag in command.get_arguments().filter_map(clap::Arg::get_long) {
            assert!(page.contains(&format!("--{flag}")), "{flag}");
        }
    }
}

#[test]
fn every_setting_is_documented_with_its_default() {
    let sample = page("config.toml");
    let page = page("docs/settings.md");
    let defaults = Settings::default();
    for setting in SETTINGS.iter() {
        assert!(
            page.contains(&format!("| `{}.{}` | `{}` |", setting.section, setting.key, setting.get(&defaults))),
            "{}",
            setting.key
        );
        // Only the comments are compared, since players edit the values of the checkout's file.
        assert!(sample.contains(&setting.about), "{}", setting.key);
    }
    for (action, name) in Action::named().filter(|(action, _)| !matches!(action, Action::Column(1..))) {
        let keys: Vec<String> = defaults.keys.keys(action).map(|key| format!("`{}`", key.spelling())).collect();
        assert!(page.contains(&format!("| `{name}` | {} |", keys.join(" "))), "{name}");
    }
}

#[test]
fn every_documented_file_loads_without_a_warning() {
    let file = ConfigFile::locate(Some("nowhere/config.toml".into()));
    for block in blocks(&page("docs/settings.md"), "toml").into_iter().chain([render(&Settings::default())]) {
        let mut warnings = Vec::new();
        let loaded = if block.contains("tiles = ") {
            ThemeFile::parse(&block).map(drop)
        } else {
            parse(&block, &file, &mut warnings).map(drop)
        };
        assert_eq!((loaded, warnings), (Ok(()), vec![]), "{block}");
    }
}

#[test]
fn every_dealt_variant_has_its_flags() {
    for variant in variants::games().flat_map(variants::dealt) {
        let mut words =
            vec!["tilefall", variant.game().name(), if variant.info.square { "--size" } else { "--rows" }, "5"];
        if variant.mode != variants::default_of(variant.game()).mode {
            words.extend(["--mode", variant.mode.name()]);
        }
        let Some(Command::Deal(request)) = Cli::try_parse_from(words).unwrap().command else { panic!() };
        let setup = request.setup(&Settings::default(), None).unwrap();
        assert_eq!((setup.game, setup.mode, setup.size.rows), (variant.game(), variant.mode, 5));
    }
}
