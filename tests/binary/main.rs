//! Tests of the real binary, each in a home folder of its own.

mod coaching;
mod commands;
mod dialogue;
mod friends;
mod home;
mod limits;
mod line_mode;
mod live;
mod menu;
mod proxy;
mod puzzles;
mod releases;
mod rivals;
mod sliding;
mod storage;

#[cfg(unix)]
mod full_screen;
#[cfg(unix)]
mod pty;
#[cfg(target_os = "linux")]
mod terminal_traps;
