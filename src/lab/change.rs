//! What each command makes of the present. Nothing is altered until the lab commits the result.

use super::history::History;
use super::kept::read_history;
use super::timeline::{Frame, Timeline};
use super::{Command, Report};
use crate::bayes::{Relevance, learn_relevance, reestimate};
use crate::error::{below, length};
use crate::explain::Snapshot;
use crate::explain::crawl::crawl;
use crate::explain::diagnosis::diagnose;
use crate::explain::steps::Taken;
use crate::optimise::tune::{USUAL_STEPS, tuned_rate};
use crate::optimise::{Outcome, Position, Step, damping_sizes};
use crate::scene::{Alpha, Point, Scene, State, Stepper};
use crate::{Error, Result};
use std::rc::Rc;

pub enum Change {
    To { snapshot: Rc<Snapshot>, timeline: Timeline, report: Box<Report> },
    Undo,
    Redo,
    Forget,
    Resume(Box<History>),
}

pub async fn change(now: Rc<Snapshot>, timeline: Timeline, command: Command) -> Result<Change> {
    let mut state = now.state.clone();
    // The timeline goes on only while ln p means the same thing.
    let mut continued = None;
    let mut report = Report::default();
    match command {
        Command::AddPoint { point } => state.replace_points(|_, _| true, &[point]),
        Command::Spray { centre, spread, count } => state.spray(centre, spread, count)?,
        Command::MovePoint { index, x1, x2 } => {
            let point = state.point_mut(index)?;
            *point = Point(x1, x2, point.2);
        }
        Command::SetClass { index, class } => state.point_mut(index)?.2 = class,
        Command::RemovePoint { index } => {
            below("index", index, state.points.len())?;
            state.replace_points(|n, _| n != index, &[]);
        }
        Command::Erase { centre: [x1, x2], radius: [r1, r2] } => {
            let inside = |p: &Point| ((p.0 - x1) / r1).hypot((p.1 - x2) / r2) <= 1.0;
            state.replace_points(|_, point| !inside(point), &[]);
        }
        Command::Clear => {
            state.held_out = Rc::default();
            state.replace_points(|_, _| false, &[])
        }
        Command::HoldOut { share } => report.restarted = state.hold_out(share)?,
        Command::SetHeldOut { points, classes } => {
            state.set_held_out(&points, &classes)?;
            continued = Some(timeline.clone());
        }
        Command::LearnRelevance { warm } => {
            report.relevance = Some(learn_relevance(&mut state, warm).await?);
            state.optimiser.memory = state.optimiser.memory.at_rest();
            state.settle_rate();
        }
        Command::Reestimate => {
            let before = now.evaluation().await.log_posterior;
            let (posterior, settled) = reestimate(&mut state).await?;
            state.optimiser.memory = state.optimiser.memory.at_rest();
            state.settle_rate();
            let log_evidence = posterior.evidence()?.total;
            let frame = Frame {
                log_evidence: Some(log_evidence),
                ..Frame::new(&state, Some(posterior.at.log_posterior))
            };
            continued = Some(timeline.then(before, frame));
            (report.relevance, report.unfinished) =
                (Some(Relevance { vectors: state.vectors(), log_evidence }), !settled);
        }
        Command::AddClass => {
            state.add_class();
            state.follow_classes(state.classes.len() - 1)?;
        }
        Command::Rename { classes, axes } => {
            length("classes", classes.len(), state.classes.len())?;
            state.classes = classes.into();
            Rc::make_mut(&mut state.axes)
                .iter_mut()
                .zip(axes)
                .for_each(|(axis, name)| axis.name = name);
            continued = Some(timeline.clone());
        }
        Command::RemoveClass { class } => state.remove_class(class)?,
        Command::Preset { preset, keep_model } => state.load_preset(preset, keep_model)?,
        Command::Open { json } => state = Scene::from_json(&json)?.try_into()?,
        Command::Resume { history } => return Ok(Change::Resume(read_history(&history)?.into())),
        Command::Adopt { model, alpha, weights, beta } => {
            (state.model, state.alpha) = (model, alpha);
            state.beta = state.beta.map(|own| beta.unwrap_or(own));
            state.start_from(weights);
        }
        Command::SetModel { model } => state.set_model(model)?,
        Command::SetLikelihood { likelihood } => state.set_likelihood(likelihood)?,
        Command::SetBeta { beta } => *state.beta.as_mut().ok_or(Error::NeedsCurve)? = beta,
        Command::SetAlpha { alpha } => state.alpha = Alpha::Shared(alpha),
        Command::SetOptimiser { method, rate, damping, safeguard } => {
            let method = method.unwrap_or(state.optimiser.settings.method);
            state.optimiser = state.stepper_for(method);
            let Stepper { settings, rates, .. } = &mut state.optimiser;
            Rc::make_mut(rates).extend(rate.map(|rate| (method, rate)));
            settings.damping = damping.unwrap_or(settings.damping);
            settings.safeguard = safeguard.unwrap_or(settings.safeguard);
            continued = Some(timeline.clone());
        }
        Command::SetRate { method, rate } => {
            state.set_rate(method, rate);
            continued = Some(timeline.clone());
        }
        Command::TuneRate { method, steps } => {
            let method = method.unwrap_or(state.optimiser.settings.method);
            report.tuned = Some(tuned_rate(&state, method, steps.unwrap_or(USUAL_STEPS)).await?);
            state.set_rate(method, report.tuned);
            continued = Some(timeline.clone());
        }
        Command::SetBatch { batch } => {
            state.optimiser.settings.batch = batch;
            continued = Some(timeline.clone());
        }
        Command::SetIterations { iterations } => {
            state.optimiser.settings.iterations = iterations;
            continued = Some(timeline.clone());
        }
        Command::SetWeights { weights } => state.start_from(weights),
        Command::SetWeight { place, value } => {
            below("place", place, now.objective().size())?;
            let mut weights = state.weights.to_vec();
            weights[now.objective().active[place]] = value;
            state.start_from(weights);
        }
        Command::MoveInPlane { plane, to } => {
            plane.check(now.objective().size())?;
            state.start_from(plane.weights(to, &now.objective().active, state.weights.len()));
        }
        Command::SetScaling { standardise } => state.set_scaling(standardise)?,
        Command::CloneUnit { unit, layer } => state.clone_unit(layer.unwrap_or(1), unit)?,
        Command::SilenceUnit { unit, layer } => state.silence_unit(layer.unwrap_or(1), unit)?,
        Command::Rewind => state.start_from(state.start.to_vec()),
        Command::Redraw => {
            state.seed = (state.seed + 1) % (1 << 53);
            state.start_from(state.drawn_weights(state.seed));
        }
        Command::Back => {
            continued = Some(seek(&mut state, &timeline, timeline.cursor.saturating_sub(1))?)
        }
        Command::Seek { frame } => continued = Some(seek(&mut state, &timeline, frame)?),
        command @ (Command::Step | Command::Escape) => {
            let mut position = now.position(state.optimiser.settings.method).await?;
            let step = if let Command::Step = command {
                position.step().await?
            } else {
                position.escape().await?
            };
            let taken = Taken { step, from: now.state.weights.clone() };
            return Ok(arrive(now, timeline, position, step, |timeline, state| {
                timeline.then(
                    step.before,
                    Frame { step: Some(taken), ..Frame::new(state, Some(step.after)) },
                )
            }));
        }
        Command::Fit { steps } => {
            let mut position = now.position(state.optimiser.settings.method).await?;
            let step = position.fit(steps, 0.0).await?;
            return Ok(arrive(now, timeline, position, step, |_, state| Timeline::new(state)));
        }
        Command::Undo => return Ok(Change::Undo),
        Command::Redo => return Ok(Change::Redo),
        Command::ForgetHistory => return Ok(Change::Forget),
    }
    state.forget_unfitting_memory();
    state.check()?;
    state.settle_rate();
    let changed =
        state != now.state || continued.as_ref().is_some_and(|t| t.cursor != timeline.cursor);
    let timeline = continued.unwrap_or_else(|| Timeline::new(&state));
    let report = Report { changed, number: timeline.current().number, ..report };
    Ok(Change::To { snapshot: Rc::new(now.followed_by(state)), timeline, report: report.into() })
}

/// Goes to a frame, keeping the settings, names and held-out points that are chosen now.
fn seek(state: &mut State, timeline: &Timeline, frame: usize) -> Result<Timeline> {
    below("frame", frame, timeline.frames.len())?;
    let then = &timeline.frames[frame].state;
    state.weights = then.weights.clone();
    state.start = then.start.clone();
    state.alpha = then.alpha.clone();
    state.beta = then.beta;
    state.optimiser.memory = if then.optimiser.settings.method == state.optimiser.settings.method {
        then.optimiser.memory.clone()
    } else {
        then.optimiser.memory.at_rest()
    };
    Ok(Timeline { cursor: frame, ..timeline.clone() })
}

fn arrive(
    now: Rc<Snapshot>,
    timeline: Timeline,
    Position { at, optimiser, .. }: Position,
    step: Step,
    extend: impl FnOnce(&Timeline, &State) -> Timeline,
) -> Change {
    let changed = !Rc::ptr_eq(&at.weights, &now.state.weights);
    let settings = optimiser.settings;
    let state = State { weights: at.weights.clone(), optimiser, ..now.state.clone() };
    let timeline = if changed { extend(&timeline, &state) } else { timeline };
    let report = Report {
        changed,
        number: timeline.current().number,
        step: Some(step),
        mistakes: at.mistakes(),
        rms_error: at.rms_error(),
        cause: diagnose(&state, &at, &step)
            .or_else(|| crawl(&state, &at, timeline.latest_steps()).filter(|_| changed)),
        scaled_damping: step.damping != settings.damping
            && damping_sizes(&at, settings.method).is_some(),
        unfinished: step.outcome == Outcome::Moved,
        ..Report::default()
    };
    Change::To {
        snapshot: Rc::new(Snapshot::evaluated(state, at)),
        timeline,
        report: report.into(),
    }
}
