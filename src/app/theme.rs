//! Colours, type and spacing. The data colours come from Okabe and Ito's set for colour-blind eyes.

use std::{cell::Cell, sync::Arc};

use egui::{
    Button, CentralPanel, Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin,
    Panel, Rgba, RichText, Stroke, TextStyle, Theme, Visuals, ecolor::gamma_u8_from_linear_f32, style::HandleShape,
    vec2,
};

thread_local!(static IS_LIGHT: Cell<bool> = const { Cell::new(false) });

/// Makes the colours below those of `ctx`'s theme, for the frame that this thread is about to draw.
pub fn follow(ctx: &Context) {
    IS_LIGHT.set(ctx.theme() == Theme::Light);
}

/// One of two colours, each written as `0xRRGGBB`.
pub fn shade(dark: u32, light: u32) -> Color32 {
    let [_, red, green, blue] = if IS_LIGHT.get() { light } else { dark }.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// Declares functions that give a colour in the dark and in the light theme.
macro_rules! shades {
    ($($(#[$doc:meta])* $name:ident = $dark:literal, $light:literal;)+) => {
        $($(#[$doc])* pub fn $name() -> egui::Color32 { $crate::app::theme::shade($dark, $light) })+
    };
}
pub(crate) use shades;

shades! {
    backdrop = 0x0C0F13, 0xFFFFFF;
    panel = 0x15191F, 0xF3F5F7;
    raised = 0x232932, 0xE2E6EB;
    outline = 0x2F3743, 0xCBD2DA;
    text = 0xDDE3EA, 0x1C232C;
    muted = 0x939EAC, 0x596573;
    /// As far from the backdrop as can be.
    ink = 0xFFFFFF, 0x000000;
    accent = 0x56B4E9, 0x0072B2;
    orange = 0xE69F00, 0xC07800;
    yellow = 0xF0E442, 0x8A7400;
    pink = 0xCC79A7, 0xB0498A;
    green = 0x2FC795, 0x00855F;
    danger = 0xF26B3A, 0xC93F0C;
    violet = 0x9D8CFF, 0x5B45D6;
    lime = 0xA8D98A, 0x5A8A1E;
}

pub trait Fade {
    /// The colour with this share of its opacity.
    fn faded(self, opacity: f32) -> Color32;
}

impl Fade for Color32 {
    fn faded(self, opacity: f32) -> Color32 {
        if IS_LIGHT.get() { fade_over_white(self, opacity) } else { self.gamma_multiply(opacity) }
    }
}

/// bevy_egui blends in linear light, where egui's own fading turns grey over white. This gives the tint that was meant.
pub fn fade_over_white(colour: Color32, opacity: f32) -> Color32 {
    if opacity >= 1.0 {
        return colour;
    }
    let [red, green, blue, _] = Rgba::from(Color32::WHITE.lerp_to_gamma(colour, opacity)).to_array();
    let through = red.min(green).min(blue).min(1.0 - opacity);
    let [red, green, blue] = [red, green, blue].map(|light| gamma_u8_from_linear_f32(light - through));
    Color32::from_rgba_premultiplied(red, green, blue, ((1.0 - through) * 255.0).round() as u8)
}

/// The colour of the `index`-th of several things that are alike.
pub fn series(index: usize) -> Color32 {
    [accent, orange, green, pink, yellow, danger, text, violet, lime][index % SERIES]()
}

/// How many of those there are before they repeat.
pub const SERIES: usize = 9;

const STRONG: &str = "strong";
const HANDLE_ASPECT: f32 = 0.6;

/// Takes effect from the next pass.
pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.all_styles_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(11.5)),
            (TextStyle::Body, FontId::proportional(13.0)),
            (TextStyle::Button, FontId::proportional(13.0)),
            (TextStyle::Monospace, FontId::monospace(11.5)),
            (TextStyle::Heading, strong_font(15.0)),
        ]
        .into();
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size = vec2(28.0, 22.0);
        style.spacing.slider_rail_height = 4.0;
        style.spacing.tooltip_width = 340.0;
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;
    });
    for theme in [Theme::Dark, Theme::Light] {
        IS_LIGHT.set(theme == Theme::Light);
        ctx.set_visuals_of(theme, visuals(theme));
    }
}

fn fonts() -> FontDefinitions {
    let files: [(&str, &[u8]); 4] = [
        ("text", include_bytes!("../../assets/fonts/Inter-Regular.otf")),
        (STRONG, include_bytes!("../../assets/fonts/Inter-SemiBold.otf")),
        ("code", include_bytes!("../../assets/fonts/JetBrainsMono-Regular.ttf")),
        ("icons", egui_phosphor::Variant::Fill.font_bytes()),
    ];
    let family = |first: &str| [first, "text", "icons"].map(str::to_owned).to_vec();
    FontDefinitions {
        font_data: files.map(|(name, bytes)| (name.to_owned(), Arc::new(FontData::from_static(bytes)))).into(),
        families: [
            (FontFamily::Proportional, family("text")),
            (FontFamily::Monospace, family("code")),
            (FontFamily::Name(STRONG.into()), family(STRONG)),
        ]
        .into(),
    }
}

fn visuals(theme: Theme) -> Visuals {
    let mut visuals = Visuals {
        panel_fill: panel(),
        window_fill: raised().lerp_to_gamma(panel(), 0.5),
        window_stroke: Stroke::new(1.0, outline()),
        extreme_bg_color: backdrop(),
        weak_text_color: Some(muted()),
        slider_trailing_fill: true,
        handle_shape: HandleShape::Rect { aspect_ratio: HANDLE_ASPECT },
        indent_has_left_vline: false,
        ..theme.default_visuals()
    };
    visuals.selection.bg_fill = shade(0x356684, 0xA9D1EA);
    visuals.selection.stroke = Stroke::new(1.0, ink());
    // A blinking cursor would keep the window awake.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, outline());
    for (state, lightness) in [
        (&mut widgets.noninteractive, 0.0),
        (&mut widgets.inactive, 0.0),
        (&mut widgets.open, 0.06),
        (&mut widgets.hovered, 0.1),
        (&mut widgets.active, 0.16),
    ] {
        state.weak_bg_fill = raised().lerp_to_gamma(text(), lightness);
        state.bg_fill = outline().lerp_to_gamma(text(), lightness);
        state.fg_stroke.color = text();
        state.corner_radius = CornerRadius::same(4);
    }
    visuals
}

pub fn strong_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG.into()))
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(strong_font(13.0))
}

/// Small, quiet text.
pub fn note(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(muted())
}

/// The button that a panel most expects to be pressed.
pub fn primary(text: impl Into<String>) -> Button<'static> {
    Button::new(strong(text).color(backdrop())).fill(accent())
}

/// The middle of a screen.
pub fn central_panel() -> CentralPanel {
    CentralPanel::default().frame(panel_frame().fill(backdrop()))
}

pub fn panel_frame() -> Frame {
    Frame::new().fill(panel()).inner_margin(vec2(12.0, 8.0))
}

/// A share as a percentage with `decimals` places.
pub fn percent(share: f64, decimals: usize) -> String {
    format!("{:.decimals$}%", share * 100.0)
}

/// The stretch of a slider along which its handle's centre travels.
pub fn slider_rail(slider: egui::Rect) -> egui::Rect {
    slider.shrink2(vec2(slider.height() / 2.5 * HANDLE_ASPECT, 0.0))
}

/// A strip at the bottom of another panel, as high as its contents.
pub fn footer(panel: Panel) -> Panel {
    panel
        .resizable(false)
        .show_separator_line(false)
        .frame(Frame::new().inner_margin(Margin { top: 4, ..Margin::ZERO }))
}

/// `separator` and the `margin` of a share in percentage points, such as " ± 0.4". Empty if there is no margin.
pub fn format_margin(margin: Option<f64>, separator: &str) -> String {
    let Some(points) = margin.map(|margin| margin * 100.0).filter(|&points| points > 0.0) else { return String::new() };
    let decimals = crate::statistics::count_needed_decimals(points).max(if points < 0.1 { 2 } else { 1 });
    format!("{separator}± {points:.decimals$}")
}
