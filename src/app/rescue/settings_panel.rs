//! The choices on the left: city, dispatcher and settings.

use egui::{Button, CollapsingHeader, ComboBox, RichText, ScrollArea, Ui};

use super::{RescueCommand, theatre::Theatre};
use crate::{
    app::{
        command::{Command, Outbox},
        theme,
        widgets::{callout, draw_warnings, segmented, setting_group, settle},
    },
    parameter::Settings,
    rescue::{
        BUILT_IN_CITIES, CityScene, RescueSettings, dispatch::Method, recording::Recording, training::TrainingTask,
    },
};

const GROUPS: [(&str, &str); 5] = [
    ("", "Disaster"),
    ("cast", "People and fires"),
    ("team", "Parts of the team"),
    ("quake", "Quake"),
    ("layout", "Layout"),
];

pub fn ui(
    ui: &mut Ui,
    theatre: &Theatre,
    (recording, shows_map): (&Recording, bool),
    draft: &mut Option<RescueSettings>,
    outbox: &mut Outbox,
) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        city_ui(ui, &recording.city, outbox);
        ui.add_space(8.0);
        if let Some(scene) = theatre.scene() {
            dispatcher_ui(ui, theatre, outbox);
            ui.label(RichText::new(theatre.method().summary()).small().color(theme::muted()));
            if shows_map {
                rival_ui(ui, theatre, outbox);
            }
            fire_chief_ui(ui, theatre, outbox);
            ui.add_space(8.0);
            draw_warnings(ui, scene, CityScene::list_warnings);
            let mut settings = draft.take().unwrap_or(*theatre.settings());
            settings_ui(ui, &mut settings, scene.is_imported());
            if let Some(settings) = settle(ui, settings, theatre.settings(), draft) {
                outbox.send(RescueCommand::Tune(Box::new(settings)));
            }
        } else {
            callout(ui, theme::accent(), |ui| {
                ui.label(format!("A recording of seed {} with {}.", recording.seed, recording.dispatcher));
                ui.label(theme::note("Choose a city to play other disasters."));
            });
        }
        let is_imported = recording.notes.len() > 1;
        CollapsingHeader::new(theme::strong("Assumed or ignored"))
            .id_salt(&recording.city)
            .default_open(is_imported)
            .show_unindented(ui, |ui| {
                for note in &recording.notes {
                    ui.label(theme::note(note));
                }
            });
    });
}

fn city_ui(ui: &mut Ui, present: &str, outbox: &mut Outbox) {
    ui.label(theme::strong("City"));
    ComboBox::from_id_salt("city").width(ui.available_width()).truncate().selected_text(present).show_ui(ui, |ui| {
        for city in BUILT_IN_CITIES {
            outbox.button(
                ui,
                Button::selectable(city.name == present, city.name),
                city.summary,
                Command::Open(city.name.into()),
            );
        }
        let help = "A RoboCup Rescue map's folder. To use another scenario, open that file instead";
        outbox.button(ui, Button::selectable(false, "Open a map…"), help, Command::BrowseForFolder);
    });
}

fn methods(theatre: &Theatre) -> impl Iterator<Item = Option<Method>> {
    let learned = theatre
        .own_rules()
        .cloned()
        .into_iter()
        .chain([TrainingTask::Extended, TrainingTask::Paper].into_iter().map(Method::load_shipped));
    let others = [Method::Planner, Method::Resq(1), Method::HandRule, Method::Damas, Method::RandomRules];
    learned.chain(others).chain((1..=8).map(Method::Fixed)).map(Some)
}

pub fn dispatcher_ui(ui: &mut Ui, theatre: &Theatre, outbox: &mut Outbox) {
    ui.label(theme::strong("Dispatcher"))
        .on_hover_text("Who decides which victim is next, and how many ambulances go.");
    if let Some(Some(method)) = method_list(ui, "dispatcher", Some(theatre.method()), "", methods(theatre)) {
        outbox.send(RescueCommand::SetDispatcher(method));
    }
}

pub fn rival_ui(ui: &mut Ui, theatre: &Theatre, outbox: &mut Outbox) {
    ui.label(theme::strong("Side by side with")).on_hover_text("A second dispatcher plays the same disaster.");
    if let Some(rival) = method_list(ui, "rival", theatre.rival(), "nobody", [None].into_iter().chain(methods(theatre)))
    {
        outbox.send(RescueCommand::SetRival(rival));
    }
}

pub fn difficulty_ui(ui: &mut Ui, settings: &mut RescueSettings) {
    ui.label(theme::strong("Difficulty"))
        .on_hover_text(RescueSettings::parameter("difficulty").map_or("", |one| one.help));
    ui.horizontal(|ui| segmented(ui, &mut settings.difficulty, Some(ui.available_width())));
}

fn fire_chief_ui(ui: &mut Ui, theatre: &Theatre, outbox: &mut Outbox) {
    ui.label(theme::strong("Fire chief")).on_hover_text("Who decides how many brigades go to a fire.");
    let chiefs = [None, Some(Method::load_shipped(TrainingTask::Fire))].into_iter();
    if let Some(chief) = method_list(ui, "fire chief", theatre.fire_chief(), "fixed rules", chiefs) {
        outbox.send(RescueCommand::SetFireChief(chief));
    }
}

/// A drop-down list, in which no method is called `none`. Returns what was clicked.
fn method_list(
    ui: &mut Ui,
    id: &str,
    present: Option<&Method>,
    none: &str,
    choices: impl Iterator<Item = Option<Method>>,
) -> Option<Option<Method>> {
    let name = |method: Option<&Method>| method.map_or(none.to_owned(), Method::to_string);
    let list = ComboBox::from_id_salt(id).width(ui.available_width()).height(460.0).truncate();
    let entries = |ui: &mut Ui| {
        let mut clicked = None;
        for choice in choices {
            let mut entry = ui.selectable_label(name(choice.as_ref()) == name(present), name(choice.as_ref()));
            if let Some(method) = &choice {
                entry = entry.on_hover_text(method.summary());
            }
            if entry.clicked() {
                clicked = Some(choice);
            }
        }
        clicked
    };
    list.selected_text(name(present)).show_ui(ui, entries).inner.flatten()
}

fn settings_ui(ui: &mut Ui, settings: &mut RescueSettings, is_imported: bool) {
    let usual = RescueSettings::default();
    difficulty_ui(ui, settings);
    ui.add_space(4.0);
    ui.separator();
    for (group, title) in GROUPS.into_iter().filter(|&(group, _)| !is_imported || group != "layout") {
        setting_group(ui, CollapsingHeader::new(theme::strong(title)), (group, &["difficulty"]), settings, &usual);
    }
}
