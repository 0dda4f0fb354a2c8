//! One subject's what-if: what is compared, and what has come of it.

use std::path::Path;

use itertools::Itertools;

use super::{evidence::Evidence, shelf::Shelf};
use crate::{
    Result,
    app::{background::Background, widgets::History},
    figure::Figure,
    study::{
        RunSummary, Setup, Subject,
        what_if::{MIN_SEED_COUNT, PairedResult},
    },
};

/// A setup that is on the plots.
pub struct Entry {
    pub name: String,
    pub setup: Setup,
    pub seeds: usize,
    /// How it differs from the baseline; or, for that, from the present settings.
    pub changes: Vec<String>,
    pub standing: Option<PairedResult>,
    /// Why it cannot be run.
    pub refusal: Option<String>,
}

pub struct Bench {
    pub subject: Subject,
    pub history: History<Setup>,
    pub shelf: Shelf,
    baseline: Option<(String, Setup)>,
    /// Whether the user chose the baseline. If not, it is whatever was last opened.
    is_pinned: bool,
    evidence: Evidence,
    /// The present settings, the baseline, and then the named ones.
    pub entries: Vec<Entry>,
    /// Of the subject's first two measures, with a curve for each entry.
    pub figures: Vec<Figure>,
    background: Background,
}

impl Bench {
    pub fn new(subject: Subject, folder: &Path, background: Background) -> Self {
        Self {
            subject,
            history: History::default(),
            shelf: Shelf::new(folder.join(subject.to_string().to_lowercase()), background.clone()),
            baseline: None,
            is_pinned: false,
            evidence: Evidence::default(),
            entries: Vec::new(),
            figures: Vec::new(),
            background,
        }
    }

    pub fn observe(&mut self, present: &Setup) {
        self.history.observe(present);
        self.baseline.get_or_insert_with(|| ("Baseline".to_owned(), present.clone()));
    }

    pub fn lacks_baseline(&self) -> bool {
        self.baseline.is_none()
    }

    pub fn expect_new_baseline(&mut self) {
        self.baseline.take_if(|_| !self.is_pinned);
    }

    pub fn pin(&mut self, name: String, setup: Setup) {
        (self.baseline, self.is_pinned) = (Some((name, setup)), true);
    }

    pub fn keep(&mut self, name: String) {
        if let Some(present) = self.history.present() {
            self.shelf.keep(name, present.clone());
        }
    }

    /// Runs seeds only while it `is_shown`, and brings the entries and figures up to date.
    pub fn advance(&mut self, is_shown: bool) -> Result<()> {
        let (true, Some(present), Some((baseline_name, baseline))) = (is_shown, self.history.present(), &self.baseline)
        else {
            return self.evidence.gather(Vec::new(), &self.background).and(self.shelf.catch_up());
        };
        self.shelf.load();
        let shelved = self.shelf.catch_up();
        let named = self.shelf.named.iter().map(|named| (named.name.as_str(), &named.setup));
        let compared = [("Present", present), (baseline_name, baseline)].into_iter().chain(named).collect_vec();
        let gathered =
            self.evidence.gather(compared.iter().map(|(_, setup)| (*setup).clone()).collect(), &self.background);

        let runs_of = |setup| self.evidence.of(setup).map(|runs| runs.so_far()).unwrap_or_default();
        let runs = compared.iter().map(|(_, setup)| runs_of(setup)).collect_vec();
        let now = compared.iter().zip(&runs).map(|(&(name, setup), runs)| (name, setup, runs.len()));
        if !now.clone().eq(self.entries.iter().map(|entry| (entry.name.as_str(), &entry.setup, entry.seeds))) {
            let entry = |((name, setup, seeds), own): ((&str, &Setup, usize), &Vec<&RunSummary>)| Entry {
                name: name.to_owned(),
                setup: setup.clone(),
                seeds,
                changes: if std::ptr::eq(setup, baseline) {
                    setup.describe_differences(present)
                } else {
                    setup.describe_differences(baseline)
                },
                refusal: setup
                    .with_changes([])
                    .and_then(|setup| setup.check_can_learn())
                    .err()
                    .map(|fault| fault.to_string()),
                standing: PairedResult::from_runs(self.subject, own, &runs[1]).filter(|_| setup != baseline),
            };
            self.entries = now.zip(&runs).map(entry).collect();
            let figure = |&measure: &crate::study::Measure| {
                let curve = |(index, (entry, runs)): (usize, (&Entry, &Vec<&RunSummary>))| {
                    // A figure must make sense away from the list.
                    let is_brief = index < 2 && (1..=2).contains(&entry.changes.len());
                    let name = if is_brief {
                        format!("{}: {}", entry.name, entry.changes.join(", "))
                    } else {
                        entry.name.clone()
                    };
                    RunSummary::compute_mean_curve(&name, if runs.len() < MIN_SEED_COUNT { &[] } else { runs }, measure)
                };
                Figure::from_curves(
                    [self.subject.step_name(), &measure.format_label()],
                    self.entries.iter().zip(&runs).enumerate().map(curve).collect(),
                )
            };
            self.figures = self.subject.measures()[..2].iter().map(figure).collect();
        }
        gathered.and(shelved)
    }
}
