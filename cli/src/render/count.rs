//! The result of a count, as text.

use std::io::{self, Write};

use quader_engine::{Answer, Class, End, Stats, Symmetry, SymmetryClass};

use super::labels::counted;
use super::levels;
use super::table::Align::{Left, Right};
use super::table::{grouped, write_table};

/// What the puzzle's file says of its solutions.
#[derive(Default)]
pub struct Saved {
    /// The number of assemblies, by BurrTools or by quader.
    pub count: Option<u64>,
    /// Whether it says which of them come apart.
    pub has_moves: bool,
}

pub fn write(answer: &Answer, saved: &Saved, out: &mut dyn Write) -> io::Result<()> {
    let Answer { puzzle, count, effort, .. } = answer;
    let (packings, is_counted) = (
        counted(count.total.clone(), "packing"),
        matches!(answer.end, End::Complete | End::Undecided),
    );
    match &answer.end {
        End::Impossible(reason) => return writeln!(out, "{puzzle}: 0 solutions: {reason}"),
        _ if is_counted => writeln!(
            out,
            "{puzzle}: {} ({packings} in all)",
            counted(count.solutions.clone(), "solution")
        )?,
        _ => writeln!(out, "{puzzle}: incomplete, {packings} so far")?,
    }
    if is_counted || answer.found().bits() > 0 {
        levels::write(answer, out)?;
    }
    let (seconds, threads) = (effort.time.as_secs_f64(), counted(effort.threads, "thread"));
    match effort.shards {
        Some(shards) => writeln!(out, "  {}, {seconds:.3} s of work", counted(shards, "shard"))?,
        None => {
            writeln!(out, "  {seconds:.3} s, {} kernel, {}, {threads}", effort.kernel, effort.isa)?
        }
    }
    match saved.count.filter(|_| is_counted) {
        Some(saved) if count.solutions == saved.into() => {
            writeln!(out, "  matches the count saved in the file")?
        }
        Some(saved) => {
            let hint = "; if BurrTools kept mirror solutions, compare --symmetry rotation";
            let hint = if answer.symmetry == Symmetry::Full { hint } else { "" };
            writeln!(out, "  the count saved in the file is {}{hint}", grouped(saved))?;
        }
        None => {}
    }
    if saved.has_moves && count.apart.is_none() {
        writeln!(
            out,
            "  the file holds take-apart results; --take-apart finds the solutions that come apart"
        )?;
    }
    if let Some(by_copies) = answer.by_copies.as_ref().filter(|it| is_counted && !it.is_empty()) {
        let rows =
            by_copies.iter().map(|(copies, packings)| vec![copies.to_string(), grouped(packings)]);
        writeln!(out)?;
        write_table(out, &[("copies", Right), ("packings", Right)], &Vec::from_iter(rows))?;
    }
    answer.by_symmetry.as_ref().map_or(Ok(()), |classes| write_symmetries(classes, out))?;
    answer.stats.as_ref().map_or(Ok(()), |stats| write_stats(stats, out))
}

fn write_symmetries(classes: &[SymmetryClass], out: &mut dyn Write) -> io::Result<()> {
    let row = |class: &SymmetryClass| {
        let words = if class.order == 1 { "none".into() } else { class.generators.join("; ") };
        vec![class.order.to_string(), grouped(&class.solutions), grouped(&class.total), words]
    };
    let columns = [("order", Right), ("solutions", Right), ("packings", Right), ("symmetry", Left)];
    writeln!(out)?;
    write_table(out, &columns, &Vec::from_iter(classes.iter().map(row)))
}

fn write_stats(stats: &Stats, out: &mut dyn Write) -> io::Result<()> {
    const CELLS_SHOWN: usize = 8;
    let row = |(number, class): (usize, &Class)| {
        let first = class.first.clone().map_or("any".into(), |(name, mut placed)| {
            placed.cells.sort_unstable();
            let cells = placed.cells.iter().take(CELLS_SHOWN).map(|cell| format!(" {cell}"));
            let more = (placed.cells.len() > CELLS_SHOWN).then(|| " ...".into());
            [name].into_iter().chain(cells).chain(more).collect()
        });
        let solutions = class.solutions.as_ref().map_or("-".into(), grouped);
        let seconds = format!("{:.3}", class.time.as_secs_f64());
        vec![
            number.to_string(),
            first,
            solutions,
            grouped(&class.total),
            grouped(class.nodes),
            seconds,
        ]
    };
    let columns = ["class", "first piece", "solutions", "total", "nodes", "seconds"];
    let columns = columns.map(|name| (name, if name == "first piece" { Left } else { Right }));
    writeln!(out)?;
    write_table(out, &columns, &Vec::from_iter((1..).zip(&stats.classes).map(row)))?;
    let [p50, p90, p99, max] = stats.percentiles().map(|seconds| seconds * 1e3);
    let units = grouped(stats.unit_times.len());
    writeln!(
        out,
        "\n{units} units; ms each: median {p50:.2}, 90% {p90:.2}, 99% {p99:.2}, most {max:.2}"
    )
}
