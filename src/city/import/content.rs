//! Recognises map files, and files that are mistaken for them, by their first bytes.

use std::{fs::File, io::Read, path::Path};

use super::{
    reader::{has_extension, iter_lines},
    scenario_builder::EntryType,
};
use crate::files::decode_text;

/// Detection reads at most this many bytes from the start of a file.
const HEAD_BYTES: u64 = 16 << 10;
/// The signatures of zip, gzip, bzip2, xz, zstd, 7z, rar and tar files, each with its offset.
const ARCHIVE_SIGNATURES: [(usize, &[u8]); 8] = [
    (0, b"PK\x03\x04"),
    (0, b"\x1F\x8B\x08"),
    (0, b"BZh"),
    (0, b"\xFD7zXZ"),
    (0, b"\x28\xB5\x2F\xFD"),
    (0, b"7z\xBC\xAF"),
    (0, b"Rar!"),
    (257, b"ustar"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContentType {
    GmlMap,
    GmlScenario,
    LegacyScenario,
    Archive,
    OpenStreetMap,
}

impl ContentType {
    /// Detects the content type of the file at `path`. Returns `None` unless it is a readable regular file of one of these
    /// types.
    pub fn detect_in_file(path: &Path) -> Option<Self> {
        if !path.is_file() {
            return None;
        }
        let mut head = Vec::new();
        File::open(path).ok()?.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
        let has_signature =
            |&(offset, signature): &(usize, &[u8])| head.get(offset..).is_some_and(|rest| rest.starts_with(signature));
        if ARCHIVE_SIGNATURES.iter().any(has_signature) || has_extension(path, "pbf") {
            let is_osm = has_extension(&path.with_extension(""), "osm") || has_extension(path, "pbf");
            return Some(if is_osm { Self::OpenStreetMap } else { Self::Archive });
        }
        let text = decode_text(&head);
        match find_root_name(&text) {
            Some("map") if text.contains("urn:roborescue") => Some(Self::GmlMap),
            Some("scenario") => Some(Self::GmlScenario),
            Some("osm") => Some(Self::OpenStreetMap),
            Some(_) => None,
            None => {
                let mut keys = iter_lines(&text).filter_map(|line| Some(line.text.split_once('=')?.0.trim()));
                keys.any(|key| EntryType::from_name(key).is_some()).then_some(Self::LegacyScenario)
            }
        }
    }

    /// Describes a file of this type that was given as the scenario of a map that needs another type.
    pub fn describe_as_scenario(self) -> &'static str {
        match self {
            Self::GmlMap => "a map, not a scenario",
            Self::GmlScenario => "a scenario for a GML map",
            Self::LegacyScenario => "a scenario for a binary map",
            Self::Archive | Self::OpenStreetMap => self.describe_remedy(),
        }
    }

    /// Describes why a file of this type cannot be opened as a map by itself, and the remedy.
    pub fn describe_remedy(self) -> &'static str {
        match self {
            Self::GmlMap => "a GML map without the extension .gml; name that file",
            Self::GmlScenario | Self::LegacyScenario => {
                "a scenario with no map beside it; name the map, and pass this file with --scenario"
            }
            Self::Archive => "an archive or a compressed file; unpack it first",
            Self::OpenStreetMap => {
                "OpenStreetMap data, with no streets or buildings in a format that ruleswarm reads; convert it to a \
                 RoboCup Rescue GML map"
            }
        }
    }
}

/// Finds the local name of the root element, if `text` starts like an XML document.
fn find_root_name(mut text: &str) -> Option<&str> {
    loop {
        text = text.trim_start().strip_prefix('<')?;
        let terminator = match text {
            _ if text.starts_with("!--") => "-->",
            _ if text.starts_with(['?', '!']) => ">",
            _ => return text.split([' ', '\t', '\n', '>', '/']).next()?.rsplit(':').next(),
        };
        text = text.split_once(terminator)?.1;
    }
}
