//! The reports of `-mlir-timing` and `-mlir-pass-statistics`.

use std::time::{Duration, Instant};

use crate::pass::Pipeline;

/// The time of the work around the passes.
pub(super) struct Timing {
    start: Instant,
    pub(super) parser: Duration,
    pub(super) verifier: Duration,
    pub(super) output: Duration,
}

/// Runs `work` and adds its time to `total`.
pub(super) fn timed<R>(total: &mut Duration, work: impl FnOnce() -> R) -> R {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}

impl Timing {
    pub(super) fn start() -> Self {
        Self { start: Instant::now(), parser: Duration::ZERO, verifier: Duration::ZERO, output: Duration::ZERO }
    }

    pub(super) fn report(&self, pipeline: &Pipeline) -> String {
        let total = self.start.elapsed();
        let mut rows = vec![("Parser".to_owned(), self.parser), ("Verifier".to_owned(), self.verifier)];
        rows.extend(pipeline.timings());
        rows.push(("Output".to_owned(), self.output));
        let counted = rows.iter().filter(|(title, _)| !title.starts_with(' ')).map(|&(_, time)| time).sum();
        rows.extend([("Rest".to_owned(), total.saturating_sub(counted)), ("Total".to_owned(), total)]);

        let mut text = banner("Execution time report");
        text += &format!("  Total Execution Time: {:.4} seconds\n\n", total.as_secs_f64());
        text += "  ----Wall Time----  ----Name----\n";
        for (title, time) in rows {
            text += &format!("{:10.4} ({:5.1}%)  {title}\n", time.as_secs_f64(), 100.0 * time.div_duration_f64(total));
        }
        text
    }
}

pub(super) fn statistics_report(pipeline: &Pipeline) -> String {
    banner("Pass statistics report") + &pipeline.statistics() + "\n"
}

fn banner(title: &str) -> String {
    let rule = format!("==={}===", "-".repeat(73));
    format!("{rule}\n{:25}... {title} ...\n{rule}\n", "")
}
