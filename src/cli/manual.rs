//! The manual page, which is made from the command line.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::args::Cli;

const EXIT_STATUS: [(&str, &str); 4] = [
    ("0", "Success, quit, the end of input, or a closed pipe."),
    ("1", "Any other failure, such as nothing to resume."),
    ("2", "A wrong argument, board, level, record or setting."),
    ("128 + N", "The full screen was ended by signal N, after restoring the terminal and saving."),
];

const FILES: [(&str, &str); 5] = [
    ("./config.toml", "The settings, if it is a file of Tilefall's and no other is named."),
    ("~/.config/tilefall/config.toml", "The settings otherwise. XDG_CONFIG_HOME moves the folder."),
    ("~/.config/tilefall/themes/", "Themes of your own, beside the settings."),
    ("~/.local/share/tilefall/", "Saves, finished games and progress. XDG_DATA_HOME moves the folder."),
    ("~/.cache/tilefall/", "The solver's tables, which are built again if removed. XDG_CACHE_HOME moves the folder."),
];

const ENVIRONMENT: [(&str, &str); 4] = [
    ("TILEFALL_CONFIG", "The settings file, in place of tilefall/config.toml in your configuration folder."),
    ("TILEFALL_DATA_DIR", "The folder of saves and finished games, in place of tilefall in your data folder."),
    ("TILEFALL_CACHE_DIR", "The folder of the solver's tables, in place of tilefall in your cache folder."),
    ("NO_COLOR", "Draw without colours, unless display.colours says how many."),
];

/// Writes one command's part of the manual. clap_mangen would refer to a separate page for each command.
fn write_manual_section(command: &clap::Command, out: &mut dyn Write) -> io::Result<()> {
    let page = Man::new(command.clone());
    let mut text = Vec::new();
    page.render_synopsis_section(&mut text)?;
    page.render_description_section(&mut text)?;
    page.render_options_section(&mut text)?;
    if command.get_after_help().is_some() {
        page.render_extra_section(&mut text)?;
    }
    writeln!(out, ".SS {}", command.get_bin_name().unwrap_or_default().trim_start_matches("tilefall "))?;
    for line in String::from_utf8_lossy(&text).lines() {
        writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
    }
    Ok(())
}

/// Writes the page that `tilefall man` prints.
pub fn write_manual(out: &mut dyn Write) -> io::Result<()> {
    let mut root = Cli::command().disable_help_subcommand(true).mut_arg("config", |flag| flag.global(false));
    root = root.mut_subcommands(|command| command.disable_help_flag(true));
    root.build();
    let page = Man::new(root.clone()).section("6");
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    writeln!(out, ".SH COMMANDS")?;
    for command in root.get_subcommands() {
        if command.has_subcommands() {
            for inner in command.get_subcommands() {
                write_manual_section(inner, out)?;
            }
        } else {
            write_manual_section(command, out)?;
        }
    }
    let mut rest = Roff::new();
    for (heading, entries) in [("EXIT STATUS", &EXIT_STATUS[..]), ("ENVIRONMENT", &ENVIRONMENT), ("FILES", &FILES)] {
        rest.control("SH", [heading]);
        for &(name, meaning) in entries {
            rest.control("TP", []).text([bold(name)]).text([roman(meaning)]);
        }
    }
    rest.control("SH", ["KEYS"]).text([roman("In any game, ? shows its rules and the keys in force.")]);
    rest.to_writer(out)
}
