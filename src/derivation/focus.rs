//! Chooses the point and the few weights that a derivation is evaluated at.

use crate::formula::notation::{Meaning, Notation, OUTPUT, Range};
use crate::formula::syntax::Name;
use crate::formula::terms::Bindings;
use crate::formula::{Quantity, Values};
use crate::objective::Objective;
use crate::scene::{Neuron, Weight};

const MOST_SHOWN: usize = 3;

#[derive(Clone, Copy, Debug, Default)]
pub struct Focus {
    /// Default: the point that the model is least sure of.
    pub point: Option<usize>,
    /// The places of the weights in the selected row and column.
    pub weights: Option<[usize; 2]>,
    /// Whether a line that its source prints wrongly is taken as printed.
    pub misprint: bool,
}

/// Some weights, by place. In the sources they feed one neuron.
#[derive(Default)]
pub struct Shown {
    pub places: Vec<usize>,
    /// The one of them at which a line's workings are checked.
    pub chief: Option<usize>,
}

pub struct Chosen {
    pub point: usize,
    pub output: usize,
    /// The hidden unit, or the basis function.
    pub unit: usize,
    /// A few outputs, with that one among them.
    pub outputs: Vec<usize>,
    into_output: Shown,
    into_unit: Shown,
}

impl Chosen {
    /// The scene must have a point and a weight.
    pub fn new(values: &Values, notation: &Notation, focus: Focus) -> Self {
        let objective = &values.at.objective;
        let selected: Vec<usize> =
            focus.weights.into_iter().flatten().filter(|&place| place < objective.size()).collect();
        let output = output_of(objective, &selected);
        let point = focus.point.filter(|&point| point < values.points());
        let point = point.unwrap_or_else(|| least_sure(values, output));
        let mut outputs: Vec<usize> = (1..=objective.outputs().min(MOST_SHOWN)).collect();
        if output > MOST_SHOWN {
            outputs[MOST_SHOWN - 1] = output;
        }
        if notation.symbols.iter().any(|it| it.meaning == Meaning::Value(Quantity::Jacobian)) {
            let into_output = along_a_path(objective, selected);
            return Self {
                point,
                output,
                unit: 1,
                outputs,
                into_output,
                into_unit: Shown::default(),
            };
        }
        if values.hidden_units() == 0 {
            let mut into_output = feeding(objective, Neuron { layer: 0, unit: output }, &selected);
            let first = selected.first().filter(|place| into_output.places.contains(place));
            into_output.chief = first.or(into_output.places.last()).copied();
            let unit = into_output.chief.map_or(0, |place| objective.weight(place).input);
            return Self { point, output, unit, outputs, into_output, into_unit: Shown::default() };
        }
        let unit = hidden_unit_of(objective, &selected);
        // The weight between the two comes first, because `[m=j]` holds only there.
        let between = objective.layout.index(Weight { layer: 1, unit: output, input: unit });
        let mut preferred = Vec::from_iter(objective.active.binary_search(&between));
        preferred.extend(selected);
        let into_output = feeding(objective, Neuron { layer: 1, unit: output }, &preferred);
        Self {
            point,
            output,
            unit,
            outputs,
            into_output,
            into_unit: feeding(objective, Neuron { layer: 0, unit }, &[]),
        }
    }

    /// The weights that a name such as `a_ml` runs over.
    pub fn shown(&self, name: &Name) -> &Shown {
        if name.symbol.meaning == Meaning::Value(Quantity::A) {
            &self.into_unit
        } else {
            &self.into_output
        }
    }

    /// The values of the letters that an entry leaves open.
    pub fn bindings(&self, notation: &Notation) -> Bindings {
        let mut bindings = Bindings::default();
        bindings.set(OUTPUT, self.output);
        for (letters, range) in notation.letters {
            for letter in letters.chars() {
                match range {
                    Range::Outputs => bindings.set(letter, self.output),
                    Range::Units => bindings.set(letter, self.unit),
                    _ => {}
                }
            }
        }
        for (letter, &place) in ['1', '2'].into_iter().zip(&self.into_output.places) {
            bindings.set(letter, place);
        }
        bindings
    }
}

/// The output that a selected weight feeds, or else the first that any weight does.
fn output_of(objective: &Objective, selected: &[usize]) -> usize {
    let places = selected.iter().copied().chain(0..objective.size());
    let mut weights = places.map(|place| objective.weight(place));
    weights.find(|weight| weight.layer == objective.layout.depth()).map_or(1, |weight| weight.unit)
}

fn hidden_unit_of(objective: &Objective, selected: &[usize]) -> usize {
    for &place in selected {
        if let Weight { layer: 0, unit: j, .. } | Weight { layer: 1, input: j @ 1.., .. } =
            objective.weight(place)
        {
            return j;
        }
    }
    1
}

/// The point with the steepest slopes, where the fewest terms vanish.
fn least_sure(values: &Values, output: usize) -> usize {
    let omega = values.of(Quantity::Omega.at(output));
    let nu = (values.hidden_units() > 0).then(|| values.of(Quantity::Nu.at(1)));
    let slope = |p: usize| omega[p] * nu.as_ref().map_or(1.0, |nu| nu[p]);
    (0..values.points()).fold(0, |best, p| if slope(p) > slope(best) { p } else { best })
}

/// The selected weights, and then some from the first input to two outputs, which `R` and `Ω` link.
fn along_a_path(objective: &Objective, mut preferred: Vec<usize>) -> Shown {
    let depth = objective.layout.depth();
    for (layer, unit) in [(0, 1), (depth, 1), (depth, 2), (1, 1)] {
        let wanted = Weight { layer, unit, input: 1 };
        preferred.extend((0..objective.size()).find(|&place| objective.weight(place) == wanted));
    }
    a_few(objective, None, &preferred)
}

fn feeding(objective: &Objective, neuron: Neuron, preferred: &[usize]) -> Shown {
    a_few(objective, Some(neuron), preferred)
}

/// A few weights, into one neuron or any: the preferred ones, then the first.
fn a_few(objective: &Objective, neuron: Option<Neuron>, preferred: &[usize]) -> Shown {
    let mut places = vec![];
    for place in preferred.iter().copied().chain(0..objective.size()) {
        let feeds = neuron.is_none_or(|neuron| objective.weight(place).neuron() == neuron);
        if feeds && !places.contains(&place) {
            places.push(place);
        }
        if places.len() == MOST_SHOWN {
            break;
        }
    }
    let chief = places.first().copied();
    places.sort_unstable();
    Shown { places, chief }
}
