//! Charts: curves that differ in dashes as well as colour, each named at its end.

use super::{Anchor, Figure, Ink, Pen, Point, Shape, Type, at};
use crate::Chart;
use crate::chart::figure as written;

const WIDTH: f32 = 680.0;
const HEIGHT: f32 = 260.0;
const TOP: f32 = 34.0;
const DASHES: [Option<[f32; 2]>; 4] = [None, Some([7.0, 6.0]), Some([0.5, 5.0]), Some([14.0, 6.0])];

pub(super) fn figure(chart: &Chart, room: Option<f32>) -> Figure {
    let name = |ink| Type::bold(13.0, ink);
    let top = chart.series.iter().flat_map(|series| &series.ys).fold(0.0, |top, &y| y.max(top));
    let y_step = if chart.is_share { 0.25 } else { round_step(top / 5.0) };
    let y_steps = if chart.is_share { 4 } else { (top / y_step).ceil().max(1.0) as usize };
    let y_ticks: Vec<f64> = (0..=y_steps).map(|tick| tick as f64 * y_step).collect();
    let left = 10.0 + y_ticks.iter().map(|&y| Type::LABEL.width(&chart.height(y))).fold(0.0, f32::max);
    let names = chart.series.iter().map(|series| name(Ink::Text).width(&series.name));
    let right = 12.0 + names.fold(20.0, f32::max);
    let width = (room.unwrap_or(WIDTH).min(WIDTH) - left - right).max(120.0);
    let first = chart.xs.first().map_or(0.0, |x| x.min(0.0));
    let span = chart.xs.last().map(|last| last - first).filter(|&span| span > 0.0).unwrap_or(1.0);
    let point = |x: f64, y: f64| {
        at(left + width * ((x - first) / span) as f32, TOP + HEIGHT * (1.0 - y / y_ticks[y_steps]) as f32)
    };

    let mut figure = Figure::sized(at(left + width + right, TOP + HEIGHT + 48.0));
    figure.write(
        &chart.y_label,
        at(0.0, 9.0),
        Anchor::Start,
        Type::LABEL.fitting(&chart.y_label, figure.size.x),
    );
    figure.label(&chart.x_label, at(left + width / 2.0, TOP + HEIGHT + 39.0), Type::LABEL);
    for &y in &y_ticks {
        let pen = Pen::new(if y == 0.0 { Ink::Muted } else { Ink::Frame }, 1.0);
        figure.stroke(Shape::line(point(first, y), point(first + span, y)), pen);
        figure.write(&chart.height(y), point(first, y) - at(8.0, 0.0), Anchor::End, Type::LABEL);
    }
    let x_step = round_step(span * 70.0 / f64::from(width)).max(span.min(1.0));
    for tick in (first / x_step).ceil() as i64..=((first + span) / x_step) as i64 {
        let foot = point(tick as f64 * x_step, 0.0);
        figure.stroke(Shape::line(foot, foot + at(0.0, 4.0)), Pen::new(Ink::Muted, 1.0));
        figure.label(&written(tick as f64 * x_step), foot + at(0.0, 16.0), Type::LABEL);
    }

    let mut ends = Vec::new();
    for (series, dashes) in chart.series.iter().zip(DASHES.into_iter().cycle()) {
        let [ink, _] = Ink::of_tone(series.tone);
        let points: Vec<Point> = chart.xs.iter().zip(&series.ys).map(|(&x, &y)| point(x, y)).collect();
        if let Some(&middle) = points.last() {
            figure.fill(Shape::Circle { middle, radius: 3.5 }, ink);
            ends.push((middle.y, &series.name, ink));
        }
        figure.stroke(Shape::Lines(vec![points]), Pen { ink, width: 2.4, dashes });
    }
    // From the top down, so that names that would meet move apart.
    ends.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut free, pitch) = (0.0, 15.0);
    for (above, &(y, text, ink)) in ends.iter().enumerate() {
        let y = y.min(TOP + HEIGHT - pitch * (ends.len() - 1 - above) as f32).max(free);
        figure.write(text, at(left + width + 10.0, y), Anchor::Start, name(ink));
        free = y + pitch;
    }
    figure
}

/// The least of 1, 2 or 5 times a power of ten that is at least `step`.
fn round_step(step: f64) -> f64 {
    let power = if step > 0.0 { 10_f64.powf(step.log10().floor()) } else { 1.0 };
    power * [1.0, 2.0, 5.0].into_iter().find(|times| times * power >= step).unwrap_or(10.0)
}
