//! Hourglass puzzles as the tasks of a worksheet.

use quader_solvers_small::hourglass::{Answer, Minutes, Moment, Plan, Report};
use quader_solvers_small::joined;

use super::worksheet::{Figure, Sheet, Task};

pub fn of(reports: &[Report]) -> Sheet {
    let rules = "All sand starts at the bottom. You may turn any of the glasses at the start, and \
                 whenever one runs out: also a glass that is still running. A glass cannot be paused.";
    Sheet {
        title: "Measure the time",
        rules: rules.into(),
        tasks: reports.iter().map(task).collect(),
    }
}

fn task(report: &Report) -> Task {
    let start = if report.options.prep {
        "You may run the glasses before you start."
    } else {
        "Start with the first turn."
    };
    let (ask, answer, reasoning) = match &report.answer {
        Answer::Plan(plan) => {
            let steps = plan.timeline.iter().map(|moment| (0, reason(report, plan, moment)));
            ("Measure", report.summary().swap_remove(0), steps.collect())
        }
        Answer::Impossible(obstacle) => {
            ("Can you measure", "It cannot be done.".into(), vec![(0, report.cause(*obstacle))])
        }
        Answer::Undecided => ("Can you measure", "Undecided.".into(), Vec::new()),
    };
    let mark = if ask == "Measure" { '.' } else { '?' };
    let question = format!("{ask} {}{mark} {start}", report.task());
    let figure = Figure::Glasses(report.puzzle.glasses().iter().map(Minutes::to_string).collect());
    Task { question, figure, answer, reasoning }
}

/// `At 4: the 4-glass is empty and the 7-glass has 3 left; turn the 4-glass.`
fn reason(report: &Report, plan: &Plan, moment: &Moment) -> String {
    let none = Minutes::from(0);
    let state = report.names.iter().zip(&moment.sand).map(|(name, &sand)| match sand == none {
        true => format!("the {name} is empty"),
        false => format!("the {name} has {sand} left"),
    });
    let state = if moment.time == none || plan.starts_and_ends(moment).1 {
        String::new()
    } else {
        format!(", {}", joined(state, "and"))
    };
    let running = moment.turn.iter().filter(|&&glass| moment.sand[glass] != none);
    let reversed = running.map(|&glass| {
        format!(" The {} now runs for {}.", report.names[glass], moment.sand_after[glass])
    });
    format!(
        "At {}{state}: {}.{}",
        moment.time,
        report.instruction(plan, moment),
        reversed.collect::<String>()
    )
}
