//! A grid of styled characters.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = PLAIN.bold();
pub const FAINT: Style = PLAIN.dimmed();
pub const DANGER: Style = AnsiColor::Red.on_default();

/// The colour that stands for a branch throughout the picture.
pub fn branch_style(branch: &str) -> Style {
    let colour = match branch {
        "Escape" => AnsiColor::Yellow,
        "Fight" => AnsiColor::Green,
        _ => AnsiColor::Cyan,
    };
    colour.on_default().bold()
}

/// A grid that drops whatever is drawn outside it. Every character must be one column wide.
pub struct Canvas {
    rows: Vec<Vec<(char, Style)>>,
}

impl Canvas {
    pub fn new(columns: usize, rows: usize) -> Self {
        Self { rows: vec![vec![(' ', PLAIN); columns]; rows] }
    }

    /// Draws text, and gives the column after it.
    pub fn put(&mut self, column: usize, row: usize, text: &str, style: Style) -> usize {
        let cells = self.rows.get_mut(row).into_iter().flatten().skip(column);
        cells.zip(text.chars()).for_each(|(cell, glyph)| *cell = (glyph, style));
        column + text.chars().count()
    }

    /// Its rows, without trailing blanks. Each leaves the terminal's style as it found it.
    pub fn lines(&self, colour: bool) -> Vec<String> {
        let line = |row: &Vec<(char, Style)>| {
            let end = row.iter().rposition(|(glyph, _)| *glyph != ' ').map_or(0, |last| last + 1);
            let mut line = String::new();
            for run in row[..end].chunk_by(|left, right| left.1 == right.1) {
                let style = if colour { run[0].1 } else { PLAIN };
                let text: String = run.iter().map(|(glyph, _)| glyph).collect();
                write!(line, "{style}{text}{style:#}").expect("a string takes any text");
            }
            line
        };
        self.rows.iter().map(line).collect()
    }
}
