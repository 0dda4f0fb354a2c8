//! Showing a job's progress on standard error.

use std::{
    io::{self, IsTerminal},
    path::Path,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::output::{PROGRESS_BARS, print_message};
use crate::Cancel;

const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
/// When standard error is a file or a pipe, the time of the first progress line. Later intervals grow up to the maximum.
const FIRST_LINE_DELAY: Duration = Duration::from_millis(700);
const MAX_LINE_INTERVAL: Duration = Duration::from_mins(5);

/// Runs `job`, showing the work that it counts on `cancel`: as a bar on a terminal, and as occasional lines elsewhere.
/// `get_status` supplies the label, such as "generation 12/200".
pub fn show_progress<T>(cancel: &Cancel, get_status: impl Fn() -> String + Send, job: impl FnOnce() -> T) -> T {
    // No message is ever sent. Dropping `sender` when `job` returns or panics stops the display thread.
    let (sender, receiver) = mpsc::channel::<!>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut display = ProgressDisplay::new();
            while receiver.recv_timeout(REDRAW_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                display.show_status(&get_status(), cancel.work_counter().completed(), cancel.work_counter().expected());
            }
        });
        let _sender = sender;
        job()
    })
}

/// Runs `load`, which reads `path`, with "reading PATH" as the progress label.
pub fn show_loading<T>(path: &Path, load: impl FnOnce() -> T) -> T {
    show_progress(&Cancel::default(), || format!("reading {}", path.display()), load)
}

/// Runs `save`, with "saving" as the progress label.
pub fn show_saving<T>(save: impl FnOnce() -> T) -> T {
    show_progress(&Cancel::default(), || "saving".to_owned(), save)
}

struct ProgressDisplay {
    bar: ProgressBar,
    start_time: Instant,
    /// The elapsed time at which the next plain line is due.
    next_line_time: Duration,
}

impl ProgressDisplay {
    fn new() -> Self {
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {msg}").expect("the template is valid");
        let bar = ProgressBar::new(1).with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar: PROGRESS_BARS.add(bar), start_time: Instant::now(), next_line_time: FIRST_LINE_DELAY }
    }

    fn show_status(&mut self, status: &str, completed: u64, expected: u64) {
        let elapsed = self.start_time.elapsed();
        let estimate = format_estimate(completed, expected, elapsed);
        if io::stderr().is_terminal() && !self.bar.is_hidden() {
            self.bar.set_length(expected.max(1));
            self.bar.set_position(completed);
            self.bar.set_prefix(status.to_owned());
            self.bar.set_message(estimate);
        } else if elapsed >= self.next_line_time {
            print_message(&format!("{status}: {estimate}"));
            self.next_line_time = elapsed + (2 * elapsed).min(MAX_LINE_INTERVAL);
        }
    }
}

/// Such as "25%, about 3 minutes left".
fn format_estimate(completed: u64, expected: u64, elapsed: Duration) -> String {
    if completed == 0 || expected == 0 {
        return format!("{} so far", HumanDuration(elapsed.max(Duration::from_secs(1))));
    }
    let fraction = (completed as f64 / expected as f64).min(1.0);
    let remaining = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - fraction) / fraction);
    format!("{:.0}%, about {} left", (fraction * 100.0).floor(), HumanDuration(remaining.unwrap_or(Duration::MAX)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_estimate_extrapolates_elapsed_time() {
        assert_eq!(format_estimate(250, 1000, Duration::from_mins(1)), "25%, about 3 minutes left");
        assert_eq!(format_estimate(0, 1000, Duration::from_mins(1)), "60 seconds so far");
    }
}
