//! The built-in dispatchers, compared over whole disasters on shared seeds.

use rayon::prelude::*;
use ruleswarm::rescue::{CityScene, dispatch::Method};

/// The number of civilians alive at the end, summed over the disasters of seeds 1 to `seed_count`.
fn count_survivors(city_name: &str, method: &Method, seed_count: u64) -> u32 {
    let city = CityScene::open(city_name.as_ref(), None).unwrap();
    (1..=seed_count).into_par_iter().map(|seed| city.play(seed, &mut *method.dispatcher(seed)).civilians_alive).sum()
}

/// Per disaster, `resq` gains about 6, 2 and 4 lives in the three cities, and `planner` about 9, 10 and 22. Each seed
/// count makes the gain at least 2.5 standard errors.
#[test]
fn resq_and_planner_beat_damas() {
    for (city_name, seed_count) in [("harbour", 4), ("old-town", 10), ("random", 4)] {
        let damas_count = count_survivors(city_name, &Method::Damas, seed_count);
        let resq_count = count_survivors(city_name, &Method::Resq(1), seed_count);
        let planner_count = count_survivors(city_name, &Method::Planner, seed_count);
        assert!(
            damas_count < resq_count && resq_count < planner_count,
            "{city_name}: damas {damas_count}, resq {resq_count}, planner {planner_count}"
        );
    }
}

/// `resq` is a fair rival only if its search has converged. On these seeds, `resq-x10` keeps 0.9% fewer alive.
#[test]
fn tenfold_resq_effort_gains_under_one_percent() {
    let count_all_survivors = |method: Method| -> u32 {
        ["harbour", "old-town"].into_iter().map(|city_name| count_survivors(city_name, &method, 10)).sum()
    };
    let default_count = count_all_survivors(Method::Resq(1));
    let tenfold_count = count_all_survivors(Method::Resq(10));
    assert!(tenfold_count * 100 < default_count * 101, "resq {default_count}, resq-x10 {tenfold_count}");
}

#[test]
fn method_names_round_trip() {
    let names = ["damas", "fixed-3", "hand-rule", "hand-rule-fire", "random-rules", "resq", "resq-x10", "resq-fire"];
    for name in names.into_iter().chain(["planner", "xcs-paper", "xcs-extended", "xcs-fire", "resq+xcs-fire"]) {
        assert_eq!(name.parse::<Method>().unwrap().to_string(), name);
    }
}
