//! Lets a write to a file finish before Ctrl-C or `kill` ends the program.
//!
//! A fatal signal stops a write at the next memory page, which is in the middle of a line.
//! Safe Rust has no way to put a signal off, so this calls the C library.

use std::ffi::c_int;
use std::sync::Once;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::SeqCst;

/// SIGHUP, SIGINT and SIGTERM, whose numbers POSIX fixes.
const ENDINGS: [c_int; 3] = [1, 2, 15];

/// The two actions that are not the address of a handler.
const DEFAULT: usize = 0;
const IGNORE: usize = 1;

const IDLE: c_int = 0;
const WRITING: c_int = -1;

/// `IDLE`, `WRITING`, or the signal that is to end the program.
static STATE: AtomicI32 = AtomicI32::new(IDLE);

// SAFETY: these are the C signatures, with the handler as an address. `raise` takes any number.
unsafe extern "C" {
    fn signal(number: c_int, action: usize) -> usize;
    safe fn raise(number: c_int) -> c_int;
}

/// Puts the signals off for as long as it lives. There is one at a time.
pub struct Hold;

impl Hold {
    pub fn new() -> Self {
        static INSTALL: Once = Once::new();
        INSTALL.call_once(|| ENDINGS.into_iter().for_each(catch));
        // Another thread may be ending the program just now. Then no write may start.
        if let Err(number) = STATE.compare_exchange(IDLE, WRITING, SeqCst, SeqCst) {
            end(number);
        }
        Self
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if let Err(number) = STATE.compare_exchange(WRITING, IDLE, SeqCst, SeqCst) {
            end(number);
        }
    }
}

/// Handles a signal, unless the program was started to ignore it, as by `nohup`.
fn catch(number: c_int) {
    extern "C" fn handle(number: c_int) {
        if STATE.swap(number, SeqCst) == IDLE {
            end(number);
        }
    }
    // SAFETY: `handle` uses only an atomic, `signal` and `raise`, which a handler may do.
    unsafe {
        if signal(number, handle as extern "C" fn(c_int) as usize) == IGNORE {
            signal(number, IGNORE);
        }
    }
}

/// Dies of the signal, so that the shell sees why.
fn end(number: c_int) {
    // SAFETY: the default action runs none of our code.
    unsafe { signal(number, DEFAULT) };
    raise(number);
}
