//! Where this system wants a program's files.

use etcetera::{BaseStrategy, choose_base_strategy};
use std::path::PathBuf;

const APP: &str = "tilefall";

/// Returns the path in an environment variable. An empty value counts as none.
pub fn from_env(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|value| !value.is_empty()).map(|value| absolute(value.into()))
}

pub fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}

/// Returns the folder to use for an account with no home folder.
fn below_current_folder() -> PathBuf {
    absolute(format!(".{APP}").into())
}

pub fn data() -> PathBuf {
    from_env("TILEFALL_DATA_DIR").unwrap_or_else(|| match choose_base_strategy() {
        Ok(base) => base.data_dir().join(APP),
        Err(_) => below_current_folder(),
    })
}

pub fn cache() -> Option<PathBuf> {
    from_env("TILEFALL_CACHE_DIR").or_else(|| Some(choose_base_strategy().ok()?.cache_dir().join(APP)))
}

pub fn config() -> PathBuf {
    match choose_base_strategy() {
        Ok(base) => base.config_dir().join(APP),
        Err(_) => below_current_folder(),
    }
}
