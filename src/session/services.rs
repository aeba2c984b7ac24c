//! What a game in play needs from outside itself.

use std::sync::{Arc, Mutex};

use crate::coach::Coach;
use crate::friend::Network;
use crate::jobs::Jobs;
use crate::store::Store;

#[derive(Clone)]
pub struct Services {
    pub store: Store,
    pub network: Network,
    pub jobs: Jobs,
    pub coach: Coach,
    /// Held by the one job that works on the shared folders.
    pub folder_turn: Arc<Mutex<()>>,
}

impl Services {
    /// Services with no network and no cache, whose jobs are done on the spot.
    pub fn offline(store: Store) -> Self {
        Self {
            store,
            network: Network::default(),
            jobs: Jobs::default(),
            coach: Coach::new(None),
            folder_turn: Arc::default(),
        }
    }

    /// Completes what must not be cut short by the end of the program. Returns the warnings about what stays unwritten.
    pub fn finish(&self) -> Vec<String> {
        self.jobs.finish();
        self.network.finish();
        self.store.finish()
    }
}
