//! The estimate of a match as its games came in, drawn in SVG.

use anyhow::{Context, Result};
use plotters::prelude::*;

use super::{Report, Tally};

const SIZE: (u32, u32) = (800, 450);
const MAX_POINTS: usize = 400;
const INK: RGBColor = RGBColor(31, 90, 160);

struct Point {
    games: f64,
    elo: f64,
    interval: [f64; 2],
}

pub fn draw(report: &Report) -> Result<String> {
    let points = points(report);
    let last = points.last().context("there are too few games for a graph, or all alike")?;
    // The first games swing so widely that they would flatten the rest.
    let settled = points[points.len() / 10..].iter().flat_map(|point| point.interval);
    let (low, high) = settled.fold((0.0, 0.0), |(low, high), elo| (elo.min(low), elo.max(high)));
    let (low, high) = (low - 0.05 * (high - low), high + 0.05 * (high - low));

    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
    page.fill(&WHITE)?;
    let name = report.player.replace(char::is_control, " ");
    let mut chart = ChartBuilder::on(&page)
        .caption(format!("{name}: {} Elo (95%)", report.total(true).estimate()), ("sans-serif", 24))
        .margin(20)
        .x_label_area_size(45)
        .y_label_area_size(60)
        .build_cartesian_2d(0.0..last.games, low..high)?;
    let whole = |value: &f64| format!("{value:.0}");
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(("sans-serif", 16))
        .x_label_formatter(&whole)
        .y_label_formatter(&whole)
        .x_desc("games")
        .y_desc("Elo")
        .draw()?;
    let edge =
        |end: usize| points.iter().map(move |at| (at.games, at.interval[end].clamp(low, high)));
    let band: Vec<_> = edge(0).chain(edge(1).rev()).collect();
    chart.draw_series([Polygon::new(band, INK.mix(0.2))])?;
    let line: Vec<_> = points.iter().map(|at| (at.games, at.elo.clamp(low, high))).collect();
    let zero = PathElement::new([(0.0, 0.0), (last.games, 0.0)], BLACK);
    chart.draw_series([zero, PathElement::new(line, INK.stroke_width(2))])?;
    page.present()?;
    drop((chart, page));
    Ok(svg)
}

fn points(report: &Report) -> Vec<Point> {
    let (mut tally, mut points) = (Tally::default(), Vec::new());
    for groups in report.groups.chunks(report.groups.len().div_ceil(MAX_POINTS)) {
        for group in groups {
            tally.add(report.player, group);
        }
        let estimate = tally.estimate();
        if let Some(interval) = estimate.interval().filter(|ends| (ends[1] - ends[0]).is_finite()) {
            points.push(Point { games: tally.game_count().into(), elo: estimate.elo(), interval });
        }
    }
    points
}
