//! The two small solvers. A request comes as JSON, and so go its report and the notes.

use pyo3::prelude::*;
use quader_engine::json;
use quader_solvers_small as solvers;

use crate::feed::Feed;
use crate::refusal;

#[pyfunction]
pub fn hourglass(request: &str) -> PyResult<Feed> {
    let request: solvers::hourglass::Request = json::read(request).map_err(refusal)?;
    Feed::start(move |cancel, _| {
        let report = request.answer(&|| cancel.is_cancelled()).map_err(refusal)?;
        Ok(json::line(&(&report, &report.notes)))
    })
}

#[pyfunction]
pub fn cryptarithm(request: &str) -> PyResult<Feed> {
    let request: solvers::cryptarithm::Request = json::read(request).map_err(refusal)?;
    Feed::start(move |cancel, _| {
        let report = request.answer(&|| cancel.is_cancelled()).map_err(refusal)?;
        Ok(json::line(&(&report, &report.notes)))
    })
}
