//! Runs the real program in a temporary directory, with no display.

use std::{
    path::PathBuf,
    process::{Child, Command},
    time::{Duration, Instant},
};

use tempfile::TempDir;

pub struct TestDirectory(TempDir);

pub struct CommandOutput {
    pub exit_code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl CommandOutput {
    pub fn capture_from(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { exit_code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl TestDirectory {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn get_path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read_file(&self, name: &str) -> String {
        std::fs::read_to_string(self.get_path(name)).unwrap()
    }

    /// Writes a file, and creates its directory.
    pub fn write_file(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.get_path(name).parent().unwrap()).unwrap();
        std::fs::write(self.get_path(name), contents).unwrap();
    }

    /// Runs a command that must exit with 2, naming `expected_cause`.
    #[track_caller]
    pub fn assert_refused(&self, arguments: &str, expected_cause: &str) {
        let finished = self.run_command(arguments);
        assert_eq!(finished.exit_code, Some(2), "{arguments}: {}", finished.stderr);
        assert!(finished.stderr.contains(expected_cause), "{arguments}: {}", finished.stderr);
    }

    /// `arguments` are split as a shell would.
    pub fn create_command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ruleswarm"));
        command.args(shell_words::split(arguments).unwrap()).current_dir(self.0.path());
        command.env("RULESWARM_HOME", self.get_path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    pub fn run_command(&self, arguments: &str) -> CommandOutput {
        CommandOutput::capture_from(&mut self.create_command(arguments))
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn get_stdout(&self, arguments: &str) -> String {
        let finished = self.run_command(arguments);
        assert_eq!(finished.exit_code, Some(0), "{arguments}: {}", finished.stderr);
        finished.stdout
    }

    #[track_caller]
    pub fn get_json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.get_stdout(&format!("{arguments} --json"))).unwrap()
    }
}

/// Polls until `probe` returns a value. The timeout only turns a hang into a failure that names `condition`.
#[track_caller]
pub fn wait_until<T>(condition: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    const TIMEOUT: Duration = Duration::from_secs(90);
    let start_time = Instant::now();
    loop {
        if let Some(value) = probe() {
            return value;
        }
        assert!(start_time.elapsed() < TIMEOUT, "timed out waiting for {condition}");
        // The interval grows, so that polling does not slow the job that a benchmark is timing.
        std::thread::sleep((start_time.elapsed() / 30).max(Duration::from_millis(20)));
    }
}

/// Sends SIGINT, as Ctrl-C does.
#[cfg(unix)]
pub fn send_interrupt(child: &Child) {
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
}

/// Copies the directory tree at `source` to `target`.
pub fn copy_directory(source: &std::path::Path, target: &std::path::Path) {
    std::fs::create_dir_all(target).unwrap();
    for entry in std::fs::read_dir(source).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_directory(&entry.path(), &target.join(entry.file_name()));
        } else {
            std::fs::copy(entry.path(), target.join(entry.file_name())).unwrap();
        }
    }
}
