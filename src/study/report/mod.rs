//! Self-contained HTML reports, with their figures as inline SVG.

mod claim;

use std::{fs, path::Path};

use html_escape::encode_text;

pub use self::claim::Claim;
pub(crate) use self::claim::LabelledDifference;
use crate::{
    Existing, Result,
    figure::{Figure, FigureStyle, Marks},
    files::{compute_checksum, write_file_atomically},
};

/// The file name of the report in an output directory.
pub const REPORT_FILE: &str = "report.html";

const STYLE: &str = "body{font:16px/1.5 system-ui,sans-serif;max-width:78rem;margin:2rem auto;padding:0 1rem;color:#1c2128}\
    p{max-width:52rem}table{border-collapse:collapse;margin:1rem 0}td{font-variant-numeric:tabular-nums}\
    th,td{padding:.3rem .8rem;border-bottom:1px solid #d5dae0;text-align:left}svg{max-width:100%;vertical-align:top}";

const PAGE_START: &str = "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">";
const PAGE_END: &str = "</html>\n";
/// The start of the comment at the end of a page, whose checksum distinguishes a generated page from an edited one.
const CHECKSUM_START: &str = "<!-- checksum ";

/// The height of a figure that has one row for each category: its axis and margins, each row, and the minimum.
const FIGURE_MARGIN_MM: f64 = 18.0;
const FIGURE_ROW_HEIGHT_MM: f64 = 6.0;
const MIN_FIGURE_HEIGHT_MM: f64 = 50.0;

fn format_ending(body: &str) -> String {
    format!("{CHECKSUM_START}{} -->{PAGE_END}", compute_checksum(&body))
}

/// An HTML page under construction. Every text that it is given is escaped.
pub(crate) struct Report {
    html: String,
    style: FigureStyle,
}

impl Report {
    pub fn new(title: &str, style: &FigureStyle) -> Self {
        let title = encode_text(title);
        let head = format!("<title>{title}</title><style>{STYLE}</style>");
        Self { html: format!("{PAGE_START}{head}\n<h1>{title}</h1>\n"), style: style.clone() }
    }

    fn add_element(&mut self, tag: &str, text: &str) {
        self.html += &format!("<{tag}>{}</{tag}>\n", encode_text(text));
    }

    pub fn add_heading(&mut self, text: &str) {
        self.add_element("h2", text);
    }

    pub fn add_subheading(&mut self, text: &str) {
        self.add_element("h3", text);
    }

    pub fn add_paragraph(&mut self, text: &str) {
        self.add_element("p", text);
    }

    pub fn add_table(&mut self, header: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) {
        self.html += "<table><tr>";
        for cell in header {
            self.add_element("th", cell.as_ref());
        }
        for row in rows {
            self.html += "<tr>";
            for cell in &row {
                self.add_element("td", cell);
            }
        }
        self.html += "</table>\n";
    }

    /// Adds a paragraph for each of `archive_names`, the subdirectories with the runs of earlier model revisions.
    pub fn add_archive_notes(&mut self, archive_names: &[String]) {
        for name in archive_names {
            self.add_paragraph(&format!(
                "The subdirectory {name} holds the runs of an earlier model revision, with a report of their own. They \
                 are not included here."
            ));
        }
    }

    /// Adds a table of the verdicts of `claims`, and one of their differences, which `note` explains.
    pub fn add_claims(&mut self, claims: &[Claim], note: &str) {
        self.add_heading("Claims");
        let verdict_rows = claims.iter().map(|claim| vec![claim.claim.clone(), claim.verdict.to_string()]);
        self.add_table(&["claim", "verdict"], verdict_rows);
        self.add_paragraph(&format!(
            "A claim is supported if the 95% intervals of all its differences agree with it, and contradicted if one \
             speaks against it even when widened for the number of differences (Bonferroni). A difference that is the \
             same in every seed has no interval. {note}"
        ));
        let evidence = claims.iter().flat_map(|claim| &claim.evidence);
        self.add_table(
            &["difference", "mean"],
            evidence.map(|(label, mean)| vec![label.clone(), format!("{mean:+.2}")]),
        );
    }

    /// Adds `figure`. If it has one row for each category, its height follows their number.
    pub fn add_figure(&mut self, figure: &Figure) {
        let mut style = self.style.clone();
        if let Marks::Boxes(_) | Marks::Intervals(_) = figure.marks {
            let height_mm = FIGURE_MARGIN_MM + FIGURE_ROW_HEIGHT_MM * figure.y.categories.len() as f64;
            style.size_mm[1] = height_mm.max(MIN_FIGURE_HEIGHT_MM);
        }
        self.html += &figure.to_svg(&style);
    }

    /// Writes the page, replacing any file at `path`.
    pub fn save(self, path: &Path) -> Result<()> {
        write_file_atomically(path, Existing::Replace, |writer| {
            write!(writer, "{}{}", self.html, format_ending(&self.html))
        })
    }

    /// Whether the file at `path` is a report as [`Self::save`] wrote it.
    pub fn is_generated_file(path: &Path) -> bool {
        let text = fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
        match text.rfind(CHECKSUM_START) {
            Some(body_length) => text[body_length..] == format_ending(&text[..body_length]),
            // Release 0.1.0 wrote no checksum.
            None => text.starts_with(PAGE_START) && text.contains(STYLE) && text.ends_with(PAGE_END),
        }
    }
}
