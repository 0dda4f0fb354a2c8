//! Named settings. Each is an experiment file of its own, so that two windows cannot lose each other's.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::{
    Error, Existing, Result,
    app::background::{Background, Task},
    files::{create_directory, create_timestamped_name, list_timestamped_entries, remove_file},
    rescue::dispatch::Method,
    study::{Experiment, Setup},
};

#[derive(Clone)]
pub struct Named {
    pub name: String,
    pub setup: Setup,
    file: PathBuf,
}

pub struct Shelf {
    folder: PathBuf,
    pub named: Vec<Named>,
    is_loaded: bool,
    /// Each yields what is to be added to `named`.
    tasks: Vec<Task<Vec<Result<Named>>>>,
    background: Background,
}

impl Shelf {
    pub fn new(folder: PathBuf, background: Background) -> Self {
        Self { folder, named: Vec::new(), is_loaded: false, tasks: Vec::new(), background }
    }

    /// Reads the folder, the first time.
    pub fn load(&mut self) {
        if !std::mem::replace(&mut self.is_loaded, true) {
            let folder = self.folder.clone();
            self.tasks.push(self.background.spawn(move |_, _| {
                list_timestamped_entries(&folder).into_iter().rev().filter(|path| path.is_file()).map(read).collect()
            }));
        }
    }

    pub fn keep(&mut self, name: String, setup: Setup) {
        let named = Named { file: self.folder.join(create_timestamped_name(&name) + ".ron"), name, setup };
        self.tasks.push(self.background.spawn(move |_, _| vec![write(&named).map(|()| named)]));
    }

    pub fn forget(&mut self, index: usize) {
        if index < self.named.len() {
            let file = self.named.remove(index).file;

            self.tasks.push(self.background.spawn(move |_, _| remove_file(&file).err().map(Err).into_iter().collect()));
        }
    }

    /// Takes in what has been read or written, and reports the first failure.
    pub fn catch_up(&mut self) -> Result<()> {
        let mut outcomes = Vec::new();
        self.tasks.retain(|task| {
            task.poll().map(|done| outcomes.extend(done.unwrap_or_else(|fault| vec![Err(fault)]))).is_none()
        });
        let (named, faults): (Vec<Named>, Vec<Error>) = outcomes.into_iter().partition_result();
        self.named.extend(named);
        faults.into_iter().next().map_or(Ok(()), Err)
    }
}

fn read(file: PathBuf) -> Result<Named> {
    let experiment = Experiment::open(&file)?;
    let setup = experiment.build_setups().map_err(|fault| fault.at(file.display()))?.swap_remove(0);
    Ok(Named { name: experiment.title, setup, file })
}

fn write(Named { name, setup, file }: &Named) -> Result<()> {
    let rules_folder = file.with_file_name("rules");
    create_directory(&rules_folder)?;
    let mut setup = setup.clone();
    if let Setup::Disaster(_, method) = &mut setup {
        save_own_rules(method, &rules_folder)?;
    }
    Experiment::from_setup(name, &setup)?.save(file, Existing::Keep)
}

/// Gives each set of classifiers that does not ship a file in `folder`, and names it by that.
fn save_own_rules(method: &mut Method, folder: &Path) -> Result<()> {
    match method {
        Method::WithFireChief(both) => {
            save_own_rules(&mut both.0, folder).and_then(|()| save_own_rules(&mut both.1, folder))
        }
        Method::Learned(name, rules)
            if **rules != *crate::rescue::training::ClassifierSet::load_shipped(rules.settings.task) =>
        {
            let file = create_timestamped_name(name) + ".ron";
            *name = format!("rules/{file}");
            rules.save(&folder.join(file), Existing::Keep)
        }
        _ => Ok(()),
    }
}
