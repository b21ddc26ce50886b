//! Short numbers that change when a long part of the scene does. With them the page can tell
//! whether an answer still holds, after an Undo too, without comparing the parts themselves.

use crate::scene::{Point, State};
use serde::Serialize;
use std::hash::{DefaultHasher, Hasher};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Stamps {
    /// The points in the model's units, the number of classes, and the likelihood.
    pub data: u32,
    pub held_out: u32,
    pub alpha: u32,
    pub start: u32,
}

fn of_numbers(numbers: &[f64]) -> u32 {
    let bytes: Vec<[u8; 8]> = numbers.iter().map(|x| x.to_le_bytes()).collect();
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes.as_flattened());
    hasher.finish() as u32
}

impl Stamps {
    pub fn new(state: &State) -> Self {
        let seen = |points: &[Point]| {
            let mut numbers = vec![state.classes.len() as f64, f64::from(state.likelihood as u8)];
            for &Point(x1, x2, class) in points {
                numbers.extend(state.scaled(x1, x2));
                numbers.push(class as f64);
            }
            of_numbers(&numbers)
        };
        Self {
            data: seen(&state.points),
            held_out: seen(&state.held_out),
            alpha: of_numbers(&state.alphas()),
            start: of_numbers(&state.start),
        }
    }
}
