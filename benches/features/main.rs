//! Times every feature through the library, the command line and the window, on a small input and one ten times its size.
//! An argument after `--` selects the jobs whose names contain it.

cfg_select! {
    target_os = "linux" => {
        #[path = "../../tests/support/desktop.rs"]
        #[allow(dead_code)]
        mod desktop;
        mod jobs;
        #[path = "../../tests/support/program.rs"]
        #[allow(dead_code)]
        mod program;
        mod timings;
    }
    _ => {
        fn main() {}
    }
}

#[cfg(target_os = "linux")]
fn main() {
    let filter = std::env::args().skip(1).find(|argument| argument != "--bench").unwrap_or_default();
    let desktop = desktop::Desktop::new();
    println!("{}\n{}|", timings::BenchmarkTimings::TABLE_HEADER, "|---".repeat(5));
    for &(name, small, job) in jobs::JOBS.iter().filter(|(name, ..)| name.contains(&filter)) {
        for size in [small, 10 * small] {
            job(&mut timings::BenchmarkTimings::new(&desktop, name.replace("{}", &size.to_string())), size);
        }
    }
}
