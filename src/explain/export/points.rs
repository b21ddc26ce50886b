//! The points as CSV, which a spreadsheet opens safely and the table reader gives back whole.

use super::exact;
use crate::data::table::{HELD_OUT, class_key};
use crate::scene::State;

/// A spreadsheet would run text that begins like a formula.
fn text(name: &str) -> String {
    let risky = name.trim_start().starts_with(['=', '+', '-', '@'])
        && !name.parse::<f64>().is_ok_and(f64::is_finite);
    format!("{}{name}", if risky { "'" } else { "" })
}

/// A name that would be read as no class, or as an earlier one, gets a number after it.
fn distinct(classes: &[String]) -> Vec<String> {
    let (mut labels, mut keys) = (vec![], vec![]);
    for name in classes {
        let stem = if name.trim().is_empty() { "class" } else { name };
        let (mut label, mut number) = (name.clone(), 1);
        while class_key(&label).is_none() || keys.contains(&class_key(&label)) {
            number += 1;
            label = format!("{stem} ({number})");
        }
        keys.push(class_key(&label));
        labels.push(text(&label));
    }
    labels
}

/// With the mark that makes Excel read it as UTF-8. A curve has no column of classes, and held-out
/// points add one.
pub fn points(state: &State) -> String {
    let wanted = [true, true, !state.is_curve(), !state.held_out.is_empty()];
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    let mut write = |row: [&str; 4]| {
        let cells = row.into_iter().zip(wanted).filter_map(|(cell, wanted)| wanted.then_some(cell));
        writer.write_record(cells).expect("a Vec takes any row")
    };
    write([&text(&state.axes[0].name), &text(&state.axes[1].name), "class", HELD_OUT]);
    let labels = distinct(&state.classes);
    for (points, held_out) in [(&state.points, "no"), (&state.held_out, "yes")] {
        for point in points.iter() {
            write([&exact(point.0), &exact(point.1), &labels[point.2], held_out]);
        }
    }
    String::from_utf8_lossy(&writer.into_inner().expect("a Vec takes any row")).into()
}
