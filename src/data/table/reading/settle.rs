//! The second stage: a grid to a reading. Each part is the user's choice if there is one, and
//! otherwise a guess, with a question if it is not sure.

use super::{Reading, Role, spans};
use crate::data::table::cell::{is_figure, is_missing, is_number, is_unlabelled};
use crate::data::table::choices::which_columns;
use crate::data::table::grid::{Grid, Row};
use crate::data::table::guess::{self, body::Body};
use crate::data::table::{Choices, Decimal, HELD_OUT};
use crate::{Error, Result};

pub struct Settled<'a> {
    pub grid: &'a Grid,
    pub reading: Reading,
    pub questions: Vec<Error>,
}

pub fn settle<'a>(grids: &'a [Grid], choices: &'a Choices) -> Result<Settled<'a>> {
    let mut questions = vec![];
    let grid = sheet(grids, choices, &mut questions)?;
    let mut settler =
        Settler { grid, choices, questions, last: choices.last.unwrap_or(usize::MAX) };
    let (header, mut body) = settler.header_and_body()?;
    if let Some(next) =
        guess::header::of_second_table(grid, &body, header).filter(|row| settler.is_open_ended(row))
    {
        settler.questions.push(Error::SecondTable { line: next.line });
        settler.last = next.line - 1;
        body = settler.body_below(header.map_or(0, |header| header.line))?;
        // A title may stand between the two.
        settler.last = body.rows[body.rows.len() - 1].line;
    }
    let names = names(grid, &body, header);
    let mut roles: Vec<Role> =
        grid.rows.iter().map(|row| settler.role(row, &body, header)).collect();
    settler.mark_summaries(&body, &mut roles);

    let data = data(grid, &roles);
    let (coordinates, label) = settler.columns(&data, &names)?;
    let decimal = coordinates.map(|column| settler.decimal(&data, column));
    let fill_down = label.is_some_and(|column| settler.fill_down(&data, column));
    // A label such as NA is a class wherever it stands, once the user has kept one row that has it.
    let kept = |column| {
        data.iter().filter(|row| choices.keep.contains(&row.line)).map(move |row| row.cell(column))
    };
    let kept_labels: Vec<&str> = label.into_iter().flat_map(kept).collect();
    let is_label = |cell: &str| {
        if cell.is_empty() {
            fill_down
        } else {
            !is_unlabelled(cell) || kept_labels.contains(&cell)
        }
    };
    for (row, role) in grid.rows.iter().zip(&mut roles) {
        let lacks_label = label.is_some_and(|column| !is_label(row.cell(column)));
        let lacks_number = coordinates.iter().any(|&column| is_missing(row.cell(column)));
        if *role == Role::Data && (lacks_label || lacks_number) {
            *role = Role::Missing;
        }
    }
    let is_free = |column: &usize| !coordinates.contains(column) && label != Some(*column);
    let held_out = names.iter().position(|name| name == HELD_OUT).filter(is_free);
    let reading = Reading {
        lines: spans(grid, &roles),
        names,
        coordinates,
        decimal,
        label,
        fill_down,
        held_out,
    };
    Ok(Settled { grid, reading, questions: settler.questions })
}

/// The chosen sheet, or else the first that has a table on it.
fn sheet<'a>(grids: &'a [Grid], choices: &Choices, questions: &mut Vec<Error>) -> Result<&'a Grid> {
    if let ([only], None) = (grids, &choices.sheet) {
        return Ok(only);
    }
    let has_table =
        |grid: &&Grid| grid.rows.iter().filter(|row| row.has_two(is_figure)).count() > 1;
    let tables: Vec<&Grid> = grids.iter().filter(has_table).collect();
    let which =
        Error::Sheets { names: tables.iter().filter_map(|grid| grid.sheet.clone()).collect() };
    if choices.sheet.is_some() {
        return grids.iter().find(|grid| grid.sheet == choices.sheet).ok_or(which);
    }
    if tables.len() > 1 {
        questions.push(which);
    }
    tables.first().copied().ok_or(Error::NoRows)
}

/// One for each column. A header with too few cells makes the table narrower than its rows.
fn names(grid: &Grid, body: &Body, header: Option<&Row>) -> Vec<String> {
    let mut names = header.map_or(grid.declared.clone(), |row| row.names(body.width));
    let is_short = header.is_some_and(|row| row.count() < body.width) && names.len() > 2;
    if !is_short {
        names.resize(names.len().clamp(body.width, body.count), String::new());
    } else if names.len() + 1 == body.width && guess::header::has_row_names(grid, body) {
        names.insert(0, String::new());
    }
    names
}

fn data<'a>(grid: &'a Grid, roles: &[Role]) -> Vec<&'a Row> {
    grid.rows
        .iter()
        .zip(roles)
        .filter(|(_, role)| **role == Role::Data)
        .map(|(row, _)| row)
        .collect()
}

struct Settler<'a> {
    grid: &'a Grid,
    choices: &'a Choices,
    questions: Vec<Error>,
    /// The line at which the table ends.
    last: usize,
}

impl<'a> Settler<'a> {
    fn body_below(&self, line: usize) -> Result<Body<'a>> {
        let is_open = |row: &&Row| {
            row.line > line && row.line <= self.last && !self.choices.leave_out.contains(&row.line)
        };
        Body::find(self.grid.rows.iter().filter(is_open).collect()).ok_or(Error::NoRows)
    }

    fn header_and_body(&mut self) -> Result<(Option<&'a Row>, Body<'a>)> {
        if let Some(line) = self.choices.header {
            return Ok((self.choices.header_row(self.grid)?, self.body_below(line)?));
        }
        let body = self.body_below(0)?;
        let is_open = |(row, _): &(&Row, bool)| {
            self.grid.declared.is_empty() && !self.choices.decides(row.line)
        };
        let Some((row, is_sure)) = guess::header::guess(self.grid, &body).filter(is_open) else {
            return Ok((None, body));
        };
        if !is_sure {
            self.questions.push(Error::Header { line: row.line, found: row.quoted() });
        }
        // A header of numbers has been taken for part of the body.
        let is_in_body = row.line >= body.rows[0].line;
        Ok((Some(row), if is_in_body { self.body_below(row.line)? } else { body }))
    }

    fn is_open_ended(&self, at: &Row) -> bool {
        self.choices.last.is_none() && !self.choices.decides(at.line)
    }

    fn role(&self, row: &Row, body: &Body, header: Option<&Row>) -> Role {
        let (first, last) = (body.rows[0].line, body.rows[body.rows.len() - 1].line);
        match header {
            Some(header) if row.line == header.line => Role::Header,
            _ if self.choices.leave_out.contains(&row.line) => Role::Excluded,
            _ if self.choices.keep.contains(&row.line) => Role::Data,
            _ if row.line > self.last => Role::Note,
            _ if row.is_comment() => Role::Comment,
            Some(header) if row.line < header.line => Role::Title,
            Some(header) if row.cells().eq(header.cells()) && !row.cells().all(is_number) => {
                Role::Repeat
            }
            _ if (first..=last).contains(&row.line) || guess::rows::is_data(body, row) => {
                Role::Data
            }
            _ if row.line > last => Role::Note,
            Some(_) => Role::Units,
            None => Role::Title,
        }
    }

    fn mark_summaries(&mut self, body: &Body, roles: &mut [Role]) {
        let mut summaries = guess::rows::summaries(body, &data(self.grid, roles));
        summaries.retain(|(line, _)| !self.choices.keep.contains(line));
        let place = |line: usize| self.grid.rows.partition_point(|row| row.line < line);
        for &(line, _) in &summaries {
            roles[place(line)] = Role::Summary;
        }
        if let Some(&(line, _)) = summaries.iter().find(|(_, is_sure)| !is_sure) {
            self.questions
                .push(Error::Summary { line, found: self.grid.rows[place(line)].quoted() });
        }
    }

    fn columns(&mut self, data: &[&Row], names: &[String]) -> Result<([usize; 2], Option<usize>)> {
        if let Some(chosen) = &self.choices.columns {
            return chosen.find(names, data);
        }
        let (coordinates, label, is_sure) =
            guess::columns::guess(data, names).ok_or(Error::NoRows)?;
        if !is_sure {
            self.questions.push(which_columns(names, data, None));
        }
        Ok((coordinates, label))
    }

    fn fill_down(&mut self, data: &[&Row], column: usize) -> bool {
        let gap = guess::columns::gap_in_groups(data, column)
            .filter(|_| self.choices.fill_down.is_none());
        if let Some(row) = gap {
            self.questions.push(Error::FillDown { line: row.line });
        }
        // With no label at the top, there is none to begin from.
        let has_first = data.first().is_some_and(|row| !row.cell(column).is_empty());
        has_first && self.choices.fill_down.unwrap_or(gap.is_some())
    }

    fn decimal(&mut self, data: &[&Row], column: usize) -> Decimal {
        if let Some(chosen) = self.choices.decimal {
            return chosen;
        }
        let (mark, doubtful) = guess::decimal::guess(data, column, self.grid.separator);
        if let Some(row) = doubtful {
            let found = row.cell(column).into();
            self.questions.push(Error::Ambiguous { line: row.line, column: column + 1, found });
        }
        mark
    }
}
