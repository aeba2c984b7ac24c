//! Everything that differs between operating systems, and the only place with such a `cfg`.

/// What the system tells a full-screen program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code))]
pub enum Signal {
    /// End now. The number is the signal's.
    Terminate(i32),
    Suspend,
    /// The process runs again, and the terminal may be in any state.
    Continue,
}

pub use system::{request_suspend, stop_process, survive_file_size_limit, watch};

/// Asks for huge pages, which save most address translations in scattered look-ups. Doing without is only slower.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub fn prefer_huge_pages(memory: &memmap2::MmapMut) {
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
}

#[cfg(unix)]
mod system {
    use super::Signal;
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
    use std::io;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    const ENDINGS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

    /// Reports signals, and a terminal that closes without one, from threads that sleep until then.
    pub fn watch(report: impl Fn(Signal) + Clone + Send + 'static) -> io::Result<()> {
        let mut signals = signal_hook::iterator::Signals::new(ENDINGS.into_iter().chain([SIGTSTP, SIGCONT]))?;
        let report_hang_up = report.clone();
        std::thread::spawn(move || {
            for number in &mut signals {
                report(match number {
                    SIGTSTP => Signal::Suspend,
                    SIGCONT => Signal::Continue,
                    number => Signal::Terminate(number),
                });
            }
        });
        // On a closed terminal crossterm spins and never returns, so it cannot be the one to notice.
        std::thread::spawn(move || {
            let stdin = io::stdin();
            let mut terminal = [PollFd::new(&stdin, PollFlags::HUP)];
            while poll(&mut terminal, None) == Err(rustix::io::Errno::INTR) {}
            if terminal[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
                report_hang_up(Signal::Terminate(SIGHUP));
            }
        });
        Ok(())
    }

    /// Does what the terminal would do for Ctrl-Z outside raw mode, so that a wrapper script stops too.
    pub fn request_suspend() {
        let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
    }

    /// Returns when the shell continues the process, with the signal that is to end it if that was why.
    pub fn stop_process() -> Option<i32> {
        let ending = Arc::new(AtomicUsize::new(0));
        let hooks =
            ENDINGS.map(|number| signal_hook::flag::register_usize(number, Arc::clone(&ending), number as usize));
        let _ = signal_hook::low_level::emulate_default_handler(SIGTSTP);
        if rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group != rustix::process::getpgrp()) {
            // Continued in the background, as by `kill %1`. Another thread may be just about to handle the signal.
            std::thread::sleep(std::time::Duration::from_millis(200));
        }
        hooks.into_iter().flatten().for_each(|hook| _ = signal_hook::low_level::unregister(hook));
        Some(ending.load(SeqCst) as i32).filter(|&number| number != 0)
    }

    /// Turns a write past `ulimit -f` into an error, like a full disk, rather than the end of the program.
    pub fn survive_file_size_limit() {
        let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
    }
}

#[cfg(not(unix))]
mod system {
    pub fn watch(_: impl Fn(super::Signal) + Clone + Send + 'static) -> std::io::Result<()> {
        Ok(())
    }

    pub fn request_suspend() {}

    pub fn stop_process() -> Option<i32> {
        None
    }

    pub fn survive_file_size_limit() {}
}
