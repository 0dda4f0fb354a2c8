//! The experiment being built, and the one being run. Each runs into a folder of its own, so none is lost.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::prelude::Resource;

use crate::{
    Result,
    app::background::{Background, Feed, Task},
    evolve::Run,
    figure::FigureStyle,
    files::create_timestamped_name,
    study::{Experiment, RunId, RunRecord, Setup, Shard, Sweep, SweepSet},
};

/// A run's setup and seed, and the run itself if it is an evolution.
type Remade = (Setup, u64, Option<Run>);

struct Work {
    /// Finished runs, each with the index of its sweep.
    runs: Feed<(usize, RunId, Arc<RunRecord>)>,
    began: Instant,
    done_before: usize,
}

#[derive(Resource)]
pub struct Lab {
    pub draft: Experiment,
    campaign: Option<SweepSet>,
    folder: PathBuf,
    beginning: Option<Task<Result<SweepSet>>>,
    work: Option<Work>,
    remaking: Option<Task<Result<Remade>>>,
    background: Background,
}

impl Lab {
    pub fn new(folder: PathBuf, background: Background) -> Self {
        let draft = Experiment::load_built_in("crossover");
        Self { draft, campaign: None, folder, beginning: None, work: None, remaking: None, background }
    }

    /// Where its sweeps are kept.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn campaign(&self) -> Option<&SweepSet> {
        self.campaign.as_ref()
    }

    pub fn is_running(&self) -> bool {
        self.work.is_some() || self.beginning.is_some()
    }

    pub fn is_remaking(&self) -> bool {
        self.remaking.is_some()
    }

    /// At the pace so far.
    pub fn time_left(&self) -> Option<Duration> {
        let (crate::study::RunCounts { finished: done, total: all }, work) =
            (self.campaign()?.count_runs(), self.work.as_ref()?);
        let done_now = done.checked_sub(work.done_before).filter(|&runs| runs > 0)?;
        Some(work.began.elapsed().mul_f64((all - done) as f64 / done_now as f64))
    }

    pub fn open(&mut self, campaign: SweepSet) {
        self.stop();
        if !campaign.is_swarm_paper() {
            self.draft = campaign.sweeps[0].results().experiment().clone();
        }
        self.campaign = Some(campaign);
    }

    /// A draft that only adds seeds to the sweep on screen goes on in its folder.
    pub fn begin_draft(&mut self) {
        let draft = self.draft.clone();
        let is_extended = |campaign: &&SweepSet| {
            let shown = campaign.sweeps[0].results().experiment();
            let is_own = campaign.directory().starts_with(&self.folder) && !campaign.is_swarm_paper();
            is_own
                && shown.has_same_points(&draft)
                && shown.first_seed == draft.first_seed
                && shown.seed_count <= draft.seed_count
        };
        let earlier = self.campaign().filter(is_extended).map(|campaign| campaign.directory().to_owned());
        let folder = earlier.unwrap_or_else(|| self.folder.join(create_timestamped_name(&draft.title)));
        self.begin(move || Sweep::create_or_resume(draft, &folder).map(SweepSet::from));
    }

    pub fn begin_swarm_paper(&mut self) {
        let folder = self.folder.join(create_timestamped_name("The swarm paper"));
        self.begin(move || SweepSet::begin_swarm_paper(&folder, |_| ()));
    }

    fn begin(&mut self, begin: impl FnOnce() -> Result<SweepSet> + Send + 'static) {
        self.stop();
        self.beginning = Some(self.background.spawn(|_, _| begin()));
    }

    pub fn stop(&mut self) {
        self.take_in_runs().ok();
        (self.work, self.beginning) = (None, None);
    }

    pub fn go_on(&mut self) {
        let Some(mut campaign) = self.campaign.clone() else { return };
        let done_before = campaign.count_runs().finished;
        let runs = self.background.feed(move |background, cancel, post| {
            campaign
                .run(Shard::ALL, background.crew(), cancel, |sweep, id, record| post((sweep, id, record.clone())))?;
            cancel
                .continue_unless_cancelled()
                .map_or(Ok(()), |()| campaign.save(campaign.directory(), &FigureStyle::default()))
        });
        self.work = Some(Work { runs, began: Instant::now(), done_before });
    }

    fn take_in_runs(&mut self) -> Result<()> {
        let (Some(work), Some(campaign)) = (&self.work, &mut self.campaign) else { return Ok(()) };
        let (runs, outcome) = work.runs.poll();
        runs.into_iter().for_each(|(sweep, id, record)| campaign.sweeps[sweep].insert_record(id, record));
        self.work.take_if(|_| outcome.is_some());
        outcome.unwrap_or(Ok(()))
    }

    pub fn catch_up(&mut self) -> Result<()> {
        if let Some(begun) = Task::finish(&mut self.beginning) {
            self.campaign = Some(begun.flatten()?);
            self.go_on();
        }
        self.take_in_runs()
    }

    pub fn remake(&mut self, sweep: usize, id: RunId) {
        let Some(results) =
            self.campaign().and_then(|campaign| campaign.sweeps.get(sweep)).map(|sweep| sweep.results().clone())
        else {
            return;
        };
        self.remaking = Some(self.background.spawn(move |background, cancel| {
            let setup = results.restore_setup(id)?;
            let Setup::Evolution(scene) = &setup else { return Ok((setup, id.seed, None)) };
            let mut run = Run::new((**scene).clone(), id.seed)?;
            background.compute(|| run.evolve(cancel, |_| ()));
            Ok((setup, id.seed, Some(run)))
        }));
    }

    pub fn take_remade(&mut self) -> Option<Result<Remade>> {
        Task::finish(&mut self.remaking).map(Result::flatten)
    }
}
