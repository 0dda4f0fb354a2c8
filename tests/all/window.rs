//! The real window under Xvfb. Run with `cargo test --release -- --ignored`.

use std::{fs, path::PathBuf, time::Duration};

use crate::{
    desktop::{Desktop, position},
    program::{CommandOutput, send_interrupt, wait_until},
};
use rand::RngExt;
use ruleswarm::{Key, evolve::Run, rescue::training::Training, study::Sweep};

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn interrupted_run_resumes_to_command_line_result() {
    let desktop = Desktop::new();
    let mut app = desktop.launch_window("");
    desktop.run_xdotool("key ctrl+n");
    desktop.wait_for_title("seed 2, generation");
    desktop.run_xdotool("key space");
    let title = desktop.wait_for_title("paused");
    // By now the window sleeps, and the signal must wake it.
    std::thread::sleep(Duration::from_secs(1));
    send_interrupt(&app.0);
    assert!(wait_until("the program to end", || app.0.try_wait().unwrap()).success());

    let mut app = desktop.launch_window("");
    // A software renderer may still be compiling shaders, with nothing yet to click on.
    wait_until("the autosaved run", || {
        desktop.click_at(position::RESUME_BUTTON);
        (desktop.read_title() == title).then_some(())
    });
    desktop.set_maximum_pace();
    desktop.run_xdotool("key e");
    desktop.wait_for_title("generation 200 of 200, finished");
    desktop.run_xdotool("key ctrl+q");
    assert!(wait_until("the program to end", || app.0.try_wait().unwrap()).success());

    let test_directory = &desktop.test_directory;
    test_directory.get_stdout("evolve --seed 2 --out unwatched");
    let window_run_path = &find_latest_run(&desktop);
    assert!(Run::open(window_run_path).unwrap() == Run::open(&test_directory.get_path("unwatched")).unwrap());
}

#[test]
#[ignore = "needs Xvfb"]
fn missing_driver_or_display_prints_advice() {
    let desktop = Desktop::new();
    let no_driver = desktop.test_directory.get_path("none.json");
    for (command, advice) in [
        (
            desktop.create_window_command("").env("VK_DRIVER_FILES", &no_driver).env("VK_ICD_FILENAMES", &no_driver),
            "mesa-vulkan-drivers",
        ),
        (desktop.create_window_command("").env("DISPLAY", "nonsense"), "Check DISPLAY"),
    ] {
        let output = CommandOutput::capture_from(command);
        assert_eq!(output.exit_code, Some(1), "{}", output.stderr);
        assert!(output.stderr.contains(advice) && !output.stderr.contains("panicked"), "{}", output.stderr);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn disaster_playback_steps_during_evolution() {
    let desktop = Desktop::new();
    let _app = desktop.launch_window("");
    desktop.run_xdotool("key ctrl+2");
    desktop.wait_for_title("harbour, seed 1");
    desktop.run_xdotool("key ctrl+n");
    desktop.wait_for_title("harbour, seed 2");
    desktop.run_xdotool("key space sleep 1");
    let cycle: u32 = desktop.read_title().trim().rsplit(' ').next().unwrap().parse().unwrap();
    desktop.run_xdotool("key Right sleep 0.3 key Right sleep 0.3 key Left");
    desktop.wait_for_title(&format!("cycle {}\n", cycle + 1));
    desktop.run_xdotool("key ctrl+1");
    assert!(!desktop.wait_for_title("generation").contains("paused"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn gif_export_has_one_frame_per_step() {
    let desktop = Desktop::new();
    let mut command = desktop.create_window_command("open paper --set trial.steps=30");
    desktop.mock_file_dialogs(&mut command, "flight.gif");
    let _app = desktop.launch_command(command);
    let bytes = wait_until("the GIF", || {
        desktop.run_xdotool("key ctrl+g sleep 1");
        fs::read(desktop.test_directory.get_path("flight.gif")).ok()
    });
    let frames: Vec<gif::Frame> = gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.len(), 31);
    assert!(frames[0].width > 500 && frames[1].buffer.iter().any(|&index| Some(index) != frames[1].transparent));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn tour_advances_on_page_down() {
    let desktop = Desktop::new();
    let _app = desktop.launch_window("tour");
    wait_until("the last stop", || {
        desktop.run_xdotool("key Next sleep 0.3");
        desktop.read_title().contains("stop 7 of 7").then_some(())
    });
    desktop.run_xdotool("key Escape");
    desktop.wait_for_title("generation");
}

/// The visible entries of one subdirectory of the data directory.
fn list_autosaves(desktop: &Desktop, directory: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(desktop.test_directory.get_path("home").join(directory)).into_iter().flatten();
    let is_visible = |path: &PathBuf| !path.file_name().unwrap().to_string_lossy().starts_with('.');
    paths.map(|entry| entry.unwrap().path()).filter(is_visible).collect()
}

fn find_latest_run(desktop: &Desktop) -> PathBuf {
    list_autosaves(desktop, "runs")
        .into_iter()
        .max_by_key(|path| fs::metadata(path).unwrap().modified().unwrap())
        .unwrap()
}

fn start_training(desktop: &Desktop) {
    desktop.run_xdotool("key ctrl+2");
    desktop.wait_for_title("harbour");
    wait_until("a training", || {
        desktop.click_at(position::TRAINING_TAB);
        desktop.click_at(position::TRAIN_OR_STOP);
        desktop.run_xdotool("sleep 0.5");
        desktop.read_title().contains("training").then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn killed_window_leaves_resumable_files() {
    let (desktop, mut rng) = (Desktop::new(), Key(11).rng());
    let experiment = r#"Experiment(set: ["evolution.generations=2"], seeds: 5000)"#;
    fs::write(desktop.test_directory.get_path("many.ron"), experiment).unwrap();
    for round in 0..6 {
        let mut app = desktop.launch_window("open many.ron");
        desktop.run_xdotool("sleep 0.5 key ctrl+r");
        desktop.wait_for_title("of 5000 runs");
        start_training(&desktop);
        // Stopping a training saves it, and so does replacing a run.
        desktop.click_at(position::TRAIN_OR_STOP);
        desktop.run_xdotool("key ctrl+t sleep 0.2 key ctrl+1 sleep 0.2 key ctrl+n");
        desktop.wait_for_title("seed 2, generation");
        desktop.run_xdotool("key ctrl+n");
        std::thread::sleep(Duration::from_millis(rng.random_range(0..60 * (round + 1) * (round + 1))));
        app.0.kill().unwrap();
        app.0.wait().unwrap();
        for path in list_autosaves(&desktop, "runs") {
            Run::open(&path).unwrap();
        }
        for path in list_autosaves(&desktop, "trainings") {
            Training::open(&path).unwrap();
        }
        for path in list_autosaves(&desktop, "sweeps") {
            Sweep::open(&path).unwrap();
        }
    }
    assert_eq!([list_autosaves(&desktop, "trainings").len(), list_autosaves(&desktop, "sweeps").len()], [6, 6]);
    let latest = find_latest_run(&desktop);
    let resumed = desktop.test_directory.get_json(&format!("evolve --resume '{}'", latest.display()));
    assert_eq!(
        resumed,
        desktop.test_directory.get_json(&format!("evolve --seed {}", Run::open(&latest).unwrap().seed()))
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn closing_window_saves_running_training() {
    let desktop = Desktop::new();
    let mut app = desktop.launch_window("open harbour");
    start_training(&desktop);
    let parse_disaster_count = |title: String| title.split(' ').nth(3).unwrap().parse::<usize>().unwrap();
    let displayed_count =
        wait_until("some disasters", || Some(parse_disaster_count(desktop.read_title())).filter(|&count| count > 5));
    desktop.run_xdotool("key ctrl+q");
    assert!(wait_until("the program to end", || app.0.try_wait().unwrap()).success());
    assert!(
        Training::open(&list_autosaves(&desktop, "trainings")[0]).unwrap().learning_curve().len() >= displayed_count
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn concurrent_windows_autosave_separate_runs() {
    let (first, second) = (Desktop::new(), Desktop::new());
    let apps = [(&first, 5), (&second, 6)].map(|(desktop, seed)| {
        let mut command = desktop.create_window_command(&format!("open paper --seed {seed}"));
        command.env("RULESWARM_HOME", first.test_directory.get_path("home"));
        desktop.launch_command(command)
    });
    for app in &apps {
        send_interrupt(&app.0);
    }
    for mut app in apps {
        assert!(wait_until("the program to end", || app.0.try_wait().unwrap()).success());
    }
    let mut seeds: Vec<u64> =
        list_autosaves(&first, "runs").iter().map(|path| Run::open(path).unwrap().seed()).collect();
    seeds.sort_unstable();
    assert_eq!(seeds, [5, 6]);
}
