//! `ninefold analyze`

use super::exit::Result;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Result {
    Err("the analyzer is not built yet".into())
}
