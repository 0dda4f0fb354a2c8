//! One saved file of every format. They are never rewritten: a new format version adds its own beside them.

use std::fs;

use super::fixtures::{create_proptest_config, get_sample_path};
use crate::{
    Error,
    document::Document,
    evolve::store::SwarmDocument,
    study::{Experiment, SweepSet, tour::Tour},
};
use proptest::prelude::*;

#[test]
fn format_1_team_keeps_its_recorded_score() {
    let SwarmDocument::Rules(saved) = SwarmDocument::open(&get_sample_path("team-1.ron")).unwrap() else {
        panic!("not rules")
    };
    let origin = saved.origin.unwrap();
    let current_score = origin.scene.world().unwrap().score(&saved.rules, origin.seed, 400);
    // Its scene has a circular obstacle, whose echoes revision 2 corrected. The file keeps the earlier score.
    assert_eq!((saved.rules.len(), origin.model_revision), (2, crate::ModelRevision::FIRST));
    assert_eq!(
        [origin.fresh_score.mean, current_score.mean].map(|mean| format!("{mean:.6}")),
        ["0.320718", "0.318665"]
    );
}

#[test]
fn format_1_experiment_sweep_and_tour_open() {
    let (experiment, sweep) =
        (Experiment::open(&get_sample_path("experiment-1.ron")), SweepSet::open(&get_sample_path("sweep-1")));
    assert_eq!(experiment.unwrap().build_setups().unwrap().len(), 2);
    assert_eq!(sweep.unwrap().count_runs(), crate::study::RunCounts { finished: 2, total: 2 });
    assert_eq!(Tour::open(&get_sample_path("tour-1.ron")).unwrap().stops.len(), 3);
}

#[test]
fn experiment_title_must_be_utf_8() {
    let directory = tempfile::tempdir().unwrap();
    let open_with_title = |title: &[u8]| {
        let file = directory.path().join("mon étude.ron");
        fs::write(&file, [b"Experiment(\r\ntitle: \"", title, b"\")"].concat()).unwrap();
        Experiment::open(&file)
    };
    assert_eq!(open_with_title("Café".as_bytes()).unwrap().title, "Café");
    assert!(open_with_title(b"Caf\xE9").unwrap_err().to_string().contains("mon étude.ron: line 2: this is not UTF-8"));
}

#[test]
fn recording_with_out_of_range_building_id_is_rejected() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = fs::read_to_string(get_sample_path("recording-1.ron")).unwrap();
    // Truncated to 32 bits, the second id would be building 0, which exists.
    for (id, expected) in [(4_294_967_295u64, "refuges: Building(4294967295) does not exist"), (4_294_967_296, "line ")]
    {
        fs::write(&file, text.replacen("refuges: [", &format!("refuges: [{id}, "), 1)).unwrap();
        let message = Document::open(file.path(), None).unwrap_err().to_string();
        assert!(message.contains(expected), "{id}: {message}");
    }
}

const FUZZED_SAMPLES: [&str; 8] = [
    "scene-1.ron",
    "team-1.ron",
    "city-1.ron",
    "experiment-1.ron",
    "tour-1.ron",
    "classifiers-1.ron",
    "classifiers-1.training.ron",
    "recording-1.ron",
];

proptest! {
    #![proptest_config(create_proptest_config(3000))]

    #[test]
    fn corrupted_file_opens_or_error_names_its_path(
        name in prop::sample::select(&FUZZED_SAMPLES[..]),
        position: prop::sample::Index,
        removed_count in 0..4usize,
        patch in "[0-9]{0,12}|[(),\"\\[\\]#. é/-]{1,2}|NaN|inf|e99",
    ) {
        let mut bytes = fs::read(get_sample_path(name)).unwrap();
        let offset = position.index(bytes.len());
        bytes.splice(offset..(offset + removed_count).min(bytes.len()), patch.bytes());
        let directory = tempfile::tempdir().unwrap();
        fs::write(directory.path().join(name), bytes).unwrap();
        if let Err(error) = Document::open(&directory.path().join(name), None) {
            prop_assert!(matches!(&error, Error::Input(message) if message.contains(name)), "{}", error);
        }
    }
}
