//! The engine as WebAssembly: a query comes in as JSON, and its events and its answer go out as JSON.
#![cfg(target_family = "wasm")]

mod page;

use std::ops::ControlFlow;

use quader_engine::{Inline, json};

fn answer(query: &str) -> Result<String, Box<dyn std::error::Error>> {
    let query = json::query(query, None)?;
    let mut events = json::Events::new(&query.puzzle);
    let answer = quader_engine::run(&query, &Inline(web_time::now), &mut |event| {
        if page::send(&events.line(event)) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    Ok(format!(r#"{{"answer":{}}}"#, json::line(&answer)))
}

fn respond(query: &str) {
    let failure = |error: Box<_>| serde_json::json!({ "error": format!("{error}") }).to_string();
    page::send(&answer(query).unwrap_or_else(failure));
}
