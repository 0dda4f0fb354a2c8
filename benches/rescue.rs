//! Times disasters, dispatch decisions and XCS. Set `XCS_PEER` to a command that runs the xcsf peer to get ratios.

use std::{
    env,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use ruleswarm::{
    rescue::{
        CityScene,
        dispatch::{Choice, Dispatcher, Method, Situation},
    },
    xcs::Multiplexer,
};

const MAX_TRIAL_COUNT: u32 = 1_000_000;

/// Measures the time that the inner dispatcher spends in `decide`.
struct TimedDispatcher {
    inner: Box<dyn Dispatcher + Send>,
    elapsed: Duration,
    decision_count: u32,
}

impl Dispatcher for TimedDispatcher {
    fn decide(&mut self, situation: &Situation) -> Option<Choice> {
        let start = Instant::now();
        let choice = self.inner.decide(situation);
        self.elapsed += start.elapsed();
        self.decision_count += u32::from(choice.is_some());
        choice
    }
}

/// Mean durations.
struct DisasterTiming {
    disaster_ms: f64,
    decision_us: f64,
}

/// The cost of learning a multiplexer until the first perfect test.
struct LearningCost {
    trial_count: f64,
    seconds: f64,
}

fn time_disasters(city: &CityScene, method: &Method, seed_count: u32) -> DisasterTiming {
    let start = Instant::now();
    let mut decision_time = Duration::ZERO;
    let mut decision_count = 0;
    for seed in 1..=seed_count.into() {
        let inner = method.dispatcher(seed);
        let mut dispatcher = TimedDispatcher { inner, elapsed: Duration::ZERO, decision_count: 0 };
        city.play(seed, &mut dispatcher);
        decision_time += dispatcher.elapsed;
        decision_count += dispatcher.decision_count;
    }
    DisasterTiming {
        disaster_ms: (start.elapsed() / seed_count).as_secs_f64() * 1e3,
        decision_us: decision_time.as_secs_f64() * 1e6 / f64::from(decision_count),
    }
}

fn compute_median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The medians of the costs that `learn` returns for seeds 1 to `seed_count`.
fn measure_median_cost(seed_count: u64, learn: impl Fn(u64) -> LearningCost) -> LearningCost {
    let costs: Vec<LearningCost> = (1..=seed_count).map(learn).collect();
    LearningCost {
        trial_count: compute_median(costs.iter().map(|cost| cost.trial_count)),
        seconds: compute_median(costs.iter().map(|cost| cost.seconds)),
    }
}

fn learn_multiplexer(bit_count: usize, seed: u64) -> LearningCost {
    let result = Multiplexer::new(bit_count).unwrap().learn(seed, MAX_TRIAL_COUNT);
    LearningCost {
        trial_count: result.trials_to_solve.map_or(f64::INFINITY, f64::from),
        seconds: result.learning_seconds,
    }
}

/// Runs `command`, which reports its own trial count and CPU time as JSON.
fn run_peer(command: &str, bit_count: usize, seed: u64) -> LearningCost {
    let command_line = format!("{command} {bit_count} {seed} {MAX_TRIAL_COUNT} '{{\"stop\": true}}'");
    let words = shell_words::split(&command_line).unwrap();
    let output = Command::new(&words[0]).args(&words[1..]).output().expect("XCS_PEER starts");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).expect("XCS_PEER prints JSON");
    let get_number = |key: &str| report[key].as_f64().expect("XCS_PEER solves the multiplexer");
    LearningCost { trial_count: get_number("trials_to_100"), seconds: get_number("cpu_s_to_100") }
}

fn print_disaster_table() {
    let harbour = CityScene::open("harbour".as_ref(), None).unwrap();
    let mut tenfold_settings = *harbour.settings();
    tenfold_settings.layout.width = 1391.0;
    tenfold_settings.layout.height = 1075.0;
    let mut cities = vec![
        ("harbour", harbour.clone(), 40),
        ("harbour, ten times the area", harbour.with_settings(tenfold_settings).unwrap(), 3),
    ];
    if let Some(map_directory) = env::var_os("RULESWARM_MAPS") {
        cities.push(("Kobe", CityScene::open(&Path::new(&map_directory).join("legacy/Kobe"), None).unwrap(), 40));
    }
    println!("{:<30}{:<14}{:>14}{:>14}", "", "", "ms/disaster", "µs/decision");
    for (city_name, city, seed_count) in cities {
        for method_name in ["damas", "xcs-extended", "resq"] {
            let DisasterTiming { disaster_ms, decision_us } =
                time_disasters(&city, &method_name.parse().unwrap(), seed_count);
            println!("{city_name:<30}{method_name:<14}{disaster_ms:>14.1}{decision_us:>14.1}");
        }
    }
}

fn print_multiplexer_table() {
    println!("{:<6}{:>10}{:>10}{:>13}{:>10}{:>9}", "bits", "trials", "seconds", "peer trials", "seconds", "× peer");
    for (bit_count, seed_count, peer_seed_count) in [(11, 99, 21), (20, 21, 3), (37, 9, 1)] {
        let cost = measure_median_cost(seed_count, |seed| learn_multiplexer(bit_count, seed));
        print!("{bit_count:<6}{:>10}{:>10.4}", cost.trial_count, cost.seconds);
        if let Ok(command) = env::var("XCS_PEER") {
            let peer_cost = measure_median_cost(peer_seed_count, |seed| run_peer(&command, bit_count, seed));
            print!("{:>13}{:>10.2}{:>9.0}", peer_cost.trial_count, peer_cost.seconds, peer_cost.seconds / cost.seconds);
        }
        println!();
    }
}

fn main() {
    print_disaster_table();
    println!();
    print_multiplexer_table();
}
