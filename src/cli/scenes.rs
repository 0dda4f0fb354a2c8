//! `ruleswarm scenes`

use clap::Args;
use serde::Serialize;

use super::{
    error::ArgumentError,
    output::{print_json, print_result},
};
use crate::{
    Result,
    document::list_built_ins,
    evolve::Scene,
    files::{self, FileKind, format_suggestion},
    rescue::RescueSettings,
    study::{Experiment, tour::Tour},
};

#[derive(Args)]
pub struct ScenesCommand {
    /// The scene to print, as a commented file
    name: Option<String>,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct SceneListReport {
    scenes: Vec<SceneReport>,
}

#[derive(Serialize)]
struct SceneReport {
    name: &'static str,
    summary: &'static str,
}

impl ScenesCommand {
    pub fn run(self) -> Result<()> {
        match &self.name {
            Some(name) => self.print_scene(name),
            None => self.print_scene_list(),
        }
    }

    fn print_scene(&self, name: &str) -> Result<()> {
        let Some(scene) = list_built_ins().find(|scene| scene.name.eq_ignore_ascii_case(name)) else {
            let names: Vec<&str> = list_built_ins().map(|scene| scene.name).collect();
            return Err(ArgumentError::UnknownScene {
                name: name.to_owned(),
                suggestion: format_suggestion(name, &names),
            }
            .into());
        };
        if !self.json {
            return print_result(scene.text);
        }
        match files::detect_file_kind(scene.text)? {
            FileKind::City => print_json(&files::parse_ron::<RescueSettings>(scene.text)?),
            FileKind::Experiment => print_json(&files::parse_ron::<Experiment>(scene.text)?),
            FileKind::Tour => print_json(&files::parse_ron::<Tour>(scene.text)?),
            _ => print_json(&Scene::from_ron(scene.text)?),
        }
    }

    fn print_scene_list(&self) -> Result<()> {
        let scenes = list_built_ins().map(|scene| SceneReport { name: scene.name, summary: scene.summary });
        if self.json {
            print_json(&SceneListReport { scenes: scenes.collect() })
        } else {
            print_result(&scenes.map(|scene| format!("{:<18}{}\n", scene.name, scene.summary)).collect::<String>())
        }
    }
}
