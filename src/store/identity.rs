//! What tells this data folder from every other. It is made when the player first shares something.

use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::folder::{DataFolder, read_text};
use super::{Change, Store};
use crate::engine::{Invalid, PlayerId, invalid};
use crate::files;

pub const FILE: &str = "identity-v1.json";

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Identity {
    pub id: PlayerId,
    /// It never leaves this folder. A guest's pass is made from it.
    pub secret: [u8; 16],
}

pub fn read_identity(path: &Path) -> Option<Identity> {
    serde_json::from_str(&read_text(path).ok()?).ok()
}

/// Writes an identity, unless another copy of the program has been quicker.
pub fn write_identity(path: &Path, identity: &Identity, folder: &DataFolder) -> io::Result<()> {
    if read_identity(path).is_some() {
        return Ok(());
    }
    if read_text(path).is_ok() {
        folder.set_aside(path, "it was your identity, so friends have to merge you anew", |aside| {
            fs::rename(path, aside)
        });
    }
    files::create(path, &serde_json::to_vec(identity)?)?;
    files::sync(path);
    Ok(())
}

impl Store {
    /// Reads the identity, or makes it.
    pub fn identity(&self) -> Result<Identity, Invalid> {
        if let Some(identity) = self.refresh_saves().identity {
            return Ok(identity);
        }
        let no_randomness = |error| invalid!("the system has no random numbers for an identity: {error}");
        let mut fresh =
            Identity { id: PlayerId::from_random(getrandom::u64().map_err(no_randomness)?), secret: [0; 16] };
        getrandom::fill(&mut fresh.secret).map_err(no_randomness)?;
        self.change(Change::Identity(fresh));
        Ok(self.refresh_saves().identity.unwrap_or(fresh))
    }
}
