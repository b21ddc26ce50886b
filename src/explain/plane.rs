//! A plane through the weights.

use super::Snapshot;
use super::spectrum::Mode;
use crate::Result;
use crate::error::{Expected, below, between, length};
use crate::limits::LARGEST_NUMBER;
use crate::linalg::Vector;
use crate::optimise::{Guard, System};
use crate::scene::Method;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The point `(x, y)` is `origin + x·across + y·up`, over the active weights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Plane {
    pub origin: Vec<f64>,
    pub across: Vec<f64>,
    pub up: Vec<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Span {
    /// Two weights, by place.
    Weights([usize; 2]),
    Modes([Mode; 2]),
    /// The next steps of two methods.
    Steps([Method; 2]),
    /// A plane from an earlier answer, held still while the weights are dragged in it.
    Fixed(Plane),
}

/// `η (G + λI)⁻¹ ∇ln p` with no safeguard, if there is such a step.
pub async fn plain_step(snapshot: &Snapshot, method: Method) -> Result<Option<Vector>> {
    let position = snapshot.position(method).await?;
    if position.is_blind() {
        return Ok(Some(next_step(snapshot, method).await?.0));
    }
    let settings = position.optimiser.settings;
    let system = System::new(&position.at, settings).await?;
    let step = system.solve_any(settings.damping).await.map(|step| step.d * settings.rate);
    Ok(step.filter(|step| step.amax() <= LARGEST_NUMBER))
}

/// The move that Step would make with `method`, and why the safeguard changed it, if it did.
pub async fn next_step(snapshot: &Snapshot, method: Method) -> Result<(Vector, Option<Guard>)> {
    let (at, mut position) = (snapshot.evaluation().await, snapshot.position(method).await?);
    let step = position.step().await?;
    Ok((position.at.active_weights() - at.active_weights(), step.guard))
}

impl Plane {
    pub async fn new(snapshot: &Snapshot, span: Span) -> Result<Self> {
        let size = snapshot.objective().size();
        if size < 2 {
            return Expected::AtLeast { least: 2 }.refuse("active weights", size);
        }
        let axis = |place| Vector::from_fn(size, |i, _| f64::from(i == place));
        let mut wanted = vec![];
        match span {
            Span::Fixed(plane) => return plane.check(size).map(|()| plane),
            Span::Weights(places) => {
                places.iter().try_for_each(|&place| below("span.weights", place, size))?;
                wanted.extend(places.map(axis));
            }
            Span::Modes([first, second]) => {
                wanted.extend([first.vector(snapshot).await?, second.vector(snapshot).await?])
            }
            Span::Steps(methods) => {
                for method in methods.into_iter().chain([Method::Gradient]) {
                    wanted.push(next_step(snapshot, method).await?.0);
                }
            }
        }
        // Gram–Schmidt. Where two directions coincide or vanish, the last weights stand in.
        let mut basis: Vec<Vector> = vec![];
        for direction in wanted.into_iter().chain([size - 1, size - 2].map(axis)) {
            let rest =
                basis.iter().fold(direction.clone(), |rest, unit| &rest - unit * unit.dot(&rest));
            if basis.len() < 2 && rest.norm() > 1e-6 * direction.norm() {
                basis.push(rest.normalize());
            }
        }
        // With the origin straight below the weights, a weight's coordinate is its value.
        let weights = snapshot.evaluation().await.active_weights();
        let origin =
            basis.iter().fold(weights.clone(), |origin, unit| origin - unit * unit.dot(&weights));
        let [origin, across, up] =
            [&origin, &basis[0], &basis[1]].map(|vector| vector.as_slice().to_vec());
        Ok(Self { origin, across, up })
    }

    pub fn check(&self, size: usize) -> Result<()> {
        [&self.origin, &self.across, &self.up].into_iter().try_for_each(|vector| {
            length("plane", vector.len(), size)?;
            vector.iter().try_for_each(|&x| between("plane", x, -1e60, 1e60))
        })
    }

    pub fn project(&self, vector: &[f64]) -> [f64; 2] {
        [&self.across, &self.up].map(|unit| crate::linalg::dot(unit, vector))
    }

    /// Every weight at a point of the plane, given which are active.
    pub fn weights(&self, [x, y]: [f64; 2], active: &[usize], count: usize) -> Vec<f64> {
        let mut weights = vec![0.0; count];
        for (place, &i) in active.iter().enumerate() {
            weights[i] = self.origin[place] + x * self.across[place] + y * self.up[place];
        }
        weights
    }
}
