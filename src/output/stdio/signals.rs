//! Lets a write to a file finish before Ctrl-C or `kill` ends the program.
//!
//! On Linux a fatal signal stops a write at the next memory page, which is in the middle of a line.

use std::ffi::c_int;
use std::fs;
use std::sync::Once;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// A signal may end the program at once.
static IS_IDLE: AtomicBool = AtomicBool::new(true);
/// The signal that has come, or 0.
static RECEIVED: AtomicUsize = AtomicUsize::new(0);

/// Puts the signals off for as long as it lives. There is one at a time.
pub struct Hold;

impl Hold {
    pub fn new() -> Self {
        static INSTALL: Once = Once::new();
        INSTALL.call_once(|| {
            // If this fails, a signal only ends the program sooner.
            let _ = catch_signals();
        });
        IS_IDLE.store(false, SeqCst);
        // Another thread may be ending the program just now. Then no write may start.
        end_if_signalled();
        Self
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        IS_IDLE.store(true, SeqCst);
        end_if_signalled();
    }
}

/// Leaves alone the signals that the program was started to ignore, as by `nohup`.
fn catch_signals() -> Option<()> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let ignored = u128::from_str_radix(ignored.trim(), 16).ok()?;
    for signal in [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0) {
        flag::register_usize(signal, &RECEIVED, signal as usize).ok()?;
        flag::register_conditional_default(signal, &IS_IDLE).ok()?;
    }
    Some(())
}

/// Dies of the signal, so that the shell sees why.
fn end_if_signalled() {
    if let signal @ 1.. = RECEIVED.load(SeqCst) {
        let _ = low_level::emulate_default_handler(signal as c_int);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs itself again as a process that it can end.
    #[test]
    #[cfg(target_os = "linux")]
    fn a_signal_ends_the_program_when_the_hold_does() {
        use std::os::unix::process::ExitStatusExt;
        use std::{env, process};

        if env::var_os("SUDOKU_TEST_SIGNAL").is_some() {
            let held = Hold::new();
            low_level::raise(SIGTERM).unwrap();
            crate::output::stdio::tell("written");
            return drop(held);
        }
        let mut again = process::Command::new(env::current_exe().unwrap());
        let output = again.arg("signals::").env("SUDOKU_TEST_SIGNAL", "1").output().unwrap();
        assert_eq!((output.status.signal(), &output.stderr[..]), (Some(SIGTERM), &b"written"[..]));
    }
}
