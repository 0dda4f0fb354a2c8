//! Stopping a job on Ctrl-C, SIGTERM or SIGHUP.

use super::error::CommandError;
use crate::{Cancel, Result};

/// Returns a flag that a termination signal sets, instead of ending the process.
pub fn cancel_on_signal() -> Result<Cancel> {
    let cancel = Cancel::default();
    let handler_flag = cancel.clone();
    ctrlc::set_handler(move || handler_flag.cancel()).map_err(CommandError::SignalHandler)?;
    Ok(cancel)
}

/// Keeps SIGHUP without effect if it was ignored at start-up, as under `nohup`. The signal handler of
/// [`cancel_on_signal`] or of the window would otherwise replace that disposition. Threads inherit the signal mask,
/// so this must run before any is started.
#[cfg(unix)]
pub fn preserve_ignored_hangup() {
    use nix::sys::signal::{SigSet, Signal};

    if is_hangup_ignored() {
        SigSet::from(Signal::SIGHUP).thread_block().ok();
    }
}

/// Reading a disposition with `sigaction` needs unsafe code. A child process inherits an ignored signal, and so
/// survives sending it to itself.
#[cfg(unix)]
fn is_hangup_ignored() -> bool {
    std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status().is_ok_and(|status| status.success())
}
