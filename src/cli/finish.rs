//! What `stress`, `resume` and `merge` share: taking a run to its end, and reporting it.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::exit::{Exit, Result, note};
use super::options::ThreadArgs;
use super::progress::Progress;
use super::signals::Interrupt;
use crate::stress::judge::shell_word;
use crate::stress::report::{Report, counted, html, json};
use crate::stress::run::{Crew, Plan, RunFolder, State, Status};
use crate::stress::subject::printable;
use crate::support::stored::write_atomically;

#[derive(clap::Args, Clone, Copy, Debug)]
pub(super) struct OutputArgs {
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn finish(
    mut folder: RunFolder,
    threads: ThreadArgs,
    interrupt: &Interrupt,
    output: OutputArgs,
) -> Result {
    if folder.state.status == Status::Unfinished {
        let plan = folder.plan.clone();
        let crew = Crew {
            threads: threads.count(),
            new_subject: &|| plan.solver.start(interrupt.flag()),
            stop: interrupt.flag(),
        };
        folder.run(crew, progress_of(&plan, &folder.state))?;
    }
    let exit = report(&folder, output)?;
    if folder.state.status != Status::Unfinished {
        return Ok(exit);
    }
    note!(
        "stopped and saved; continue with: ninefold resume {}",
        shell_word(&folder.path().to_string_lossy())
    );
    Ok(interrupt.exit().unwrap_or(exit))
}

/// Runs a command under a watch for signals. One that cuts a wait for the solver short is no error.
pub(super) fn interruptible(command: impl FnOnce(&Interrupt) -> Result) -> Result {
    let interrupt = Interrupt::watch()?;
    command(&interrupt).or_else(|error| {
        let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
        interrupt.exit().filter(|_| kind == Some(io::ErrorKind::Interrupted)).ok_or(error)
    })
}

/// Shows the progress of a run that goes on from `start`, and each finding as it comes.
pub(super) fn progress_of<'a>(plan: &'a Plan, start: &State) -> impl FnMut(&State) + use<'a> {
    let (progress, first) = (Progress::resuming(plan.fraction_done(start)), start.position);
    let mut known: BTreeSet<String> = start.tally.findings.keys().cloned().collect();
    move |state| {
        for signature in state.tally.findings.keys() {
            if known.insert(signature.clone()) {
                progress.suspend(|| {
                    note!("found {}; confirming and shrinking it", printable(signature))
                });
            }
        }
        let (cases, faults) =
            (counted(state.position, "case"), counted(state.tally.faults(), "fault"));
        let status = format!("{cases}, {faults}, {}", progress.rate(state.position - first));
        progress.show(plan.fraction_done(state), &status);
    }
}

pub(super) fn report(folder: &RunFolder, output: OutputArgs) -> Result {
    let report = Report::new(&folder.plan, &folder.state);
    let summary = json::summary(&report);
    write_atomically(&folder.path().join(RunFolder::SUMMARY), summary.as_bytes())?;
    let page = folder.path().join(RunFolder::REPORT);
    write_atomically(&page, html::page(&report).as_bytes())?;
    print_result(&if output.json { summary } else { report.to_string() })?;
    note!("\nreport: {}", page.display());
    Ok(if folder.state.tally.faults() > 0 { Exit::Fault } else { Exit::Clean })
}

/// Prints a verdict. A closed pipe is no error here, as the exit code must still tell the verdict.
pub(super) fn print_result(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
