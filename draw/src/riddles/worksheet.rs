//! A page to print: riddles, and overleaf their answers.

use std::io::{self, Write};
use std::ops::Range;

use quick_xml::escape::escape;

use crate::script::assets;

/// More would leave no room on one page.
pub const MAX_TASKS: usize = 12;

const GLASS: &str = r#"<svg viewBox="-16 -25 32 50" aria-hidden="true"><path class="sand" d="M-12 23v-8h24v8z"/><path d="M-15-23h30M-15 23h30M-12-23v8L-1.5 0-12 15v8M12-23v8L1.5 0 12 15v8"/></svg>"#;

pub struct Sheet {
    pub title: &'static str,
    pub rules: String,
    pub tasks: Vec<Task>,
}

pub struct Task {
    pub question: String,
    pub figure: Figure,
    pub answer: String,
    /// Each step with the number of cases that it lies in.
    pub reasoning: Vec<(usize, String)>,
}

pub enum Figure {
    /// A calculation in rows, or else on one line, with a box to fill in for each letter.
    Digits { rows: Vec<Vec<Mark>>, line: String, letters: Vec<String> },
    /// The minutes that each runs.
    Glasses(Vec<String>),
}

/// A place, an operator or a line of dashes, and where it would stand in a terminal.
pub struct Mark {
    pub text: String,
    pub columns: Range<usize>,
}

pub fn write(sheet: &Sheet, out: &mut dyn Write) -> io::Result<()> {
    let Sheet { title, rules, tasks } = sheet;
    let head =
        assets!("worksheet": "head.html").replace("/*STYLE*/", assets!("worksheet": "page.css"));
    write!(out, "{}", head.replace("/*TITLE*/", title))?;
    let across = match tasks.len() {
        1 => 1,
        2..=8 => 2,
        _ => 3,
    };
    writeln!(
        out,
        r#"<section id="riddles"><header><h1>{title}</h1><p class="name">Name</p></header>"#
    )?;
    let down = tasks.len().div_ceil(across).max(2);
    writeln!(out, r#"<p>{}</p><ol style="--across:{across};--down:{down}">"#, escape(rules))?;
    for task in tasks {
        write!(out, "<li><p>{}</p>", escape(&task.question))?;
        figure(&task.figure, out)?;
        writeln!(out, "</li>")?;
    }
    writeln!(out, r#"</ol></section><section id="answers"><h1>Answers</h1>"#)?;
    for (number, task) in (1..).zip(tasks) {
        write!(out, "<article><h2>{number}. ")?;
        if let Figure::Digits { line, .. } = &task.figure {
            write!(out, "{}<br>", escape(line))?;
        }
        writeln!(out, r#"<span class="answer">{}</span></h2><ol>"#, escape(&task.answer))?;
        for (depth, step) in &task.reasoning {
            writeln!(out, r#"<li style="--depth:{depth}">{}</li>"#, escape(step))?;
        }
        writeln!(out, "</ol></article>")?;
    }
    writeln!(out, "</section></body></html>")
}

fn figure(figure: &Figure, out: &mut dyn Write) -> io::Result<()> {
    match figure {
        Figure::Glasses(glasses) => {
            write!(out, r#"<div class="glasses">"#)?;
            for minutes in glasses {
                write!(
                    out,
                    "<figure>{GLASS}<figcaption>{}</figcaption></figure>",
                    escape(minutes)
                )?;
            }
        }
        Figure::Digits { rows, line, letters } => {
            if rows.is_empty() {
                let equations: Vec<_> = line.split("; ").map(escape).collect();
                write!(out, r#"<p class="line">{}</p>"#, equations.join("<br>"))?;
            } else {
                calculation(rows, out)?;
            }
            write!(out, r#"<div class="letters">"#)?;
            for letter in letters {
                write!(out, "<span>{}</span>", escape(letter))?;
            }
        }
    }
    write!(out, "</div>")
}

fn calculation(rows: &[Vec<Mark>], out: &mut dyn Write) -> io::Result<()> {
    let width = rows.iter().flatten().map(|mark| mark.columns.end).max().unwrap_or(1);
    let size = format!("--width:{width};--height:{}", rows.len());
    write!(out, r#"<div class="room"><div class="calculation" style="{size}">"#)?;
    for (row, marks) in (1..).zip(rows) {
        for Mark { text, columns } in marks {
            let (class, text) = match text.as_str() {
                "?" => ("blank", ""),
                "*" => ("place", "×"),
                dashes if dashes.starts_with('-') => ("rule", ""),
                text => ("place", text),
            };
            let area = format!("{row}/{}/auto/{}", columns.start + 1, columns.end + 1);
            write!(
                out,
                r#"<span class="{class}" style="grid-area:{area}">{}</span>"#,
                escape(text)
            )?;
        }
    }
    write!(out, "</div></div>")
}
