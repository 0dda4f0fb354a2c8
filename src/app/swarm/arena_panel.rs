//! The middle of the screen: the flights, their legend and their controls.

use egui::{
    Align, Button, CursorIcon, Label, Layout, Panel, PointerButton, Pos2, Rect, Response, RichText, Sense, Ui,
    UiBuilder, Vec2, vec2,
};
use egui_phosphor::fill as icon;

use super::{
    SwarmCommand,
    arena_paint::{ArenaPainter, Layers, seen_ground},
    entities::{Arena, Mav, MavId, Mavs},
    glyph::sonar_colour,
    playback::Playback,
    screen::SwarmView,
    show::Act,
};
use crate::{
    app::{
        command::Outbox,
        theme,
        widgets::{Swatch, fit_button, legend_toggle, mark_picture_area},
    },
    swarm::TickPoint,
};

const CAPTION_HEIGHT: f32 = 42.0;
const GAP: f32 = 14.0;
/// How near to a small MAV a click must be, in points.
const PICKING_REACH: f32 = 14.0;

pub struct ArenaPanel<'a, 'w, 's> {
    pub playback: &'a Playback,
    pub arena: &'a Arena,
    pub mavs: &'a Mavs<'w, 's>,
    pub view: &'a mut SwarmView,
    pub outbox: &'a mut Outbox,
}

impl ArenaPanel<'_, '_, '_> {
    pub fn ui(&mut self, ui: &mut Ui) {
        theme::footer(Panel::bottom("flight controls")).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            self.legend_ui(ui);
            self.playback.timeline.ui(ui, "flight", "step", self.outbox);
        });
        self.arenas_ui(ui);
    }

    /// Only the arenas, with their captions.
    pub fn arenas_ui(&mut self, ui: &mut Ui) {
        let Some(show) = self.playback.current() else {
            ui.centered_and_justified(|ui| ui.weak("Scoring generation 0…"));
            return;
        };
        let acts: Vec<_> =
            show.acts.iter().enumerate().filter(|(_, act)| self.view.shows_baseline || !act.is_baseline).collect();
        let rooms: Vec<Rect> = self
            .share_out(ui.available_rect_before_wrap(), size_of(show.featured()), acts.len())
            .take(acts.len())
            .collect();
        let all = rooms.iter().copied().fold(Rect::NOTHING, Rect::union);
        mark_picture_area(ui, all.expand(6.0).intersect(ui.clip_rect()));
        for ((side, act), room) in acts.into_iter().zip(rooms) {
            ui.scope_builder(UiBuilder::new().max_rect(room).id_salt(side), |ui| self.side_ui(ui, act, side));
        }
    }

    /// Places the arenas as large as they can be, side by side or one above the other.
    fn share_out(&self, room: Rect, world: Vec2, count: usize) -> impl Iterator<Item = Rect> + use<> {
        let (caption, count) = (vec2(0.0, CAPTION_HEIGHT), count as f32);
        let layout = |axis: Vec2| {
            let cell = (room.size() - axis * GAP * (count - 1.0)) / (Vec2::splat(1.0) + axis * (count - 1.0)) - caption;
            (axis, cell, (cell / world).min_elem().max(0.0))
        };
        let (across, down) = (layout(Vec2::X), layout(Vec2::Y));
        let (axis, cell, scale) = if down.2 > across.2 * 1.1 { down } else { across };
        // A zoomed view may use all of its room, and a thin arena still needs room for its caption.
        let is_fitted = self.view.viewport == Default::default();
        let size =
            caption + if is_fitted { (world * scale).max(vec2(cell.x.min(240.0), 0.0)) } else { cell.max(Vec2::ZERO) };
        let pitch = axis * (size + Vec2::splat(GAP));
        (0..).map(move |place| {
            Rect::from_center_size(room.center() + pitch * (place as f32 - (count - 1.0) / 2.0), size)
        })
    }

    fn side_ui(&mut self, ui: &mut Ui, act: &Act, side: usize) {
        let in_view @ [ground, ..] = self.arena.in_view(side) else { return };
        let (mavs, size) = (&self.mavs.of(side)[..], size_of(act));
        let whole = ui.max_rect();
        let (_, canvas) = whole.split_top_bottom_at_y(whole.top() + CAPTION_HEIGHT);
        caption_ui(ui, act, ground.coverage(), mavs);

        let response = ui.interact(canvas, ui.id().with("arena"), Sense::CLICK | Sense::DRAG);
        let painter = ArenaPainter {
            painter: &ui.painter_at(canvas),
            projection: self.view.viewport.project(size, canvas),
            mission: act.world.mission(),
            layers: self.view.layers,
            selected: self.playback.selected,
        };
        painter.paint(in_view, mavs);
        if !self.handle_mavs(ui, &response, &painter, mavs) {
            self.view.viewport.interact(ui, &response, size);
        }
    }

    /// Selects, drags and destroys MAVs. Returns whether a drag is a MAV's, and so not the view's.
    fn handle_mavs(&mut self, ui: &Ui, response: &Response, painter: &ArenaPainter, mavs: &[Mav]) -> bool {
        let mav_at = |pointer: Pos2| {
            let gap = |mav: &Mav| painter.centre(mav).distance(pointer);
            let nearest = mavs.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
            (gap(nearest) <= PICKING_REACH.max(nearest.body.radius * painter.projection.scale)).then_some(nearest)
        };
        // It is caught at the press, since it has flown on by the time that the pointer has moved enough for a drag.
        let (held, pointer) =
            (response.id.with("held"), ui.input(|input| input.pointer.latest_pos()).unwrap_or_default());
        if response.hovered() && ui.input(|input| input.pointer.primary_pressed()) {
            ui.data_mut(|data| data.insert_temp(held, mav_at(pointer).filter(|mav| mav.body.alive).map(|mav| mav.id)));
        }
        let held: Option<MavId> = ui.data(|data| data.get_temp(held)).flatten();
        let pointed_at = response.hover_pos().and_then(mav_at).map(|mav| mav.id);
        if pointed_at.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
        if response.clicked() {
            self.outbox.send(SwarmCommand::Select(held.or(pointed_at)));
        } else if let Some(mav) = pointed_at.filter(|_| response.secondary_clicked()) {
            self.outbox.send(SwarmCommand::Intervene(mav, None));
        }
        let Some(mav) = held.and_then(|id| mavs.get(id.index)) else { return false };
        if response.drag_started_by(PointerButton::Primary) {
            self.outbox.send(SwarmCommand::Lift(mav.id));
        }
        if response.drag_stopped_by(PointerButton::Primary) {
            self.outbox
                .send(SwarmCommand::Intervene(mav.id, Some(TickPoint::from_units(painter.projection.place(pointer)))));
        } else if response.dragged_by(PointerButton::Primary) {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            painter.paint_lifted(mav, pointer);
        }
        response.dragged_by(PointerButton::Primary)
    }

    fn legend_ui(&mut self, ui: &mut Ui) {
        let Layers { ground, discs, sonar, trails, crashes } = &mut self.view.layers;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
            let seen = seen_ground().lerp_to_gamma(theme::accent(), 0.2);
            for (shown, look, label, help) in [
                (
                    ground,
                    (Swatch::Area, seen),
                    "Ground in view",
                    "The cells that count toward coverage at this moment.",
                ),
                (discs, (Swatch::Ring, theme::accent()), "Range", "Each MAV's surveillance disc."),
                (sonar, (Swatch::Wedge, sonar_colour()), "Sonar echo", "A sonar that detects a wall or another MAV."),
                (trails, (Swatch::Line, theme::muted()), "Trail", "Where each MAV has just been."),
                (crashes, (Swatch::Cross, theme::danger()), "Crash", "Where a MAV hit a wall or another MAV."),
            ] {
                legend_toggle(ui, shown, look, label, help);
            }
            ui.add_space(8.0);
            ui.checkbox(&mut self.view.shows_baseline, RichText::new("Generation 0 too").small()).on_hover_text(
                "Fly a typical rule set from before evolution beside the champion, from the same start.",
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                fit_button(ui, self.outbox);
                let draw = Button::new(RichText::new(format!("{}  Draw", icon::PENCIL_SIMPLE)).small());
                self.outbox.button(
                    ui,
                    draw,
                    "Draw obstacles, valued ground and the start area",
                    SwarmCommand::DrawMission(true),
                );
            });
        });
    }
}

fn size_of(act: &Act) -> Vec2 {
    vec2(act.scene.arena.width as f32, act.scene.arena.height as f32)
}

fn caption_ui(ui: &mut Ui, act: &Act, coverage: f64, mavs: &[Mav]) {
    let (colour, help) = if act.is_baseline {
        (
            theme::muted(),
            "Of the random rule sets from which evolution set out, the one that scored nearest their mean.",
        )
    } else {
        (theme::text(), "Drag a MAV, or right-click to destroy it, and see how the others answer.")
    };
    let title = if act.flight.has_interventions() { format!("{}, disturbed", act.title) } else { act.title.clone() };
    let title = if ui.available_width() < 230.0 { title.replace("generation", "gen.") } else { title };
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.add(Label::new(RichText::new(title).heading().color(colour)).truncate()).on_hover_text(help);
    let flying = mavs.iter().filter(|mav| mav.body.alive).count();
    let survivors = RichText::new(format!("{flying} of {} flying", mavs.len()));
    ui.spacing_mut().interact_size.y = 18.0;
    let ground = match (ui.available_width() > 300.0, act.scene.ground.zones.is_empty()) {
        (true, true) => " of the ground in view now",
        (true, false) => " of the value in view now",
        (false, _) => " seen now",
    };
    egui::Sides::new().shrink_left().truncate().show(
        ui,
        |ui| ui.colored_label(theme::accent(), format!("{}{ground}", theme::percent(coverage, 0))),
        |ui| ui.label(survivors.color(if flying < mavs.len() { theme::danger() } else { theme::muted() })),
    );
}
