//! Long jobs report progress, stop on a signal with their work saved, and survive failing saves.

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    path::Path,
    process::{Child, ChildStderr, Command, Stdio},
};

use crate::{
    output_protection::{SHORT_TRAINING, list_directory},
    program::{TestDirectory, send_interrupt, wait_until},
    released_files::create_directory_with_samples,
};
use ruleswarm::{evolve::Run, rescue::training::Training, swarm::Team};

const LONG_RUN: &str = "evolve --threads 1 --set evolution.generations=100000";

/// A running command, killed on drop.
struct RunningCommand {
    child: Child,
    stderr: BufReader<ChildStderr>,
}

impl RunningCommand {
    fn new(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        Self { stderr: BufReader::new(child.stderr.take().unwrap()), child }
    }

    /// Reads standard error up to the next line that contains `expected`.
    #[track_caller]
    fn wait_for_line(&mut self, expected: &str) -> String {
        let line = (&mut self.stderr).lines().map(Result::unwrap).find(|line| line.contains(expected));
        line.unwrap_or_else(|| panic!("the command ended without printing {expected:?}"))
    }

    /// Interrupts the command, and returns the rest of its standard error.
    fn interrupt_and_wait(mut self) -> String {
        send_interrupt(&self.child);
        assert_eq!(wait_until("the command to stop", || self.child.try_wait().unwrap()).code(), Some(1));
        let mut stderr = String::new();
        self.stderr.read_to_string(&mut stderr).unwrap();
        stderr
    }
}

impl Drop for RunningCommand {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[test]
fn long_commands_print_remaining_time() {
    let directory = TestDirectory::new();
    for arguments in [
        "evolve thousand --set evolution.roles=1000",
        "score --rule '11111111 fly 0' --scene thousand --trials 1000000",
        "rescue run harbour --dispatcher resq-x1000 --episodes 1000",
        "xcs multiplexer --bits 70",
    ] {
        let line =
            RunningCommand::new(directory.create_command(&format!("{arguments} --threads 1"))).wait_for_line(" left");
        assert!(line.contains("%, about "), "{arguments}: {line}");
    }
}

#[test]
fn ignored_hangup_stays_ignored() {
    let directory = TestDirectory::new();
    let mut command = Command::new("sh");
    command.args(["-c", &format!("trap '' HUP; exec \"$0\" {LONG_RUN} --out run"), env!("CARGO_BIN_EXE_ruleswarm")]);
    command.current_dir(directory.get_path(""));
    let mut job = RunningCommand::new(command);
    job.wait_for_line(" left");
    assert!(Command::new("sh").args(["-c", &format!("kill -HUP {}", job.child.id())]).status().unwrap().success());
    job.wait_for_line(" left");
    assert!(job.interrupt_and_wait().contains("evolve --resume run"));
}

#[test]
fn interrupted_forced_run_preserves_earlier_results() {
    let directory = TestDirectory::new();
    directory.get_stdout("evolve --set evolution.generations=1 --out run");
    let earlier_run = directory.read_file("run/run.ron");
    let mut job = RunningCommand::new(directory.create_command(&format!("{LONG_RUN} --seed 2 --out run --force")));
    job.wait_for_line(" left");
    job.interrupt_and_wait();
    assert_eq!(directory.read_file("run/run.ron"), earlier_run);

    let generation = Run::open(&directory.get_path("run/run.partial.ron")).unwrap().next_generation();
    assert_eq!(directory.get_json(&format!("evolve --resume run --set evolution.generations={generation}"))["seed"], 2);
    assert_eq!(
        (Run::open(&directory.get_path("run")).unwrap().seed(), list_directory(&directory, "run").len()),
        (2, 3)
    );
}

#[test]
fn lock_applies_through_symbolic_link() {
    let directory = TestDirectory::new();
    let mut job = RunningCommand::new(directory.create_command(&format!("{LONG_RUN} --out run")));
    job.wait_for_line(" left");
    std::os::unix::fs::symlink("run/run.ron", directory.get_path("link.ron")).unwrap();
    assert!(directory.run_command("evolve --resume link.ron").stderr.contains("another ruleswarm is working on"));
}

#[test]
fn deleted_output_directory_falls_back_to_data_directory() {
    let directory = create_directory_with_samples();
    let training =
        format!("{SHORT_TRAINING} --threads 1 --episodes 100000 --set check_every=100000 --out deleted/rules.ron");
    let open_run: fn(&Path) -> ruleswarm::Result<()> = |path| Run::open(path).map(|_| ());
    let open_training: fn(&Path) -> ruleswarm::Result<()> = |path| Training::open(path).map(|_| ());
    for (arguments, subdirectory, open_file) in
        [(format!("{LONG_RUN} --out deleted"), "home/runs", open_run), (training, "home/trainings", open_training)]
    {
        let mut job = RunningCommand::new(directory.create_command(&arguments));
        job.wait_for_line(" left");
        fs::remove_dir_all(directory.get_path("deleted")).unwrap();
        let stderr = job.interrupt_and_wait();
        let fallback_file = list_directory(&directory, subdirectory).remove(0);
        assert!(stderr.contains(fallback_file.to_str().unwrap()), "{stderr}");
        open_file(&fallback_file).unwrap();
    }
}

#[test]
fn training_survives_failed_autosave() {
    let directory = TestDirectory::new();
    let mut job = RunningCommand::new(
        directory.create_command("rescue train harbour --threads 1 --episodes 5000 --out out/rules.ron"),
    );
    job.wait_for_line(" left");
    assert_eq!(
        Training::open(&directory.get_path("out/rules.training.ron")).unwrap().rules().settings.episode_count,
        5000
    );
    fs::rename(directory.get_path("out"), directory.get_path("moved")).unwrap();
    job.wait_for_line("an autosave failed");
    fs::rename(directory.get_path("moved"), directory.get_path("out")).unwrap();
    job.interrupt_and_wait();
    assert!(!Training::open(&directory.get_path("out/rules.training.ron")).unwrap().learning_curve().is_empty());
}

#[test]
fn forced_training_interrupted_in_validation_preserves_earlier_files() {
    let directory = TestDirectory::new();
    directory.get_stdout("rescue train harbour --episodes 1 --set validation_seeds=1 --out rules.ron");
    let earlier_files = [directory.read_file("rules.ron"), directory.read_file("rules.training.ron")];
    let arguments = "rescue train harbour --threads 1 --episodes 1 --set validation_seeds=1000 --out rules.ron --force";
    let mut job = RunningCommand::new(directory.create_command(arguments));
    // The one training disaster is a thousandth of the work.
    while job.wait_for_line(" left").contains(": 0%") {}
    job.interrupt_and_wait();
    assert_eq!([directory.read_file("rules.ron"), directory.read_file("rules.training.ron")], earlier_files);
    let training = Training::open(&directory.get_path("rules.training.partial.ron")).unwrap();
    assert_eq!((training.learning_curve().len(), training.checkpoints().len(), training.is_finished()), (1, 0, false));
}

#[test]
fn evolve_stops_in_final_scoring() {
    let directory = TestDirectory::new();
    let settings =
        "--set evolution.generations=0 --set evolution.parents=2 --set evolution.trials=1 --set trial.steps=5000";
    let mut job =
        RunningCommand::new(directory.create_command(&format!("evolve thousand --threads 1 {settings} --out run")));
    job.wait_for_line("final scoring");
    assert!(job.interrupt_and_wait().contains("stopped before the final scoring"));
    assert!(Run::open(&directory.get_path("run")).unwrap().is_finished());
}

#[test]
fn interrupted_simplify_saves_rules_in_data_directory() {
    let directory = TestDirectory::new();
    directory.write_file("rules.ron", r#"Rules(rules: ["11111111 fly 0", "00000000 hover 0"])"#);
    let arguments = "simplify rules.ron --scene thousand --set trial.steps=5000 --threads 1 --out short.ron";
    let mut job = RunningCommand::new(directory.create_command(arguments));
    job.wait_for_line(" left");
    job.interrupt_and_wait();
    assert_eq!(Team::open(&list_directory(&directory, "home/rules")[0]).unwrap().rule_count(), 2);
}
