//! Lines of numbers between the size line and the rows, such as a start and a goal.
//!
//! The grid reader takes such numbers only on the size line, so they are moved there for it.

/// How many such lines stand in `text`, which is one grid. Lines that could be rows are rows.
pub fn extra_lines(text: &str) -> usize {
    let lines: Vec<&str> = text.trim_start_matches('\n').lines().collect();
    let leading: Vec<Vec<i64>> = lines.iter().map_while(|line| numbers(line)).collect();
    let mut sides = leading.iter().flatten().map(|&side| usize::try_from(side).ok());
    let (Some(Some(one)), Some(Some(other))) = (sides.next(), sides.next()) else { return 0 };
    let extra = |(rows, columns): (usize, usize)| {
        let header = leading.get(..lines.len().checked_sub(rows)?)?;
        let row = lines.get(header.len())?;
        let words = row.split([' ', '\t', ',']).filter(|word| !word.is_empty()).count();
        let fits = [words, row.chars().count()].contains(&columns)
            && header.iter().any(|line| line.len() != words);
        fits.then(|| header.len() - 1)
    };
    [(one, other), (other, one)].into_iter().filter_map(extra).min().unwrap_or(0)
}

/// Whether the first of many grids seems to have such lines.
pub fn has_extra_lines(text: &str) -> bool {
    let leading: Vec<_> = text.lines().map_while(numbers).collect();
    leading.len() < text.lines().count()
        && leading.iter().filter(|numbers| numbers.len() > 1).count() > 1
}

/// `text` with `extra_lines` joined to its first. Blank lines above keep the rows' line numbers.
pub fn joined(text: &[u8], extra_lines: usize) -> Vec<u8> {
    let mut joined = [&b"\n".repeat(extra_lines), text].concat();
    let bytes = joined.iter_mut().skip_while(|byte| **byte == b'\n');
    bytes.filter(|byte| **byte == b'\n').take(extra_lines).for_each(|end| *end = b' ');
    joined
}

fn numbers(line: &str) -> Option<Vec<i64>> {
    let numbers: Option<Vec<_>> = line.split_whitespace().map(|word| word.parse().ok()).collect();
    numbers.filter(|numbers| !numbers.is_empty())
}
