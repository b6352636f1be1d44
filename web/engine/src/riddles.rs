//! The requests about cryptarithms and hourglasses.

use anyhow::{Result, bail, ensure};
use quader_draw::riddles::worksheet::{self, MAX_TASKS};
use quader_draw::riddles::{cryptarithm_sheet, hourglass_page, hourglass_sheet};
use quader_solvers_small::{cryptarithm, hourglass};
use serde_json::{Value, json};

use crate::page;

#[derive(serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Riddle {
    Cryptarithm(cryptarithm::Request),
    Hourglass(hourglass::Request),
}

/// A search ends only with its worker.
fn never() -> bool {
    false
}

/// The plan of an hourglass riddle comes as the page that plays it.
pub fn solve(riddle: &Riddle) -> Result<Value> {
    Ok(match riddle {
        Riddle::Cryptarithm(request) => {
            let report = request.answer(&never)?;
            let (puzzle, explanation) = (&report.puzzle, report.explanation.as_ref());
            json!({
                "verdict": format!("{puzzle} has {}.", report.verdict()),
                "solutions": Vec::from_iter(report.solutions().map(|it| it.filled())),
                "board": explanation.map(|it| &it.board),
                "steps": explanation.map(|it| &it.steps),
                "notes": report.notes,
            })
        }
        Riddle::Hourglass(request) => {
            let (report, mut html) = (request.answer(&never)?, Vec::new());
            hourglass_page::write(&mut html, &report)?;
            page::send_file(&html);
            json!({ "verdict": report.summary().join(" "), "notes": report.notes })
        }
    })
}

pub fn worksheet(riddles: &[Riddle]) -> Result<Value> {
    ensure!((1..=MAX_TASKS).contains(&riddles.len()), "a worksheet holds 1 to {MAX_TASKS} riddles");
    let (mut sums, mut glasses, mut html) = (Vec::new(), Vec::new(), Vec::new());
    for riddle in riddles {
        match riddle {
            Riddle::Cryptarithm(request) => sums.push(request.answer(&never)?),
            Riddle::Hourglass(request) => glasses.push(request.answer(&never)?),
        }
    }
    let sheet = match (&sums[..], &glasses[..]) {
        (sums, []) => cryptarithm_sheet::of(sums),
        ([], glasses) => hourglass_sheet::of(glasses),
        _ => bail!("a worksheet holds riddles of one kind"),
    };
    worksheet::write(&sheet, &mut html)?;
    page::send_file(&html);
    Ok(Value::Null)
}
