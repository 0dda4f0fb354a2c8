//! Frame rates, and the CPU use of a paused window.

use std::{thread::sleep, time::Duration};

use crate::desktop::Desktop;

const SAMPLE_SECONDS: usize = 8;

pub fn measure_frame_rates() {
    for name in ["paper", "thousand"] {
        let desktop = Desktop::new();
        let app = desktop.launch_window(&format!("open {name} --set evolution.generations=100000"));
        sleep(Duration::from_secs(3));
        desktop.run_xdotool("key e");
        print_rates(&desktop, &format!("{name}, evolution paused"));
        desktop.set_maximum_pace();
        desktop.run_xdotool("mousemove 640 5 key e");
        print_rates(&desktop, &format!("{name}, maximum pace"));

        desktop.run_xdotool("key space");
        // Long enough for the fresh scores that were outstanding.
        sleep(Duration::from_secs(15));
        let read_cpu_ticks = || {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", app.0.id())).unwrap();
            stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>()
        };
        let before = read_cpu_ticks();
        sleep(Duration::from_secs(10));
        println!("{name}, all paused: {:.1}% of a core", (read_cpu_ticks() - before) / 10.0);
    }
}

/// Samples the window for `SAMPLE_SECONDS`, and prints its frame rate and generation rate after `label`.
fn print_rates(desktop: &Desktop, label: &str) {
    let read_generation = || desktop.read_title().split(' ').nth(4).unwrap().parse::<u32>().unwrap();
    sleep(Duration::from_secs(2));
    let (first_generation, first_frame) = (read_generation(), desktop.read_frame_times_ms().len());
    sleep(Duration::from_secs(SAMPLE_SECONDS as u64));
    let generation_rate = f64::from(read_generation() - first_generation) / SAMPLE_SECONDS as f64;
    let frame_times_ms = &desktop.read_frame_times_ms()[first_frame..];
    let frame_rate = frame_times_ms.len() as f64 / SAMPLE_SECONDS as f64;
    let mean_frame_ms = frame_times_ms.iter().sum::<f64>() / frame_times_ms.len() as f64;
    println!(
        "{label}: {frame_rate:.1} frames a second, {mean_frame_ms:.1} ms of ours each, {generation_rate:.1} generations \
         a second"
    );
}
