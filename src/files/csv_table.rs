//! Writing CSV files that spreadsheets read correctly.

use std::{
    io::{self, Seek, Write},
    path::Path,
};

use super::{Existing, write_file_atomically};
use crate::Result;

/// A larger table is buffered in a temporary file.
const MAX_BUFFER_BYTES: usize = 64 << 20;

/// Writes a CSV in which no text can be taken for a formula. If it has text outside ASCII, it starts with a byte-order
/// mark, without which Excel assumes the local code page.
pub fn save_table(
    path: &Path,
    existing: Existing,
    header: impl IntoIterator<Item: AsRef<str>>,
    rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
) -> Result<()> {
    write_file_atomically(path, existing, |writer| {
        let mut buffer = tempfile::spooled_tempfile(MAX_BUFFER_BYTES);
        let mut table = TableWriter { csv: csv::Writer::from_writer(&mut buffer), is_ascii: true };
        table.write_row(header)?;
        for row in rows {
            table.write_row(row)?;
        }
        let is_ascii = table.finish()?;
        if !is_ascii {
            writer.write_all("\u{FEFF}".as_bytes())?;
        }
        buffer.rewind()?;
        io::copy(&mut buffer, writer)?;
        Ok(())
    })
}

struct TableWriter<W: Write> {
    csv: csv::Writer<W>,
    is_ascii: bool,
}

impl<W: Write> TableWriter<W> {
    fn write_row(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) -> csv::Result<()> {
        for cell in cells {
            let cell = cell.as_ref();
            self.is_ascii &= cell.is_ascii();
            let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
            if is_formula {
                self.csv.write_field(format!("'{cell}"))?;
            } else {
                self.csv.write_field(cell)?;
            }
        }
        self.csv.write_record(None::<&[u8]>)
    }

    /// Flushes the table, and returns whether all of it was ASCII.
    fn finish(mut self) -> io::Result<bool> {
        self.csv.flush()?;
        Ok(self.is_ascii)
    }
}

/// An array of cells from values of any `Display` types.
macro_rules! row {
    ($($cell:expr),+ $(,)?) => { [$($cell.to_string()),+] };
}
pub(crate) use row;
