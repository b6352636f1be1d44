//! The requests that put a query to the engine.

use std::ops::ControlFlow;

use anyhow::{Result, anyhow};
use quader_draw::Heading;
use quader_draw::labels::counted;
use quader_draw::viewer::Page;
use quader_engine::{Answer, Event, Goal, Inline, Merge, Only, Query, Solution, json};

use crate::{files, page};

fn parse(text: &str, file: &[u8]) -> Result<Query> {
    let given = (!file.is_empty()).then(|| files::puzzle(file)).transpose()?;
    json::query(text, given.as_ref()).map_err(|error| anyhow!("{error}"))
}

/// Sends the events that `take` gives back.
fn run(query: &Query, mut take: impl FnMut(Event) -> Option<Event>) -> Result<Answer> {
    let mut events = json::Events::new(&query.puzzle);
    let mut on_event = |event| match take(event).is_none_or(|event| page::send(&events.line(event)))
    {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    };
    Ok(quader_engine::run(query, &Inline(web_time::now), &mut on_event)?)
}

pub fn query(text: &str, file: &[u8]) -> Result<String> {
    Ok(json::line(&run(&parse(text, file)?, Some)?))
}

/// The page is made only if there is a solution. A buildable one is set as a challenge.
pub fn view(text: &str, file: &[u8]) -> Result<String> {
    let (query, mut solutions) = (parse(text, file)?, Vec::new());
    query.puzzle.require_shapes()?;
    let answer = run(&query, |event| {
        let Event::Solution(solution) = event else { return Some(event) };
        solutions.push(solution);
        None
    })?;
    solutions.extend(answer.best.as_ref().and_then(|best| best.packing.clone()).map(Solution::new));
    let (puzzle, is_challenge) = match &query.goal {
        Goal::Best(goal) => (goal.puzzle(&query.puzzle), false),
        goal => {
            (query.puzzle.clone(), matches!(goal, Goal::List(it) if it.only == Only::Buildable))
        }
    };
    if !solutions.is_empty() {
        let mut html = Vec::new();
        let mut viewer = Page::start(&puzzle, is_challenge, &mut html)?;
        solutions.iter().try_for_each(|solution| viewer.add(solution))?;
        let summary =
            if is_challenge { "a challenge".into() } else { counted(solutions.len(), "solution") };
        viewer.finish(&Heading { title: puzzle.name.clone(), summary }, "")?;
        page::send_file(&html);
    }
    Ok(json::line(&answer))
}

pub fn merge(file: &[u8]) -> Result<String> {
    let mut merge = Merge::new();
    merge.add("the workers' results", file);
    Ok(json::line(&merge.finish()?.0))
}
