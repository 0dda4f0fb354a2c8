//! The export of figures as SVG and as CSV.

use roxmltree::Document;
use ruleswarm::figure::{Curve, CurveStyle, Figure, FigureStyle};

/// Creates two increasing curves, with names and labels that need escaping in CSV and in XML.
fn create_increasing_figure() -> Figure {
    let points = [[0.0, -1.0], [1.0, 1.0], [2.0, 10.0], [3.0, 100.0]];
    Figure::from_curves(["a & b", "y"], ["=1+1", "<i>"].map(|name| Curve::new(name, CurveStyle::Line, points)).into())
}

/// Parses the y coordinates of the longest polyline in `svg`.
fn parse_polyline_y(svg: &str) -> Vec<i32> {
    let document = Document::parse(svg).unwrap();
    let polylines = document.descendants().filter(|node| node.has_tag_name("polyline"));
    let point_lists = polylines.filter_map(|node| node.attribute("points"));
    let longest = point_lists.max_by_key(|points| points.split_whitespace().count()).unwrap();
    longest.split_whitespace().map(|point| point.split_once(',').unwrap().1.parse().unwrap()).collect()
}

#[test]
fn svg_has_physical_size_and_text_labels() {
    let style = FigureStyle { size_mm: [85.0, 60.0], title: "\"T\"".into(), ..FigureStyle::default() };
    let svg = create_increasing_figure().to_svg(&style);
    let document = Document::parse(&svg).unwrap();
    let root = document.root_element();
    assert_eq!((root.attribute("width"), root.attribute("height")), (Some("85mm"), Some("60mm")));
    let texts: Vec<&str> = document.descendants().filter_map(|node| node.text()).map(str::trim).collect();
    assert!(["<i>", "a & b", "\"T\""].iter().all(|expected| texts.contains(expected)));
}

#[test]
fn log_axis_spaces_powers_evenly() {
    let style = FigureStyle { logarithmic: [false, true], ..FigureStyle::default() };
    let y = parse_polyline_y(&create_increasing_figure().to_svg(&style));
    assert!(y.len() == 3 && (y[0] - y[1]).abs_diff(y[1] - y[2]) <= 1, "{y:?}");
}

#[test]
fn axis_limit_clips_line() {
    let style = FigureStyle { limits: [[None; 2], [None, Some(20.0)]], ..FigureStyle::default() };
    let y = parse_polyline_y(&create_increasing_figure().to_svg(&style));
    // The last segment ends at the limit, so it rises by 10 where the previous one rises by 9.
    assert!(y.len() == 4 && (9 * (y[2] - y[3]) - 10 * (y[1] - y[2])).abs() < 20, "{y:?}");
}

#[test]
fn greyscale_svg_has_no_colour() {
    let has_colour = |greyscale| {
        let svg = create_increasing_figure().to_svg(&FigureStyle { greyscale, ..FigureStyle::default() });
        svg.split("\"#").skip(1).any(|hex| hex[..2] != hex[2..4] || hex[..2] != hex[4..6])
    };
    assert!(has_colour(false) && !has_colour(true));
}

#[test]
fn svg_is_valid_for_degenerate_limits_and_data() {
    let figures = [
        create_increasing_figure(),
        Figure::from_curves(["x", "y"], vec![Curve::new("one", CurveStyle::Dots, [[0.0, 0.0]])]),
        Figure::from_curves(["x", "y"], Vec::new()),
        Figure::from_intervals("x", &[]),
    ];
    let limits = [0.0, -5.0, 1e-300, 1e300, f64::NAN, f64::INFINITY].map(Some);
    for figure in figures {
        for (low, high, is_log) in itertools::iproduct!(limits, limits, [false, true]) {
            let style = FigureStyle {
                limits: [[low, high]; 2],
                logarithmic: [is_log; 2],
                size_mm: [40.0; 2],
                ..FigureStyle::default()
            };
            assert!(Document::parse(&figure.to_svg(&style)).is_ok());
        }
    }
}

#[test]
fn csv_has_row_per_point_and_escapes_formulas() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("figure.csv");
    create_increasing_figure().save_csv(&path).unwrap();
    let csv = std::fs::read_to_string(path).unwrap();
    assert!(csv.starts_with("series,a & b,y,low,high\n'=1+1,0,-1,,\n") && csv.lines().count() == 9, "{csv}");
}

#[test]
fn horizontal_line_is_drawn_with_both_ends_outside_limits() {
    let figure =
        Figure::from_curves(["x", "y"], vec![Curve::new("level", CurveStyle::Line, [[0.0, 5.0], [200.0, 5.0]])]);
    for (limits, is_log) in [([150.0, 50.0], false), ([1.0, 100.0], true)] {
        let style = FigureStyle {
            limits: [limits.map(Some), [None; 2]],
            logarithmic: [is_log, false],
            ..FigureStyle::default()
        };
        let svg = figure.to_svg(&style);
        assert!(svg.lines().any(|line| line.contains("<polyline") && line.contains("#0072B2")));
        assert!(svg.contains("\n100\n"));
    }
}
