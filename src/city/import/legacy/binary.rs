//! Parses `node.bin`, `road.bin` and `building.bin`, which are sequences of little-endian 32-bit words.

use crate::{city::Streets, error::InputError};

const HEADER_WORD_COUNT: u64 = 3;

#[derive(Debug, thiserror::Error)]
pub enum BinaryError {
    #[error("the file is truncated")]
    Truncated,
    #[error("{field_name}: must be at least 0, not {value}")]
    NegativeValue { field_name: &'static str, value: i32 },
    #[error("the header states {record_count} records, and the limit is {}; is it a map?", Streets::MAX_ITEM_COUNT)]
    TooManyRecords { record_count: u32 },
    #[error("{byte_count} bytes follow the last of {record_count} records")]
    TrailingBytes { byte_count: usize, record_count: u32 },
}

impl InputError for BinaryError {}

pub struct NodeRecord {
    pub id: i32,
    pub position_mm: [i32; 2],
}

pub struct RoadRecord {
    pub id: i32,
    pub end_ids: [i32; 2],
    pub length_mm: u32,
    pub width_mm: u32,
    /// The lower of the counts for the two directions.
    pub lanes_per_direction: u32,
}

pub struct BuildingRecord {
    pub id: i32,
    pub position_mm: [i32; 2],
    pub floor_count: u32,
    pub collapse_material_code: u32,
    pub fire_material_code: u32,
    pub is_ignited: bool,
    pub entrance_ids: Vec<i32>,
    pub ground_area_dm2: u32,
    pub outline_mm: Vec<[i32; 2]>,
}

/// A cursor over the unread bytes of a file.
pub struct WordReader<'a>(&'a [u8]);

/// A function that reads one value at the cursor.
type ReadFunction<T> = fn(&mut WordReader) -> Result<T, BinaryError>;

impl WordReader<'_> {
    fn read_word(&mut self) -> Result<i32, BinaryError> {
        let (word, rest) = self.0.split_first_chunk().ok_or(BinaryError::Truncated)?;
        self.0 = rest;
        Ok(i32::from_le_bytes(*word))
    }

    fn read_pair(&mut self) -> Result<[i32; 2], BinaryError> {
        Ok([self.read_word()?, self.read_word()?])
    }

    fn read_unsigned(&mut self, field_name: &'static str) -> Result<u32, BinaryError> {
        let value = self.read_word()?;
        value.try_into().map_err(|_| BinaryError::NegativeValue { field_name, value })
    }

    fn skip_words(&mut self, word_count: u64) -> Result<(), BinaryError> {
        for _ in 0..word_count {
            self.read_word()?;
        }
        Ok(())
    }

    /// Reads a length, which an error calls `length_name`, and then that many items.
    fn read_list<T>(&mut self, length_name: &'static str, read_item: ReadFunction<T>) -> Result<Vec<T>, BinaryError> {
        (0..self.read_unsigned(length_name)?).map(|_| read_item(self)).collect()
    }
}

/// Parses every record in `bytes` with `read_record`. The file must end after the last record.
pub fn parse_records<T>(bytes: &[u8], read_record: ReadFunction<T>) -> crate::Result<Vec<T>> {
    let mut reader = WordReader(bytes);
    reader.skip_words(HEADER_WORD_COUNT)?;
    let record_count = reader.read_unsigned("record count")?;
    if record_count as usize > Streets::MAX_ITEM_COUNT {
        return Err(BinaryError::TooManyRecords { record_count }.into());
    }
    let mut records = Vec::new();
    for number in 1..=record_count {
        let offset = bytes.len() - reader.0.len();
        // A record starts with its size, which is not needed. Other readers skip it too.
        let record = reader.skip_words(1).and_then(|()| read_record(&mut reader));
        records.push(record.map_err(|error| error.at(format!("record {number} of {record_count}, at byte {offset}")))?);
    }
    if !reader.0.is_empty() {
        return Err(BinaryError::TrailingBytes { byte_count: reader.0.len(), record_count }.into());
    }
    Ok(records)
}

pub fn read_node(reader: &mut WordReader) -> Result<NodeRecord, BinaryError> {
    let record = NodeRecord { id: reader.read_word()?, position_mm: reader.read_pair()? };
    // The other two files determine the attached objects. The remaining words describe traffic signals.
    let attached_count = u64::from(reader.read_unsigned("attached object count")?);
    reader.skip_words(attached_count + 1 + 6 * attached_count)?;
    Ok(record)
}

pub fn read_road(reader: &mut WordReader) -> Result<RoadRecord, BinaryError> {
    let id = reader.read_word()?;
    let end_ids = reader.read_pair()?;
    let length_mm = reader.read_unsigned("length")?;
    reader.skip_words(5)?;
    let width_mm = reader.read_unsigned("width")?;
    reader.skip_words(3)?;
    let lanes_per_direction = reader.read_unsigned("lane count")?.min(reader.read_unsigned("lane count")?);
    reader.skip_words(1)?;
    Ok(RoadRecord { id, end_ids, length_mm, width_mm, lanes_per_direction })
}

pub fn read_building(reader: &mut WordReader) -> Result<BuildingRecord, BinaryError> {
    let id = reader.read_word()?;
    let position_mm = reader.read_pair()?;
    let floor_count = reader.read_unsigned("floor count")?;
    let collapse_material_code = reader.read_unsigned("material")?;
    let is_ignited = reader.read_word()? != 0;
    reader.skip_words(2)?;
    let entrance_ids = reader.read_list("entrance count", |reader| reader.read_word())?;
    reader.skip_words(1)?;
    let ground_area_dm2 = reader.read_unsigned("ground area")?;
    reader.skip_words(1)?;
    let fire_material_code = reader.read_unsigned("building code")?;
    let outline_mm = reader.read_list("vertex count", |reader| reader.read_pair())?;
    Ok(BuildingRecord {
        id,
        position_mm,
        floor_count,
        collapse_material_code,
        fire_material_code,
        is_ignited,
        entrance_ids,
        ground_area_dm2,
        outline_mm,
    })
}
