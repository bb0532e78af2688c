//! Keeping a signal from ending the process while a file is half written.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::{consts, flag, low_level};

#[cfg(unix)]
const SIGNALS: &[c_int] = &[consts::SIGINT, consts::SIGTERM, consts::SIGQUIT, consts::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: &[c_int] = consts::TERM_SIGNALS;

/// A signal that arrives while this lives takes effect when it is dropped.
#[derive(Default)]
pub(super) struct HeldSignals {
    /// 0 if there is none.
    pending: Arc<AtomicUsize>,
    is_released: Arc<AtomicBool>,
}

impl HeldSignals {
    pub(super) fn new() -> Self {
        let held = Self::default();
        for &signal in SIGNALS {
            // A signal that cannot be held is no reason to give up the result.
            _ = flag::register_conditional_default(signal, Arc::clone(&held.is_released));
            _ = flag::register_usize(signal, Arc::clone(&held.pending), signal as usize);
        }
        // With this one caught, a write past the limit on file sizes fails like any other.
        #[cfg(unix)]
        let _ = flag::register(consts::SIGXFSZ, Arc::default());
        held
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        self.is_released.store(true, Ordering::SeqCst);
        if let signal @ 1.. = self.pending.load(Ordering::SeqCst) {
            _ = low_level::emulate_default_handler(signal as c_int);
        }
    }
}
