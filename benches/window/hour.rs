//! An hour of evolving, simplifying, what-ifs, disasters and training, round after round.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use crate::desktop::{Desktop, position};

const DURATION: Duration = Duration::from_secs(3600);

pub fn measure_memory() {
    let desktop = Desktop::new();
    let app = desktop.launch_window("open paper --set evolution.generations=5000");
    sleep(Duration::from_secs(2));
    desktop.set_maximum_pace();
    println!("| minute | private MB | longest frame, ms |\n|---|---|---|");
    let (start_time, mut frame_count) = (Instant::now(), 0);
    for round in (0..).take_while(|_| start_time.elapsed() < DURATION) {
        run_round(&desktop, round);
        let status = std::fs::read_to_string(format!("/proc/{}/status", app.0.id())).unwrap();
        let kilobytes: f64 =
            status.split_whitespace().skip_while(|&word| word != "RssAnon:").nth(1).unwrap().parse().unwrap();
        let frame_times_ms = desktop.read_frame_times_ms();
        let longest_frame_ms = frame_times_ms[frame_count..].iter().copied().fold(0.0, f64::max);
        frame_count = frame_times_ms.len();
        println!(
            "| {:.1} | {:.0} | {longest_frame_ms:.0} |",
            start_time.elapsed().as_secs_f64() / 60.0,
            kilobytes / 1e3
        );
    }
}

/// Each part waits for its title, so a round that does nothing fails.
fn run_round(desktop: &Desktop, round: u32) {
    desktop.run_xdotool("key ctrl+1 sleep 0.5 key ctrl+n");
    desktop.wait_for_title(&format!("seed {}, generation 5000 of 5000", round + 2));
    desktop.click_at(position::SIMPLIFY);
    sleep(Duration::from_secs(1));

    desktop.click_at(position::WHAT_IF);
    // A different wildcard ratio in each round, so that no cached run applies.
    desktop.click_at((20 + 2 * (round % 110), 122));
    desktop.wait_for_title("what if");
    sleep(Duration::from_secs(15));
    desktop.click_at(position::WATCH);

    desktop.run_xdotool("key ctrl+2 sleep 0.5");
    desktop.click_at(position::MAP_TAB);
    for seed in 10 * round + 2..10 * round + 12 {
        desktop.run_xdotool("key ctrl+n");
        desktop.wait_for_title(&format!("harbour, seed {seed},"));
    }
    desktop.click_at(position::TRAINING_TAB);
    desktop.click_at(position::TRAIN_OR_STOP);
    desktop.wait_for_title("training");
    desktop.wait_for_title("cycle");
}
