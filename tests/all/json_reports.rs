//! The keys of the `--json` reports, which scripts depend on.

use itertools::Itertools;

use crate::program::TestDirectory;

/// The JSON pointer of an object in a report, and that object's keys in alphabetical order.
type ObjectKeys = (&'static str, &'static str);

/// Each command with its expected keys. Later commands read the directory `run` that `evolve` writes.
const EXPECTED_KEYS: &[(&str, &[ObjectKeys])] = &[
    ("scenes", &[("", "scenes"), ("/scenes/0", "name summary")]),
    (
        "city harbour",
        &[(
            "",
            "ambulances broken_buildings buildings centres civilians clearing_cycles fire_brigades fires \
             floor_area_m2 height_m long_roads name nodes notes police program refuges road_length_m roads \
             roads_with_debris scene seed shut_roads width_m",
        )],
    ),
    (
        "evolve --set evolution.generations=1 --set evolution.goal=Front --set evolution.parents=4 --set \
         evolution.offspring=4 --out run",
        &[
            (
                "",
                "fresh_interval fresh_score front generation mav_steps model_revision program rule_count rules \
             scene seed train_score trials_flown",
            ),
            ("/front/0", "fresh_score rule_count rules"),
        ],
    ),
    (
        "score run --trials 2",
        &[(
            "",
            "interval last_coverage mav_steps model_revision program rule_count scene score seed survivors \
             trials",
        )],
    ),
    (
        "simplify run --out short.ron",
        &[(
            "",
            "fresh_interval fresh_score fresh_score_before model_revision program rule_count rule_count_before \
             rules scene seed",
        )],
    ),
    (
        "transfer run --scene paper",
        &[("", "files missions model_revision program seed"), ("/missions/0", "mission scores standing_still")],
    ),
    (
        "sweep crossover --out sweep --seeds 1 --set evolution.generations=0 --set evolution.crossover=OnePoint",
        &[
            ("", "claims model_revision program runs runs_done sweeps"),
            ("/sweeps/0", "experiment origins points"),
            ("/sweeps/0/points/0", "means runs values"),
        ],
    ),
    (
        "rescue run harbour --set cycles=60",
        &[(
            "",
            "alive_share city civilians_alive civilians_saved disasters dispatcher episodes estimates fleet \
             model_revision notes program scene score seed",
        )],
    ),
    (
        "rescue compare harbour --dispatcher damas --dispatcher fixed-1 --episodes 2 --set cycles=60",
        &[("", "episodes model_revision program results scenes seed"), ("/scenes/0", "city fleet scene")],
    ),
    (
        "rescue train harbour --episodes 1 --set validation_seeds=1 --out rules.ron",
        &[
            ("", "best checkpoints cities episodes model_revision program seed settings"),
            ("/best", "alive_share classifiers episode model_revision score"),
            ("/checkpoints/0", "alive_share classifiers episode model_revision score"),
        ],
    ),
    (
        "xcs multiplexer --bits 6",
        &[("", "accuracy bits classifiers learning_seconds program seed trials trials_to_solve xcs")],
    ),
];

#[test]
fn json_reports_have_released_keys() {
    let directory = TestDirectory::new();
    for &(arguments, objects) in EXPECTED_KEYS {
        let report = directory.get_json(arguments);
        for &(pointer, expected_keys) in objects {
            let keys = report.pointer(pointer).unwrap().as_object().unwrap().keys().sorted().join(" ");
            assert_eq!(keys, expected_keys, "{arguments}: {pointer}");
        }
    }
}
