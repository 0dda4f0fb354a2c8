//! Opening and saving files, off the frame's thread and through the system's dialogs.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use bevy::prelude::*;
use rfd::FileDialog;

use super::{
    Phase,
    background::{Background, Task},
    command::Command,
    notices::Notices,
    preferences::Preferences,
};
use crate::{Error, document::Document, study::tour::BUILT_IN_TOURS};

/// Nobody cancels a dialog this fast, so one that returns nothing by then never appeared.
const TOO_FAST_FOR_A_PERSON: Duration = Duration::from_millis(150);

/// A file that was read and found sound.
#[derive(Message)]
pub struct Opened {
    /// Empty if it came from no file.
    pub path: PathBuf,
    pub opening: Document,
}

enum Done {
    Opened(Box<Opened>),
    Saved(PathBuf),
    Cancelled,
}

/// The file work under way.
#[derive(Resource, Default)]
pub struct Files {
    dialog: Option<Task<crate::Result<Done>>>,
    loading: Option<Task<crate::Result<Done>>>,
    chore: Option<Task<crate::Result<()>>>,
    last_folder: Option<PathBuf>,
}

impl Files {
    /// Asks where to save, suggesting `name`, and has `write` do it.
    pub fn save_as(
        &mut self,
        background: &Background,
        name: String,
        write: impl FnOnce(&Background, &Path) -> crate::Result<()> + Send + 'static,
    ) {
        let choose = move |dialog: FileDialog| {
            dialog.set_title("Save").set_file_name(&name).save_file().map(|chosen| with_extension_of(&name, chosen))
        };
        self.ask(background, choose, |background, path| write(background, &path).map(|()| Done::Saved(path)));
    }

    /// Does `work`, of which only a failure is told.
    pub fn work(
        &mut self,
        background: &Background,
        work: impl FnOnce(&Background) -> crate::Result<()> + Send + 'static,
    ) {
        self.chore = Some(background.spawn(|background, _| work(background)));
    }

    fn ask(
        &mut self,
        background: &Background,
        choose: impl FnOnce(FileDialog) -> Option<PathBuf> + Send + 'static,
        then: impl FnOnce(&Background, PathBuf) -> crate::Result<Done> + Send + 'static,
    ) {
        let folder = self.last_folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        // One dialog at a time.
        self.dialog.get_or_insert_with(|| {
            background.spawn(move |background, _| {
                let asked = Instant::now();
                match background.idle(|| choose(FileDialog::new().set_directory(folder))) {
                    Some(path) => then(background, path),
                    None if asked.elapsed() > TOO_FAST_FOR_A_PERSON => Ok(Done::Cancelled),
                    None => Err(Error::Failed(
                        "No file dialog appeared. Install xdg-desktop-portal or zenity. Meanwhile a file opens when \
                         dropped on this window, and every run is kept under File, Earlier runs."
                            .into(),
                    )),
                }
            })
        });
    }
}

/// Gives a bare name the `suggested` one's extension, unless that would replace a file that the dialog never asked about.
fn with_extension_of(suggested: &str, chosen: PathBuf) -> PathBuf {
    let completed = chosen.with_extension(Path::new(suggested).extension().unwrap_or_default());
    if chosen.extension().is_some() || chosen.exists() || completed.exists() { chosen } else { completed }
}

fn load(path: PathBuf) -> crate::Result<Done> {
    Document::open(&path, None).map(|opening| Done::Opened(Box::new(Opened { path, opening })))
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Files>()
        .add_message::<Opened>()
        .add_systems(Update, (take_in_results.in_set(Phase::Input), start_opening.in_set(Phase::Commands)));
}

fn start_opening(mut commands: MessageReader<Command>, mut files: ResMut<Files>, background: Res<Background>) {
    for command in commands.read() {
        match command.clone() {
            Command::Browse => {
                files.ask(&background, |dialog| dialog.set_title("Open").pick_file(), |_, path| load(path))
            }
            Command::BrowseForFolder => {
                files.ask(&background, |dialog| dialog.set_title("Open a folder").pick_folder(), |_, path| load(path))
            }
            Command::Open(path) => files.loading = Some(background.spawn(|_, _| load(path))),
            Command::StartTour => files.loading = Some(background.spawn(|_, _| load(BUILT_IN_TOURS[0].name.into()))),
            _ => {}
        }
    }
}

fn take_in_results(
    mut files: ResMut<Files>,
    (mut notices, mut preferences): (ResMut<Notices>, ResMut<Preferences>),
    mut opened: MessageWriter<Opened>,
) {
    Task::finish(&mut files.chore).map(|outcome| notices.report(outcome.flatten()));
    let from_dialog = Task::finish(&mut files.dialog).map(|outcome| (outcome, true));
    for (outcome, was_chosen) in
        from_dialog.into_iter().chain(Task::finish(&mut files.loading).map(|outcome| (outcome, false)))
    {
        let (verb, path) = match notices.report(outcome.flatten()) {
            Some(Done::Opened(file)) => {
                let path = file.path.clone();
                opened.write(*file);
                ("Opened", path)
            }
            Some(Done::Saved(path)) => ("Saved", path),
            Some(Done::Cancelled) | None => continue,
        };
        if path.is_empty() || path.as_os_str() == BUILT_IN_TOURS[0].name || preferences.is_kept(&path) {
            continue;
        }
        notices.confirm(format!("{verb} {}", file_name(&path)));
        // What was exported cannot be opened again.
        if verb == "Opened" || path.extension().is_some_and(|extension| extension == "ron") {
            preferences.note_recent(&path);
        }
        if was_chosen {
            files.last_folder = path.parent().map(Path::to_owned);
        }
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

#[test]
fn a_bare_name_gets_its_extension_but_replaces_nothing_unasked() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old.svg"), "").unwrap();
    let saved = ["new", "new.txt", "old"].map(|name| file_name(&with_extension_of("a.svg", folder.path().join(name))));
    assert_eq!(saved, ["new.svg", "new.txt", "old"]);
}
