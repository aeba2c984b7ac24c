//! `tilefall man`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::args::Cli;

const ENVIRONMENT: [(&str, &str); 4] = [
    ("TILEFALL_CONFIG", "The settings file, in place of tilefall/config.toml in your configuration folder."),
    ("TILEFALL_DATA_DIR", "The folder of saves and finished games, in place of tilefall in your data folder."),
    ("TILEFALL_CACHE_DIR", "The folder of the solver's tables, in place of tilefall in your cache folder."),
    ("NO_COLOR", "Draw without colours."),
];

/// clap_mangen would refer to a page for each command. This one page holds them all.
fn write_command(command: &clap::Command, out: &mut dyn Write) -> io::Result<()> {
    let (page, mut text) = (Man::new(command.clone()), Vec::new());
    page.render_synopsis_section(&mut text)?;
    page.render_description_section(&mut text)?;
    page.render_options_section(&mut text)?;
    writeln!(out, ".SS {}", command.get_bin_name().unwrap_or_default().trim_start_matches("tilefall "))?;
    for line in String::from_utf8_lossy(&text).lines() {
        writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
    }
    Ok(())
}

pub fn write(out: &mut dyn Write) -> io::Result<()> {
    let mut root = Cli::command().disable_help_subcommand(true).mut_arg("config", |flag| flag.global(false));
    root = root.mut_subcommands(|command| command.disable_help_flag(true));
    root.build();
    let page = Man::new(root.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    writeln!(out, ".SH COMMANDS")?;
    for command in root.get_subcommands() {
        if command.has_subcommands() {
            command.get_subcommands().try_for_each(|inner| write_command(inner, out))?;
        } else {
            write_command(command, out)?;
        }
    }
    let mut rest = Roff::new();
    rest.control("SH", ["ENVIRONMENT"]);
    for (name, meaning) in ENVIRONMENT {
        rest.control("TP", []).text([bold(name)]).text([roman(meaning)]);
    }
    rest.control("SH", ["KEYS"]).text([roman("In any game, ? shows its rules and the keys in force.")]).to_writer(out)
}
