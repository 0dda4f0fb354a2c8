//! Drawing a mission with the mouse.

use egui::{Color32, CursorIcon, DragValue, Pos2, Response, Sense, Sides, Ui, WidgetInfo, WidgetType, vec2};

use super::{SwarmCommand, evolution::Evolution, glyph::paint_dart, mission_paint::MissionPainter};
use crate::{
    Result,
    app::{
        command::Outbox,
        theme::{self, Fade},
        widgets::{Viewport, tabs},
    },
    evolve::Scene,
    parameter::{List, ListItem},
    swarm::{Shape, Zone},
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tool {
    #[default]
    Obstacle,
    Zone,
    StartArea,
}

pub struct MissionEditor {
    tool: Tool,
    is_round: bool,
    value: u32,
    /// Why the last shape was not taken.
    fault: Option<String>,
}

impl Default for MissionEditor {
    fn default() -> Self {
        Self { tool: Tool::default(), is_round: false, value: 5, fault: None }
    }
}

fn edit<T: ListItem, const MOST: usize>(list: &mut List<T, MOST>, change: impl FnOnce(&mut Vec<T>)) -> Result<()> {
    let mut items = list.to_vec();
    change(&mut items);
    List::try_from(items).map(|changed| *list = changed)
}

impl MissionEditor {
    pub fn ui(&mut self, ui: &mut Ui, evolution: &Evolution, outbox: &mut Outbox) {
        Sides::new().show(
            ui,
            |ui| self.tools_ui(ui),
            |ui| outbox.button(ui, theme::primary("Done"), "Back to the flights", SwarmCommand::DrawMission(false)),
        );
        match self.fault.as_deref().or(evolution.refusal()) {
            Some(fault) => ui.label(theme::note(fault).color(theme::danger())),
            None => ui.label(theme::note(
                "Drag to draw. Right-click a shape to remove it. Ctrl+Z undoes, and File, Save scene keeps it.",
            )),
        };

        let mut scene = evolution.settings().clone();
        let (mission, room) = (scene.to_mission(), ui.available_rect_before_wrap());
        let response = ui
            .interact(room, ui.id().with("mission"), Sense::CLICK | Sense::DRAG)
            .on_hover_cursor(CursorIcon::Crosshair);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "The mission"));
        let projection = Viewport::default().project(vec2(scene.arena.width as f32, scene.arena.height as f32), room);
        let painter = MissionPainter { painter: &ui.painter_at(room), projection, mission: &mission };
        painter.paint_ground();
        painter.paint_features();
        for place in evolution.starting_places() {
            let radius = (scene.mav.radius as f32 * projection.scale).max(2.5);
            paint_dart(painter.painter, projection.point(place.to_units()), radius, 0.0, theme::text());
        }

        let drawn = self.dragged_shape(ui, &response, &painter);
        let outcome = match (&drawn, response.interact_pointer_pos()) {
            (Some(shape), _) if response.drag_stopped() => self.add(shape.clone(), &mut scene),
            (_, Some(pointer)) if response.secondary_clicked() => remove_at(pointer, &painter, &mut scene),
            _ => {
                if let Some(shape) = &drawn {
                    painter.paint_shape(shape, Color32::WHITE.faded(0.15), (1.5, theme::accent()));
                }
                return;
            }
        };
        self.fault = outcome.err().map(|fault| format!("That was not added: {fault}."));
        outbox.send(SwarmCommand::Tune(scene.into()));
    }

    fn tools_ui(&mut self, ui: &mut Ui) {
        tabs(
            ui,
            &mut self.tool,
            [(Tool::Obstacle, "Obstacle"), (Tool::Zone, "Valued ground"), (Tool::StartArea, "Start area")],
        );
        ui.separator();
        tabs(ui, &mut self.is_round, [(false, "Rectangle"), (true, "Circle")]);
        if self.tool == Tool::Zone {
            let value = DragValue::new(&mut self.value).range(0..=Zone::MAX_VALUE).speed(0.1).prefix("×");
            ui.add(value).on_hover_text("What this ground is worth.");
        }
    }

    /// From where the drag began: a corner to its opposite, or a centre to the rim. It snaps to whole units.
    fn dragged_shape(&self, ui: &Ui, response: &Response, painter: &MissionPainter) -> Option<Shape> {
        let origin = response.id.with("origin");
        if let Some(press) =
            ui.input(|input| input.pointer.press_origin()).filter(|_| response.is_pointer_button_down_on())
        {
            ui.data_mut(|data| data.insert_temp(origin, press));
        }
        let is_drawing =
            response.dragged_by(egui::PointerButton::Primary) || response.drag_stopped_by(egui::PointerButton::Primary);
        let ends = [ui.data(|data| data.get_temp(origin))?, response.interact_pointer_pos().filter(|_| is_drawing)?];
        let [from, to] = ends
            .map(|end: Pos2| Pos2::from(painter.projection.place(painter.walls().clamp(end))).round().max(Pos2::ZERO));
        let (corner, size) = (from.min(to), (to - from).abs());
        let shape = match self.is_round {
            true => Shape::Circle { x: from.x, y: from.y, radius: size.length().round() },
            false => Shape::Rect { x: corner.x, y: corner.y, width: size.x, height: size.y },
        };
        shape.is_valid().then_some(shape)
    }

    fn add(&self, area: Shape, scene: &mut Scene) -> Result<()> {
        match self.tool {
            Tool::Obstacle => edit(&mut scene.arena.obstacles, |shapes| shapes.push(area)),
            Tool::Zone => edit(&mut scene.ground.zones, |zones| zones.push(Zone { area, value: self.value })),
            Tool::StartArea => edit(&mut scene.start.area, |shapes| *shapes = vec![area]),
        }
    }
}

/// Removes the uppermost shape there.
fn remove_at(pointer: Pos2, painter: &MissionPainter, scene: &mut Scene) -> Result<()> {
    let is_hit = |shape: &Shape| match (shape, painter.bounds(shape)) {
        (Shape::Rect { .. }, bounds) => bounds.contains(pointer),
        (Shape::Circle { .. }, bounds) => bounds.center().distance(pointer) <= bounds.width() / 2.0,
    };
    if let Some(index) = scene.arena.obstacles.iter().rposition(is_hit) {
        edit(&mut scene.arena.obstacles, |shapes| _ = shapes.remove(index))
    } else if let Some(index) = scene.ground.zones.iter().rposition(|zone| is_hit(&zone.area)) {
        edit(&mut scene.ground.zones, |zones| _ = zones.remove(index))
    } else {
        edit(&mut scene.start.area, |shapes| shapes.retain(|shape| !is_hit(shape)))
    }
}
