//! `ninefold completions`

use std::io::{self, Write};

use clap_complete::Shell;

use super::exit::{Exit, Result};

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(ninefold completions bash)")]
pub(super) struct Args {
    /// The shell to complete for
    shell: Shell,
}

pub(super) fn run(args: Args, mut command: clap::Command) -> Result {
    // Through a buffer, as the generator panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "ninefold", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Clean)
}
