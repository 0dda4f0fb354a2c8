//! Checksums that tie saved results to their inputs.

use serde::Serialize;

/// The CRC-32 of `fields` in postcard's encoding, as 8 hexadecimal digits. It is the same on every platform.
///
/// The encoding depends on the order and types of the fields, and not on their names. Pass a tuple of explicit fields
/// rather than a struct, so that adding a field to the struct does not invalidate saved checksums.
pub fn compute_checksum(fields: &impl Serialize) -> String {
    format!("{:08x}", crc32fast::hash(&postcard::to_vec(fields).expect("postcard can encode the fields")))
}
