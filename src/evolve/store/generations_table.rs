//! A run's `generations.csv`.

use std::{
    io::{self, Write},
    path::Path,
};

use serde::Serialize;

use crate::{
    ModelRevision, Result,
    evolve::Run,
    files::{Existing, write_file_atomically},
};

#[derive(Serialize)]
struct GenerationRow {
    seed: u64,
    generation: u32,
    best_raw: f64,
    mean_raw: f64,
    spread_raw: f64,
    best_adjusted: f64,
    mean_adjusted: f64,
    champion_raw: f64,
    champion_rules: usize,
    mean_rules: f64,
    fewest_rules: u32,
    most_rules: u32,
    wildcard_share: f64,
    trials_flown: u64,
    mav_steps: u64,
    model_revision: ModelRevision,
}

/// Writes a CSV with one row for each generation, replacing any file at `path`.
pub fn save_generations(run: &Run, path: &Path) -> Result<()> {
    write_file_atomically(path, Existing::Replace, |writer| write_generations(run, writer))
}

/// Whether `text` is the table of `run`, or of its first generations, as this or an earlier release wrote it.
pub(super) fn is_generations_table(text: &str, run: &Run) -> bool {
    let mut expected = Vec::new();
    write_generations(run, &mut expected).expect("writing to memory cannot fail");
    let expected = String::from_utf8_lossy(&expected);
    let mut expected_lines = expected.lines();
    // Release 0.1.0 did not have the last column.
    let is_same_row =
        |line, expected: &str| line == expected || expected.rsplit_once(',').is_some_and(|(rest, _)| line == rest);
    text.lines().all(|line| expected_lines.next().is_some_and(|expected| is_same_row(line, expected)))
}

fn write_generations(run: &Run, writer: &mut dyn Write) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(writer);
    for generation in run.history() {
        table.serialize(GenerationRow {
            seed: run.seed(),
            generation: generation.number,
            best_raw: generation.best_raw,
            mean_raw: generation.mean_raw,
            spread_raw: generation.spread_raw,
            best_adjusted: generation.best_adjusted,
            mean_adjusted: generation.mean_adjusted,
            champion_raw: generation.champion.raw_fitness,
            champion_rules: generation.champion.rules.rule_count(),
            mean_rules: generation.mean_rules,
            fewest_rules: generation.fewest_rules,
            most_rules: generation.most_rules,
            wildcard_share: generation.wildcard_share,
            trials_flown: generation.trials_flown,
            mav_steps: generation.mav_steps,
            model_revision: run.find_model_revision(generation.number),
        })?;
    }
    table.flush()
}
