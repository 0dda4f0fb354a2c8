//! Takes pictures and films from the window itself, one frame for each step.

use std::{collections::VecDeque, io, sync::mpsc};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use egui::{Align2, Area, Frame, Order, Sense, Ui, vec2};

use super::encode::{self, Pixels};
use crate::{
    Error, Existing,
    app::{
        Screen,
        background::{Background, Task},
        command::{Command, Outbox},
        file_dialogs::Files,
        layout::Layout,
        notices::Notices,
        rescue::{RescueView, Theatre},
        swarm::Playback,
        what_if::WhatIf,
        widgets::{TimelineCommand, picture_area},
    },
    files::write_file_atomically,
};

/// Long enough for the menu that asked to have faded.
const SETTLING_SECONDS: f32 = 0.4;
/// A longer flight or disaster skips steps.
const MOST_FRAMES: usize = 300;
const WIDEST_FILM: u32 = 1600;
/// In hundredths of a second: the slowest that a frame may be, and the rest before the film starts again.
const LONGEST_DELAY: u16 = 8;
const LAST_DELAY: u16 = 150;

/// What to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shot {
    /// The middle of the screen, as a PNG.
    View,
    Window,
    /// The flight or disaster, as a GIF.
    Film,
}

/// A picture on its way from the graphics card, and the part of it that is wanted.
type Exposure = (mpsc::Receiver<Image>, Option<egui::Rect>);

struct Take {
    shot: Shot,
    /// The steps still to shoot.
    steps: VecDeque<usize>,
    frames: usize,
    settling: f32,
    /// What puts the timeline back as it was.
    afterwards: Vec<TimelineCommand>,
    /// It holds few, so that a slow encoder holds up the camera rather than filling the memory.
    exposures: Option<mpsc::SyncSender<Exposure>>,
    encoder: Task<io::Result<Vec<u8>>>,
}

#[derive(Resource, Default)]
pub struct Filming(Option<Take>);

impl Filming {
    pub fn is_active(&self) -> bool {
        self.0.is_some()
    }

    /// Keeps the pointer off the view, and shows a film's progress clear of it.
    pub fn ui(&self, ui: &Ui, outbox: &mut Outbox) {
        let Some(take) = &self.0 else { return };
        let window = ui.ctx().viewport_rect();
        Area::new("lens cap".into()).order(Order::Middle).fixed_pos(window.min).show(ui.ctx(), |ui| {
            ui.allocate_rect(window, Sense::click_and_drag());
        });
        if take.shot == Shot::Film {
            let place =
                Area::new("filming".into()).order(Order::Foreground).anchor(Align2::RIGHT_BOTTOM, vec2(-8.0, -8.0));
            place.show(ui.ctx(), |ui| {
                Frame::popup(ui.style()).shadow(egui::Shadow::NONE).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        ui.label(format!("Filming frame {} of {}", take.frames - take.steps.len(), take.frames));
                        outbox.button(ui, egui::Button::new("Cancel"), "Stop filming", Command::StopShooting);
                    });
                });
            });
        }
    }
}

fn develop((image, area): Exposure, widest: u32) -> Option<Pixels> {
    let mut image = image.recv().ok()?.try_into_dynamic().ok()?;
    if let Some(area) = area {
        image = image.crop_imm(area.left() as u32, area.top() as u32, area.width() as u32, area.height() as u32);
    }
    if image.width() > widest {
        image = image.thumbnail(widest, u32::MAX);
    }
    // A window's alpha means nothing.
    let opaque = image.to_rgb8().pixels().flat_map(|pixel| [pixel[0], pixel[1], pixel[2], u8::MAX]).collect();
    Some(Pixels { size: [image.width(), image.height()], rgba: opaque })
}

pub fn start(
    mut commands: MessageReader<Command>,
    (screen, playback, theatre): (Res<Screen>, Res<Playback>, Res<Theatre>),
    (mut filming, mut notices, mut outbox): (ResMut<Filming>, ResMut<Notices>, ResMut<Outbox>),
    (what_if, rescue_view, background): (Res<WhatIf>, Res<RescueView>, Res<Background>),
) {
    let has_nothing_moving = what_if.shown().is_some() || *screen == Screen::Rescue && !rescue_view.shows_map();
    for command in commands.read() {
        let shot = match *command {
            Command::Shoot(Shot::Film) if has_nothing_moving => {
                notices.error(&Error::Input(
                    "Only a flight or a disaster's map can be filmed; show one first.".to_owned(),
                ));
                continue;
            }
            Command::Shoot(shot) if !filming.is_active() => shot,
            Command::StopShooting => {
                filming.0.take().into_iter().flat_map(|take| take.afterwards).for_each(|command| outbox.send(command));
                continue;
            }
            _ => continue,
        };
        let timeline = if *screen == Screen::Rescue { &theatre.timeline } else { &playback.timeline };
        let (steps, stride) = match (shot, timeline.end()) {
            (Shot::Film, end) => {
                let stride = end.div_ceil(MOST_FRAMES).max(1);
                ((0..end).step_by(stride).chain([end]).collect(), stride)
            }
            _ => (VecDeque::from([timeline.step()]), 1),
        };
        let delay = ((100.0 * stride as f32 / timeline.steps_a_second()).round() as u16).min(LONGEST_DELAY);
        let (frames, (exposures, inbox)) = (steps.len(), mpsc::sync_channel(4));
        let encoder = background.spawn(move |_, _| {
            let widest = if shot == Shot::Film { WIDEST_FILM } else { u32::MAX };
            let mut pictures = inbox.into_iter().map_while(|exposure| develop(exposure, widest));
            match shot {
                Shot::Film => encode::gif(pictures.zip(std::iter::repeat_n(delay, frames - 1).chain([LAST_DELAY]))),
                _ => pictures.next().ok_or_else(|| io::Error::other("the window gave no picture"))?.png(),
            }
        });
        let hold = TimelineCommand::Seek(timeline.step());
        outbox.send(hold);
        notices.hush();
        let afterwards = [hold].into_iter().chain(timeline.playing.then_some(TimelineCommand::PlayOrPause)).collect();
        let exposures = Some(exposures);
        filming.0 = Some(Take { shot, steps, frames, settling: SETTLING_SECONDS, afterwards, exposures, encoder });
    }
}

/// Goes to the next step, and asks for the frame that will show it.
pub fn shoot(
    mut commands: Commands,
    (time, layout, screen): (Res<Time>, Res<Layout>, Res<Screen>),
    (mut filming, mut timeline): (ResMut<Filming>, MessageWriter<Command>),
    (mut files, mut notices, background): (ResMut<Files>, ResMut<Notices>, Res<Background>),
) {
    let Some(take) = &mut filming.0 else { return };
    if let Some(encoded) = take.encoder.poll() {
        timeline.write_batch(take.afterwards.drain(..).map(Command::from));
        let encoded =
            encoded.and_then(|bytes| bytes.map_err(|cause| Error::Failed(format!("No picture was made: {cause}"))));
        if let Some(bytes) = notices.report(encoded) {
            let name = format!("{:?}.{}", *screen, if take.shot == Shot::Film { "gif" } else { "png" }).to_lowercase();
            files.save_as(&background, name, move |_, path| {
                write_file_atomically(path, Existing::Replace, |out| out.write_all(&bytes))
            });
        }
        filming.0 = None;
        return;
    }
    take.settling -= time.delta_secs().min(SETTLING_SECONDS / 4.0);
    let (Some(&step), Some(exposures), true) = (take.steps.front(), &take.exposures, take.settling <= 0.0) else {
        return;
    };
    let area = layout.context().and_then(picture_area).filter(|_| take.shot != Shot::Window);
    let (picture, exposure) = mpsc::channel();
    if exposures.try_send((exposure, area)).is_ok() {
        timeline.write(TimelineCommand::Seek(step).into());
        let deliver = move |captured: On<ScreenshotCaptured>| drop(picture.send(captured.image.clone()));
        commands.spawn(Screenshot::primary_window()).observe(deliver);
        take.steps.pop_front();
        take.exposures.take_if(|_| take.steps.is_empty());
    }
}
