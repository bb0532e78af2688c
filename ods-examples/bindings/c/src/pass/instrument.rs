//! What a pass manager prints about its work.

use opdef::ir::Stream;
use opdef::pass::{Instrument, Outcome, PassDef, Pipeline};
use opdef::syntax::PrintOptions;
use opdef::{Ir, Op};

enumeration! {
    MlirPassDisplayMode {
        MLIR_PASS_DISPLAY_MODE_LIST => LIST = 0,
        MLIR_PASS_DISPLAY_MODE_PIPELINE => PIPELINE = 1,
    }
}

/// When to print the IR.
#[derive(Clone, Copy, Default)]
pub(super) struct Dumps {
    pub(super) before: bool,
    pub(super) after: bool,
    pub(super) shows_module: bool,
    pub(super) only_after_change: bool,
    pub(super) only_after_failure: bool,
    pub(super) options: PrintOptions,
}

impl Dumps {
    fn dump(&self, ir: &Ir, op: Op, when: &str, pass: &PassDef, verdict: &str) {
        let mut title = format!("{when} {}{verdict} ({})", pass.title(), pass.name());
        let mut shown = op;
        if self.shows_module {
            let symbol = op.symbol_name(ir).map(|name| format!(": @{name}")).unwrap_or_default();
            title += &format!(" ('{}' operation{symbol})", op.name(ir));
            shown = op.ancestors(ir).last().unwrap_or(op);
        }
        let text = shown.display(ir).with(self.options);
        ir.write(Stream::Error, format!("// -----// IR Dump {title} //----- //\n{text}\n\n"));
    }
}

impl Instrument for Dumps {
    fn before_pass(&self, ir: &mut Ir, pass: &PassDef, op: Op) {
        if self.before {
            self.dump(ir, op, "Before", pass, "");
        }
    }

    fn after_pass(&self, ir: &mut Ir, pass: &PassDef, op: Op, outcome: Outcome) {
        let is_skipped = self.only_after_failure || self.only_after_change && outcome == Outcome::Unchanged;
        if self.after && outcome == Outcome::Failed {
            self.dump(ir, op, "After", pass, " Failed");
        } else if self.after && !is_skipped {
            self.dump(ir, op, "After", pass, "");
        }
    }
}

pub(super) fn timing_report(pipeline: &Pipeline) -> String {
    let row = |(title, time): (String, std::time::Duration)| format!("{:10.4}  {title}\n", time.as_secs_f64());
    "Execution time report, in seconds\n".to_owned() + &pipeline.timings().into_iter().map(row).collect::<String>()
}

pub(super) fn statistics_report(pipeline: &Pipeline, mode: MlirPassDisplayMode) -> String {
    let statistics = pipeline.statistics();
    let lines: Vec<&str> = match mode {
        MlirPassDisplayMode::LIST => {
            statistics.lines().map(str::trim_start).filter(|line| !line.starts_with('\'')).collect()
        }
        MlirPassDisplayMode::PIPELINE => statistics.lines().collect(),
        unknown => misuse!("there is no {unknown:?}"),
    };
    format!("Pass statistics report\n{}\n", lines.join("\n"))
}
