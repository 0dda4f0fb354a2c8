//! A validated mission, with everything that the kernel needs precomputed.

use std::f64::consts::PI;

use fearless_simd::Level;

use super::{
    coverage::{CoverageGrid, CoverageMap},
    geometry::Geometry,
    instructions::InstructionSetLimit,
    obstacle::Obstacle,
    probability::Probability,
    region::Region,
    settings::Mission,
    start::StartDistribution,
    units::TickPoint,
};
use crate::{Result, error::InputError};

/// A batch reports its progress after about this many vector operations, which take some milliseconds.
const OPERATIONS_PER_PROGRESS_REPORT: usize = 1 << 24;

/// The arena, the MAVs and the scoring of a validated scene, ready to run trials. Create one with
/// [`Scene::world`](crate::evolve::Scene::world).
#[derive(Clone, Debug)]
pub struct World {
    pub(super) mission: Mission,
    pub(super) geometry: Geometry,
    pub(super) start: StartDistribution,
    /// Those that are at least partly inside the arena.
    pub(super) obstacles: Vec<Obstacle>,
    pub(super) grid: CoverageGrid,
    pub(super) failure_rate: Probability,
    pub(super) sonar_error: Probability,
    pub(super) simd_level: Level,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "mav.surveillance_range: {surveillance_range} never reaches the centre of a cell of trial.cell {cell_size}, so \
     every score is 0; use a longer range or smaller cells"
)]
struct UnmeasurableCoverageError {
    surveillance_range: f64,
    cell_size: f64,
}

impl InputError for UnmeasurableCoverageError {}

impl World {
    /// Validates the combination of the settings of `mission`. Each of them must already be within its range.
    pub(crate) fn new(mission: Mission) -> Result<Self> {
        let geometry = Geometry::new(&mission);
        let obstacle_regions: Vec<Region> = mission
            .arena
            .obstacles
            .iter()
            .map(Region::from)
            .filter(|region| region.overlaps_arena(&geometry))
            .collect();
        Ok(Self {
            start: StartDistribution::new(&geometry, &mission.start, &obstacle_regions, mission.mav.count)?,
            obstacles: obstacle_regions.iter().map(|&region| Obstacle::new(region, &geometry)).collect(),
            grid: CoverageGrid::new(&geometry, &mission)?,
            failure_rate: Probability::new(mission.mav.failure_rate),
            sonar_error: Probability::new(mission.mav.sonar_error),
            simd_level: InstructionSetLimit::get_process_limit().to_simd_level(),
            mission,
            geometry,
        })
    }

    /// Rejects a mission in which every score is 0, whatever the rules. Call it before starting a job. It is not part
    /// of validation, because a saved run of such a mission must still open.
    pub(crate) fn check_measurable(&self) -> Result<()> {
        if self.grid.can_cover_any_cell() {
            return Ok(());
        }
        let Mission { mav, trial, .. } = &self.mission;
        Err(UnmeasurableCoverageError { surveillance_range: mav.surveillance_range, cell_size: trial.cell }.into())
    }

    /// Whether contact is tested along the whole path of each step. Without obstacles, MAVs that move at most one
    /// radius in a step cannot pass through anything, and contact is tested at the end of each step.
    pub(super) fn has_continuous_contact(&self) -> bool {
        self.geometry.speed > self.geometry.radius || !self.obstacles.is_empty()
    }

    /// The number of steps between a batch's progress reports, from an upper estimate of the cost of a step.
    pub(super) fn compute_progress_interval(&self) -> u32 {
        let mav_count = self.mission.mav.count as usize;
        let sensing_cost = 32 * mav_count * (mav_count + 4 * self.obstacles.len());
        let step_cost = sensing_cost + 8 * self.grid.estimate_sample_cost(mav_count);
        (OPERATIONS_PER_PROGRESS_REPORT / step_cost).max(1) as u32
    }

    /// This world with `limit` in place of the process's limit on the instruction set.
    #[cfg(test)]
    pub(crate) fn with_instruction_set_limit(self, limit: InstructionSetLimit) -> Self {
        Self { simd_level: limit.to_simd_level(), ..self }
    }

    /// The settings from which it was created.
    pub(crate) fn mission(&self) -> &Mission {
        &self.mission
    }

    /// The start position of each MAV, before its random offset.
    pub(crate) fn start_positions(&self) -> &[TickPoint] {
        self.start.nominal_positions()
    }

    /// The cells that MAVs at `positions` cover. Each position is clamped to the arena.
    pub(crate) fn compute_coverage_map(&self, positions: impl IntoIterator<Item = TickPoint>) -> CoverageMap {
        let Geometry { width, height, .. } = self.geometry;
        let clamp_to_arena = |TickPoint { x, y }| TickPoint { x: x.clamp(0, width - 1), y: y.clamp(0, height - 1) };
        CoverageMap::new(&self.grid, self.simd_level, positions.into_iter().map(clamp_to_arena))
    }

    /// An upper bound of the score: that of a swarm whose surveillance discs cover the most valuable cells without
    /// overlapping, and, with `ground.patrol`, only cells that have regained their full value.
    pub fn coverage_ceiling(&self) -> f64 {
        let Mission { arena, mav, ground, .. } = &self.mission;
        let total_disc_area = f64::from(mav.count) * PI * mav.surveillance_range * mav.surveillance_range;
        self.grid.compute_max_value_fraction(total_disc_area * f64::from(ground.patrol) / (arena.width * arena.height))
    }
}
