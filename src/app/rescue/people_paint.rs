//! Draws people, and the lines from platoons to their work.

use egui::{Pos2, Rect, Shape, Vec2};

use super::{
    city_paint::CityPainter,
    entities::{Appearance, Identity},
    palette,
};
use crate::{
    app::{
        theme::{self, Fade},
        widgets::Swatch,
    },
    city::{BuildingId, PersonKind},
    rescue::{
        disaster::PersonId,
        team::{Behaviour, Intent, PlatoonOrder},
    },
};

pub fn swatch_of(kind: PersonKind) -> Swatch {
    [Swatch::Square, Swatch::Triangle, Swatch::Diamond, Swatch::Dot][kind as usize]
}

impl CityPainter<'_> {
    fn marker_size(&self) -> f32 {
        (7.0 * self.projection.scale).clamp(6.0, 15.0)
    }

    /// Where someone is drawn. A crowd spreads like the seeds of a sunflower.
    pub fn spot(&self, appearance: &Appearance) -> Pos2 {
        const GOLDEN_ANGLE: f32 = 2.399_963;
        let rank = appearance.crowding as f32;
        self.point(appearance.position) + Vec2::angled(rank * GOLDEN_ANGLE) * rank.sqrt() * self.marker_size() * 0.72
    }

    pub fn is_drawn(&self, (identity, appearance): &(Identity, Appearance)) -> bool {
        appearance.is_known
            && if appearance.hp == 0 { self.layers.dead } else { self.layers.people[identity.kind as usize] }
    }

    /// `highlighted` are ringed.
    pub fn paint_people(&self, people: &[(Identity, Appearance)], highlighted: &[PersonId]) {
        let drawn = || people.iter().filter(|person| self.is_drawn(person));
        if self.layers.jobs {
            drawn().for_each(|person| self.paint_job(person));
        }
        // Civilians go under the platoons, except for passengers.
        let is_underneath = |(identity, appearance): &&(Identity, Appearance)| {
            identity.kind == PersonKind::Civilian && !appearance.is_carried
        };
        drawn()
            .filter(is_underneath)
            .chain(drawn().filter(|person| !is_underneath(person)))
            .for_each(|person| self.paint_person(person));
        for (_, appearance) in drawn().filter(|(identity, _)| highlighted.contains(&identity.id)) {
            self.painter.circle_stroke(self.spot(appearance), self.marker_size() * 0.5 + 5.0, (2.0, theme::accent()));
        }
    }

    fn paint_job(&self, (identity, appearance): &(Identity, Appearance)) {
        let recording = &self.replay.recording;
        // What it does on the way to the next cycle is recorded with that one.
        let intent = self.replay.figure((self.cycle + 1).min(recording.last_cycle()), identity.id).intent;
        let line_to = |building: BuildingId| {
            [self.spot(appearance), self.point(recording.streets.buildings[building].position_m)]
        };
        match intent {
            Intent(Behaviour::GoToVictim | Behaviour::Dig, Some(PlatoonOrder::Rescue { building, .. })) => {
                self.painter.extend(Shape::dashed_line(&line_to(building), (1.0, theme::ink().faded(0.6)), 6.0, 4.0));
            }
            Intent(Behaviour::Extinguish, Some(PlatoonOrder::FightFire(building))) => {
                _ = self.painter.line_segment(line_to(building), (2.0, theme::accent()))
            }
            _ => {}
        }
    }

    fn paint_person(&self, (identity, appearance): &(Identity, Appearance)) {
        let (centre, is_civilian) = (self.spot(appearance), identity.kind == PersonKind::Civilian);
        let size = self.marker_size()
            * if appearance.is_carried {
                0.55
            } else if is_civilian {
                0.8
            } else {
                1.15
            };
        let (colour, rim) = match appearance.hp {
            0 => (palette::DEAD, theme::muted()),
            hp if is_civilian => (palette::of_health(hp), theme::backdrop()),
            _ => (palette::of_kind(identity.kind), theme::backdrop()),
        };
        let square = |side: f32| Rect::from_center_size(centre, Vec2::splat(side));
        if appearance.is_buried && appearance.hp > 0 && self.layers.buried {
            self.painter.circle_stroke(centre, size * 0.5 + 1.8, (1.4, palette::buried()));
        }
        swatch_of(identity.kind).paint(self.painter, square(size + 2.0), rim);
        swatch_of(identity.kind).paint(self.painter, square(size), colour);
    }
}
