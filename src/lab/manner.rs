//! What can be said of a command before it runs.

use super::Command;
use serde::Serialize;
use tsify::Tsify;

/// How a command bears on the work around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Manner {
    /// What it edits, if a model that is kept fitted should be fitted again afterwards.
    #[tsify(optional)]
    pub edit: Option<Edit>,
    /// A run carries on through it, where any other command ends the run.
    pub during_run: bool,
    /// It sets something outright, so a waiting command that sets the same thing is pointless.
    pub absolute: bool,
    /// It chooses a setting, a scene or a frame, which then holds even if nothing changed.
    pub chooses: bool,
    /// It puts another scene in the place of this one.
    pub replaces: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    /// Points are added, moved, relabelled or removed by hand.
    Points,
    /// The data as a whole, the model or the prior is changed.
    Setup,
}

impl Command {
    pub fn manner(&self) -> Manner {
        use Command::*;
        let plain = Manner::default();
        let point_edit = Manner { edit: Some(Edit::Points), during_run: true, ..plain };
        let setup_edit = Manner { edit: Some(Edit::Setup), ..plain };
        let choice = Manner { absolute: true, chooses: true, ..plain };
        let setup_choice = Manner { edit: Some(Edit::Setup), ..choice };
        // There is no wildcard, so that a new command does not compile until it is placed here.
        match self {
            AddPoint { .. } | Spray { .. } | SetClass { .. } => point_edit,
            RemovePoint { .. } | Erase { .. } => point_edit,
            MovePoint { .. } => Manner { absolute: true, ..point_edit },
            Clear | HoldOut { .. } | SetScaling { .. } => setup_edit,
            AddClass | RemoveClass { .. } => setup_edit,
            SetModel { .. } | SetLikelihood { .. } => setup_choice,
            SetAlpha { .. } | SetBeta { .. } => Manner { during_run: true, ..setup_choice },
            Preset { .. } => Manner { replaces: true, ..setup_choice },
            Open { .. } => Manner { replaces: true, chooses: true, ..plain },
            Resume { .. } => Manner { replaces: true, ..plain },
            SetOptimiser { .. } => Manner { during_run: true, ..choice },
            SetBatch { .. } | SetIterations { .. } => Manner { during_run: true, ..choice },
            // Two of these may be for different methods.
            SetRate { .. } => Manner { during_run: true, chooses: true, ..plain },
            TuneRate { .. } => Manner { chooses: true, ..plain },
            Seek { .. } => choice,
            SetWeight { .. } | MoveInPlane { .. } => Manner { absolute: true, ..plain },
            SetHeldOut { .. } | Rename { .. } | Adopt { .. } | SetWeights { .. } => plain,
            CloneUnit { .. } | SilenceUnit { .. } | Rewind | Redraw => plain,
            Step | Escape | Fit { .. } | Reestimate | LearnRelevance { .. } => plain,
            Back | Undo | Redo | ForgetHistory => plain,
        }
    }
}
