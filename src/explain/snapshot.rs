//! A state, with the results that several views of it share.

use crate::Result;
use crate::bayes::Posterior;
use crate::curvature;
use crate::formula::Values;
use crate::linalg::{Eigen, Matrix};
use crate::objective::{Evaluation, MatrixKind, Objective};
use crate::optimise::Position;
use crate::scene::{Method, State};
use std::cell::OnceCell;
use std::rc::Rc;

pub struct Snapshot {
    pub state: State,
    objective: OnceCell<Rc<Objective>>,
    evaluation: OnceCell<Rc<Evaluation>>,
    matrices: [OnceCell<Rc<Matrix>>; 6],
    posterior: OnceCell<Rc<Posterior>>,
    /// For each matrix, without vectors and with them.
    eigens: [[OnceCell<Rc<Eigen>>; 2]; 6],
}

async fn once<T>(cell: &OnceCell<Rc<T>>, compute: impl Future<Output = Rc<T>>) -> Rc<T> {
    if let Some(known) = cell.get() {
        return known.clone();
    }
    let value = compute.await;
    cell.get_or_init(|| value).clone()
}

impl Snapshot {
    pub fn new(state: State) -> Self {
        Self {
            state,
            objective: OnceCell::new(),
            evaluation: OnceCell::new(),
            matrices: Default::default(),
            eigens: Default::default(),
            posterior: OnceCell::new(),
        }
    }

    pub(crate) fn evaluated(state: State, at: Rc<Evaluation>) -> Self {
        Self { objective: at.objective.clone().into(), evaluation: at.into(), ..Self::new(state) }
    }

    /// A snapshot of `state` that keeps this one's objective, if that is the same.
    pub(crate) fn followed_by(&self, state: State) -> Self {
        let old = &self.state;
        let same = Rc::ptr_eq(&old.points, &state.points)
            && (old.model, old.likelihood, old.beta) == (state.model, state.likelihood, state.beta)
            && (&old.axes, old.outputs(), &old.alpha)
                == (&state.axes, state.outputs(), &state.alpha);
        Self {
            objective: if same { self.objective.clone() } else { OnceCell::new() },
            ..Self::new(state)
        }
    }

    /// One point's own term: the same model on that point alone, with no prior.
    pub fn of_point(&self, point: usize) -> Result<Self> {
        crate::error::below("point", point, self.state.points.len())?;
        let mut objective = Objective::new(&self.state, &self.state.points[point..=point]);
        objective.alpha.fill(0.0);
        Ok(Self { objective: Rc::new(objective).into(), ..Self::new(self.state.clone()) })
    }

    pub async fn values(&self) -> Values {
        Values::new(self.evaluation().await)
    }

    pub fn objective(&self) -> &Rc<Objective> {
        self.objective.get_or_init(|| Rc::new(Objective::new(&self.state, &self.state.points)))
    }

    pub async fn evaluation(&self) -> Rc<Evaluation> {
        once(&self.evaluation, async {
            Rc::new(self.objective().at(self.state.weights.clone()).await)
        })
        .await
    }

    /// Where a step by `method` would begin. A model that is too large for it is refused at once.
    pub async fn position(&self, method: Method) -> Result<Position> {
        curvature::check_size(self.objective(), method)?;
        let (at, optimiser) = (self.evaluation().await, self.state.stepper_for(method));
        Ok(Position { at, optimiser, seed: self.state.seed })
    }

    pub async fn matrix(&self, shown: MatrixKind) -> Result<Rc<Matrix>> {
        self.objective().check_size()?;
        let at = self.evaluation().await;
        let cell = |shown: MatrixKind| &self.matrices[shown as usize];
        let fisher = once(cell(MatrixKind::Fisher), async {
            Rc::new(at.curvature(MatrixKind::Fisher).await)
        });
        let residual = once(cell(MatrixKind::Residual), async { Rc::new(at.residual().await) });
        let compute = async {
            match shown {
                MatrixKind::Hessian if at.objective.nature.has_residual => {
                    Rc::new(&*fisher.await - &*residual.await)
                }
                MatrixKind::Hessian | MatrixKind::Fisher => fisher.await,
                MatrixKind::Residual => residual.await,
                _ => Rc::new(at.curvature(shown).await),
            }
        };
        Ok(once(cell(shown), compute).await)
    }

    pub async fn eigen(&self, shown: MatrixKind, with_vectors: bool) -> Result<Rc<Eigen>> {
        let shown = if shown == MatrixKind::Hessian && !self.state.nature().has_residual {
            MatrixKind::Fisher
        } else {
            shown
        };
        let (matrix, cell) =
            (self.matrix(shown).await?, &self.eigens[shown as usize][usize::from(with_vectors)]);
        Ok(once(cell, async { Rc::new(Eigen::new(&matrix, with_vectors).await) }).await)
    }

    pub async fn posterior(&self) -> Result<Rc<Posterior>> {
        if let Some(known) = self.posterior.get() {
            return Ok(known.clone());
        }
        self.objective().check_size()?;
        let posterior = Rc::new(Posterior::new(self.evaluation().await).await?);
        Ok(self.posterior.get_or_init(|| posterior).clone())
    }
}
