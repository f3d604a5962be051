//! The designer's tree on each library, as bars.

use crate::figures::{grouped, time};
use crate::measure::Row;

const LEFT: f64 = 120.0;
const LONGEST: f64 = 400.0;
const TOP: usize = 48;
const PITCH: usize = 28;

pub fn draw(rows: &[Row]) -> String {
    let mut rows: Vec<&Row> = rows.iter().collect();
    rows.sort_by(|a, b| a.ns_per_tick.total_cmp(&b.ns_per_tick));
    let slowest = rows.last().map_or(1.0, |row| row.ns_per_tick);
    let bar = |(index, row): (usize, &&Row)| {
        let (y, width) = (TOP + index * PITCH, LONGEST * row.ns_per_tick / slowest);
        let colour = if row.contestant.starts_with("arbory") { "#1f9d63" } else { "#8b93a1" };
        let label = format!(
            "{}, {} bytes",
            time(row.ns_per_tick),
            grouped(row.bytes_per_agent.round() as u64)
        );
        let (baseline, before, after) = (y + 14, LEFT - 8.0, LEFT + width + 8.0);
        format!(
            r#"<text x="{before}" y="{baseline}" text-anchor="end">{}</text>
<rect x="{LEFT}" y="{y}" width="{width:.1}" height="20" fill="{colour}"/>
<text x="{after:.1}" y="{baseline}">{label}</text>
"#,
            row.contestant
        )
    };
    let (bars, height) =
        (rows.iter().enumerate().map(bar).collect::<String>(), TOP + rows.len() * PITCH + 8);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="700" height="{height}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="white"/>
<text x="16" y="28" font-size="15" font-weight="bold">An agent's tick and size, among 100,000 on a designer's tree</text>
{bars}</svg>
"#
    )
}
