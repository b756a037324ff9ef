//! Times a full `gpuid probe` beside each back end alone, and beside the APIs' own tools.
//!
//! `cargo bench --bench probe [-- [--rest] PATH-TO-GPUID]`
//!
//! `--rest` lets a GPU's clocks fall before each run. Without it, a back end "alone" runs on the
//! clocks that the case before it raised.

use gpuid::probe::APIS;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const ROUNDS: usize = 201;
const RESTED_ROUNDS: usize = 11;
const REST: Duration = Duration::from_millis(1500);

fn time(command: &[&str]) -> Option<Duration> {
    let start = Instant::now();
    let mut run = Command::new(command[0]);
    let status = run.args(&command[1..]).stdout(Stdio::null()).stderr(Stdio::null()).status();
    status.ok()?.success().then(|| start.elapsed())
}

fn main() {
    let rests = std::env::args().any(|argument| argument == "--rest");
    let (rounds, rest) = if rests { (RESTED_ROUNDS, REST) } else { (ROUNDS, Duration::ZERO) };
    let gpuid = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let gpuid = gpuid.as_deref().unwrap_or(env!("CARGO_BIN_EXE_gpuid"));
    let alone = APIS.iter().map(|api| (api.slug(), vec![gpuid, "probe", "--api", api.slug()]));
    let cases: Vec<_> = alone
        .chain([
            ("full probe", vec![gpuid, "probe"]),
            ("vulkaninfo", vec!["vulkaninfo", "--summary"]),
            ("clinfo", vec!["clinfo", "--list"]),
        ])
        .collect();

    // Turns in shuffled order spread the machine's load, and each case's aftermath, over all cases.
    let (mut random, mut turns) = (fastrand::Rng::with_seed(1), Vec::from_iter(0..cases.len()));
    let mut samples = vec![Vec::new(); cases.len()];
    for _ in 0..rounds {
        random.shuffle(&mut turns);
        for &turn in &turns {
            std::thread::sleep(rest);
            samples[turn].extend(time(&cases[turn].1));
        }
    }
    let medians: Vec<_> = (samples.iter_mut())
        .map(|samples| {
            samples.sort();
            samples.get(samples.len() / 2).copied()
        })
        .collect();

    println!("Median of {rounds} runs");
    for ((name, _), median) in cases.iter().zip(&medians) {
        match median {
            Some(median) => println!("{name:<12} {:>8.1} ms", median.as_secs_f64() * 1e3),
            None => println!("{name:<12} did not run"),
        }
    }
    let slowest = medians[..APIS.len()].iter().flatten().max().expect("gpuid runs");
    let full = medians[APIS.len()].expect("gpuid runs");
    println!("full probe / slowest back end: {:.2}", full.div_duration_f64(*slowest));
}
