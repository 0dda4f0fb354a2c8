//! Mends two faults of bevy_egui 0.43.

use bevy::{asset::AssetEventSystems, prelude::*};
use bevy_egui::{EguiInput, EguiPostUpdateSet, EguiPreUpdateSet};
use egui::Event;

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        restore_brief_control.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
    // Otherwise a new glyph reaches the graphics card a frame after the text that needs it.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

/// It gives each key the modifiers held at the frame's end, so a quick Ctrl+S would be a plain S.
fn restore_brief_control(keys: Res<ButtonInput<KeyCode>>, mut input: Single<&mut EguiInput>) {
    let is_press = |event: &Event| matches!(event, Event::Key { pressed: true, .. });
    // Only the first key can be meant: the others may be typing that followed.
    if keys.any_just_released([KeyCode::ControlLeft, KeyCode::ControlRight])
        && let Some(first) = input.events.iter().position(is_press)
        && let Event::Key { modifiers, key, .. } = &mut input.events[first]
    {
        (modifiers.ctrl, modifiers.command) = (true, true);
        let symbol = key.symbol_or_name();
        let own_text = input
            .events
            .iter()
            .position(|event| matches!(event, Event::Text(text) if text.eq_ignore_ascii_case(symbol)));
        own_text.map(|index| input.events.remove(index));
    }
}
