//! The result of a count, as text or as JSON.

use std::io::{self, Write};

use quader_engine::{Class, Count, Isa, Kernel, Puzzle, Symmetry, SymmetryClass};
use serde::Serialize;

use super::labels::counted;
use super::levels::LevelReport;
use super::number::Number;
use super::table::{Align, grouped, write_table};

#[derive(Serialize)]
pub struct Report {
    pub puzzle: String,
    pub solutions: Number,
    pub total: Number,
    #[serde(flatten)]
    pub apart: Option<LevelReport>,
    pub complete: bool,
    pub symmetry: Symmetry,
    pub kernel: Kernel,
    pub isa: Isa,
    pub threads: usize,
    pub seconds: f64,
    pub nodes: u64,
    /// Why there is no packing, where that was plain without a search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub impossible: Option<String>,
    /// The number of assemblies saved in the file, by BurrTools or by quader.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stored: Option<u64>,
    /// Whether the file says which solutions come apart.
    #[serde(skip)]
    pub stores_moves: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_symmetry: Option<Vec<SymmetryRow>>,
    #[serde(flatten)]
    pub stats: Option<Stats>,
}

#[derive(Serialize)]
pub struct SymmetryRow {
    order: u32,
    generators: Vec<String>,
    solutions: Number,
    total: Number,
}

impl From<SymmetryClass> for SymmetryRow {
    fn from(SymmetryClass { order, generators, solutions, total, .. }: SymmetryClass) -> Self {
        Self { order, generators, solutions: solutions.into(), total: total.into() }
    }
}

impl SymmetryRow {
    const COLUMNS: [(&str, Align); 4] = [
        ("order", Align::Right),
        ("solutions", Align::Right),
        ("packings", Align::Right),
        ("symmetry", Align::Left),
    ];

    fn cells(&self) -> Vec<String> {
        let words = if self.order == 1 { "none".into() } else { self.generators.join("; ") };
        vec![self.order.to_string(), grouped(&self.solutions), grouped(&self.total), words]
    }
}

#[derive(Serialize)]
pub struct Stats {
    classes: Vec<ClassRow>,
    units: u64,
    unit_seconds: Percentiles,
}

#[derive(Serialize)]
struct ClassRow {
    piece: Option<String>,
    cells: Vec<[i32; 3]>,
    solutions: Option<Number>,
    total: Number,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Percentiles {
    p50: f64,
    p90: f64,
    p99: f64,
    max: f64,
}

impl Stats {
    pub fn new(puzzle: &Puzzle, count: &Count) -> Self {
        let row = |class: &Class| {
            let mut cells = class.first.as_ref().map_or_else(Vec::new, |first| first.cells.clone());
            cells.sort();
            ClassRow {
                piece: class.first.as_ref().map(|first| puzzle.pieces[first.piece].name.clone()),
                cells: cells.iter().map(|cell| [cell.x, cell.y, cell.z]).collect(),
                solutions: class.big_solutions.clone().map(Number),
                total: Number(class.big_total.clone()),
                nodes: class.nodes,
                seconds: class.time.as_secs_f64(),
            }
        };
        let [p50, p90, p99, max] =
            [50.0, 90.0, 99.0, 100.0].map(|at| count.unit_time(at).as_secs_f64());
        Self {
            classes: count.classes.iter().map(row).collect(),
            units: count.units(),
            unit_seconds: Percentiles { p50, p90, p99, max },
        }
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        const CELLS_SHOWN: usize = 8;
        let row = |(number, class): (usize, &ClassRow)| {
            let cells =
                class.cells.iter().take(CELLS_SHOWN).map(|[x, y, z]| format!(" {x},{y},{z}"));
            let cells: String =
                cells.chain((class.cells.len() > CELLS_SHOWN).then(|| " ...".into())).collect();
            vec![
                number.to_string(),
                class.piece.as_ref().map_or("any".into(), |piece| format!("{piece}{cells}")),
                class.solutions.as_ref().map_or("-".into(), grouped),
                grouped(&class.total),
                grouped(class.nodes),
                format!("{:.3}", class.seconds),
            ]
        };
        let (left, right) = (Align::Left, Align::Right);
        let columns = [
            ("class", right),
            ("first piece", left),
            ("solutions", right),
            ("total", right),
            ("nodes", right),
            ("seconds", right),
        ];
        writeln!(out)?;
        write_table(out, &columns, &(1..).zip(&self.classes).map(row).collect::<Vec<_>>())?;
        let Percentiles { p50, p90, p99, max } = self.unit_seconds;
        let [p50, p90, p99, max] = [p50, p90, p99, max].map(|seconds| seconds * 1e3);
        writeln!(
            out,
            "\n{} units; ms each: median {p50:.2}, 90% {p90:.2}, 99% {p99:.2}, most {max:.2}",
            grouped(self.units)
        )
    }
}

impl Report {
    pub fn write_json(&self, out: &mut dyn Write) -> anyhow::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        Ok(writeln!(out)?)
    }

    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { puzzle, kernel, isa, seconds, .. } = self;
        match &self.impossible {
            Some(reason) => return writeln!(out, "{puzzle}: 0 solutions: {reason}"),
            None if self.complete => {
                writeln!(out, "{}", headline(puzzle, &self.solutions, &self.total))?
            }
            None => writeln!(
                out,
                "{puzzle}: incomplete, {} so far",
                counted(self.total.clone(), "packing")
            )?,
        }
        if let Some(apart) = self.apart.as_ref().filter(|apart| self.complete || apart.apart > 0) {
            apart.write_text(&self.solutions, out)?;
        }
        writeln!(
            out,
            "  {seconds:.3} s, {kernel} kernel, {isa}, {}",
            counted(self.threads, "thread")
        )?;
        match self.stored.filter(|_| self.complete) {
            Some(stored) if Number::from(stored) == self.solutions => {
                writeln!(out, "  matches the count saved in the file")?;
            }
            Some(stored) if self.symmetry == Symmetry::Full => {
                let stored = grouped(stored);
                writeln!(
                    out,
                    "  the count saved in the file is {stored}; if BurrTools kept mirror solutions, compare --symmetry rotation"
                )?;
            }
            Some(stored) => writeln!(out, "  the count saved in the file is {}", grouped(stored))?,
            None => {}
        }
        if self.stores_moves && self.apart.is_none() {
            writeln!(
                out,
                "  the file holds take-apart results; --take-apart finds the solutions that come apart"
            )?;
        }
        if let Some(rows) = &self.by_symmetry {
            writeln!(out)?;
            write_table(
                out,
                &SymmetryRow::COLUMNS,
                &Vec::from_iter(rows.iter().map(SymmetryRow::cells)),
            )?;
        }
        self.stats.as_ref().map_or(Ok(()), |stats| stats.write(out))
    }
}

/// The first line of a complete count.
pub fn headline(puzzle: &str, solutions: &Number, total: &Number) -> String {
    format!(
        "{puzzle}: {} ({} in all)",
        counted(solutions.clone(), "solution"),
        counted(total.clone(), "packing")
    )
}
