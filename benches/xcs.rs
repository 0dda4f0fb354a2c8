//! XCS on the Boolean multiplexer: learning, and prediction with a trained population.
//!
//! Run with `cargo bench --no-default-features --bench xcs`. An item is one trial or one prediction.

use divan::{Bencher, black_box, counter::ItemsCount};
use rand::{Rng, RngExt};
use ruleswarm::{
    Key,
    xcs::{Input, Multiplexer, Xcs},
};

const BIT_COUNTS: [usize; 2] = [11, 20];
/// The same for each size, so that a timing does not depend on when the problem is solved.
const TRIAL_COUNT: u32 = 50_000;
const PREDICTION_COUNT: usize = 10_000;

fn main() {
    divan::main();
}

/// Trains an empty system for `TRIAL_COUNT` trials, each with a random input and a random action.
fn train_system(bit_count: usize, rng: &mut impl Rng) -> Xcs {
    let problem = Multiplexer::new(bit_count).expect("BIT_COUNTS holds multiplexer sizes");
    let mut xcs = Xcs::new(problem.xcs, bit_count, 2);
    for _ in 0..TRIAL_COUNT {
        let (input, action) = (rng.random(), u8::from(rng.random::<bool>()));
        let ticket = xcs.commit(input, action, rng);
        xcs.reward(ticket, f32::from(action == problem.answer(input)), rng);
    }
    xcs
}

#[divan::bench(args = BIT_COUNTS, sample_count = 20)]
fn learn_multiplexer(bencher: Bencher, bit_count: usize) {
    bencher.counter(ItemsCount::new(TRIAL_COUNT)).bench(|| train_system(bit_count, &mut Key(1).rng()));
}

#[divan::bench(args = BIT_COUNTS)]
fn predict_with_trained_population(bencher: Bencher, bit_count: usize) {
    let mut rng = Key(1).rng();
    let xcs = train_system(bit_count, &mut rng);
    let inputs: Vec<Input> = (0..PREDICTION_COUNT).map(|_| rng.random()).collect();
    bencher.counter(ItemsCount::new(PREDICTION_COUNT)).bench_local(|| {
        for &input in &inputs {
            black_box(xcs.predict(input, 0));
        }
    });
}
