//! `tossup teach`

use std::io::Write;

use color_eyre::Result;

use crate::marking::lessons::{LESSONS, contents, preview};

pub fn run(number: Option<u8>, out: &mut dyn Write) -> Result<()> {
    let Some(number) = number else { return Ok(writeln!(out, "{}", contents().join("\n"))?) };
    let lesson = &LESSONS[usize::from(number) - 1];
    let work = lesson.work();
    let solver = work.setup.solve();
    writeln!(out, "Lesson {number}: {}\n", lesson.title)?;
    for (label, text) in lesson.plan(None) {
        writeln!(out, "{label:>6}  {text}")?;
    }
    writeln!(out, "\n{}\n\nHandout\n", preview(&work, &solver).join("\n"))?;
    let worksheet = lesson.worksheet(&solver);
    for (number, (question, _)) in (1..).zip(&worksheet) {
        writeln!(out, "{number}. {question}\n")?;
    }
    writeln!(out, "Answers\n")?;
    for (number, (_, answer)) in (1..).zip(&worksheet) {
        writeln!(out, "{number}. {answer}")?;
    }
    Ok(())
}
