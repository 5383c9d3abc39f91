//! Plain mode on stdin and stdout.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use crate::plain::{Conversation, Heard, LONGEST_LINE, Pause, Said};
use crate::rules::progress::finish;
use crate::tasks::{Dispatcher, Duty, Launch};

pub fn run(launch: Launch, mut dispatcher: Dispatcher, out: &mut dyn Write) -> io::Result<()> {
    let talked = talk(Conversation::new(launch), &mut dispatcher, &mut io::stdin().lock(), out);
    // The recordings are closed even if stdout has gone.
    dispatcher.close_all();
    dispatcher.warnings.iter().for_each(|warning| _ = writeln!(io::stderr(), "warning: {warning}"));
    talked
}

pub fn talk(
    mut conversation: Conversation,
    dispatcher: &mut Dispatcher,
    input: &mut dyn BufRead,
    out: &mut dyn Write,
) -> io::Result<()> {
    let prompt = if io::stdin().is_terminal() { "> " } else { "" };
    let mut heard = None;
    loop {
        let (lines, pause) = conversation.go_on(heard);
        for said in lines {
            match said {
                Said::Line(line) | Said::ToShare(line) => writeln!(out, "{line}")?,
                Said::Aside(remark) => _ = writeln!(io::stderr(), "{remark}"),
            }
        }
        heard = match pause {
            Pause::Over => return Ok(()),
            Pause::ForALine => {
                write!(out, "{prompt}").and_then(|()| out.flush())?;
                read_line(input)?.map(Heard::Line)
            }
            Pause::For(task) => match dispatcher.dispatch(task) {
                Some(Duty::Reply(reply)) => Some(Heard::Reply(reply)),
                Some(Duty::Run(job)) => {
                    finish(job.run()).and_then(|job| dispatcher.finished(job)).map(Heard::Reply)
                }
                _ => None,
            },
        };
    }
}

/// None at the end of input. The rest of a line that is too long is dropped.
fn read_line(input: &mut dyn BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    match input.take(LONGEST_LINE as u64).read_until(b'\n', &mut line)? {
        0 => return Ok(None),
        LONGEST_LINE if !line.ends_with(b"\n") => {
            input.skip_until(b'\n')?;
            line.extend(b"...");
        }
        _ => {}
    }
    Ok(Some(String::from_utf8_lossy(&line).into()))
}
