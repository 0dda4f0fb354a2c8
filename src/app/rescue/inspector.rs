//! One person or one decision, in words.

use egui::{Color32, RichText, Ui};

use super::{
    palette,
    replay::{Fate, Replay},
};
use crate::{
    app::theme,
    city::PersonKind,
    rescue::{
        disaster::{DisasterRules, PersonId},
        dispatch::Ending,
        recording::PersonState,
        team::{Decision, Intent, PlatoonOrder},
    },
};

/// How a job ended, and when if it did.
pub fn outcome(replay: &Replay, decision: &Decision) -> (&'static str, Option<usize>, Color32) {
    match (decision.report, replay.fates[decision.victim.person]) {
        (Some(report), _) if report.ending == Ending::GivenUp => {
            ("given up", Some(report.cycle as usize), theme::muted())
        }
        (Some(report), Some(Fate::Died(cycle))) if report.ending == Ending::Burned => {
            ("burned", Some(cycle), theme::danger())
        }
        (Some(report), Some(Fate::Died(_))) if report.ending == Ending::Saved => {
            ("saved", Some(report.cycle as usize), theme::accent())
        }
        (_, Some(Fate::Rescued(cycle))) => ("saved", Some(cycle), theme::accent()),
        (_, Some(Fate::Died(cycle))) => ("died", Some(cycle), theme::danger()),
        (_, None) => ("unfinished", None, theme::muted()),
    }
}

fn condition(hp: u32, damage: u32, buried: u32) -> String {
    let losing = if damage > 0 { format!(", losing {damage} a cycle") } else { String::new() };
    let buried = if buried > 0 { format!("; buried {buried} deep") } else { String::new() };
    format!("{hp} HP{losing}{buried}")
}

pub fn decision_ui(ui: &mut Ui, replay: &Replay, decision: &Decision) {
    let victim = &decision.victim;
    ui.label(theme::strong(format!("Cycle {}: {}", decision.cycle, replay.name(victim.person))));
    ui.label(condition(victim.hp, victim.damage, victim.buriedness));
    let prospect = if victim.dies_at as usize > replay.recording.last_cycle() {
        "Expected to outlive the disaster".to_owned()
    } else {
        format!("Expected to die at cycle {}", victim.dies_at)
    };
    ui.label(theme::note(format!("{prospect}; chosen from {} waiting.", decision.waiting_victim_count)));

    let number = |member: PersonId| replay.name(member).rsplit(' ').next().unwrap_or_default().to_owned();
    let members = |late: bool| -> Vec<String> {
        decision
            .team
            .iter()
            .filter(|&&(_, sent)| (sent > decision.cycle) == late)
            .map(|&(member, _)| number(member))
            .collect()
    };
    let later = Some(members(true))
        .filter(|late| !late.is_empty())
        .map(|late| format!("; {} joined or took over later", late.join(", ")));
    ui.label(format!(
        "Team of {}: ambulance {}{}",
        decision.requested_team_size,
        members(false).join(", "),
        later.unwrap_or_default()
    ));

    let (word, cycle, colour) = outcome(replay, decision);
    let when = cycle.map(|cycle| format!(" at cycle {cycle}")).unwrap_or_default();
    let effort =
        decision.report.map(|report| format!(", after {} ambulance-cycles", report.effort)).unwrap_or_default();
    ui.colored_label(colour, format!("Outcome: {word}{when}{effort}"));
}

pub fn person_ui(ui: &mut Ui, replay: &Replay, person: PersonId, cycle: usize) {
    let (kind, figure) = (replay.recording.person_kinds[person], replay.figure(cycle, person));
    ui.label(theme::strong(replay.name(person)).color(palette::of_kind(kind)));
    if let Some(Fate::Died(died)) = replay.fates[person].filter(|_| figure.hp == 0) {
        ui.label(format!("Died at cycle {died}."));
        return;
    }
    ui.label(condition(figure.hp, figure.damage, figure.buriedness));
    if kind == PersonKind::Civilian {
        ui.label(whereabouts(replay, figure));
        return;
    }
    if kind == PersonKind::FireBrigade {
        let capacity_litres = DisasterRules::ROBOCUP_2004.tank_capacity_litres;
        ui.label(format!(
            "Tank {} full",
            theme::percent(f64::from(figure.water_litres) / f64::from(capacity_litres), 0)
        ));
    }
    let Intent(behaviour, order) = figure.intent;
    for (level, name) in [(3, "Own needs"), (2, "Orders"), (1, "Search"), (0, "Nothing to do")] {
        ui.label(if level == behaviour.level() {
            RichText::new(format!("{level}  {}", behaviour.description())).color(theme::accent())
        } else {
            theme::note(format!("{level}   {name}"))
        })
        .on_hover_text("Its behaviours form a stack, and the highest that applies holds it (subsumption).");
    }
    if let Some(order) = order {
        ui.label(theme::note(format!("Order: {}", describe_order(replay, order))));
    }
}

fn whereabouts(replay: &Replay, figure: &PersonState) -> String {
    match (figure.carrier, figure.location.building()) {
        (Some(carrier), _) => format!("Carried by {}", replay.name(carrier)),
        (None, Some(building)) if replay.recording.refuges.contains(&building) => "Safe in a refuge".to_owned(),
        (None, Some(_)) if figure.damage > 0 => "Waiting for an ambulance".to_owned(),
        (None, Some(_)) => "Indoors".to_owned(),
        (None, None) => "Walking to a refuge".to_owned(),
    }
}

fn describe_order(replay: &Replay, order: PlatoonOrder) -> String {
    match order {
        PlatoonOrder::Rescue { victim, .. } => return format!("rescue {}", replay.name(victim)),
        PlatoonOrder::FightFire(_) => "fight a fire",
        PlatoonOrder::ClearRoute(_) => "open a way for someone who is blocked",
        PlatoonOrder::ClearNearestLongRoad => "clear the nearest LongRoad",
        PlatoonOrder::ClearLongRoad(_) => "clear one of the most used LongRoads",
        PlatoonOrder::ClearAround(_) => "clear around a refuge",
        PlatoonOrder::ClearNearestRoad => "clear the nearest road",
    }
    .to_owned()
}
