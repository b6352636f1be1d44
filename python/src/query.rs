//! Puts queries to the engine. They come as JSON, and their events and answers leave as JSON.

use std::ops::ControlFlow::Continue;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use quader_engine::family::Recurrence;
use quader_engine::native::{self, Machine};
use quader_engine::{BigUint, Event, Goal, Host, Query, json};

use crate::feed::{Feed, TICK};
use crate::puzzle::Model;
use crate::refusal;

/// About ten times what it costs to start threads.
const BRIEF: Duration = Duration::from_millis(2);
/// A search recurses at most once for each cell, and so many fit any Python thread's stack.
const FEW_CELLS: usize = 128;

fn answer(query: &Query, machine: &Machine, on_event: &mut dyn FnMut(Event)) -> PyResult<String> {
    let answer = quader_engine::run(query, machine, &mut |event| {
        on_event(event);
        Continue(())
    });
    answer.map(|it| json::line(&it)).map_err(|error| refusal(query.failure(&error)))
}

/// The answer, if this thread has it before others would have started or a signal could wait long.
#[pyfunction]
pub fn answer_at_once(py: Python, query: &str, model: &Model) -> PyResult<Option<String>> {
    let items = model.0.exact_cover.as_ref().map_or(0, |cover| cover.primary);
    if model.0.target.cells.len() + items > FEW_CELLS {
        return Ok(None);
    }
    let query = json::query(query, Some(&model.0)).map_err(refusal)?;
    let mut machine = Machine::inline();
    machine.cancel = machine.cancel.within(BRIEF, machine.clock());
    let answer = py.detach(|| answer(&query, &machine, &mut drop))?;
    Ok((!machine.cancel.is_cancelled()).then_some(answer))
}

/// Starts the query about the first of the `models`. A batch is about all.
#[pyfunction]
pub fn start(query: &str, models: Vec<Model>, threads: Option<usize>) -> PyResult<Feed> {
    let mut query = json::query(query, models.first().map(|it| &*it.0)).map_err(refusal)?;
    Feed::start(move |cancel, send| {
        if let Goal::Batch(batch) = &mut query.goal {
            let puzzles = models.into_iter().map(|model| Ok((*model.0).clone()));
            batch.input = Some(native::feed(puzzles).map_err(refusal)?);
        }
        // The workers are not pinned, as the program that calls has threads of its own.
        let threads = threads.unwrap_or_else(Machine::available);
        let mut machine = Machine::unpinned(threads).map_err(refusal)?;
        machine.cancel = cancel.clone();
        let (mut events, mut told) = (json::Events::new(&query.puzzle), None::<Instant>);
        answer(&query, &machine, &mut |event| {
            if let Event::Progress(_) = event {
                if told.is_some_and(|told| told.elapsed() < TICK) {
                    return;
                }
                told = Some(Instant::now());
            }
            send(events.entry(event));
        })
    })
}

/// Answers with the recurrence of `terms` and its formula, or with `null`.
#[pyfunction]
pub fn recurrence(terms: Vec<BigUint>, offset: u32) -> PyResult<Feed> {
    Feed::start(move |_, _| {
        let found = Recurrence::find(&terms, offset);
        Ok(json::line(&found.as_ref().map(|it| (json::Law(it), it.to_string()))))
    })
}
