//! The floors and materials of buildings, which the street map does not show.

/// The structural material of a building.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Wood,
    Steel,
    Concrete,
}

impl Material {
    /// The material that map files encode as `code`.
    pub(super) fn from_code(code: u32) -> Option<Self> {
        match code {
            0 => Some(Self::Wood),
            1 => Some(Self::Steel),
            2 => Some(Self::Concrete),
            _ => None,
        }
    }
}

/// A building's material in the collapse model and in the fire model. Binary maps state the two separately, and they
/// can differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Materials {
    pub in_collapse: Material,
    pub in_fire: Material,
}

impl Materials {
    /// The same `material` in both models.
    pub fn new(material: Material) -> Self {
        Self { in_collapse: material, in_fire: material }
    }
}

/// The floor count and the materials of one building.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Construction {
    pub floor_count: u32,
    pub materials: Materials,
}
