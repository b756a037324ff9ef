//! Decides when each child starts and ends.
//!
//! Both keep a core busy, so where cores are short, the children at work get them first.

use super::machine::Machine;
use super::thrift;
use super::worker::Worker;
use crate::Api;
use crate::probe::Backend;
use crate::probe::apis::{self, Fault};
use std::collections::BTreeMap;
use std::process::Command;
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// The longest wait before another child starts, or before a dead or late one is noticed.
const TICK: Duration = Duration::from_millis(20);

/// Gives a back end for each of `apis`, in their order.
pub(super) fn run(
    apis: &[Api],
    time_limit: Duration,
    machine: Machine,
    mut command: impl FnMut(Api) -> Command,
) -> Vec<Backend> {
    let (sender, answers) = mpsc::channel();
    let mut start = |index: usize| {
        let api = apis[index];
        apis::gatherer(api)?;
        let (mut command, sender) = (command(api), sender.clone());
        thrift::apply(api, &mut command);
        Worker::start(api, command, time_limit, move |line| _ = sender.send((index, line)))
            .map_err(|error| Fault::Failed(format!("cannot start its process: {error}")))
    };
    let mut waiting = Vec::from_iter(0..apis.len());
    waiting.sort_by_key(|&index| machine.urgency(apis[index]));
    let mut workers: BTreeMap<usize, Result<Worker, Fault>> = BTreeMap::new();
    let began = Instant::now();
    loop {
        workers.values_mut().flatten().for_each(Worker::check);
        let at_work = workers.values().flatten().filter(|worker| !worker.is_done());
        let mut at_work: Vec<_> = at_work.map(Worker::api).collect();
        // One starts even with no core free, because those at work may be waiting on a driver.
        let enough = machine.cores.max(at_work.len() + 1);
        while at_work.len() < enough
            && let Some(index) =
                waiting.pop_if(|next| !machine.holds_back(apis[*next], &at_work, began.elapsed()))
        {
            let worker = start(index);
            at_work.extend(worker.as_ref().map(Worker::api));
            workers.insert(index, worker);
        }
        if at_work.len() < machine.cores {
            workers.values_mut().flatten().for_each(Worker::end_if_done);
        }
        if at_work.is_empty() {
            break;
        }
        for (index, line) in answers.recv_timeout(TICK).into_iter().chain(answers.try_iter()) {
            if let Some(Ok(worker)) = workers.get_mut(&index) {
                worker.hear(line);
            }
        }
    }
    let finish = |(index, worker): (usize, Result<Worker, Fault>)| match worker {
        Ok(worker) => worker.finish(),
        Err(fault) => Backend::gather(apis[index], |_| Err(fault)),
    };
    workers.into_iter().map(finish).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::probe::Status;

    const ONE_CORE: Machine = Machine { cores: 1, has_nvidia_driver: false };

    /// Runs a script for each API in one folder, and expects each to call `answer`.
    fn expect_answers(machine: Machine, scripts: &[(Api, &str)]) {
        let folder = tempfile::tempdir().unwrap();
        let apis: Vec<_> = scripts.iter().map(|(api, _)| *api).collect();
        let backends = run(&apis, Duration::from_secs(60), machine, |api| {
            let (_, script) = scripts.iter().find(|(listed, _)| *listed == api).unwrap();
            let functions = format!(
                r#"answer() {{ echo '{{"api":"{}","status":"ok"}}' >&0; }}
                await() {{ until [ -e $1 ]; do sleep 0.01; done; }}"#,
                api.slug()
            );
            let mut command = Command::new("sh");
            command.args(["-c", &format!("{functions}\n{script}")]).current_dir(&folder);
            command
        });
        let results: Vec<_> = backends.iter().map(|one| (one.api(), one.status())).collect();
        let expected: Vec<_> = apis.iter().map(|&api| (api, Status::Ok)).collect();
        assert_eq!(results, expected, "{backends:?}");
    }

    #[test]
    fn all_run_side_by_side_even_on_one_core() {
        let scripts = [
            (Api::Vulkan, "touch vulkan; await cuda; await opencl; answer"),
            (Api::OpenCl, "touch opencl; await cuda; await vulkan; answer"),
            (Api::Cuda, "touch cuda; await opencl; await vulkan; answer"),
        ];
        expect_answers(ONE_CORE, &scripts);
        expect_answers(Machine { has_nvidia_driver: true, ..ONE_CORE }, &scripts);
    }

    #[test]
    fn a_child_that_has_answered_ends_only_on_a_spare_core() {
        // Killing the shell spares the subshell, which learns from the pipe that it should end.
        let first = (Api::OpenCl, "(answer; touch answered; yes >&0; touch ended); exit");
        expect_answers(
            Machine { cores: 2, ..ONE_CORE },
            &[first, (Api::Cuda, "await ended; answer")],
        );
        let unless_ended = "await answered; sleep 0.2; [ -e ended ] || answer";
        expect_answers(ONE_CORE, &[first, (Api::Cuda, unless_ended)]);
    }
}
