//! Runs the real window on a private X server, and controls it with xdotool.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    os::unix::fs::PermissionsExt,
    process::{Child, Command, Stdio},
};

use crate::program::{CommandOutput, TestDirectory, wait_until};

/// The pixel positions of some controls in a 1280×720 window.
#[allow(dead_code, reason = "each test and benchmark uses a few")]
pub mod position {
    pub const WATCH: (u32, u32) = (68, 55);
    pub const WHAT_IF: (u32, u32) = (192, 55);
    pub const RESUME_BUTTON: (u32, u32) = (1158, 52);
    pub const EDIT_A_COPY: (u32, u32) = (1060, 453);
    pub const SIMPLIFY: (u32, u32) = (1044, 479);
    pub const OTHER_MISSIONS: (u32, u32) = (1130, 479);
    pub const EXPORT_FITNESS: (u32, u32) = (857, 706);
    pub const MAP_TAB: (u32, u32) = (295, 55);
    pub const RULES_TAB: (u32, u32) = (349, 55);
    pub const TRAINING_TAB: (u32, u32) = (414, 55);
    pub const TRAIN_OR_STOP: (u32, u32) = (290, 82);
    pub const FIRST_DISPATCH: (u32, u32) = (1100, 82);
}

/// Kills its child process when dropped.
pub struct ChildGuard(pub Child);

impl Drop for ChildGuard {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Desktop {
    pub test_directory: TestDirectory,
    display: String,
    _server: ChildGuard,
}

impl Desktop {
    pub fn new() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]);
        let mut server =
            ChildGuard(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { test_directory: TestDirectory::new(), display: format!(":{number}"), _server: server }
    }

    pub fn create_window_command(&self, arguments: &str) -> Command {
        let mut command = self.test_directory.create_command(arguments);
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    /// Makes every file dialog of `command` return the file `name` in the test directory.
    pub fn mock_file_dialogs(&self, command: &mut Command, name: &str) {
        let (directory, script) = (self.test_directory.get_path("bin"), self.test_directory.get_path("bin/zenity"));
        fs::create_dir_all(&directory).unwrap();
        fs::write(&script, format!("#!/bin/sh\necho '{}'\n", self.test_directory.get_path(name).display())).unwrap();
        fs::set_permissions(script, PermissionsExt::from_mode(0o755)).unwrap();
        command.env("PATH", directory).env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    }

    /// The milliseconds of the program's own work in each frame so far.
    #[allow(dead_code, reason = "only the benchmarks time anything")]
    pub fn read_frame_times_ms(&self) -> Vec<f64> {
        let micros = |line: &str| line.split_once("frame, µs: ")?.1.parse::<f64>().ok();
        self.test_directory.read_file("log").lines().filter_map(micros).map(|micros| micros / 1e3).collect()
    }

    pub fn launch_window(&self, arguments: &str) -> ChildGuard {
        self.launch_command(self.create_window_command(arguments))
    }

    /// Starts `command`, logging to `log` in the test directory, and waits until its window has loaded.
    pub fn launch_command(&self, mut command: Command) -> ChildGuard {
        let log = File::create(self.test_directory.get_path("log")).unwrap();
        let process = ChildGuard(command.env("RUST_LOG", "ruleswarm=debug").stderr(log).spawn().unwrap());
        wait_until("the window", || {
            Some(self.read_title()).filter(|title| title.contains(": ") && !title.contains("starting"))
        });
        self.run_xdotool("search --name ^ruleswarm: windowmove 0 0 windowfocus --sync");
        process
    }

    pub fn run_xdotool(&self, arguments: &str) -> String {
        CommandOutput::capture_from(Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display))
            .stdout
    }

    pub fn click_at(&self, (x, y): (u32, u32)) {
        self.run_xdotool(&format!("mousemove {x} {y} sleep 0.3 mousedown 1 sleep 0.1 mouseup 1 sleep 0.1"));
    }

    /// Drags the pace slider to its maximum, in a 1280×720 window.
    pub fn set_maximum_pace(&self) {
        self.run_xdotool(
            "mousemove 575 514 sleep 0.15 mousedown 1 sleep 0.1 mousemove 800 514 sleep 0.15 mouseup 1 sleep 0.15",
        );
    }

    pub fn read_title(&self) -> String {
        self.run_xdotool("search --name ^ruleswarm: getwindowname")
    }

    /// Waits until the window's title contains `text`, and returns the title.
    #[track_caller]
    pub fn wait_for_title(&self, text: &str) -> String {
        wait_until(text, || Some(self.read_title()).filter(|title| title.contains(text)))
    }
}
