//! Other people's solvers, run as child processes.

mod answer;
mod batch;
mod command;
mod config;
mod line;
mod probe;
mod process;
mod session;
#[cfg(unix)]
mod watchdog;

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[cfg(fuzzing)]
pub(crate) use answer::Output;
use command::GRID_MARK;
pub(crate) use config::{Config, Origin, Preset};
use probe::Probed;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);

/// How grids reach a solver, and when it answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Transport {
    /// One long-lived process answers line by line
    Line,
    /// A process reads many grids, and answers after the end of its input
    Batch,
    /// One process for each grid, which comes on stdin or in place of {grid}
    Spawn,
}

impl fmt::Display for Transport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Line => "line",
            Self::Batch => "batch",
            Self::Spawn => "spawn",
        })
    }
}

/// A solver in another program, and all that is needed to run it again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct External {
    pub(crate) command: String,
    /// Where the command runs, so that a run can be resumed from anywhere.
    pub(crate) directory: PathBuf,
    transport: Transport,
    /// For one answer.
    timeout: Duration,
    config: Config,
    #[serde(skip)]
    probed: Option<Probed>,
}

impl External {
    /// A solver that runs in the current directory. What is not given comes from the config.
    pub(crate) fn new(
        command: Option<String>,
        transport: Option<Transport>,
        timeout: Option<Duration>,
        config: Config,
    ) -> Result<Self, String> {
        let command = command.or_else(|| config.settings.command.clone());
        let command = command.filter(|command| !command.trim().is_empty());
        let command = command.ok_or("no command to run: give one with --solver")?;
        let transport = transport.unwrap_or_else(|| usual_transport(&command, &config));
        if transport != Transport::Spawn && command.contains(GRID_MARK) {
            return Err(format!("{GRID_MARK} in the command needs --transport spawn"));
        }
        if transport != Transport::Spawn && config.settings.reads_more_than_stdout() {
            return Err("an answer that depends on `stderr` or `exit` needs --transport spawn; \
                        for a stream, end the command with 2>&1 and match `stdout`"
                .into());
        }
        let directory = std::env::current_dir()
            .map_err(|cause| format!("cannot tell the current directory: {cause}"))?;
        let timeout = timeout.unwrap_or_else(|| usual_timeout(&config));
        Ok(Self { command, directory, transport, timeout, config, probed: None })
    }

    /// The options that name this solver on the command line.
    pub(crate) fn flags(&self) -> Vec<String> {
        let Self { command, transport, timeout, config, .. } = self;
        let flags = [
            config.origin.as_ref().map(|origin| match origin {
                Origin::Preset(preset) => ("--preset", preset.to_string()),
                Origin::File(path) => ("--solver-config", path.display().to_string()),
            }),
            (config.settings.command.as_ref() != Some(command))
                .then(|| ("--solver", command.clone())),
            (*transport != usual_transport(command, config))
                .then(|| ("--transport", transport.to_string())),
            (*timeout != usual_timeout(config)).then(|| ("--timeout", self.timeout_text())),
        ];
        let words = |(flag, value): (&str, String)| {
            if value.starts_with('-') {
                vec![format!("{flag}={value}")]
            } else {
                vec![flag.into(), value]
            }
        };
        flags.into_iter().flatten().flat_map(words).collect()
    }

    fn timeout_text(&self) -> String {
        humantime::format_duration(self.timeout).to_string().replace(' ', "")
    }
}

/// Shards of one run may stand in different directories, on different machines.
impl PartialEq for External {
    fn eq(&self, other: &Self) -> bool {
        (&self.command, self.transport, self.timeout, &self.config)
            == (&other.command, other.transport, other.timeout, &other.config)
    }
}

impl Eq for External {}

fn usual_transport(command: &str, config: &Config) -> Transport {
    let needs_spawn = command.contains(GRID_MARK) || config.settings.reads_more_than_stdout();
    let implied = if needs_spawn { Transport::Spawn } else { Transport::Line };
    config.settings.transport.unwrap_or(implied)
}

fn usual_timeout(config: &Config) -> Duration {
    config.settings.timeout.map_or(DEFAULT_TIMEOUT, |timeout| timeout.0)
}
