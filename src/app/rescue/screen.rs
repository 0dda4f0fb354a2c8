//! The layout of the Rescue screen.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use egui::{Panel, Ui};

use super::{
    RescueCommand,
    city_paint::Layers,
    decisions_panel,
    entities::People,
    legend,
    map_panel::MapPanel,
    moment::{Moments, Perspective},
    plots,
    replay::Replay,
    rules_panel::{self, Sorting},
    settings_panel,
    theatre::Theatre,
    trainer::Trainer,
    training_panel,
};
use crate::{
    app::{
        command::Outbox,
        regions::Regions,
        theme,
        widgets::{self, Viewport, mark_picture_area, menus, remember},
    },
    rescue::{RescueSettings, dispatch::Method, training::TrainingSettings},
};

/// What fills the middle of the screen.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Disaster,
    Rules,
    FireRules,
    Training,
}

/// How the disaster is being looked at.
#[derive(Resource)]
pub struct RescueView {
    pub tab: Tab,
    pub viewport: Viewport,
    pub layers: Layers,
    pub perspective: Perspective,
    curves: [bool; 4],
    draft: Option<RescueSettings>,
    training_draft: Option<TrainingSettings>,
    sorting: Sorting,
}

impl RescueView {
    pub fn shows_map(&self) -> bool {
        self.tab == Tab::Disaster
    }

    pub fn shows_training(&self) -> bool {
        self.tab == Tab::Training
    }
}

impl Default for RescueView {
    fn default() -> Self {
        Self {
            tab: default(),
            training_draft: None,
            sorting: default(),
            viewport: default(),
            layers: default(),
            perspective: default(),
            curves: [true; 4],
            draft: None,
        }
    }
}

#[derive(SystemParam)]
pub struct RescueScreen<'w, 's> {
    pub(super) theatre: Res<'w, Theatre>,
    trainer: Res<'w, Trainer>,
    moments: Res<'w, Moments>,
    people: People<'w, 's>,
    view: ResMut<'w, RescueView>,
}

impl RescueScreen<'_, '_> {
    pub const ABOUT: &'static [&'static str] = &[
        "An earthquake has buried people, blocked roads and started fires. A buried person loses health faster and \
         faster, until an ambulance digs it out and brings it to a refuge.",
        "Police clear the roads, and fire brigades fight the fires. Nobody knows where the victims are: every idle \
         platoon searches, and tells the others by radio.",
        "The dispatcher decides which victim is next and how many ambulances go. The same seed gives every dispatcher \
         the same disaster, so you can change it and compare.",
        "Click a dispatch to see why it was made, or anyone on the map to see what it is doing. Rules shows what the \
         classifier system has learned, and Training lets it learn anew.",
    ];

    /// This screen's share of the menu bar, laid out from the right.
    pub fn title_bar_ui(&self, ui: &mut Ui, outbox: &mut Outbox) {
        ui.add_enabled_ui(self.theatre.scene().is_some(), |ui| {
            menus::new_seed_button(ui, outbox, "Play another disaster in this city", RescueCommand::NewSeed);
            if let Some(seed) = menus::seed_field(ui, self.theatre.seed()) {
                outbox.send(RescueCommand::SetSeed(seed));
            }
        });
        let purpose = "After an earthquake, a dispatcher sends ambulances to dig people out.";
        menus::purpose(ui, if self.theatre.is_staging() { "Playing the disaster…" } else { purpose });
    }

    pub fn menu_ui(&self, ui: &mut Ui, outbox: &mut Outbox) {
        outbox.menu_item(ui, "Save recording…", RescueCommand::SaveRecording);
        let is_generated = self.theatre.scene().is_some_and(|scene| !scene.is_imported());
        ui.add_enabled_ui(is_generated, |ui| outbox.menu_item(ui, "Save city…", RescueCommand::SaveCity));
    }

    fn replay(&self) -> Option<Arc<Replay>> {
        self.theatre.replay().filter(|replay| self.moments.0[0].is_of(replay)).cloned()
    }

    pub fn shows_map(&self) -> bool {
        self.view.shows_map()
    }

    pub fn settings_ui(&mut self, ui: &mut Ui, shows_map: bool, outbox: &mut Outbox) {
        let (Some(replay), view) = (self.replay(), &mut *self.view) else { return ui.take_available_space() };
        if shows_map {
            theme::footer(Panel::bottom("map legend")).show(ui, |ui| legend::ui(ui, &mut view.layers));
        }
        settings_panel::ui(ui, &self.theatre, (&replay.recording, shows_map), &mut view.draft, outbox);
    }

    pub fn training_settings_ui(&mut self, ui: &mut Ui, outbox: &mut Outbox) {
        training_panel::settings_ui(ui, &self.trainer, &mut self.view.training_draft, outbox);
    }

    /// Only the maps, under these `names` or their dispatchers'.
    pub fn maps_ui(&mut self, ui: &mut Ui, names: Option<&[String; 2]>, outbox: &mut Outbox) {
        if let Some(replay) = &self.replay() {
            MapPanel {
                theatre: &self.theatre,
                replay,
                moments: &self.moments,
                people: &self.people,
                view: &mut self.view,
                outbox,
            }
            .stage_ui(ui, names);
        }
    }

    /// Everything to the right of the settings.
    pub fn ui(&mut self, ui: &mut Ui, regions: Regions, outbox: &mut Outbox) {
        let Some(replay) = &self.replay() else { return };
        let (theatre, view) = (&*self.theatre, &mut *self.view);
        remember(ui, "map layers", &mut view.layers);
        remember(ui, "disaster curves", &mut view.curves);
        let chief = theatre.fire_chief().filter(|_| theatre.scene().is_some());
        if view.tab == Tab::FireRules && chief.is_none() {
            view.tab = Tab::Rules;
        }
        if view.tab == Tab::Disaster {
            regions.right(Panel::right("decisions")).show(ui, |ui| decisions_panel::ui(ui, theatre, replay, outbox));
            regions
                .bottom(Panel::bottom("disaster plots"), 0.2, 130.0)
                .show(ui, |ui| plots::ui(ui, replay, theatre.timeline.step(), &mut view.curves, outbox));
        } else if view.tab == Tab::Training {
            regions
                .right(Panel::right("training settings"))
                .show(ui, |ui| training_panel::settings_ui(ui, &self.trainer, &mut view.training_draft, outbox));
        }
        theme::central_panel().show(ui, |ui| {
            mark_picture_area(ui, ui.clip_rect());
            let tab = view.tab;
            tabs_ui(ui, &mut view.tab, chief.is_some());
            match (tab, chief) {
                (Tab::Disaster, _) => {
                    MapPanel { theatre, replay, moments: &self.moments, people: &self.people, view, outbox }.ui(ui)
                }
                (Tab::Training, _) => training_panel::ui(ui, &self.trainer, theatre.scene(), outbox),
                (Tab::FireRules, Some(Method::Learned(name, rules))) => {
                    rules_panel::ui(ui, name, rules, &mut view.sorting, outbox)
                }
                (Tab::Rules | Tab::FireRules, _) => dispatch_rules_ui(ui, replay, &mut view.sorting, outbox),
            }
        });
    }
}

fn tabs_ui(ui: &mut Ui, present: &mut Tab, has_fire_rules: bool) {
    let tabs =
        [(Tab::Disaster, "Map"), (Tab::Rules, "Rules"), (Tab::FireRules, "Fire rules"), (Tab::Training, "Training")];
    ui.horizontal(|ui| {
        widgets::tabs(ui, present, tabs.into_iter().filter(|&(tab, _)| tab != Tab::FireRules || has_fire_rules))
    });
}

fn dispatch_rules_ui(ui: &mut Ui, replay: &Replay, sorting: &mut Sorting, outbox: &mut Outbox) {
    let name = &replay.recording.dispatcher;
    match &replay.recording.classifier_set {
        Some(rules) => rules_panel::ui(ui, name, rules, sorting, outbox),
        None => {
            drop(ui.label(format!("{name} has no classifiers. Choose xcs-extended or xcs-paper as the dispatcher.")))
        }
    }
}
