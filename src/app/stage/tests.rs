//! Presenting and touring, by the keys alone.

use egui::Key;

use crate::{
    app::{
        Screen,
        command::Command,
        rescue::Theatre,
        swarm::{Evolution, SwarmCommand},
        test_window::TestWindow,
    },
    evolve::{Crossover, Edit},
};

#[test]
fn a_presentation_has_only_the_headline_controls_and_keys_for_each() {
    let home = tempfile::tempdir().unwrap();
    let mut window = TestWindow::open(None, home.path());
    window.wait_for("Champion of generation");
    window.send(SwarmCommand::RunOrPause);
    window.press(Key::F5);
    assert!(window.shows("Parsimony") && !window.shows("Vehicles") && window.0.ctx.zoom_factor() > 1.3);
    [Key::C, Key::S, Key::W].into_iter().for_each(|key| window.press(key));
    let run = window.resource::<Evolution>().run();
    let settings = run.scene().evolution;
    assert_eq!((settings.crossover, settings.parsimony.to_string()), (Crossover::OnePoint, "1/1200".to_owned()));
    assert!(run.changes().iter().any(|change| change.edit == Edit::ConvertWildcards { ratio: 0.2 }));

    window.wait_for("Generation 2 of");
    window.press(Key::PageDown);
    window.wait_for("Champion of generation 0");
    window.press(Key::B);
    assert!(!window.shows("Parsimony"));
    window.press(Key::Escape);
    assert!(window.shows("Vehicles") && window.0.ctx.zoom_factor() == 1.0);
}

#[test]
fn the_tour_fills_in_every_figure_and_gives_the_screens_back() {
    let home = tempfile::tempdir().unwrap();
    let mut window = TestWindow::open(None, home.path());
    window.send(Command::Open("old-town".into()));
    window.wait_for("dispatches");
    window.send(Command::StartTour);
    // Only the key advances the tour, so that a stop cannot time out while its flights are being recorded.
    window.wait_for("Rules that nobody wrote");
    window.send(Command::HoldTour);
    for sight in [
        "Rules that nobody wrote",
        "of 9 flying",
        "Generation 200",
        "A high price",
        "Rules that save lives",
        "Trained: ",
        "alive over 100 disasters",
    ] {
        window.wait_for(sight);
        assert!(!window.shows("{"), "{sight}");
        window.press(Key::PageDown);
    }
    window.press(Key::Escape);
    window.wait_for("dispatches");
    assert_eq!(
        (*window.resource::<Screen>(), window.resource::<Theatre>().scene().unwrap().name()),
        (Screen::Rescue, "old-town")
    );
}
