//! Controls that know nothing of any one screen.

mod controls;
mod figure;
mod history;
mod legend;
pub mod menus;
mod plot;
mod remembered;
mod setting;
mod timeline;
mod typed;
mod viewport;
mod warnings;

pub use controls::{callout, dialog, fit_button, segmented, tabs};
pub use figure::{FigureView, Pick};
pub use history::History;
pub use legend::{Swatch, legend_toggle};
pub use plot::{export_button, hovered_x, pointer_tooltip, time_plot, visible_indices};
pub use remembered::{mark_picture_area, picture_area, remember};
pub use setting::{setting_group, setting_heading, settle};
pub use timeline::{Timeline, TimelineCommand};
pub use typed::{Optional, typed_value};
pub use viewport::{Projection, Viewport};
pub use warnings::draw_warnings;
