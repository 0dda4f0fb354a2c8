//! The layout of the Swarm screen.

use bevy::{ecs::system::SystemParam, prelude::*};
use egui::{Panel, Ui};

use super::{
    SwarmCommand,
    appraisal::Appraisal,
    arena_paint::Layers,
    arena_panel::ArenaPanel,
    carry_over_dialog,
    drafts::Drafts,
    entities::{Arena, Mavs},
    evolution::Evolution,
    mission_editor::MissionEditor,
    playback::Playback,
    plots::{Plots, Series},
    rules_panel::RulesPanel,
    run_bar, settings_panel,
};
use crate::{
    app::{
        command::{Command, Outbox},
        draft::Draft,
        notices::describe_kept_run,
        preferences::Preferences,
        regions::Regions,
        theme,
        widgets::{History, Viewport, menus, remember},
    },
    evolve::Scene,
};

const EARLIER_RUNS_LISTED: usize = 15;

/// How the screen is being looked at. None of it touches the run.
#[derive(Resource)]
pub struct SwarmView {
    pub viewport: Viewport,
    pub layers: Layers,
    pub shows_baseline: bool,
    pub series: Series,
    /// While a mission is being drawn.
    pub mission_editor: Option<MissionEditor>,
    /// Settings that are being dragged, and go to the run when they are let go.
    pub draft: Option<Scene>,
}

impl Default for SwarmView {
    fn default() -> Self {
        Self {
            viewport: default(),
            layers: default(),
            shows_baseline: true,
            series: default(),
            mission_editor: None,
            draft: None,
        }
    }
}

#[derive(SystemParam)]
pub struct SwarmScreen<'w, 's> {
    pub(super) evolution: Res<'w, Evolution>,
    playback: Res<'w, Playback>,
    arena: Res<'w, Arena>,
    mavs: Mavs<'w, 's>,
    drafts: Res<'w, Drafts>,
    appraisal: Res<'w, Appraisal>,
    preferences: Res<'w, Preferences>,
    pub(super) view: ResMut<'w, SwarmView>,
}

impl SwarmScreen<'_, '_> {
    pub const ABOUT: &'static [&'static str] = &[
        "A swarm of micro air vehicles (MAVs) must keep as much ground in view as it can. A MAV that touches a wall \
         or another MAV is lost.",
        "Each MAV has eight sonars and a list of rules, which all share unless they have roles. At every step the rule that best matches \
         its sonars tells it how to turn, and whether to fly or hover.",
        "Nobody writes the rules. Evolution starts from random ones, keeps those that cover more ground, and breeds \
         them. The best of a generation is its champion.",
        "Judge progress by the fresh score: the champion's coverage in flights that evolution never saw.",
        "Click a MAV to see what it senses, drag it, or right-click to destroy it. Click a plot to fly that generation's champion. Hover over anything for \
         an explanation.",
    ];

    /// This screen's share of the menu bar, laid out from the right.
    pub fn title_bar_ui(&self, ui: &mut Ui, outbox: &mut Outbox) {
        menus::new_seed_button(
            ui,
            outbox,
            "Start again with the next seed, for another evolution",
            SwarmCommand::NewSeed,
        );
        let restart = egui::Button::new(format!("{}  Restart", egui_phosphor::fill::ARROW_COUNTER_CLOCKWISE));
        outbox.button(ui, restart, "Start again with the same seed and the present settings", SwarmCommand::Restart);
        if let Some(seed) = menus::seed_field(ui, self.evolution.run().seed()) {
            outbox.send(SwarmCommand::RestartWithSeed(seed));
        }
        menus::purpose(ui, "Micro air vehicles (MAVs) evolve rules to see the most ground.");
    }

    pub fn menu_ui(&self, ui: &mut Ui, outbox: &mut Outbox) {
        let recovery = self.evolution.recovery();
        menus::submenu(ui, "Earlier runs", |ui| {
            for run in recovery.list_runs().into_iter().take(EARLIER_RUNS_LISTED) {
                outbox.menu_item(ui, &describe_kept_run(&run), Command::Open(run.path));
            }
            ui.label(theme::note(format!("Every run is kept in {}", recovery.path().display())));
        });
        menus::kept_menu(ui, "Earlier rules", &self.preferences.earlier_rules(), outbox);
        outbox.menu_item(ui, "Save run…", SwarmCommand::SaveRun);
        outbox.menu_item(ui, "Save scene…", SwarmCommand::SaveScene);
        outbox.menu_item(ui, "Save the rules on screen…", SwarmCommand::SaveRules);
        outbox.menu_item(ui, "Export generations as CSV…", SwarmCommand::SaveGenerations);
    }

    /// The history of the rules, while they are being edited.
    pub fn edited_rules(&self) -> Option<&History<Draft>> {
        self.playback.is_editing().then_some(&self.drafts.history)
    }

    pub fn settings_ui(&mut self, ui: &mut Ui, outbox: &mut Outbox) {
        settings_panel::ui(ui, &self.evolution, &mut self.view.draft, outbox);
    }

    pub fn trial_settings_ui(&mut self, ui: &mut Ui, tried: &Scene, outbox: &mut Outbox) {
        settings_panel::trial_ui(ui, (tried, &self.evolution), &mut self.view.draft, outbox);
    }

    /// Everything to the right of the settings.
    pub fn ui(&mut self, ui: &mut Ui, regions: Regions, outbox: &mut Outbox) {
        let (evolution, playback, view) = (&*self.evolution, &*self.playback, &mut *self.view);
        remember(ui, "swarm layers", &mut view.layers);
        remember(ui, "swarm series", &mut view.series.curves);
        remember(ui, "swarm baseline", &mut view.shows_baseline);
        if let Some(editor) = &mut view.mission_editor {
            theme::central_panel().show(ui, |ui| editor.ui(ui, evolution, outbox));
            return;
        }
        self.appraisal.carry_over.iter().for_each(|table| carry_over_dialog::ui(ui, table, outbox));
        let rules_ui = |ui: &mut Ui, outbox: &mut Outbox| {
            let selected = playback.selected.and_then(|id| self.mavs.of(id.side).into_iter().nth(id.index));
            regions.right(Panel::right("rules")).show(ui, |ui| {
                if let Some(show) = playback.current() {
                    RulesPanel {
                        evolution,
                        show,
                        playback,
                        appraisal: &self.appraisal,
                        own_rules: &self.preferences.kept.own_rules,
                        selected,
                        outbox,
                    }
                    .ui(ui);
                }
                ui.take_available_space();
            });
        };
        // The editor and a team's rules need the window's whole height.
        let is_tall = playback.is_editing() || evolution.run().scene().evolution.roles > 1;
        if is_tall {
            rules_ui(ui, outbox);
        }
        regions.bottom(Panel::bottom("progress"), 0.33, 190.0).show(ui, |ui| {
            run_bar::ui(ui, evolution, outbox);
            Plots { evolution, on_screen: playback.current().and_then(|show| show.generation()), outbox }
                .ui(ui, &mut view.series);
        });
        if !is_tall {
            rules_ui(ui, outbox);
        }
        theme::central_panel()
            .show(ui, |ui| ArenaPanel { playback, arena: &self.arena, mavs: &self.mavs, view, outbox }.ui(ui));
    }

    /// Only the arenas.
    pub fn arenas_ui(&mut self, ui: &mut Ui, outbox: &mut Outbox) {
        ArenaPanel { playback: &self.playback, arena: &self.arena, mavs: &self.mavs, view: &mut self.view, outbox }
            .arenas_ui(ui);
    }
}
