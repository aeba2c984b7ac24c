//! Fuzzes the parser that the environment variable `PARSER` names.

#![no_main]

use std::sync::LazyLock;
use tilefall::workshop::{PARSERS, exercise};

static PARSER: LazyLock<String> =
    LazyLock::new(|| std::env::var("PARSER").unwrap_or_else(|_| panic!("set PARSER to one of {PARSERS:?}")));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| exercise(&PARSER, bytes));
