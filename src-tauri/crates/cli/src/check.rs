//! `burstscope check`.

use crate::arguments::{Output, Test};
use crate::live::signed_in;
use crate::output::{Finished, about};
use crate::progress::StatusLine;
use burstscope_model::MOST_CHECKED_SITES;
use burstscope_report::history::History;
use burstscope_report::sites::SiteLists;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Up to six sites that you use [default: those that you or your administrator named]
    #[arg(value_name = "URL", num_args = 0..=MOST_CHECKED_SITES)]
    addresses: Vec<String>,
    #[command(flatten)]
    test: Test,
}

pub fn run(arguments: &Arguments, output: &Output) -> Finished {
    let lists = SiteLists::of_this_computer();
    let sites = match &arguments.addresses[..] {
        [] => lists.read().map_err(about(&lists.users))?.to_test(),
        typed => crate::stdin::addresses(typed)?,
    };
    let (status, test) = (StatusLine::new(output.language()), &arguments.test);
    let report = signed_in(&sites, test, async |cancel| {
        burstscope_engine::check_connection(&sites, &test.settings(), cancel, &|it| status.show(&it)).await
    })?;
    drop(status);
    let Some(mut report) = report else {
        let [users, administrators] = [&lists.users, &lists.administrators].map(|path| path.display());
        let message = format!("name the sites to check: here, or one a line in {users} or {administrators}");
        crate::commands::misused(&message);
    };
    History::of_user().compare_with_earlier(&mut report);
    output.report(&test.naming.apply(test.shared.ticket.clone(), report))
}
