//! Times whole disasters under `damas`, whose decisions cost almost nothing. Routing is private, so this measures it
//! through the team: its share of the time grows with the city's area.

use divan::Bencher;
use ruleswarm::rescue::{CityScene, dispatch::Method};

const SEED: u64 = 1;

/// Times the disaster of [`SEED`] in `harbour`, scaled to `area_factor` times its area.
fn time_disaster(bencher: Bencher, area_factor: f64) {
    let harbour = CityScene::open("harbour".as_ref(), None).unwrap();
    let mut settings = *harbour.settings();
    settings.layout.width = (settings.layout.width * area_factor.sqrt()).round();
    settings.layout.height = (settings.layout.height * area_factor.sqrt()).round();
    let city = harbour.with_settings(settings).unwrap();
    let play_disaster = || city.play(SEED, &mut *Method::Damas.dispatcher(SEED));

    // The first disaster generates the city, which is not timed.
    play_disaster();
    bencher.bench_local(play_disaster);
}

#[divan::bench(sample_count = 40)]
fn play_disaster_in_harbour(bencher: Bencher) {
    time_disaster(bencher, 1.0);
}

#[divan::bench(sample_count = 5)]
fn play_disaster_in_tenfold_area(bencher: Bencher) {
    time_disaster(bencher, 10.0);
}

fn main() {
    divan::main();
}
