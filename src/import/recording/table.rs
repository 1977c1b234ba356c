//! Finds the table in a text file: its separator, its headings and its rows.

use std::path::{Path, PathBuf};

use csv::{ReaderBuilder, StringRecord, Trim};

use super::headings::Heading;
use super::numbers::{is_gap, is_number};
use crate::import::files::{Files, ImportError, ReadFile};

/// In the order in which they win a tie. A comma comes late, since it may be a decimal mark.
const SEPARATORS: [u8; 5] = *b"\t;|, ";
/// How many lines are looked at to find the separator and the headings.
const HEAD_LINES: usize = 100;

pub struct Table {
    pub(super) path: PathBuf,
    text: String,
    separator: u8,
    /// The line of the first row of numbers.
    first_line: u64,
    /// One for each column, with any unit from the row under it. Without a header they are `1`, `2` and so on.
    pub headings: Vec<String>,
    pub(super) has_header: bool,
}

/// One line, with its number.
pub(super) struct Row {
    pub line: u64,
    cells: StringRecord,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    /// Its count of cells, without empty ones at the end.
    pub fn width(&self) -> usize {
        self.cells.len() - self.cells.iter().rev().take_while(|cell| cell.is_empty()).count()
    }

    pub fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| is_number(cell)).count()
    }

    fn words(&self) -> usize {
        self.cells.iter().filter(|cell| !is_number(cell) && !is_gap(cell)).count()
    }

    fn names_axes(&self) -> bool {
        ["x", "y"].iter().all(|axis| self.cells.iter().any(|cell| Heading::new(cell).rank_as_axis(axis).is_some()))
    }
}

/// Every line that is not empty.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = ReaderBuilder::new();
    let reader =
        reader.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All).from_reader(text.as_bytes());
    // The reader's own count of lines leaves out empty ones that come just before a row.
    let (mut line, mut counted) = (1, 0);
    let rows = reader.into_records().map_while(Result::ok).map(move |cells| {
        let start = cells.position().map_or(0, |position| position.byte() as usize);
        let start = start + text.as_bytes()[start..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count() as u64;
        counted = start;
        // Columns that are lined up with spaces have runs of them.
        let is_cell = |cell: &&str| !cell.is_empty() && *cell != "#";
        Row { line, cells: if separator == b' ' { cells.iter().filter(is_cell).collect() } else { cells } }
    });
    rows.filter(|row| row.width() > 0)
}

impl Table {
    pub fn open(path: &Path, read: ReadFile) -> Result<Self, ImportError> {
        let mut text = Files::new(read).text(path, "recording")?;
        if !text.contains('\n') {
            text = text.replace('\r', "\n");
        }
        let head = |separator: u8| Vec::from_iter(rows(&text, separator).take(HEAD_LINES));
        // Decimal commas part `0,5;1,5;2,5` into numbers too, but never into numbers alone.
        let score = |separator: &u8| {
            let head = head(*separator);
            let full = || head.iter().filter(|row| row.numbers() >= 3);
            (full().count(), std::cmp::Reverse(full().map(Row::words).sum::<usize>()))
        };
        let separator = SEPARATORS.into_iter().rev().max_by_key(score).unwrap_or(b',');
        let head = head(separator);
        let header = head.iter().position(|row| row.numbers() == 0 && row.names_axes());
        let after = header.map_or(0, |header| header + 1);
        let is_data = |row: &Row| row.numbers() >= 3 || (header.is_some() && row.numbers() > row.words().min(1));
        let Some(first) = (after..head.len()).find(|&row| is_data(&head[row])).filter(|_| score(&separator).0 > 0)
        else {
            let cause = format!("none of its first {HEAD_LINES} lines has three numbers, for a time, an x and a y");
            return Err(ImportError::new(path, cause));
        };
        let header = header.or_else(|| head[..first].iter().rposition(|row| row.words() >= 3));
        let heading = |column: usize| match header {
            Some(header) => {
                let lines = head[header..first].iter().take(2).enumerate();
                let lines =
                    lines.filter(|(place, row)| *place == 0 || row.width() > 1).map(|(_, row)| row.cell(column));
                Vec::from_iter(lines.filter(|cell| !cell.is_empty())).join(" ")
            }
            None => (column + 1).to_string(),
        };
        let width = header.map_or_else(|| head[first].width(), |header| head[header].width());
        let (headings, first_line) = ((0..width).map(heading).collect(), head[first].line);
        Ok(Self { path: path.to_owned(), text, separator, first_line, headings, has_header: header.is_some() })
    }

    /// The rows from the first that has numbers.
    pub(super) fn rows(&self) -> impl Iterator<Item = Row> {
        let is_comment =
            |row: &Row| row.cell(0).starts_with("//") || (row.cell(0).starts_with('#') && !is_gap(row.cell(0)));
        rows(&self.text, self.separator).filter(move |row| row.line >= self.first_line && !is_comment(row))
    }

    pub(super) fn is_parted_by_commas(&self) -> bool {
        self.separator == b','
    }

    /// The column that has this heading, or else this number, counted from 1.
    #[cfg(feature = "cli")]
    pub fn column(&self, name: &str) -> Result<usize, ImportError> {
        let named = self.headings.iter().position(|heading| heading.to_lowercase() == name.trim().to_lowercase());
        let numbered =
            || name.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < self.headings.len());
        let missing = || ImportError::new(&self.path, format!("it has no column {name:?}, only {:?}", self.headings));
        named.or_else(numbered).ok_or_else(missing)
    }
}
