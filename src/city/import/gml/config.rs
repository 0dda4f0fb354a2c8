//! The settings in a GML map's `config` directory that decide its buildings' floors and materials.

use std::path::Path;

use super::error::GmlError;
use crate::city::import::{
    directory::MapDirectory,
    reader::{has_extension, iter_lines, parse_text_file},
};

#[derive(Default)]
pub struct GmlConfig {
    pub has_random_floors: bool,
    pub has_random_materials: bool,
    pub max_floor_count: Option<u32>,
}

impl GmlConfig {
    /// Reads every `.cfg` file in `directory`. The values in `gis.cfg` take precedence.
    pub fn read_directory(directory: &Path) -> crate::Result<Self> {
        let mut files = MapDirectory::new(directory).files;
        files.retain(|file| has_extension(file, "cfg"));
        files.sort_by_key(|file| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("gis")));
        let mut config = Self::default();
        for file in files {
            parse_text_file(&file, |text| {
                for line in iter_lines(text) {
                    config.apply_line(line.text).map_err(|error| line.locate_error(error))?;
                }
                Ok(())
            })?;
        }
        Ok(config)
    }

    /// Applies a `line` of the form `key: value` or `key = value`. Other lines and unknown keys are ignored.
    fn apply_line(&mut self, line: &str) -> Result<(), GmlError> {
        let Some((key, value)) = line.split_once([':', '=']) else { return Ok(()) };
        let (key, value) = (key.trim(), value.trim());
        let create_error =
            |expected| GmlError::InvalidConfigValue { key: key.to_owned(), expected, value: value.to_owned() };
        let parse_flag = || match value.to_ascii_lowercase().as_str() {
            "true" | "t" | "yes" | "y" | "1" => Ok(true),
            "false" | "f" | "no" | "n" | "0" => Ok(false),
            _ => Err(create_error("true or false")),
        };
        match key {
            "gis.map.floor-placement.random" => self.has_random_floors = parse_flag()?,
            "gis.map.building-code-placement.random" => self.has_random_materials = parse_flag()?,
            "gis.map.max-floor" => {
                self.max_floor_count = Some(value.parse().map_err(|_| create_error("a whole number"))?);
            }
            _ => {}
        }
        Ok(())
    }
}
