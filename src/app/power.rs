//! Draws frames only while something moves.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    render::renderer::RenderAdapterInfo,
    window::{RequestRedraw, WindowResized},
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};
use wgpu_types::DeviceType;

use super::{
    Screen,
    command::Outbox,
    export::Filming,
    notices::Notices,
    rescue::{Theatre, Trainer},
    stage::Guide,
    swarm::{Appraisal, Evolution, Playback},
    what_if::WhatIf,
};

/// How long a still window sleeps. Input and finished work wake it sooner.
const SLEEP: Duration = Duration::from_secs(3600);
/// How long it sleeps while something is soon due. Constant, since Bevy draws whenever the mode changes.
const DOZE: Duration = Duration::from_secs(2);

/// Follows work that the user is waiting for. Without a graphics card, more frames would take its cores.
const SPARING: UpdateMode = UpdateMode::Reactive {
    wait: Duration::from_millis(80),
    react_to_device_events: false,
    react_to_user_events: false,
    react_to_window_events: true,
};

/// Whether frames come at the `SPARING` pace.
#[derive(Resource, Clone, Default)]
struct IsSparing(Arc<AtomicBool>);

/// Lets any thread ask for a frame, unless one is soon due anyway.
pub fn waker(app: &mut App) -> impl Fn() + Clone + Send + Sync + use<> {
    let events = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let is_sparing = app.init_resource::<IsSparing>().world().resource::<IsSparing>().clone();
    move || {
        if !is_sparing.0.load(Ordering::Relaxed) {
            events.send_event(WinitUserEvent::WakeUp).ok();
        }
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(FrameBegan(Instant::now()))
        .add_systems(First, |mut began: ResMut<FrameBegan>| began.0 = Instant::now())
        .add_systems(Last, (choose_update_mode, log_frame));
}

fn choose_update_mode(
    (screen, evolution, playback, theatre): (Res<Screen>, Res<Evolution>, Res<Playback>, Res<Theatre>),
    (notices, outbox, filming): (Res<Notices>, Res<Outbox>, Res<Filming>),
    (what_if, appraisal, guide): (Res<WhatIf>, Res<Appraisal>, Option<Res<Guide>>),
    (trainer, adapter, is_sparing): (Res<Trainer>, Res<RenderAdapterInfo>, Res<IsSparing>),
    mut settings: ResMut<WinitSettings>,
    mut resized: MessageReader<WindowResized>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let is_playing = match *screen {
        _ if what_if.shown().is_some() => false,
        Screen::Swarm => playback.timeline.playing,
        Screen::Rescue => theatre.timeline.playing,
        Screen::Experiments => false,
    };
    let has_work = evolution.is_flat_out() || trainer.is_running() || appraisal.is_simplifying();
    let is_working = has_work && !filming.is_active() && guide.is_none();
    let mode = if is_working && (adapter.device_type == DeviceType::Cpu || !is_playing) {
        SPARING
    } else if is_playing || filming.is_active() || guide.is_some_and(|guide| guide.is_moving()) {
        UpdateMode::Continuous
    } else if notices.is_fading() || evolution.awaits_checkpoint() {
        UpdateMode::reactive_low_power(DOZE)
    } else {
        UpdateMode::reactive_low_power(SLEEP)
    };
    is_sparing.0.store(mode == SPARING, Ordering::Relaxed);
    // A stakeholder may be watching while another window has the focus.
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
    // The panels take a new size only in the frame after it.
    if resized.read().count() > 0 || !outbox.is_empty() {
        redraw.write(RequestRedraw);
    }
}

#[derive(Resource)]
struct FrameBegan(Instant);

/// How long our own part of a frame took, without the renderer's. The benchmarks read it, with `RUST_LOG=ruleswarm=debug`.
fn log_frame(began: Res<FrameBegan>) {
    debug!("frame, µs: {}", began.0.elapsed().as_micros());
}
