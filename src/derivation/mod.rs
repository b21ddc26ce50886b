//! The derivations, each a list of lines in the language of [`crate::formula`].

mod checked;
mod compile;
pub mod entries;
mod focus;
mod general;
mod kurita;
mod line;
mod prml;
mod product;
mod text;

pub use checked::{CheckedDerivation, CheckedLine, derive};
pub use compile::{Compiled, Flaw};
pub use focus::Focus;
pub use line::{Block, Case, Derivation, Line};
pub use text::{LineText, text};

use crate::objective::Objective;
use crate::scene::{LikelihoodKind, ModelSpec};
use crate::{Error, Result};
use std::sync::OnceLock;

/// The sources come first, and then what holds for every model.
pub const DERIVATIONS: &[&Derivation] =
    &[&prml::PRML, &kurita::KURITA, &general::BERNOULLI, &general::SOFTMAX, &general::GAUSSIAN];
const FIRST_GENERAL: usize = 2;
const COUNT: usize = DERIVATIONS.len();

/// A derivation is parsed and multiplied out when it is first used, and then kept.
fn compiled(n: usize) -> &'static Compiled {
    static COMPILED: [OnceLock<Compiled>; COUNT] = [const { OnceLock::new() }; COUNT];
    COMPILED[n].get_or_init(|| {
        let source = DERIVATIONS[n];
        Compiled::new(source, source.lines).expect("the tests compile every derivation")
    })
}

pub fn named(name: &str) -> Result<&'static Compiled> {
    let found = DERIVATIONS.iter().position(|derivation| derivation.name == name);
    found.map(compiled).ok_or_else(|| Error::Malformed {
        field: "name".into(),
        reason: format!("there is no derivation called “{name}”"),
    })
}

fn first_suited(from: usize, model: ModelSpec, likelihood: LikelihoodKind) -> usize {
    let found = (from..COUNT).find(|&n| (DERIVATIONS[n].suits)(model, likelihood));
    found.expect("every likelihood has a derivation for any model")
}

/// The first derivation that is true of a model and a likelihood.
pub fn suited(model: ModelSpec, likelihood: LikelihoodKind) -> &'static Derivation {
    DERIVATIONS[first_suited(0, model, likelihood)]
}

/// The equations of a scene's entries, from that derivation.
pub fn entries_of(objective: &Objective) -> &'static entries::Entries {
    entries_from(0, objective)
}

/// The same in their general form, even where a source has its own.
pub fn general_entries_of(objective: &Objective) -> &'static entries::Entries {
    entries_from(FIRST_GENERAL, objective)
}

fn entries_from(from: usize, objective: &Objective) -> &'static entries::Entries {
    static ENTRIES: [OnceLock<entries::Entries>; COUNT] = [const { OnceLock::new() }; COUNT];
    let n = first_suited(from, objective.model_spec, objective.likelihood_kind);
    ENTRIES[n].get_or_init(|| {
        entries::Entries::new(DERIVATIONS[n]).expect("the tests inspect every kind of entry")
    })
}
