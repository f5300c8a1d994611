//! The graph of a run's losses.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;

use super::checkpoint::Round;

pub fn losses(path: &Path, rounds: &[Round]) -> Result<()> {
    let millions = |round: &Round| round.samples as f64 / 1e6;
    // The first round's training loss includes the untrained start, which would dwarf the rest.
    let shown = rounds
        .iter()
        .map(|round| round.held_out)
        .chain(rounds.iter().skip(1).map(|round| round.training));
    let (low, high) =
        shown.fold((f64::MAX, 0.0), |(low, high), loss| (loss.min(low), loss.max(high)));

    let area = SVGBackend::new(path, (800, 480)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .margin(16)
        .x_label_area_size(40)
        .y_label_area_size(72)
        .build_cartesian_2d(0.0..rounds.last().map_or(1.0, millions), 0.99 * low..1.01 * high)?;
    chart.configure_mesh().max_light_lines(0).x_desc("million samples").y_desc("loss").draw()?;
    for (name, color, held_out) in [("training", BLUE, false), ("held out", RED, true)] {
        let point = |round: &Round| {
            (millions(round), if held_out { round.held_out } else { round.training })
        };
        chart
            .draw_series(LineSeries::new(
                rounds.iter().skip(usize::from(!held_out)).map(point),
                color,
            ))?
            .label(name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 16, y)], color));
    }
    chart.configure_series_labels().position(SeriesLabelPosition::UpperRight).draw()?;
    Ok(area.present()?)
}
