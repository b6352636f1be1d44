//! An hourglass answer for the terminal.

use std::io::{self, Write};

use quader_draw::riddles::hourglass_page::cells;
use quader_solvers_small::hourglass::{Answer, Report};

use crate::render::table::{Align, write_table};

const LEGEND: &str = "Under each glass: the minutes of sand on top (before -> after turning).\n\
A wait lasts until the next glass runs out.";

pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    for sentence in report.summary() {
        writeln!(out, "{sentence}")?;
    }
    let Answer::Plan(plan) = &report.answer else { return Ok(()) };

    let headings = ["time"].into_iter().chain(report.names.iter().map(String::as_str));
    let columns = headings.map(|it| (it, Align::Right)).chain([("what to do", Align::Left)]);
    let row = |moment| [cells(report, moment), vec![report.instruction(plan, moment)]].concat();
    writeln!(out)?;
    write_table(out, &Vec::from_iter(columns), &Vec::from_iter(plan.timeline.iter().map(row)))?;
    writeln!(out, "\n{LEGEND}")
}
