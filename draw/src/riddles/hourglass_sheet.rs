//! Hourglass puzzles as the tasks of a worksheet.

use quader_solvers_small::hourglass::{Answer, Minutes, Moment, Plan, Report};
use quader_solvers_small::joined;

use super::worksheet::{Figure, Reason, Sheet, Task};

pub fn of(reports: &[Report]) -> Sheet {
    let rules = "All sand starts at the bottom. You may turn any of the glasses at the start, and \
                 whenever one runs out: also a glass that is still running. A glass cannot be paused. \
                 If the answer is yes, say how. If it is no, say why.";
    Sheet {
        title: "Measure the time",
        rules: rules.into(),
        preface: "A wait lasts until the next glass runs out. Each plan has as few waits as it can, unless it says otherwise. Times are in minutes.",
        tasks: reports.iter().map(task).collect(),
    }
}

fn task(report: &Report) -> Task {
    let start = if report.options.prep {
        "You may run the glasses before you start."
    } else {
        "Start with the first turn."
    };
    let (answer, reasoning) = match &report.answer {
        Answer::Plan(plan) => {
            let steps = plan.timeline.iter().map(|moment| reason(report, plan, moment));
            let caveat = if plan.shortest { "" } else { " There may be a shorter plan." };
            (format!("Yes. {}{caveat}", report.summary()[0]), steps.collect())
        }
        Answer::Impossible(obstacle) => {
            ("No, it cannot be done.".into(), vec![report.cause(*obstacle)])
        }
        Answer::Undecided => ("Undecided.".into(), Vec::new()),
    };
    let reasoning = reasoning.into_iter().map(Reason::plain).collect();
    let question = format!("Can you measure {}? {start}", report.task());
    let figure =
        Figure::Glasses(report.puzzle.glasses().iter().map(|&it| report.time(it)).collect());
    Task { question, figure, answer, reasoning }
}

/// `At 4: the 4-glass is empty and the 7-glass has 3 left; turn the 4-glass.`
fn reason(report: &Report, plan: &Plan, moment: &Moment) -> String {
    let none = Minutes::from(0);
    let state = report.names.iter().zip(&moment.sand).map(|(name, &sand)| match sand == none {
        true => format!("the {name} is empty"),
        false => format!("the {name} has {} left", report.time(sand)),
    });
    let state = if moment.time == none || plan.starts_and_ends(moment).1 {
        String::new()
    } else {
        format!(", {}", joined(state, "and"))
    };
    let running = moment.turn.iter().filter(|&&glass| moment.sand[glass] != none);
    let reversed = running.map(|&glass| {
        format!(
            " The {} now runs for {}.",
            report.names[glass],
            report.time(moment.sand_after[glass])
        )
    });
    format!(
        "At {}{state}: {}.{}",
        report.time(moment.time),
        report.instruction(plan, moment),
        reversed.collect::<String>()
    )
}
