//! Other people's solvers, run as child processes.
