//! The middle of the screen: the city, its legend and the timeline.

use egui::{Align, CursorIcon, Label, Layout, Panel, Rect, RichText, Sense, Sides, Ui, UiBuilder, vec2};

use super::{
    RescueCommand,
    city_paint::CityPainter,
    entities::People,
    moment::{Moments, Perspective},
    palette,
    replay::{Fate, Replay},
    screen::RescueView,
    theatre::{Selection, Theatre},
};
use crate::{
    app::{
        command::Outbox,
        theme::{self, Fade},
        widgets::{fit_button, mark_picture_area},
    },
    rescue::disaster::Tally,
};

const PICKING_REACH: f32 = 12.0;
/// Room around the city for the markers at its edge, in points.
const MARGIN: f32 = 12.0;
const TITLE_HEIGHT: f32 = 24.0;

pub struct MapPanel<'a, 'w, 's> {
    pub theatre: &'a Theatre,
    pub replay: &'a Replay,
    pub moments: &'a Moments,
    pub people: &'a People<'w, 's>,
    pub view: &'a mut RescueView,
    pub outbox: &'a mut Outbox,
}

impl<'a> MapPanel<'a, '_, '_> {
    pub fn ui(&mut self, ui: &mut Ui) {
        theme::footer(Panel::bottom("disaster controls")).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let rail = self.theatre.timeline.ui(ui, "disaster", "cycle", self.outbox);
            self.marks_ui(ui, rail);
        });
        self.caption_ui(ui);
        self.maps_ui(ui, None);
    }

    /// The maps under the time and the count of the living, in large type.
    pub fn stage_ui(&mut self, ui: &mut Ui, names: Option<&[String; 2]>) {
        let cycle = self.theatre.timeline.step();
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(format!("{cycle} minutes after the quake")).size(15.0).color(theme::muted()))
        });
        self.maps_ui(ui, names);
    }

    fn maps_ui(&mut self, ui: &mut Ui, names: Option<&[String; 2]>) {
        let room = ui.available_rect_before_wrap();
        let replays: Vec<&Replay> = [self.replay].into_iter().chain(self.rival()).collect();
        let width = room.width() / replays.len() as f32;
        // A fitted map leaves room on two of its sides, which a picture does without.
        let fitted = (vec2(width, room.height() - TITLE_HEIGHT) / egui::Vec2::from(self.replay.size.to_array()))
            .min_elem()
            * self.replay.size;
        let size = match self.view.viewport == Default::default() {
            true => vec2(fitted.x.max(width.min(330.0)), fitted.y + TITLE_HEIGHT),
            false => vec2(width, room.height()),
        };
        let all = Rect::from_center_size(room.center(), size * vec2(replays.len() as f32, 1.0));
        mark_picture_area(ui, all);
        for (side, replay) in replays.into_iter().enumerate() {
            let room = Rect::from_min_size(all.min + vec2(size.x * side as f32, 0.0), size);
            ui.scope_builder(UiBuilder::new().max_rect(room).id_salt(side), |ui| {
                let Tally { civilians_alive, civilians_saved, .. } =
                    replay.recording.frames[self.theatre.timeline.step()].tally;
                let name = names.map_or(&replay.recording.dispatcher, |names| &names[side]);
                let title = RichText::new(format!("{name}: {civilians_alive} alive, {civilians_saved} saved"));
                let title = if names.is_some() {
                    title.font(theme::strong_font(18.0))
                } else {
                    title.font(theme::strong_font(13.0))
                };
                ui.vertical_centered(|ui| ui.add(Label::new(title).truncate()));
                self.map_ui(ui, side, replay);
            });
        }
    }

    fn rival(&self) -> Option<&'a Replay> {
        self.theatre.replays()[1].filter(|rival| self.moments.0[1].is_of(rival)).map(|rival| &**rival)
    }

    /// Who has kept more alive in `cycle`.
    fn lead(&self, rival: &Replay, cycle: usize) -> String {
        let [own, other] = [self.replay, rival].map(|replay| replay.recording.frames[cycle].tally.civilians_alive);
        let leader = &if own > other { self.replay } else { rival }.recording.dispatcher;
        match own.abs_diff(other) {
            0 => "A tie".to_owned(),
            1 => format!("{leader} 1 life ahead"),
            lives => format!("{leader} {lives} lives ahead"),
        }
    }

    fn caption_ui(&mut self, ui: &mut Ui) {
        let tally = self.replay.recording.frames[self.theatre.timeline.step()].tally;
        let leads = self.rival().map(|rival| {
            [self.theatre.timeline.step(), rival.recording.last_cycle()].map(|cycle| self.lead(rival, cycle))
        });
        let counts = |ui: &mut Ui| {
            if let Some([now, at_end]) = leads {
                ui.add(Label::new(RichText::new(now).heading()).truncate());
                ui.add(Label::new(theme::note(format!("At the end: {at_end}"))).truncate());
                return;
            }
            ui.label(RichText::new(format!("{} of {} alive", tally.civilians_alive, tally.civilians)).heading());
            ui.colored_label(palette::buried(), format!("{} buried", tally.civilians_buried));
            ui.colored_label(theme::accent(), format!("{} saved", tally.civilians_saved));
            ui.add(
                Label::new(
                    RichText::new(format!("{} lost to fire", theme::percent(1.0 - tally.standing_share, 0)))
                        .color(palette::flame()),
                )
                .truncate(),
            );
        };
        let has_room = ui.available_width() > 620.0;
        let mut controls = |ui: &mut Ui| {
            fit_button(ui, self.outbox);
            ui.spacing_mut().item_spacing.x = 2.0;
            for (perspective, label, help) in [
                (
                    Perspective::Centre,
                    if has_room { "What the centre knows" } else { "Heard" },
                    "Only what has reached the Ambulance Centre by radio. Dark is unseen.",
                ),
                (Perspective::Truth, "Truth", "The city as it is, which no agent can see."),
            ] {
                let button =
                    egui::Button::new(RichText::new(label).small()).selected(self.view.perspective == perspective);
                if ui.add(button).on_hover_text(help).clicked() {
                    self.view.perspective = perspective;
                    ui.ctx().request_repaint();
                }
            }
        };
        if has_room {
            Sides::new().shrink_left().show(ui, counts, controls);
        } else {
            // In the corner, beside the tabs.
            let corner = ui.max_rect().with_max_y(ui.max_rect().top() + ui.spacing().interact_size.y);
            controls(&mut ui.new_child(UiBuilder::new().max_rect(corner).layout(Layout::right_to_left(Align::Center))));
            ui.horizontal(counts);
        }
    }

    fn map_ui(&mut self, ui: &mut Ui, side: usize, replay: &Replay) {
        let (canvas, size) = (ui.available_rect_before_wrap(), egui::Vec2::from(self.replay.size.to_array()));
        let response = ui.interact(canvas.shrink(MARGIN), ui.id().with(("map", side)), Sense::CLICK | Sense::DRAG);
        self.view.viewport.interact(ui, &response, size);
        let painter = CityPainter {
            painter: &ui.painter_at(canvas),
            projection: self.view.viewport.project(size, response.rect),
            replay,
            moment: &self.moments.0[side],
            cycle: self.theatre.timeline.step(),
            perspective: self.view.perspective,
            layers: self.view.layers,
        };
        let highlighted = match self.theatre.selection() {
            None => Vec::new(),
            Some(Selection::Person(person)) => vec![person],
            Some(Selection::Decision(index)) => {
                let decision = &self.replay.recording.decisions[index];
                // The rival has the same victim, but not the same team.
                let team = decision.team.iter().filter(|_| side == 0);
                team.map(|&(member, _)| member).chain([decision.victim.person]).collect()
            }
        };
        let people = self.people.on(side);
        painter.paint_city();
        painter.paint_people(&people, &highlighted);

        let pointed_at = response.hover_pos().filter(|_| side == 0).and_then(|pointer| {
            let gaps = people
                .iter()
                .filter(|person| painter.is_drawn(person))
                .map(|(identity, appearance)| (painter.spot(appearance).distance(pointer), identity.id));
            gaps.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(gap, _)| gap <= PICKING_REACH).map(|(_, person)| person)
        });
        if pointed_at.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        if response.clicked() {
            self.outbox.send(RescueCommand::Select(pointed_at.map(Selection::Person)));
        }
    }

    /// Three rows of ticks under the scrubber.
    fn marks_ui(&self, ui: &mut Ui, rail: Rect) {
        const ROW: f32 = 10.0;
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 3.0 * ROW), Sense::hover());
        let recording = &self.replay.recording;
        let fates = |cycle_of: fn(Fate) -> Option<usize>| {
            self.replay.fates.iter().flatten().filter_map(|&fate| cycle_of(fate)).collect()
        };
        let rows: [(&str, _, Vec<usize>); 3] = [
            ("dispatches", theme::text(), recording.decisions.iter().map(|decision| decision.cycle as usize).collect()),
            (
                "rescues",
                theme::accent(),
                fates(|fate| if let Fate::Rescued(cycle) = fate { Some(cycle) } else { None }),
            ),
            ("deaths", theme::danger(), fates(|fate| if let Fate::Died(cycle) = fate { Some(cycle) } else { None })),
        ];
        for (row, (name, colour, cycles)) in rows.into_iter().enumerate() {
            let middle = room.top() + (row as f32 + 0.5) * ROW;
            let label_at = egui::pos2(rail.left() - 12.0, middle);
            ui.painter().text(label_at, egui::Align2::RIGHT_CENTER, name, egui::FontId::proportional(10.0), colour);
            for cycle in cycles {
                let x = egui::lerp(rail.x_range(), cycle as f32 / recording.last_cycle().max(1) as f32);
                let strength = if cycle <= self.theatre.timeline.step() { 0.95 } else { 0.4 };
                ui.painter().vline(x, middle - 3.0..=middle + 3.0, (1.2, colour.faded(strength)));
            }
        }
    }
}
