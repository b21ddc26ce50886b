//! Which columns are the coordinates, and which the label.

use super::profile::{Profile, are_numbered, profiles};
use super::words::{ASIDE, LABEL, is_one_of};
use crate::data::table::HELD_OUT;
use crate::data::table::cell::is_date;
use crate::data::table::grid::Row;

/// The likeliest coordinates and label, and whether no other choice is plausible.
pub fn guess(rows: &[&Row], names: &[String]) -> Option<([usize; 2], Option<usize>, bool)> {
    let mut columns = profiles(rows, names.len());
    let is_aside = |profile: &Profile| is_aside(profile, rows, names);
    // Without a name, or with many rows, a first column that counts them is their number.
    let is_numbered = are_numbered(rows) && (names[0].is_empty() || rows.len() > 20);
    let is_spare = |p: &Profile| is_aside(p) || (p.column == 0 && is_numbered);
    while let Some(place) = columns.iter().position(is_spare).filter(|_| columns.len() > 3) {
        columns.remove(place);
    }
    columns.retain(|profile| names[profile.column] != HELD_OUT);
    // Two measurements beside their row numbers are a curve. One and a code might be a class.
    if let [spare, first, second] = &columns[..]
        && is_spare(spare)
        && [first, second].iter().all(|it| it.is_numeric && !it.could_be_label && !is_aside(it))
    {
        return Some(([first.column, second.column], None, is_aside(spare)));
    }
    let last = columns.last()?.column;
    if let [first, _] = &columns[..] {
        // A column with a heading and nothing under it was meant for the label.
        let is_empty = |c: &usize| {
            !names[*c].is_empty() && names[*c] != HELD_OUT && ![first.column, last].contains(c)
        };
        return Some(([first.column, last], (0..names.len()).rfind(is_empty), true));
    }
    let is_named = |profile: &Profile| is_one_of(&names[profile.column], LABEL);
    let label = columns.iter().rev().max_by_key(|p| {
        let is_likely = p.could_be_label && !is_aside(p);
        let is_text = !p.is_numeric && (is_likely || p.column == last);
        (is_text, is_likely && is_named(p), is_likely, p.column == last, usize::MAX - p.distinct)
    })?;
    let mut others: Vec<&Profile> = columns.iter().filter(|p| p.column != label.column).collect();
    let is_evident = others.len() == 2
        && others.iter().all(|other| other.is_numeric && !is_aside(other))
        && (!label.is_numeric || is_unrivalled(label, &others, is_named(label), rows.len()));
    // Measurements make better coordinates than codes do.
    let unfitness = |p: &Profile| (!p.is_numeric, is_spare(p), p.could_be_label && p.repeats);
    let mut best =
        || Some(others.remove((0..others.len()).min_by_key(|&n| unfitness(others[n]))?).column);
    let (one, other) = (best()?, best()?);
    Some(([one.min(other), one.max(other)], Some(label.column), is_evident))
}

/// An identifier, a date or a remark is no part of the data.
fn is_aside(profile: &Profile, rows: &[&Row], names: &[String]) -> bool {
    let name = &names[profile.column];
    is_one_of(name, ASIDE)
        || ["ID", "Id", " id", "_id"].iter().any(|end| name.ends_with(end))
        || (profile.column == 0 && name.is_empty() && !names[1].is_empty())
        || (!profile.is_numeric && !profile.repeats && profile.distinct > 4)
        || (!profile.is_numeric && is_date(rows[0].cell(profile.column)))
}

/// Whether a column of numbers is the label, when either of the other two might be.
fn is_unrivalled(label: &Profile, others: &[&Profile], is_named: bool, rows: usize) -> bool {
    let is_last = others.iter().all(|other| other.column < label.column);
    let is_code = |p: &&&Profile| p.could_be_label && p.distinct > 1 && (p.repeats || !is_last);
    let rivals: Vec<usize> = others.iter().filter(is_code).map(|other| other.distinct).collect();
    // A truth table or a grid has each pair of coordinates once.
    let is_grid = rivals.iter().product::<usize>() == rows;
    let is_clear = match (is_named, is_last) {
        (true, _) => is_last || rivals.iter().all(|&distinct| distinct >= label.distinct),
        (false, true) => is_grid || rivals.iter().all(|&distinct| distinct > label.distinct),
        (false, false) => rivals.is_empty(),
    };
    label.could_be_label && is_clear && (label.repeats || is_named || rows < 5)
}

/// The first row without a label, if labels seem to be written only at the top of each group.
pub fn gap_in_groups<'a>(rows: &[&'a Row], column: usize) -> Option<&'a Row> {
    let is_empty = |row: &Row| row.cell(column).is_empty();
    let gaps = || rows.windows(2).filter(|pair| !is_empty(pair[0]) && is_empty(pair[1]));
    let labelled = rows.iter().filter(|row| !is_empty(row)).count();
    gaps()
        .next()
        .filter(|_| !is_empty(rows[0]) && 2 * gaps().count() > labelled)
        .map(|pair| pair[1])
}
