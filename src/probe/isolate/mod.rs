//! Runs each back end in a process of its own.
//!
//! A driver may print anything to standard output and error, so the child answers on the one
//! standard stream that drivers leave alone: its standard input is the writing end of a pipe.

mod child;
mod machine;
mod schedule;
mod thrift;
mod worker;

pub use child::serve;

use super::Report;
use crate::Api;
use machine::Machine;
use std::process::Command;
use std::time::Duration;

/// Tells the child when to end itself, should its driver hang and its parent die.
const LIMIT_VARIABLE: &str = "GPUID_CHILD_LIMIT_SECONDS";

/// Probes `apis` side by side, each in a child process, and merges the results.
///
/// `command` gives the program for one API, which must call [`serve`] with that API. Its standard
/// streams are replaced, and its environment turns off driver work that gives no facts. A child
/// that crashes, or has not answered within `time_limit`, costs only its own back end.
///
/// ```no_run
/// use gpuid::probe;
/// use std::{env, process::Command, time::Duration};
///
/// if let Some(api) = env::args().nth(1) {
///     probe::serve(api.parse()?);
/// }
/// let program = env::current_exe()?;
/// let report = probe::isolated(probe::APIS, Duration::from_secs(10), |api| {
///     let mut command = Command::new(&program);
///     command.arg(api.slug());
///     command
/// });
/// println!("{} GPUs", report.gpus().len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn isolated(apis: &[Api], time_limit: Duration, command: impl FnMut(Api) -> Command) -> Report {
    Report::merge(schedule::run(apis, time_limit, Machine::this(), command))
}
