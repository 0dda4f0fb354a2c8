//! Serialising a value as a RON file.

use std::{
    io::{self, Write},
    path::Path,
};

use ron::ser::PrettyConfig;
use serde::Serialize;

use super::{Existing, FileKind, kind::SizeLimitError, ron_text, write_file_atomically};
use crate::Result;

/// Writes `value` atomically as a file of `kind`. Values nested deeper than `pretty_depth` stay on one line. If the
/// result would be too large to read again, it fails and leaves any earlier file at `path`.
pub fn save_file(
    path: &Path,
    existing: Existing,
    kind: FileKind,
    pretty_depth: usize,
    value: &impl Serialize,
) -> Result<()> {
    write_file_atomically(path, existing, |writer| {
        write_ron(SizeLimitedWriter { inner: writer, kind, byte_count: 0 }, kind, pretty_depth, value)
    })
}

/// The text that [`save_file`] writes.
pub fn format_file(kind: FileKind, pretty_depth: usize, value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    write_ron(&mut bytes, kind, pretty_depth, value).expect("writing RON to memory does not fail");
    String::from_utf8(bytes).expect("RON is UTF-8")
}

fn write_ron(mut writer: impl Write, kind: FileKind, pretty_depth: usize, value: &impl Serialize) -> io::Result<()> {
    writer.write_all(kind.first_word().as_bytes())?;
    let style = PrettyConfig::new().depth_limit(pretty_depth).new_line("\n");
    ron_text::create_options().to_io_writer_pretty(&mut writer, value, style).map_err(io::Error::other)?;
    writeln!(writer)
}

/// Fails once more bytes are written than a file of `kind` may have.
struct SizeLimitedWriter<'a> {
    inner: &'a mut dyn Write,
    kind: FileKind,
    byte_count: u64,
}

impl Write for SizeLimitedWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.byte_count + bytes.len() as u64 > self.kind.max_size_bytes() {
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, SizeLimitError::new(self.kind)));
        }
        let written_count = self.inner.write(bytes)?;
        self.byte_count += written_count as u64;
        Ok(written_count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
