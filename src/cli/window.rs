//! Starting the window.

use std::path::PathBuf;

use super::{
    error::{CommandError, NoWindowError},
    options::CommonOptions,
};
use crate::{Result, document::Document};

/// Fails if this build or this environment cannot open a window.
pub fn check_window_available() -> std::result::Result<(), NoWindowError> {
    let is_variable_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_display = cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_variable_set);
    cfg!(feature = "gui").ok_or(NoWindowError::NoGuiFeature)?;
    has_display.ok_or(NoWindowError::NoDisplay)
}

/// Runs the window until it is closed. `document` is what it shows first, with the path that it was read from.
#[cfg_attr(not(feature = "gui"), expect(unused_variables))]
pub fn run_window(document: Option<(PathBuf, Document)>, options: &CommonOptions) -> Result<()> {
    check_window_available().map_err(CommandError::NoWindow)?;
    options.simd_limit.set_process_limit();
    cfg_select! {
        feature = "gui" => {
            crate::app::run(crate::app::Start { opened: document, seed: options.seed(), threads: options.thread_count() })
        }
        _ => { unreachable!("check_window_available fails without the gui feature") }
    }
}
