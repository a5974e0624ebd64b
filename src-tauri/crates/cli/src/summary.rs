//! A report as text for a terminal: the answer, the sides in columns, then each side's evidence.

use burstscope_model::{Cause, Connection, ConnectionList};
use burstscope_wording::{Explanation, Fact, GroupText, Language, SideText, Words, inert, units};
use comfy_table::{Table, presets};

const WIDTH: usize = 96;

/// Laying a table out takes over a kilobyte for each row, so a longer list is printed as several.
const ROWS_IN_A_TABLE: usize = 10_000;

fn table() -> Table {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING);
    table
}

/// `lead` begins the first line, and the others hang under its end.
fn paragraph(lead: &str, text: &str) -> String {
    let hanging = " ".repeat(textwrap::core::display_width(lead));
    let options =
        textwrap::Options::new(WIDTH).initial_indent(lead).subsequent_indent(&hanging).break_words(false);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

pub fn report(explanation: &Explanation, verbose: bool) -> String {
    let words = Words::of(explanation.language);
    let answer = &explanation.answer;
    let paragraphs = |lines: &[String]| -> String { lines.iter().map(|line| paragraph("", line)).collect() };
    let lead = paragraph("", &answer.headline) + &paragraph("", &answer.sentence) + &paragraphs(&answer.also);
    let own_advice = if explanation.actions.is_empty() { paragraphs(&answer.advice) } else { String::new() };
    let mut blocks = vec![lead, paragraphs(&answer.notes), own_advice];
    blocks.retain(|block| !block.is_empty());
    for action in &explanation.actions {
        let who = explanation.who_can_fix(action);
        let lines = [Some(&who), Some(&action.what), action.gain.as_ref()];
        blocks.push(
            lines
                .into_iter()
                .flatten()
                .zip(["", "  ", "  "])
                .map(|(line, lead)| paragraph(lead, line))
                .collect(),
        );
    }
    let request: String = answer.request.iter().map(|it| format!("  {}: {}\n", it.label, it.value)).collect();
    blocks.extend((!request.is_empty()).then(|| format!("{}\n{request}", words.plain("heading-request"))));
    blocks.extend(explanation.overview.iter().map(|overview| {
        let rows = rows(&overview.columns, overview.rows.iter().map(|row| &row.cells));
        format!("{rows}\n{}\n", overview.example)
    }));
    blocks.push(columns(&explanation.sides, words));
    blocks.extend(explanation.sides.iter().filter_map(|side| path(side, verbose)));
    if !explanation.parts.is_empty() {
        let mut parts = table();
        parts.add_rows(explanation.parts.iter().map(|part| [&part.label, &part.amount]));
        blocks.push(format!("{}\n{}\n", words.plain("heading-difference"), parts.trim_fmt()));
    }
    blocks.extend(explanation.sides.iter().filter_map(|side| evidence(side, verbose, words)));
    blocks.join("\n")
}

pub fn group(text: &GroupText) -> String {
    let causes = text.causes.iter().map(|it| paragraph("  * ", &format!("{}: {}", it.label, it.value)));
    let blocks = [
        paragraph("", &text.headline) + &paragraph("", &text.sentence),
        text.notes.iter().map(|note| paragraph("", note)).chain(causes).collect(),
        paragraph("", &text.advice),
        rows(&text.columns, text.rows.iter().map(|row| &row.cells)),
    ];
    blocks.into_iter().filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n")
}

fn rows<'a>(columns: &[String], rows: impl Iterator<Item = &'a Vec<String>>) -> String {
    let mut table = table();
    table.add_row(columns).add_rows(rows);
    table.trim_fmt() + "\n"
}

fn path(side: &SideText, verbose: bool) -> Option<String> {
    let path = side.path.as_ref()?;
    let mut parts = table();
    parts.add_rows(
        path.parts.iter().map(|it| [it.label.clone(), it.state_label.clone(), it.figures.join(", ")]),
    );
    let mut text = format!("{}  {}\n{}\n", side.letter, path.title, parts.trim_fmt());
    if verbose {
        text += &format!("\n{}", rows(&path.columns, path.rows.iter()));
        text.extend(path.facts.iter().map(|fact| format!(" {}: {}\n", fact.label, fact.value)));
    }
    Some(text)
}

fn columns(sides: &[SideText], words: &Words) -> String {
    let mut table = table();
    let mut row = |label: &str, cell: &dyn Fn(&SideText) -> Option<String>| {
        let cells: Vec<Option<String>> = sides.iter().map(cell).collect();
        if cells.iter().any(Option::is_some) {
            table.add_row(
                [label.to_owned()]
                    .into_iter()
                    .chain(cells.into_iter().map(|cell| cell.unwrap_or("-".into()))),
            );
        }
    };
    row("", &|side| Some(format!("{}  {}", side.letter, side.name)));
    for code in burstscope_wording::PHASES {
        let amount = |side: &SideText| {
            side.phases.iter().find(|phase| phase.code == code).map(|phase| phase.amount.clone())
        };
        let phases = || sides.iter().flat_map(|side| &side.phases).filter(|phase| phase.code == code);
        // A label may count one side's requests, and then does not fit the other's.
        let is_shared = |label: &&str| phases().all(|phase| phase.label == *label);
        let label = phases().next().map(|phase| &*phase.label).filter(is_shared);
        row(&label.map_or_else(|| words.plain(&format!("phase-{code}")), str::to_owned), &amount);
    }
    row(&words.plain("heading-total"), &|side| Some(side.total.clone()));
    for key in ["size", "requests", "hosts", "speed", "rtt", "rounds"] {
        let label = words.plain(&format!("fact-{key}"));
        row(&label, &|side| {
            side.key_facts.iter().find(|fact| fact.label == label).map(|fact| fact.value.clone())
        });
    }
    row(&words.plain("heading-verdict"), &|side| Some(side.title.clone()));
    row("", &|side| side.confidence.clone());
    table.trim_fmt() + "\n"
}

fn evidence(side: &SideText, verbose: bool, words: &Words) -> Option<String> {
    let mut text: String = side.repeats.iter().map(|repeats| paragraph("  ", repeats)).collect();
    for finding in &side.findings {
        let weight = match finding.cause {
            Cause::NotTested => String::new(),
            _ => format!(" ({}, {})", finding.cost, finding.confidence),
        };
        text += &paragraph("  * ", &format!("{}{weight}: {}", finding.title, finding.summary));
        let advice = finding.remedies.iter().chain([&finding.check]).filter(|_| verbose);
        text.extend(finding.doubt.iter().chain(advice).map(|line| paragraph("      ", line)));
    }
    let ruled_out = side.ruled_out.iter().filter(|_| verbose);
    text.extend(
        side.remarks.iter().chain(&side.caveats).chain(ruled_out).map(|line| paragraph("  - ", line)),
    );
    let facts = |title: &str, facts: &[Fact]| {
        let lines: String =
            facts.iter().map(|fact| format!("    {}: {}\n", fact.label, fact.value)).collect();
        if lines.is_empty() { lines } else { format!("  {title}\n{lines}") }
    };
    text.extend(side.waits.iter().map(|group| facts(&group.title, &group.facts)));
    text += &facts(&words.plain("heading-resources"), &side.resources);
    for experiment in &side.experiments {
        text += &paragraph("  > ", &experiment.title);
        text.extend(
            experiment.prediction.iter().chain([&experiment.result]).map(|line| paragraph("    ", line)),
        );
        for trial in &experiment.trials {
            text += &paragraph(
                "      ",
                &format!("{}: {} {}", trial.label, trial.value, trial.meaning.as_deref().unwrap_or("")),
            );
        }
    }
    if verbose {
        for delay in &side.host_delay {
            let buckets = delay
                .buckets
                .iter()
                .map(|(from, count)| format!("[{from}] {count}"))
                .collect::<Vec<_>>()
                .join("  ");
            text += &format!("  {}: {}\n    {buckets}\n", delay.title, delay.percentiles);
        }
        text.extend(side.details.iter().map(|group| facts(&group.title, &group.facts)));
        text += &facts(&words.plain("heading-commands"), &side.commands);
    }
    (!text.is_empty()).then(|| format!("{}  {}\n{text}", side.letter, side.name))
}

pub fn connections(list: &ConnectionList, language: Language) -> String {
    let words = Words::of(language);
    if list.connections.is_empty() && list.quic.is_empty() {
        return words.plain("failure-no_tcp");
    }
    let headings =
        ["fact-client", "fact-server", "heading-name", "figure-duration_ms", "heading-packets", "fact-size"];
    let row = |connection: &Connection| {
        [
            format!("{}{}", connection.number, if connection.default { "*" } else { "" }),
            connection.client.to_string(),
            connection.server.to_string(),
            inert(connection.name.as_deref().unwrap_or("-")),
            units::duration(connection.duration_ms),
            connection.packets.to_string(),
            units::size(connection.payload_bytes),
        ]
    };
    let part = |connections: &[Connection]| {
        let mut table = table();
        table.add_row(["#".to_owned()].into_iter().chain(headings.map(|key| words.plain(key))));
        table.add_rows(connections.iter().map(row)).trim_fmt() + "\n"
    };
    list.connections.chunks(ROWS_IN_A_TABLE).map(part).collect::<String>()
        + &list
            .quic
            .chunks(ROWS_IN_A_TABLE)
            .map(|flows| format!("QUIC (HTTP/3)\n{}", part(flows)))
            .collect::<String>()
        + &words.plain("default-connection")
}
