//! Times whole `evolve` processes. Set `SWARM_PEER` to a command that runs the Numba peer to get ratios.

#[cfg(unix)]
#[path = "../tests/support/program.rs"]
#[allow(dead_code)]
mod program;

fn main() {
    #[cfg(unix)]
    benchmark::run_benchmarks();
}

#[cfg(unix)]
mod benchmark {
    use std::{
        io::BufReader,
        process::{Command, Stdio},
        time::Instant,
    };

    use serde_json::Value;
    use wait4::Wait4;

    use crate::program::{CommandOutput, TestDirectory};

    const PEER_AVX2_ENVIRONMENT: &str =
        "NUMBA_CPU_NAME=haswell NUMBA_CPU_FEATURES=+avx2,+avx,+fma,+bmi,+bmi2,+popcnt,+sse4.2";

    struct Measurement {
        /// MAV-steps for each second of CPU time.
        step_rate: f64,
        /// The wall time of one run.
        wall_seconds: f64,
        peak_megabytes: f64,
    }

    /// The peer's MAV-steps for each second of CPU time.
    #[derive(Clone, Copy)]
    struct PeerRates {
        native: f64,
        avx2: f64,
    }

    pub fn run_benchmarks() {
        let rates_before = measure_peer_rates();
        let one_thread = measure_evolve("--threads 1", 8);
        let avx2 = measure_evolve("--threads 1 --simd avx2", 8);
        let two_threads = measure_evolve("--threads 2", 8);
        // The peer gets the faster of its runs before and after, so that transient load cannot inflate the ratios.
        let peer_rates = rates_before.zip(measure_peer_rates()).map(|(before, after)| PeerRates {
            native: before.native.max(after.native),
            avx2: before.avx2.max(after.avx2),
        });

        println!("{:<34}{:>14}{:>10}{:>9}{:>10}", "", "M MAV-steps/s", "s a run", "peak MB", "× peer");
        if let Some(rates) = peer_rates {
            println!("{:<34}{:>14.0}", "Numba peer", rates.native / 1e6);
            println!("{:<34}{:>14.0}", "Numba peer, AVX2 only", rates.avx2 / 1e6);
        }
        print_row("paper, 1 thread", &one_thread, peer_rates.map(|rates| rates.native));
        print_row("paper, 1 thread, AVX2 only", &avx2, peer_rates.map(|rates| rates.avx2));
        print_row("paper, 2 threads", &two_threads, peer_rates.map(|rates| rates.native));
        for (name, assignments, seed_count) in [
            ("no parsimony (long rule sets)", "evolution.parsimony=0", 4),
            ("2,000 generations", "evolution.generations=2000", 2),
            ("1,000 parents and offspring", "evolution.parents=1000 evolution.offspring=1000", 2),
            ("90 MAVs, 20 generations", "mav.count=90 arena.width=632 arena.height=632 evolution.generations=20", 2),
            (
                "1,000 MAVs, 5 generations",
                "mav.count=1000 arena.width=2108 arena.height=2108 evolution.generations=5",
                1,
            ),
        ] {
            let flags: String = assignments.split(' ').map(|assignment| format!(" --set {assignment}")).collect();
            print_row(name, &measure_evolve(&format!("--threads 1{flags}"), seed_count), None);
        }
        let large_swarm = measure_evolve("thousand --threads 1 --set evolution.generations=10", 1);
        print_row("the scene thousand, 10 generations", &large_swarm, None);
        println!("Two threads are {:.2} times as fast as one.", one_thread.wall_seconds / two_threads.wall_seconds);
    }

    fn print_row(name: &str, measurement: &Measurement, peer_rate: Option<f64>) {
        let Measurement { step_rate, wall_seconds, peak_megabytes } = measurement;
        let ratio = peer_rate.map_or(String::new(), |peer_rate| format!("{:.2}", step_rate / peer_rate));
        println!("{name:<34}{:>14.0}{wall_seconds:>10.3}{peak_megabytes:>9.1}{ratio:>10}", step_rate / 1e6);
    }

    /// Runs `evolve` with `arguments` for seeds 1 to `seed_count`. The times include start-up and the fresh score.
    fn measure_evolve(arguments: &str, seed_count: u32) -> Measurement {
        let directory = TestDirectory::new();
        let (mut mav_steps, mut cpu_seconds, mut peak_bytes) = (0.0, 0.0, 0);
        let start_time = Instant::now();
        for seed in 1..=seed_count {
            let mut command = directory.create_command(&format!("evolve --json --seed {seed} {arguments}"));
            let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
            let report: Value = serde_json::from_reader(BufReader::new(child.stdout.take().unwrap())).unwrap();
            let usage = child.wait4().unwrap().rusage;
            mav_steps += report["mav_steps"].as_f64().unwrap();
            cpu_seconds += (usage.utime + usage.stime).as_secs_f64();
            peak_bytes = peak_bytes.max(usage.maxrss);
        }
        Measurement {
            step_rate: mav_steps / cpu_seconds,
            wall_seconds: start_time.elapsed().as_secs_f64() / f64::from(seed_count),
            peak_megabytes: peak_bytes as f64 / 1e6,
        }
    }

    /// `None` if `SWARM_PEER` is not set, or the peer reports no rate.
    fn measure_peer_rates() -> Option<PeerRates> {
        let command = std::env::var("SWARM_PEER").ok()?;
        Some(PeerRates {
            native: measure_peer_rate(&command)?,
            avx2: measure_peer_rate(&format!("{PEER_AVX2_ENVIRONMENT} {command}"))?,
        })
    }

    /// The steps of living MAVs for each CPU second of a whole run of `command`.
    fn measure_peer_rate(command: &str) -> Option<f64> {
        let output = CommandOutput::capture_from(Command::new("sh").args(["-c", command]));
        let report: Value =
            serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("the peer failed: {}", output.stderr));
        let run = &report["simd"]["ga_run"];
        Some(run["living_agent_steps"].as_f64()? / run["cpu_s"].as_f64()?)
    }
}
