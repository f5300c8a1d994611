//! A graph of a few lines, in SVG.

use anyhow::Result;
use plotters::prelude::*;

/// Each line's name and points.
pub type Lines<'a> = [(&'a str, Vec<(f64, f64)>)];

pub fn draw(lines: &Lines, [across, up]: [&str; 2]) -> Result<String> {
    let points = || lines.iter().flat_map(|(_, points)| points);
    let end = points().map(|point| point.0).fold(f64::EPSILON, f64::max);
    let [low, high] =
        [f64::min, f64::max].map(|of| points().map(|at| at.1).reduce(of).unwrap_or(0.0));
    let margin = (0.05 * (high - low)).max(1e-6);

    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, (800, 480)).into_drawing_area();
    page.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&page)
        .margin(16)
        .x_label_area_size(40)
        .y_label_area_size(72)
        .build_cartesian_2d(0.0..end, low - margin..high + margin)?;
    chart.configure_mesh().max_light_lines(0).x_desc(across).y_desc(up).draw()?;
    for ((name, points), color) in lines.iter().zip([BLUE, RED]) {
        chart
            .draw_series(LineSeries::new(points.iter().copied(), color))?
            .label(*name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 16, y)], color));
    }
    chart.configure_series_labels().position(SeriesLabelPosition::MiddleRight).draw()?;
    page.present()?;
    drop((chart, page));
    Ok(svg)
}
