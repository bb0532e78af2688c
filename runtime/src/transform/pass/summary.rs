//! What a pipeline has counted and timed.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::Pipeline;
use super::pipeline::{Stage, Work};

impl Pipeline {
    /// The time that each pass and nested pipeline has taken in all runs so far, with a title that is indented
    /// by its depth. The time of a pass includes verification, and is summed over the threads.
    pub fn timings(&self) -> Vec<(String, Duration)> {
        let time = |step: &Stage| Duration::from_nanos(step.nanoseconds.load(Ordering::Relaxed));
        self.outline(0).into_iter().map(|(depth, step)| (step.title(depth), time(step))).collect()
    }

    /// A line for each pass and nested pipeline, and under it one for each [`Statistic`](super::Statistic).
    pub fn statistics(&self) -> String {
        let mut text = String::new();
        for (depth, step) in self.outline(0) {
            text += &format!("{}\n", step.title(depth));
            let Work::Pass(pass) = &step.work else { continue };
            for field in pass.fields() {
                if let Some(count) = field.value.count() {
                    text += &format!("{}  (S) {count} {} - {}\n", "  ".repeat(depth), field.name, field.summary());
                }
            }
        }
        text
    }

    /// Every step with its depth, outer ones first.
    fn outline(&self, depth: usize) -> Vec<(usize, &Stage)> {
        let mut steps = Vec::new();
        for step in &self.steps {
            steps.push((depth, step));
            if let Work::Nested(nested) = &step.work {
                steps.extend(nested.outline(depth + 1));
            }
        }
        steps
    }
}

impl Stage {
    fn title(&self, depth: usize) -> String {
        let indent = "  ".repeat(depth);
        match &self.work {
            Work::Pass(pass) => format!("{indent}{}", pass.def().title()),
            Work::Nested(nested) => format!("{indent}'{}' Pipeline", nested.anchor_name()),
        }
    }
}
