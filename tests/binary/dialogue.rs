//! The binary in line mode, answered one prompt at a time.

use std::io::{Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use crate::home::Home;

/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Dropping it kills the program.
pub struct Dialogue {
    child: Child,
    output: Receiver<Vec<u8>>,
    /// What has come on stdout and stderr, and has not been waited for yet.
    pub unread: String,
}

fn forward(mut stream: impl Read + Send + 'static, output: Sender<Vec<u8>>) {
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = stream.read(&mut buffer) {
            let _ = output.send(buffer[..length].to_vec());
        }
    });
}

impl Dialogue {
    pub fn start(home: &Home, line: &str) -> Self {
        let mut child = home.command(line).spawn().unwrap();
        let (sender, output) = mpsc::channel();
        forward(child.stdout.take().unwrap(), sender.clone());
        forward(child.stderr.take().unwrap(), sender);
        Self { child, output, unread: String::new() }
    }

    pub fn answer(&mut self, text: &str) {
        let _ = writeln!(self.child.stdin.as_mut().unwrap(), "{text}");
    }

    /// Returns the output up to and with `text`, or `None` if the program ends first.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> Option<String> {
        loop {
            if let Some(at) = self.unread.find(text) {
                return Some(self.unread.drain(..at + text.len()).collect());
            }
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.unread += &String::from_utf8_lossy(&bytes),
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => panic!("waited in vain for {text:?} after:\n{}", self.unread),
            }
        }
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.until(text).is_some(), "it ended without {text:?}:\n{}", self.unread);
        self
    }

    /// Returns the output between two texts.
    #[track_caller]
    pub fn between(&mut self, before: &str, after: &str) -> String {
        self.sees(before).until(after).unwrap().trim_end_matches(after).into()
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        self.until("\0");
        self.child.wait().unwrap().code()
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
