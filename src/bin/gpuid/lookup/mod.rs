//! `gpuid lookup`.

mod args;
mod facts;

pub use args::Args;
pub use facts::{contribute_hint, write_fact, write_facts};

use crate::suggest::near_names;
use crate::terminal::{HEADING, WARNING, printable, styled_stdout, write_json};
use anyhow::{Context, bail};
use gpuid::{Evidence, Resolution};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::ExitCode;

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut printer = Printer { args: &args, out: styled_stdout(), count: 0, all_identified: true };
    if args.queries.is_empty() {
        if args.vendor_id.is_none() && args.driver_version.is_none() && args.driver_id.is_none() {
            bail!(
                "nothing to look up: give a query such as 1002:744c or \"rtx 4090\", `-`, or --vendor-id"
            );
        }
        printer.answer(None)?;
    }
    for query in &args.queries {
        if query == "-" {
            printer.answer_lines(io::stdin().lock())?;
        } else {
            printer.answer(Some(&query.to_string_lossy()))?;
        }
    }
    printer.out.flush()?;
    Ok(if printer.all_identified { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

struct Printer<'a, W> {
    args: &'a Args,
    out: W,
    count: usize,
    all_identified: bool,
}

#[derive(serde::Serialize)]
struct Answer<'a> {
    query: Option<&'a str>,
    #[serde(flatten)]
    gpu: &'a Resolution,
    suggestions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<Vec<String>>,
}

impl<W: Write> Printer<'_, W> {
    fn answer_lines(&mut self, input: impl Read) -> anyhow::Result<()> {
        let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(input);
        let mut input = BufReader::with_capacity(1 << 16, decoded);
        let mut line = Vec::new();
        loop {
            // Whoever feeds one line at a time waits for each answer.
            if input.buffer().is_empty() {
                self.out.flush()?;
            }
            line.clear();
            // Room for a query at the limit and its CRLF; of a longer line the rest is skipped.
            let room = Evidence::MAX_TEXT_BYTES as u64 + 2;
            let length = input
                .by_ref()
                .take(room)
                .read_until(b'\n', &mut line)
                .context("cannot read standard input")?;
            if length == 0 {
                return Ok(());
            }
            if !line.ends_with(b"\n") {
                input.skip_until(b'\n').context("cannot read standard input")?;
            }
            let text = String::from_utf8_lossy(&line);
            let query = text
                .strip_suffix('\n')
                .map_or(&*text, |text| text.strip_suffix('\r').unwrap_or(text));
            self.answer(Some(query))?;
        }
    }

    fn answer(&mut self, query: Option<&str>) -> anyhow::Result<()> {
        let evidence = self.args.evidence();
        let gpu = gpuid::resolve(&query.map_or(evidence, |query| evidence.name(query)));
        self.count += 1;
        self.all_identified &= gpu.is_identified();
        if gpu.is_refused() {
            let limit = Evidence::MAX_TEXT_BYTES;
            writeln!(
                io::stderr(),
                "gpuid: query {} is over the limit of {limit} bytes, and was not read",
                self.count
            )?;
        }
        let query = query.filter(|_| !gpu.is_refused());
        self.warn_of_unused(query, &gpu)?;
        let is_miss = !gpu.is_identified()
            && !gpu.is_masked()
            && gpu.device_id().is_none()
            && gpu.candidates().next().is_none();
        let answer = Answer {
            query,
            gpu: &gpu,
            suggestions: query
                .filter(|_| is_miss)
                .map(|query| near_names(query, gpu.vendor()))
                .unwrap_or_default(),
            explanation: self
                .args
                .explain
                .then(|| gpu.explain().map(|step| step.to_string()).collect()),
        };
        if self.args.json {
            write_json(&mut self.out, &answer)?
        } else {
            self.write_readable(&answer)?
        }
        Ok(())
    }

    /// Says so if a part of the input had no effect on the answer.
    fn warn_of_unused(&self, query: Option<&str>, gpu: &Resolution) -> io::Result<()> {
        let (count, mut stderr) = (self.count, io::stderr());
        if self.args.driver_version.is_some()
            && gpu.driver().and_then(gpuid::Driver::version).is_none()
        {
            writeln!(
                stderr,
                "gpuid: query {count}: --driver-version fits no known scheme of this vendor, driver and API"
            )?;
        }
        let ids = query
            .map(str::trim)
            .filter(|query| query.chars().all(|c| c.is_ascii_hexdigit() || ":/".contains(c)));
        let fields_read =
            2 + usize::from(gpu.revision().is_some()) + 2 * usize::from(gpu.subsystem().is_some());
        if gpu.device_id().is_some()
            && ids.is_some_and(|ids| ids.split([':', '/']).count() > fields_read)
        {
            writeln!(
                stderr,
                "gpuid: query {count}: only a part fits VENDOR:DEVICE[:REVISION][/SUBVENDOR:SUBDEVICE]; the rest was not read"
            )?;
        }
        Ok(())
    }

    fn write_readable(&mut self, answer: &Answer<'_>) -> io::Result<()> {
        let out = &mut self.out;
        if self.count > 1 {
            writeln!(out)?;
        }
        writeln!(out, "{HEADING}{}{HEADING:#}", answer.gpu.label())?;
        if let Some(query) = answer.query {
            write_fact(out, "query", printable(query))?;
        }
        write_facts(out, answer.gpu)?;
        for (index, step) in answer.explanation.iter().flatten().enumerate() {
            write_fact(out, if index == 0 { "because" } else { "" }, step)?;
        }
        if !answer.suggestions.is_empty() {
            writeln!(
                out,
                "  {WARNING}No match. Suggestions only:{WARNING:#} {}",
                answer.suggestions.join(", ")
            )?;
        }
        contribute_hint(answer.gpu).map_or(Ok(()), |hint| writeln!(out, "  {hint}"))
    }
}
