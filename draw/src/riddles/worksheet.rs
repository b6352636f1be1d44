//! A page to print: riddles, and overleaf their answers.

use std::io::{self, Write};

use quader_solvers_small::cryptarithm::CARRIES_LABEL;
use quick_xml::escape::escape;
use unicode_width::UnicodeWidthStr;

use crate::script::assets;

pub const MAX_TASKS: usize = 12;
/// More would leave no room to work.
const TASKS_PER_PAGE: usize = 4;

const GLASS: &str = r#"<svg viewBox="-16 -25 32 50" aria-hidden="true"><path class="sand" d="M-12 23v-8h24v8z"/><path d="M-15-23h30M-15 23h30M-12-23v8L-1.5 0-12 15v8M12-23v8L1.5 0 12 15v8"/></svg>"#;

pub struct Sheet {
    pub title: &'static str,
    pub rules: String,
    /// What it takes to read the answers.
    pub preface: &'static str,
    pub tasks: Vec<Task>,
}

pub struct Task {
    pub question: String,
    pub figure: Figure,
    pub answer: String,
    pub reasoning: Vec<Reason>,
}

pub struct Reason {
    /// The number of cases that it lies in.
    pub depth: usize,
    pub text: String,
    /// The calculation as it then stands, laid out for a terminal.
    pub board: Option<String>,
}

impl Reason {
    pub fn plain(text: String) -> Self {
        Self { depth: 0, text, board: None }
    }
}

pub enum Figure {
    /// A calculation in rows, or else on one line, with a box to fill in for each letter.
    Digits { rows: Option<String>, line: String, letters: Vec<String> },
    /// The minutes that each runs.
    Glasses(Vec<String>),
}

pub fn write(sheet: &Sheet, out: &mut dyn Write) -> io::Result<()> {
    let Sheet { title, rules, preface, tasks } = sheet;
    let head =
        assets!("worksheet": "head.html").replace("/*STYLE*/", assets!("worksheet": "page.css"));
    write!(out, r#"{}<div id="riddles">"#, head.replace("/*TITLE*/", title))?;
    for (before, tasks) in (0..).step_by(TASKS_PER_PAGE).zip(tasks.chunks(TASKS_PER_PAGE)) {
        writeln!(out, r#"<section><header><h1>{title}</h1><p class="name">Name</p></header>"#)?;
        let style = format!("--across:{};counter-reset:task {before}", tasks.len().div_ceil(2));
        writeln!(out, r#"<p>{}</p><ol style="{style}">"#, escape(rules))?;
        for task in tasks {
            write!(out, "<li><p>{}</p>", escape(&task.question))?;
            figure(&task.figure, out)?;
            writeln!(out, "</li>")?;
        }
        writeln!(out, "</ol></section>")?;
    }
    writeln!(out, r#"</div><section id="answers"><h1>Answers</h1><p>{preface}</p>"#)?;
    for (number, task) in (1..).zip(tasks) {
        write!(out, "<article><h2>{number}. ")?;
        if let Figure::Digits { line, .. } = &task.figure
            && !line.contains('|')
        {
            write!(out, "{}<br>", typeset(line))?;
        }
        writeln!(out, r#"<span class="answer">{}</span></h2><ol>"#, typeset(&task.answer))?;
        task.reasoning.iter().try_for_each(|it| reason(it, out))?;
        writeln!(out, "</ol></article>")?;
    }
    writeln!(out, "</section></body></html>")
}

/// With the signs of a school book.
fn typeset(text: &str) -> String {
    let signs = [(" * ", " × "), (" - ", " − "), (" / ", " ÷ ")];
    signs.iter().fold(escape(text).into_owned(), |text, (typed, set)| text.replace(typed, set))
}

/// No line ends within an equation, and the result stands out for later steps to find it.
fn reason(Reason { depth, text, board }: &Reason, out: &mut dyn Write) -> io::Result<()> {
    let bound =
        |text: String, sign| text.replace(&format!(" {sign} "), &format!("\u{a0}{sign}\u{a0}"));
    let text = ['=', '+', '−', '×', '÷'].into_iter().fold(typeset(text), bound);
    let text = match text.rsplit_once(". So ") {
        Some((reason, result)) => format!("{reason}. <strong>So {result}</strong>"),
        None => text,
    };
    write!(out, r#"<li style="--depth:{depth}"><div><p>{text}</p>"#)?;
    board.iter().try_for_each(|board| calculation(board, out))?;
    writeln!(out, "</div></li>")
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
            write!(out, r#"<div class="room">"#)?;
            if let Some(rows) = rows {
                calculation(rows, out)?;
            } else {
                let lines = Vec::from_iter(line.split("; ").map(typeset)).join("<br>");
                let lines = lines.replace('?', r#"<span class="blank"></span>"#);
                write!(out, r#"<p class="line">{lines}</p>"#)?;
            }
            write!(out, "</div>")?;
            write!(out, r#"<div class="letters">"#)?;
            for letter in letters {
                write!(out, "<span>{}</span>", escape(letter))?;
            }
        }
    }
    write!(out, "</div>")
}

/// Each place, sign and rule stands where it would in a terminal.
fn calculation(rows: &str, out: &mut dyn Write) -> io::Result<()> {
    let width = rows.lines().map(|row| row.width()).max().unwrap_or(1);
    let size = format!("--width:{width};--height:{}", rows.lines().count());
    write!(out, r#"<div class="calculation" style="{size}">"#)?;
    for (number, row) in (1..).zip(rows.lines()) {
        let mut next = 1;
        for text in row.split(' ') {
            let start = next;
            next += text.width() + 1;
            let area = format!("{number}/{start}/auto/{}", start + text.width().max(1));
            let (class, text) = match text {
                "" => continue,
                _ if row.ends_with(CARRIES_LABEL) => ("place carry", text),
                "?" => ("blank", ""),
                "*" => ("place", "×"),
                "-" if row.contains('=') => ("place", "−"),
                _ if text.bytes().all(|byte| byte == b'-') => ("rule", ""),
                _ if text.bytes().all(|byte| byte.is_ascii_digit()) => ("place digit", text),
                _ => ("place", text),
            };
            write!(
                out,
                r#"<span class="{class}" style="grid-area:{area}">{}</span>"#,
                escape(text)
            )?;
        }
    }
    write!(out, "</div>")
}
