//! How the screens share out a window.

use egui::Panel;

use super::theme::panel_frame;

#[derive(Clone, Copy)]
pub struct Regions {
    pub window: egui::Vec2,
}

impl Regions {
    pub fn of(ui: &egui::Ui) -> Self {
        Self { window: ui.available_size() }
    }

    pub fn left(self, panel: Panel) -> Panel {
        self.side(panel, 262.0)
    }

    pub fn right(self, panel: Panel) -> Panel {
        self.side(panel, 280.0)
    }

    fn side(self, panel: Panel, least: f32) -> Panel {
        let usual = (self.window.x * 0.2).clamp(least, 360.0);
        panel.default_size(usual).size_range(least..=(self.window.x * 0.35).max(least)).frame(panel_frame())
    }

    /// A strip of plots that takes `share` of the height at first, and never under `least` points.
    pub fn bottom(self, panel: Panel, share: f32, least: f32) -> Panel {
        let heights = least..=(self.window.y * 0.6).max(least);
        panel.resizable(true).default_size((self.window.y * share).max(least)).size_range(heights).frame(panel_frame())
    }
}
