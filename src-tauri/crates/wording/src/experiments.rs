//! Repeats, experiments and this computer's own delay, in words.

use super::{ExperimentText, Fact, HistogramText, Words, explain_failure, finding, inert, units};
use burstscope_model::*;

pub fn repeats(side: &Side, words: &Words) -> Option<String> {
    let times = side.repeats.as_ref()?.times();
    let (least, most, count) =
        (units::duration(*times.first()?), units::duration(*times.last()?), times.len().to_string());
    Some(words.say("repeats", &[("runs", &count), ("least", &least), ("most", &most)]))
}

/// What differed between the runs, which other connections lost time, and what the experiments did to the verdict.
pub fn news(side: &Side, words: &Words) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(repeats) = &side.repeats {
        let tell = |key: &str, reason: String, count: usize| {
            words.say(
                key,
                &[
                    ("reason", &reason),
                    ("some", &count.to_string()),
                    ("runs", &repeats.runs.len().to_string()),
                ],
            )
        };
        let phrase = |cause: Cause| words.plain(&format!("cause-{}.phrase", cause.code()));
        lines.extend(repeats.first_run_only.map(|cause| tell("first-run-only", phrase(cause), 1)));
        let runs_with = |cause: Cause| repeats.runs.iter().filter(|run| run.cause == cause).count();
        lines.extend(
            repeats.intermittent.iter().map(|&cause| tell("comes-and-goes", phrase(cause), runs_with(cause))),
        );
        let failures: Vec<FailureKind> = repeats.runs.iter().filter_map(|run| run.error).collect();
        let failure = failures.first().map(|kind| explain_failure(&kind.about(""), words.language()).title);
        lines.extend(failure.map(|title| tell("fails-sometimes", title, failures.len())));
    }
    lines.extend(side.other_slow.iter().map(|other| {
        let (name, number) =
            (other.name.clone().unwrap_or_else(|| other.server.to_string()), other.number.to_string());
        let reason = words.plain(&format!("cause-{}.phrase", other.cause.code()));
        let amount = units::duration(other.cost_ms);
        words.say(
            "other-slow",
            &[("name", &name), ("amount", &amount), ("reason", &reason), ("number", &number)],
        )
    }));
    for experiment in &side.experiments {
        lines.extend(experiment.effect.map(|effect| {
            words.say(
                &format!("effect-{}", effect.code()),
                &[("result", &words.plain(&format!("result-{}", experiment.result.code())))],
            )
        }));
    }
    // How a sender answers losses means nothing to a user, and is among the remarks too.
    let for_experts = [RemarkKind::BacksOffOnLoss, RemarkKind::PacesThroughLoss];
    let kinds = [RemarkKind::OwnLineIsFaster]
        .into_iter()
        .chain(for_experts.into_iter().filter(|_| words.is_for_fixer()));
    let remarks = kinds.filter_map(|kind| side.remark(kind));
    lines.extend(remarks.map(|it| words.about(&format!("remark-{}", it.kind.code()), &it.figures, &[])));
    lines
}

pub fn explain(experiment: &Experiment, words: &Words) -> ExperimentText {
    let result = |result: Showing| words.plain(&format!("result-{}", result.code()));
    let prediction = |(cause, predicted)| {
        words.say("prediction", &[("title", &finding::title(cause, words)), ("result", &result(predicted))])
    };
    let shown = result(experiment.result);
    ExperimentText {
        title: words.plain(&format!("experiment-{}", experiment.kind.code())),
        prediction: experiment.prediction.map(prediction),
        result: words.say(
            &experiment.effect.map_or("effect-none".into(), |effect| format!("effect-{}", effect.code())),
            &[("result", &shown)],
        ),
        trials: experiment.trials.iter().map(|trial| explain_trial(trial, experiment.kind, words)).collect(),
    }
}

fn explain_trial(trial: &Trial, kind: ExperimentKind, words: &Words) -> Fact {
    let say = |key: &str, value: Option<String>| value.map(|value| words.say(key, &[("value", &value)]));
    let each = trial
        .speed_rate
        .filter(|_| trial.connections > 1)
        .map(|speed| speed * (1.0 / f64::from(trial.connections)));
    let parts = match trial.error {
        Some(error) => vec![Some(explain_failure(&error.about(""), words.language()).title)],
        None => vec![
            Some(units::duration(trial.total_ms)),
            say("trial-setup", trial.setup_ms.map(units::duration)),
            trial.speed_rate.map(|rate| words.speed(rate)),
            say("trial-each", each.map(|rate| words.speed(rate))),
            say(
                "trial-peak",
                trial.peak_rate.filter(|_| kind == ExperimentKind::Pause).map(|rate| words.speed(rate)),
            ),
            say("trial-lost", trial.lost_packets.map(|lost| lost.to_string())),
        ],
    };
    Fact {
        label: words.say(&format!("trial-{}", trial.kind.code()), &[("label", &trial.label)]),
        value: inert(&parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")),
        meaning: (trial.label == "HTTP/3").then(|| words.plain("trial-http3")),
    }
}

pub fn host_delay(side: &Side, words: &Words) -> Vec<HistogramText> {
    let text = |(key, histogram): (&str, &Histogram)| {
        let percentiles = [
            ("p50", histogram.p50_ms),
            ("p90", histogram.p90_ms),
            ("p99", histogram.p99_ms),
            ("max", histogram.most_ms),
        ];
        let buckets =
            ["< 0.01 ms", "0.01 ms", "0.1 ms", "1 ms", "10 ms", "100 ms", "≥ 1 s"].map(String::from);
        HistogramText {
            title: words.plain(key),
            percentiles: percentiles.map(|(name, delay)| format!("{name} {:.2} ms", delay.0)).join(" · "),
            buckets: buckets.into_iter().zip(histogram.counts.iter().copied()).collect(),
        }
    };
    side.host_delay
        .iter()
        .flat_map(|delay| [("write-to-wire", &delay.write_to_wire), ("wire-to-read", &delay.wire_to_read)])
        .map(text)
        .collect()
}
