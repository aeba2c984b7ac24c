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
    Resize,
}

impl Signal {
    /// The terminal has closed.
    pub const HANG_UP: Self = Self::Terminate(1);
}

/// Whether input arrives as raw bytes. Other systems deliver whole events, and mark no pastes.
pub const TERMINAL_SENDS_BYTES: bool = cfg!(unix);

/// Whether a port that has just been closed can be opened again only with `SO_REUSEADDR`. On Windows that option would
/// share the port with whoever has it.
pub const PORTS_LINGER: bool = cfg!(unix);

pub use system::{
    can_suspend, discard_unread_input, read_input, request_suspend, stop_process, survive_file_size_limit, watch,
};

/// Asks for huge pages, which save most address translations in scattered look-ups. Doing without is only slower.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub fn prefer_huge_pages(memory: &memmap2::MmapMut) {
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
}

/// Under `ulimit -v`, starts the program again with one heap for all its threads. Otherwise glibc reserves 64 MB for
/// each until the limit is used up, and a failed allocation ends the program with no chance to restore the terminal.
pub fn survive_address_space_limit() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use rustix::process::{Resource, getrlimit};
        use std::os::unix::process::CommandExt;
        const HEAPS: &str = "MALLOC_ARENA_MAX";
        if getrlimit(Resource::As).current.is_some()
            && std::env::var_os(HEAPS).is_none()
            && let Ok(program) = std::env::current_exe()
        {
            let _ = std::process::Command::new(program).args(std::env::args_os().skip(1)).env(HEAPS, "1").exec();
        }
    }
}

/// Opens a file in a folder that others can write to, where it may have been swapped for a link or a pipe.
pub fn open_unless_link(path: &std::path::Path) -> std::io::Result<std::fs::File> {
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        (rustix::fs::OFlags::NOFOLLOW | rustix::fs::OFlags::NONBLOCK).bits() as i32,
    );
    options.read(true).open(path)
}

/// Overrides a umask that would hide a file from friends on the same host.
#[cfg_attr(not(unix), allow(unused_variables))]
pub fn let_everyone_read(file: &std::fs::File) {
    #[cfg(unix)]
    let _ = file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o644));
}

#[cfg(unix)]
mod system {
    use super::Signal;
    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::io::Errno;
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
    use std::io;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    const TERMINATING_SIGNALS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

    /// Passes each signal to `report`, from a thread that sleeps between them.
    pub fn watch(report: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
        let mut signals =
            signal_hook::iterator::Signals::new(TERMINATING_SIGNALS.into_iter().chain([SIGTSTP, SIGCONT, SIGWINCH]))?;
        std::thread::spawn(move || {
            for number in &mut signals {
                report(match number {
                    SIGTSTP => Signal::Suspend,
                    SIGCONT => Signal::Continue,
                    SIGWINCH => Signal::Resize,
                    number => Signal::Terminate(number),
                });
            }
        });
        Ok(())
    }

    /// Waits for the terminal's next bytes. Fails once the terminal has closed, with or without a signal.
    pub fn read_input() -> io::Result<Vec<u8>> {
        let stdin = io::stdin();
        let mut buffer = [0; 4096];
        loop {
            // Waiting inside `read` would stop a process that is continued in the background, as by `kill %1`.
            if poll(&mut [PollFd::new(&stdin, PollFlags::IN)], None) == Err(Errno::INTR) {
                continue;
            }
            match rustix::io::read(&stdin, &mut buffer) {
                Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
                Ok(length) => return Ok(buffer[..length].to_vec()),
                Err(Errno::INTR | Errno::AGAIN) => {}
                Err(error) => return Err(error.into()),
            }
        }
    }

    pub fn discard_unread_input() {
        let _ = rustix::termios::tcflush(io::stdin(), rustix::termios::QueueSelector::IFlush);
    }

    /// Returns whether a shell with job control runs us. Such a shell gives each job a process group of its own, and
    /// without one nothing would continue the process.
    pub fn can_suspend() -> bool {
        rustix::process::getsid(None).is_ok_and(|session| session != rustix::process::getpgrp())
    }

    /// Does what the terminal would do for Ctrl-Z outside raw mode, so that a wrapper script stops too.
    pub fn request_suspend() {
        if can_suspend() {
            let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
        }
    }

    /// Stops the process until the shell continues it. If it was continued only to be ended, returns the ending signal.
    pub fn stop_process() -> Option<i32> {
        let ending = Arc::new(AtomicUsize::new(0));
        let hooks = TERMINATING_SIGNALS
            .map(|number| signal_hook::flag::register_usize(number, Arc::clone(&ending), number as usize));
        let _ = signal_hook::low_level::emulate_default_handler(SIGTSTP);
        if rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group != rustix::process::getpgrp()) {
            // Continued in the background, as by `kill %1`. Another thread may be just about to handle the signal.
            std::thread::sleep(std::time::Duration::from_millis(200));
        }
        for hook in hooks.into_iter().flatten() {
            signal_hook::low_level::unregister(hook);
        }
        match ending.load(SeqCst) {
            0 => None,
            number => Some(number as i32),
        }
    }

    /// Turns a write past `ulimit -f` into an error, like a full disk, rather than the end of the program.
    pub fn survive_file_size_limit() {
        let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
    }
}

#[cfg(not(unix))]
mod system {
    pub fn watch(_: impl Fn(super::Signal) + Send + 'static) -> std::io::Result<()> {
        Ok(())
    }

    pub fn read_input() -> std::io::Result<Vec<u8>> {
        Err(std::io::ErrorKind::Unsupported.into())
    }

    pub fn discard_unread_input() {}

    pub fn can_suspend() -> bool {
        false
    }

    pub fn request_suspend() {}

    pub fn stop_process() -> Option<i32> {
        None
    }

    pub fn survive_file_size_limit() {}
}
