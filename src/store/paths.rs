//! Where things are kept.

use etcetera::{BaseStrategy, choose_base_strategy};
use std::path::PathBuf;

const APP: &str = "tilefall";
pub const CONFIG_NAME: &str = "config.toml";

/// A path from the environment. An empty value counts as none.
pub fn from_env(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|value| !value.is_empty()).map(|value| absolute(value.into()))
}

pub fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}

/// An account with no home folder keeps its files below the current one.
fn homeless() -> PathBuf {
    absolute(format!(".{APP}").into())
}

pub fn data_folder() -> PathBuf {
    from_env("TILEFALL_DATA_DIR")
        .unwrap_or_else(|| choose_base_strategy().map_or_else(|_| homeless(), |base| base.data_dir().join(APP)))
}

pub fn cache_folder() -> Option<PathBuf> {
    from_env("TILEFALL_CACHE_DIR").or_else(|| Some(choose_base_strategy().ok()?.cache_dir().join(APP)))
}

pub fn user_config() -> PathBuf {
    choose_base_strategy().map_or_else(|_| homeless(), |base| base.config_dir().join(APP)).join(CONFIG_NAME)
}
