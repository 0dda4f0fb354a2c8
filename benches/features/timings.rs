//! Times one job through the library, the command line and the window, as a row of the table.

use std::{
    process::Stdio,
    time::{Duration, Instant},
};

use crate::{desktop::Desktop, program::wait_until};

/// One job's row of the table, which is printed on drop.
pub struct BenchmarkTimings<'a> {
    pub desktop: &'a Desktop,
    name: String,
    cells: [String; 4],
}

fn measure_seconds<T>(work: impl FnOnce() -> T) -> (String, T) {
    let start_time = Instant::now();
    let result = std::hint::black_box(work());
    (format!("{:.3}", start_time.elapsed().as_secs_f64()), result)
}

impl<'a> BenchmarkTimings<'a> {
    pub const TABLE_HEADER: &'static str = "| job | library, s | command, s | window, s | longest frame, ms |";

    pub fn new(desktop: &'a Desktop, name: String) -> Self {
        Self { desktop, name, cells: Default::default() }
    }

    pub fn time_library<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let result;
        (self.cells[0], result) = measure_seconds(work);
        result
    }

    pub fn time_command(&mut self, arguments: &str) {
        let mut command = self.desktop.test_directory.create_command(arguments);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        self.cells[1] = measure_seconds(|| assert!(command.status().unwrap().success(), "{arguments} failed")).0;
    }

    /// Opens the window with `arguments`, and times `action` there, or start-up if there is no action.
    /// Any file dialog returns `file`.
    pub fn time_window(&mut self, arguments: &str, file: &str, action: Option<&dyn Fn(&Desktop)>) {
        let desktop = self.desktop;
        let mut command = desktop.create_window_command(arguments);
        desktop.mock_file_dialogs(&mut command, file);
        let (opening, _app) = measure_seconds(|| desktop.launch_command(command));
        wait_until("frames", || (desktop.read_frame_times_ms().len() > 2).then_some(()));
        std::thread::sleep(Duration::from_millis(700));
        self.cells[2] = action.map_or(opening, |action| measure_seconds(|| action(desktop)).0);
        std::thread::sleep(Duration::from_millis(300));
        self.cells[3] = format!("{:.0}", desktop.read_frame_times_ms().into_iter().fold(0.0, f64::max));
    }

    /// Times only the frames that follow `clicks`, for a feature that has no completion event.
    pub fn time_frames(&mut self, arguments: &str, clicks: &[(u32, u32)]) {
        let click_all = |desktop: &Desktop| {
            for &position in clicks {
                desktop.click_at(position);
            }
            std::thread::sleep(Duration::from_secs(3));
        };
        self.time_window(arguments, "", Some(&click_all));
        self.cells[2].clear();
    }
}

impl Drop for BenchmarkTimings<'_> {
    fn drop(&mut self) {
        println!("| {} | {} |", self.name, self.cells.join(" | "));
    }
}
