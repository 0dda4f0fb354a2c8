//! `ruleswarm tour`

use std::path::PathBuf;

use clap::Args;

use super::{open::OpenCommand, options::CommonOptions};
use crate::{Result, document::Document, study::tour::Tour};

#[derive(Args)]
pub struct TourCommand {
    /// A tour file; `ruleswarm scenes tour` prints the built-in one to start from
    #[arg(default_value = "tour")]
    file: PathBuf,
    #[command(flatten)]
    options: CommonOptions,
}

impl TourCommand {
    pub fn run(self) -> Result<()> {
        let document = Document::Tour(Tour::open(&self.file)?);
        OpenCommand { path: self.file, scenario_file: None, options: self.options }.show_document(document)
    }
}
