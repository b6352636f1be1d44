//! The page that plays an hourglass plan.

use std::io::{self, Write};

use crate::script::{self, assets};

/// Writes the page. `data` is what `plan.js` reads; neither it nor `task` may hold markup.
pub fn write(task: &str, data: &impl serde::Serialize, out: &mut dyn Write) -> io::Result<()> {
    let modules = assets!("hourglass": "dom.js", "plan.js", "glass.js", "player.js");
    let page = assets!("hourglass": "page.html")
        .replace("/*STYLE*/", assets!("hourglass": "page.css"))
        .replace("/*SCRIPT*/", &script::join(modules))
        .replace("/*TASK*/", task)
        .replace("/*DATA*/", &serde_json::to_string(data)?);
    out.write_all(page.as_bytes())
}

/// Writes a page that says why there is no plan. Neither text may hold markup.
pub fn write_without_plan(task: &str, reason: &str, out: &mut dyn Write) -> io::Result<()> {
    let page = assets!("hourglass": "no-plan.html")
        .replace("/*STYLE*/", assets!("hourglass": "page.css"))
        .replace("/*TASK*/", task)
        .replace("/*REASON*/", reason);
    out.write_all(page.as_bytes())
}
