//! Bevy panics when it finds no display or graphics driver. Users get advice instead.

use std::panic;

use super::background::panic_message;
use crate::{Error, Result};

const NO_DRIVER: &str = if cfg!(target_os = "linux") {
    "there is no Vulkan graphics driver. Install your graphics card's, or Mesa's, which also works without a card \
     (Debian, Ubuntu: apt install mesa-vulkan-drivers libvulkan1; Fedora: dnf install mesa-vulkan-drivers)"
} else {
    "there is no graphics driver for Vulkan, DirectX 12 or Metal. Install your graphics card's latest driver"
};

const NO_DISPLAY: &str = "the display does not answer, or a library for it is missing. Check DISPLAY or \
    WAYLAND_DISPLAY (Debian, Ubuntu: apt install libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2)";

/// Runs `open_window`, turning a panic in it into an error.
pub fn explain<T>(open_window: impl FnOnce() -> T + panic::UnwindSafe) -> Result<T> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(open_window);
    panic::set_hook(usual_hook);
    outcome.map_err(|payload| {
        let detail = panic_message(&*payload);
        let advice = if detail.contains("GPU") || detail.contains("surface") { NO_DRIVER } else { NO_DISPLAY };
        Error::Failed(format!("cannot open the window: {advice}.\n`ruleswarm evolve` needs no window."))
    })
}
