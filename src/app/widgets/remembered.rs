//! What panels leave in egui's memory.

use egui::{Context, Id, Rect, Ui, util::id_type_map::SerializableAny};

/// Keeps `value` with the window's layout. The first call gives it what the last window had.
pub fn remember<T: SerializableAny>(ui: &Ui, name: &str, value: &mut T) {
    ui.data_mut(|data| {
        if !std::mem::replace(data.get_temp_mut_or_default(Id::new(name).with("is restored")), true)
            && let Some(earlier) = data.get_persisted(Id::new(name))
        {
            *value = earlier;
        }
        data.insert_persisted(Id::new(name), value.clone());
    });
}

/// Says what a picture or a film of the view should hold.
pub fn mark_picture_area(ui: &Ui, area: Rect) {
    ui.data_mut(|data| data.insert_temp(Id::new("picture area"), area));
}

/// That area, in pixels.
pub fn picture_area(ctx: &Context) -> Option<Rect> {
    ctx.data(|data| data.get_temp::<Rect>(Id::new("picture area"))).map(|area| area * ctx.pixels_per_point())
}
