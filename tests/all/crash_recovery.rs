//! Saved files stay valid after SIGKILL, a full disk, or a second process on the same output.

use std::{
    fs,
    process::{Child, Command, Stdio},
    time::Duration,
};

use crate::program::{CommandOutput, TestDirectory, send_interrupt, wait_until};
use rand::RngExt;
use ruleswarm::{Key, evolve::Run, rescue::training::Training};

fn spawn_command(directory: &TestDirectory, arguments: &str) -> Child {
    directory.create_command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// Kills each of `commands` after a random delay below `max_delay_ms`, and then calls `check_files`.
fn kill_commands(
    directory: &TestDirectory,
    commands: impl Iterator<Item = String>,
    max_delay_ms: u64,
    check_files: impl Fn(),
) {
    let mut rng = Key(7).rng();
    for command in commands {
        let mut child = spawn_command(directory, &command);
        std::thread::sleep(Duration::from_micros(rng.random_range(0..max_delay_ms * 1000)));
        child.kill().unwrap();
        child.wait().unwrap();
        check_files();
    }
}

#[test]
fn killed_evolution_resumes_to_same_result() {
    let directory = TestDirectory::new();
    directory.get_stdout("evolve --out uninterrupted --set evolution.generations=70");
    directory.get_stdout("evolve --out killed --set evolution.generations=1");
    // Each command adds few generations, so that many kills interrupt a save.
    let format_resume_command = |end| format!("evolve --resume killed --set evolution.generations={end}");
    kill_commands(&directory, (2..70).map(format_resume_command), 30, || {
        Run::open(&directory.get_path("killed")).unwrap();
        assert!(directory.read_file("killed/champion.ron").ends_with(")\n"));
    });
    directory.get_stdout(&format_resume_command(70));
    assert_eq!(directory.read_file("killed/generations.csv"), directory.read_file("uninterrupted/generations.csv"));
}

#[test]
fn killed_training_resumes_to_same_result() {
    let directory = TestDirectory::new();
    let train = "rescue train harbour --set validation_seeds=1";
    directory.get_stdout(&format!("{train} --out uninterrupted.ron --episodes 20"));
    directory.get_stdout(&format!("{train} --out killed.ron --episodes 1"));
    let format_resume_command = |end| format!("{train} --out killed.ron --resume --episodes {end}");
    let open_training = |name: &str| Training::open(&directory.get_path(&format!("{name}.training.ron"))).unwrap();
    kill_commands(&directory, (2..20).map(format_resume_command), 120, || {
        open_training("killed");
    });
    directory.get_stdout(&format_resume_command(20));
    assert_eq!(open_training("killed").rules(), open_training("uninterrupted").rules());
}

#[test]
fn save_on_full_disk_preserves_earlier_files() {
    let directory = TestDirectory::new();
    directory.get_stdout("evolve --out run --set evolution.generations=3");
    let before = directory.read_file("run/run.ron");
    let mut command = Command::new("sh");
    command.args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$0\" evolve --resume run --set evolution.generations=9"]);
    command.env("RULESWARM_HOME", directory.get_path("home"));
    let output =
        CommandOutput::capture_from(command.arg(env!("CARGO_BIN_EXE_ruleswarm")).current_dir(directory.get_path("")));
    assert_eq!(output.exit_code, Some(1));
    assert!(output.stderr.contains("cannot write run/run.ron") && output.stdout.contains("Champion of generation 9"));
    assert_eq!(
        (directory.read_file("run/run.ron"), fs::read_dir(directory.get_path("run")).unwrap().count()),
        (before, 3)
    );
}

#[test]
fn second_process_rejects_locked_output() {
    let directory = TestDirectory::new();
    for (first_command, file, second_command) in [
        ("evolve --out run --set evolution.generations=100000", "run/run.ron", "evolve --resume run"),
        ("evolve --out other --set evolution.generations=100000", "other/run.ron", "evolve --out other --force"),
        (
            "rescue train harbour --out a.ron --episodes 9999",
            "a.training.ron",
            "rescue train harbour --out a.ron --force",
        ),
    ] {
        let mut child = spawn_command(&directory, first_command);
        wait_until(file, || directory.get_path(file).exists().then_some(()));
        let output = directory.run_command(second_command);
        send_interrupt(&child);
        child.wait().unwrap();
        assert!(output.stderr.contains("another ruleswarm is working on"), "{second_command}: {}", output.stderr);
    }
}
