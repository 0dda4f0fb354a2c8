//! Printing results on standard output, and messages and warnings on standard error.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::Path,
    sync::{LazyLock, Mutex},
};

use indicatif::MultiProgress;
use serde::Serialize;

use crate::{Error, Result, rescue::CityScene, statistics::Estimate, swarm::Score};

/// Owns the progress bars, so that a message can be printed above them.
pub static PROGRESS_BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Prints `text` on standard output. A broken pipe, as with `head`, is not an error.
pub fn print_result(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{}", text.trim_end()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::from_write_failure("standard output".as_ref(), cause))
        }
        _ => Ok(()),
    }
}

/// Prints `report` on standard output as one line of JSON.
pub fn print_json(report: &impl Serialize) -> Result<()> {
    print_result(&format_json(report))
}

/// The released output has sorted keys and `f32` values widened to `f64`. Converting to a `Value` first does both.
fn format_json(report: &impl Serialize) -> String {
    serde_json::to_value(report).expect("every map in a report has string keys").to_string()
}

/// Prints `text` on standard error. A write error is ignored, since the terminal may have closed.
pub fn print_message(text: &str) {
    PROGRESS_BARS.suspend(|| writeln!(io::stderr(), "{text}").ok());
}

/// Prints `message` on standard error, unless this function printed it before.
fn print_message_once(message: String) {
    static PRINTED_MESSAGES: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if PRINTED_MESSAGES.lock().expect("no thread panics while holding the lock").insert(message.clone()) {
        print_message(&message);
    }
}

/// Prints `warning` on standard error, unless it was printed before.
pub fn print_warning(warning: &str) {
    print_message_once(format!("warning: {warning}"));
}

/// Calls [`print_warning`] for each of `warnings`.
pub fn print_warnings(warnings: impl IntoIterator<Item = String>) {
    for warning in warnings {
        print_warning(&warning);
    }
}

/// Prints on standard error, once, what the importer assumed or ignored. Prints nothing for a generated `city`.
pub fn print_map_notes(city: &CityScene) {
    if city.is_imported() {
        for note in city.notes() {
            print_message_once(format!("{}: {note}", city.name()));
        }
    }
}

/// Aligns `header` and `rows` in columns: the first to the left, and the others to the right.
pub fn format_table(header: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut widths = vec![0; header.len()];
    let rows: Vec<Vec<String>> = [header].into_iter().chain(rows).collect();
    for row in &rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().max(*width);
        }
    }
    let mut text = String::new();
    for row in &rows {
        for (column_index, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            text += &if column_index == 0 { format!("{cell:width$}") } else { format!("   {cell:>width$}") };
        }
        text.push('\n');
    }
    text
}

/// The mean of `score`, with its 95% interval and its trial count.
pub fn format_score(score: &Score) -> String {
    match score.margin {
        margin @ Some(_) => {
            format!("{:.4} (95% interval, {} trials)", Estimate { mean: score.mean, margin }, score.trials)
        }
        None if score.trials == 1 => format!("{:.4} (one trial)", score.mean),
        None => format!("{:.4} (the same in all {} trials)", score.mean, score.trials),
    }
}

/// `path`, quoted for a shell if necessary.
pub fn quote_path(path: &Path) -> String {
    shell_words::quote(&path.to_string_lossy()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_json_widens_f32_values() {
        assert_eq!(format_json(&[0.1_f32]), "[0.10000000149011612]");
    }

    #[test]
    fn format_table_aligns_later_columns_right() {
        let create_row = |cells: [&str; 2]| cells.map(str::to_owned).to_vec();
        assert_eq!(format_table(create_row(["a", "score"]), [create_row(["bcd", "±1"])]), "a     score\nbcd      ±1\n");
    }
}
