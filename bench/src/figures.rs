//! Numbers as the reports write them.

/// With commas between thousands.
pub fn grouped(number: u64) -> String {
    if number < 1_000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1_000), number % 1_000)
    }
}

pub fn time(nanos: f64) -> String {
    match nanos {
        ..100.0 => format!("{nanos:.1} ns"),
        ..10_000.0 => format!("{} ns", grouped(nanos.round() as u64)),
        ..1e7 => format!("{} µs", grouped((nanos / 1e3).round() as u64)),
        _ => format!("{} ms", grouped((nanos / 1e6).round() as u64)),
    }
}
