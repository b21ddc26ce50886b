//! The derivations, each a list of lines in the language of [`crate::formula`].

mod checked;
mod compile;
pub mod entries;
mod focus;
mod kurita;
mod line;
mod prml;
mod product;
mod text;

pub use checked::{CheckedDerivation, CheckedLine, derive};
pub use compile::{Compiled, Flaw};
pub use focus::Focus;
pub use line::{Block, Derivation, Line};
pub use text::{LineText, text};

use crate::objective::Objective;
use crate::{Error, Result};
use std::sync::OnceLock;

pub const DERIVATIONS: &[&Derivation] = &[&prml::PRML, &kurita::KURITA];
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

/// The equations of a model's entries, from the first derivation that is about its weights.
pub fn entries_of(objective: &Objective) -> &'static entries::Entries {
    static ENTRIES: [OnceLock<entries::Entries>; COUNT] = [const { OnceLock::new() }; COUNT];
    let suited = DERIVATIONS.iter().position(|derivation| derivation.suits(objective));
    let n = suited.expect("every model has a derivation");
    ENTRIES[n].get_or_init(|| {
        entries::Entries::new(DERIVATIONS[n]).expect("the tests inspect every kind of entry")
    })
}
