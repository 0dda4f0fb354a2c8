//! The window's arrangement, which the next one starts from: its size, theme, zoom, panels and open groups.

use std::{fs, path::PathBuf};

use bevy::prelude::*;
use egui::{Context, Id, Theme};

use super::theme;
use crate::{Existing, files::write_file_atomically};

const FIRST_SIZE: [f32; 2] = [1280.0, 720.0];

/// egui's memory, on disk between windows. It holds none of the user's work, so a file that cannot be read or
/// written is passed over.
#[derive(Resource)]
pub struct Layout {
    file: PathBuf,
    saved: Option<egui::Memory>,
    context: Option<Context>,
    /// The user's own zoom, while a presentation sets another.
    own_zoom: Option<f32>,
}

impl Layout {
    pub fn open(file: PathBuf) -> Self {
        let saved = fs::read_to_string(&file).ok().and_then(|text| ron::from_str(&text).ok());
        Self { file, saved, context: None, own_zoom: None }
    }

    /// The size that the last window had.
    pub fn window_size(&mut self) -> [f32; 2] {
        self.saved.as_mut().and_then(|memory| memory.data.get_persisted(Id::new("window size"))).unwrap_or(FIRST_SIZE)
    }

    pub fn context(&self) -> Option<&Context> {
        self.context.as_ref()
    }

    /// Gives `ctx` the theme and the saved layout, the first time. Returns whether it is ready to be drawn on.
    pub fn prepare(&mut self, ctx: &Context) -> bool {
        if self.context.replace(ctx.clone()).is_some() {
            theme::follow(ctx);
            return true;
        }
        ctx.set_theme(Theme::Dark);
        if let Some(saved) = self.saved.take() {
            ctx.memory_mut(|memory| memory.data = saved.data);
            ctx.set_theme(saved.options.theme_preference);
            ctx.set_zoom_factor(saved.options.zoom_factor.clamp(0.5, 4.0));
        }
        theme::install(ctx);
        ctx.request_repaint();
        false
    }

    /// Zooms so that at least `least` points fit the window; with `None`, goes back to the user's own zoom.
    pub fn zoom_to_fit(&mut self, ctx: &Context, least: Option<egui::Vec2>) {
        let unzoomed = ctx.viewport_rect().size() * ctx.zoom_factor();
        match least {
            Some(least) => {
                self.own_zoom.get_or_insert(ctx.zoom_factor());
                // In steps, or rounding would have it ask for another frame for ever.
                ctx.set_zoom_factor((((unzoomed / least).min_elem() * 20.0 + 0.05).floor() / 20.0).max(0.5));
            }
            None => match self.own_zoom.take() {
                Some(own) => ctx.set_zoom_factor(own),
                None => ctx.data_mut(|data| data.insert_persisted(Id::new("window size"), <[f32; 2]>::from(unzoomed))),
            },
        }
    }
}

impl Drop for Layout {
    fn drop(&mut self) {
        let Some(mut memory) = self.context.as_ref().map(|ctx| ctx.memory(egui::Memory::clone)) else { return };
        memory.options.zoom_factor = self.own_zoom.unwrap_or(memory.options.zoom_factor);
        if let (Ok(text), Some(folder)) = (ron::to_string(&memory), self.file.parent()) {
            fs::create_dir_all(folder).ok();
            write_file_atomically(&self.file, Existing::Replace, |out| out.write_all(text.as_bytes())).ok();
        }
    }
}
