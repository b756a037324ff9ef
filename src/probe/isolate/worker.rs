//! The parent's hold on one child.

use super::LIMIT_VARIABLE;
use crate::Api;
use crate::probe::Backend;
use crate::probe::apis::Fault;
use crate::probe::saved::MAX_BYTES;
use std::io::{self, BufRead, BufReader, PipeReader, Read};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// How long a process that has ended, or been killed, may take to show it.
const GRACE: Duration = Duration::from_millis(500);
const KEPT_OUTPUT_BYTES: usize = 1024;
const KEPT_OUTPUT_LINES: usize = 3;

pub(super) struct Worker {
    api: Api,
    child: Child,
    started: Instant,
    time_limit: Duration,
    /// While this is open, a child that has answered stays.
    answer_pipe: Option<PipeReader>,
    output: Receiver<Vec<u8>>,
    /// What the child wrote before its first newline or its end.
    line: Option<Vec<u8>>,
    /// Set only if the child ended by itself.
    status: Option<ExitStatus>,
    /// When the first of `line` and `status` came.
    stopped: Option<Instant>,
    is_done: bool,
}

impl Worker {
    /// `tell` is called on another thread, with what to pass to [`Self::hear`].
    pub fn start(
        api: Api,
        mut command: Command,
        time_limit: Duration,
        tell: impl FnOnce(Vec<u8>) + Send + 'static,
    ) -> io::Result<Self> {
        let ((answer, answer_end), (printed, printed_end)) = (io::pipe()?, io::pipe()?);
        let answer_pipe = Some(answer.try_clone()?);
        thread::Builder::new().spawn(move || tell(first_line(answer)))?;
        let output = aside(move || last_bytes(printed))?;
        command.stdin(answer_end).stdout(printed_end.try_clone()?).stderr(printed_end);
        command.env(LIMIT_VARIABLE, time_limit.as_secs().saturating_add(5).to_string());
        Ok(Self {
            api,
            child: command.spawn()?,
            started: Instant::now(),
            time_limit,
            answer_pipe,
            output,
            line: None,
            status: None,
            stopped: None,
            is_done: false,
        })
    }

    pub fn api(&self) -> Api {
        self.api
    }

    pub fn hear(&mut self, line: Vec<u8>) {
        if !self.is_done {
            self.line = Some(line);
        }
    }

    pub fn check(&mut self) {
        self.is_done = self.is_done || self.has_whole_line() || self.has_failed();
    }

    /// Whether the last [`Self::check`] found no more to wait for.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    fn has_whole_line(&self) -> bool {
        let is_whole = |line: &Vec<u8>| line.ends_with(b"\n") || line.len() as u64 == MAX_BYTES;
        self.line.as_ref().is_some_and(is_whole)
    }

    fn has_failed(&mut self) -> bool {
        self.status = self.child.try_wait().ok().flatten();
        match (&self.line, self.status) {
            (None, None) => self.started.elapsed() >= self.time_limit,
            (Some(_), Some(_)) => true,
            // The other follows at once, unless a process that the driver started holds the pipe.
            _ => self.stopped.get_or_insert_with(Instant::now).elapsed() >= GRACE,
        }
    }

    pub fn end_if_done(&mut self) {
        if self.is_done && self.answer_pipe.take().is_some() {
            // A failure means that the child is gone or out of our reach.
            let _ = self.child.kill();
        }
    }

    /// Waits for the ended child to go, and reads its answer.
    pub fn finish(self) -> Backend {
        let answer = self.answer();
        reap(self.child);
        answer.unwrap_or_else(|reason| {
            let output = self.output.recv_timeout(GRACE).unwrap_or_default();
            let output = String::from_utf8_lossy(&output);
            let lines = output.lines().map(str::trim).filter(|line| !line.is_empty());
            let lines: Vec<_> = lines.map(|line| format!("it printed: {line}")).collect();
            Backend::gather(self.api, |findings| {
                findings.notes = lines[lines.len().saturating_sub(KEPT_OUTPUT_LINES)..].to_vec();
                Err(Fault::Failed(reason))
            })
        })
    }

    fn answer(&self) -> Result<Backend, String> {
        match (&self.line, self.status.filter(|_| !self.has_whole_line())) {
            (_, Some(status)) if status.success() => Err("its process ended with no answer".into()),
            (_, Some(status)) => Err(format!("its process crashed ({status})")),
            (None, None) => Err(format!("no answer within {} s", self.time_limit.as_secs_f32())),
            (Some(line), None) => match serde_json::from_slice::<Backend>(line) {
                Ok(backend) if backend.api == self.api => Ok(backend),
                Ok(backend) => Err(format!("its process answered for {}", backend.api.slug())),
                Err(error) => Err(format!("its process gave a damaged answer: {error}")),
            },
        }
    }
}

/// A process that is stuck in a kernel driver outlives being killed, so a thread waits for it.
fn reap(mut child: Child) {
    if matches!(child.try_wait(), Ok(None))
        && let Ok(reaped) = aside(move || child.wait())
    {
        let _ = reaped.recv_timeout(GRACE);
    }
}

fn aside<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> io::Result<Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(job()))?;
    Ok(receiver)
}

fn first_line(pipe: PipeReader) -> Vec<u8> {
    let mut line = Vec::new();
    // An error leaves the line without its newline, as a crash does.
    let _ = BufReader::new(pipe.take(MAX_BYTES)).read_until(b'\n', &mut line);
    line
}

fn last_bytes(mut pipe: PipeReader) -> Vec<u8> {
    let mut kept = Vec::new();
    while let Ok(1..) = pipe.by_ref().take(1 << 16).read_to_end(&mut kept) {
        kept.drain(..kept.len().saturating_sub(KEPT_OUTPUT_BYTES));
    }
    kept
}
