//! A chart of a measure over a campaign.

use maud::{Markup, html};

use super::palette::{FRAME, MUTED};
use super::{TYPEFACE, breadth};
use crate::report::history::{History, Series, Time};

const SIZE: (f64, f64) = (900.0, 300.0);
/// The room to the left of the plot and under it, and that above it for the key.
const MARGIN: (f64, f64, f64) = (52.0, 28.0, 44.0);
const MOST_DATES: usize = 10;

pub fn chart(history: &History, title: &str, series: &[Series]) -> Markup {
    let most = series
        .iter()
        .flat_map(|it| it.values.iter().flatten())
        .fold(1.0, |most: f64, it| most.max(*it));
    let unit = 10_f64.powf((most / 5.0).log10().floor()).max(1.0);
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|it| it * unit)
        .find(|it| most / it <= 5.0)
        .unwrap_or(10.0 * unit);
    let (rules, (width, height), (left, below, above)) = ((most / step).ceil() as u8, SIZE, MARGIN);
    let x = |time: Time| {
        (left + (width - left - 16.0) * f64::from(time / history.length().max(1.0))).round()
    };
    let y = |value: f64| {
        (height - below - (height - below - above) * value / (step * f64::from(rules))).round()
    };
    let dates = history.milestones();
    let key = series.iter().scan(left, |next, it| {
        Some((std::mem::replace(next, *next + breadth(&it.name, 16.0).round() + 22.0), it))
    });
    html! {
        svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label=(title) viewBox={ "0 0 " (width) " " (height) } font-family=(TYPEFACE) font-size="14" fill=(MUTED) {
            rect width=(width) height=(height) fill=(FRAME) {}
            @for value in (0..=rules).map(|rule| step * f64::from(rule)) {
                rect x=(left) y=(y(value)) width=(width - left - 16.0) height="1" opacity="0.2" {}
                text x=(left - 8.0) y=(y(value) + 4.0) text-anchor="end" { (value) }
            }
            @for (time, date) in dates.iter().step_by(dates.len().div_ceil(MOST_DATES).max(1)) {
                text x=(x(*time).min(width - 30.0)) y=(height - 8.0) text-anchor="middle" { (date) }
            }
            @for (along, series) in key {
                text x=(along) y="24" font-size="16" font-weight="700" fill=(series.colour) { (series.name) }
                @for stretch in series.stretches() {
                    polyline fill="none" stroke=(series.colour) stroke-width="2" stroke-linejoin="round"
                        points=(stretch.iter().map(|[time, value]| format!("{},{} ", x(*time as Time), y(*value))).collect::<String>()) {}
                }
            }
        }
    }
}
