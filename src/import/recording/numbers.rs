//! The cells of a table as numbers, with a decimal point or a decimal comma.

/// What trackers, spreadsheets and loggers write for a sample that is missing.
const GAPS: [&str; 15] = ["", "-", "--", "–", "—", "?", ".", "na", "n/a", "#n/a", "nan", "-nan", "null", "none", "nil"];

pub fn is_gap(cell: &str) -> bool {
    GAPS.iter().any(|gap| cell.eq_ignore_ascii_case(gap))
}

/// Whether `mark` stands where it would between thousands, as in `12,345,678`.
fn is_grouped(whole: &str, mark: char) -> bool {
    let mut groups = whole.trim_start_matches(['-', '+', '−']).split(mark);
    let first = groups.next().is_some_and(|first| (1..=3).contains(&first.chars().count()) && !first.starts_with('0'));
    first && groups.all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Reads a number whose decimal mark is `decimal`. The other mark, a space or an apostrophe may part its thousands.
pub fn number(cell: &str, decimal: char) -> Option<f64> {
    if decimal == '.'
        && let Ok(plain) = cell.parse::<f64>()
    {
        return plain.is_finite().then_some(plain);
    }
    let (whole, fraction) = cell.split_once(decimal).unwrap_or((cell, ""));
    let marks = [if decimal == '.' { ',' } else { '.' }, ' ', '\u{a0}', '\u{202f}', '\'', '’'];
    if marks.into_iter().any(|mark| whole.contains(mark) && !is_grouped(whole, mark)) {
        return None;
    }
    let point = if cell.contains(decimal) { "." } else { "" };
    let plain = format!("{}{point}{fraction}", whole.replace(marks, "")).replace('−', "-");
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Reads a time such as `1:02.5` or `00:01:02.5`, in seconds.
pub fn clock_time(cell: &str, decimal: char) -> Option<f64> {
    let is_clock = matches!(cell.matches(':').count(), 1 | 2);
    is_clock.then(|| cell.split(':').try_fold(0.0, |total, part| Some(60.0 * total + number(part, decimal)?)))?
}

pub fn is_number(cell: &str) -> bool {
    ['.', ','].into_iter().any(|decimal| number(cell, decimal).or_else(|| clock_time(cell, decimal)).is_some())
}

/// The decimal mark of some cells. An error is a cell such as `1,234`, if no other shows how to read it.
pub fn decimal_mark<'a>(cells: impl Iterator<Item = &'a str>) -> Result<char, &'a str> {
    let (mut points, mut commas, mut doubtful) = (0, 0, None);
    for cell in cells.filter(|cell| cell.contains(['.', ','])) {
        let reads = |decimal| number(cell, decimal).or_else(|| clock_time(cell, decimal)).is_some();
        match (reads('.'), reads(',')) {
            (true, false) => points += 1,
            (false, true) => commas += 1,
            (true, true) if cell.contains(',') => doubtful = doubtful.or(Some(cell)),
            _ => {}
        }
        // That is enough to outvote a mistyped cell, which is then reported by its line.
        if points + commas == 25 {
            break;
        }
    }
    match doubtful {
        Some(cell) if points + commas == 0 => Err(cell),
        _ => Ok(if commas > points { ',' } else { '.' }),
    }
}
