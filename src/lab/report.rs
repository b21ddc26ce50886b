//! What a command did.

use super::manner::{Edit, Manner};
use crate::bayes::Relevance;
use crate::explain::diagnosis::Cause;
use crate::optimise::Step;
use crate::scene::State;
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

#[derive(Clone, Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub changed: bool,
    /// Whether the points that are fitted, or the number of classes, are not what they were.
    pub data_changed: bool,
    /// Whether another scene was put in the place of the last, even an equal one.
    pub replaced: bool,
    /// Whether a setting, a scene or a frame was chosen, which holds even if nothing changed.
    pub chosen: bool,
    pub refit: Refit,
    /// The ids of the moment of the history that it began in, and of the one that it led to.
    pub moments: [u32; 2],
    /// The step's number on the timeline.
    pub number: usize,
    #[tsify(optional)]
    pub step: Option<Step>,
    /// Whether the damping that the safeguard added was scaled for each weight.
    pub scaled_damping: bool,
    /// Whether holding points out made the weights start again.
    pub restarted: bool,
    /// After a step, how many points are on the wrong side.
    #[tsify(optional)]
    pub mistakes: Option<usize>,
    /// For a curve, how far they are from it instead, in the user's units.
    #[tsify(optional)]
    pub rms_error: Option<f64>,
    #[tsify(optional)]
    pub cause: Option<Cause>,
    #[tsify(optional)]
    pub relevance: Option<Relevance>,
    /// The rate that tuning found.
    #[tsify(optional)]
    pub tuned: Option<f64>,
    /// Whether the same command again would get further.
    pub unfinished: bool,
}

/// What has to be learnt again to keep the model fitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Refit {
    #[default]
    Weights,
    /// α as well, so that the relevance vectors follow the points.
    Relevance,
}

impl Report {
    /// Adds what follows from the command's manner and from the states on either side of it.
    pub(super) fn completed(self, manner: Manner, before: &State, after: &State) -> Self {
        // A step shares its points with the last, and need not compare them one by one.
        let same_points =
            Rc::ptr_eq(&before.points, &after.points) || before.points == after.points;
        let has_basis = after.nature().is_linear;
        let relearns = has_basis && after.is_sparse() && manner.edit != Some(Edit::Setup);
        Self {
            data_changed: !same_points || before.classes.len() != after.classes.len(),
            replaced: manner.replaces,
            chosen: manner.chooses,
            refit: if relearns { Refit::Relevance } else { Refit::Weights },
            ..self
        }
    }
}
