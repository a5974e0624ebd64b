//! What to change, on the machine where the cause sits.

use super::{Request, System};
use crate::Words;
use burstscope_model::{Finding, Party, Side};

/// Those for its own software come first.
pub fn remedies(finding: &Finding, side: &Side, roles: &[(&str, &str)], words: &Words) -> Vec<String> {
    let request = Request::of(side, finding.cause);
    let is_at_user = finding.party == Party::Client;
    let systems = if is_at_user { System::of_user(side) } else { System::of_server(&request) };
    let server = [request.software(), request.missed_a_cache().then_some("cdn")].into_iter().flatten();
    let systems = systems.iter().map(|system| system.name().to_lowercase());
    let suffixes =
        server.filter(|_| !is_at_user).map(String::from).chain(systems).map(|name| format!("-{name}"));
    let texts = suffixes.chain([String::new()]).filter_map(|suffix| {
        words.find(&format!("cause-{}.remedy{suffix}", finding.cause.code()), &finding.figures, roles)
    });
    let is_anothers =
        |host: &&String| side.load.as_ref().and_then(|load| load.host(host)).is_some_and(|row| !row.is_own);
    let foreign = finding.host.as_ref().filter(is_anothers).filter(|_| finding.party == Party::Server);
    let do_without = foreign.map(|host| words.say("remedy-foreign-host", &[("host", host)]));
    do_without
        .into_iter()
        .chain(texts)
        .flat_map(|text| text.lines().map(str::to_owned).collect::<Vec<_>>())
        .collect()
}
