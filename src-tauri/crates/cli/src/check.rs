//! `burstscope check`.

use crate::arguments::{Output, Test};
use crate::output::{Finished, about};
use burstscope_engine::{Plan, Settings};
use burstscope_helpdesk::sites::SiteLists;
use burstscope_history::History;
use burstscope_model::MOST_CHECKED_SITES;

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
    if sites.is_empty() {
        let [users, administrators] = [&lists.users, &lists.administrators].map(|path| path.display());
        let message = format!("name the sites to check: here, or one a line in {users} or {administrators}");
        crate::commands::misused(&message);
    }
    let settings = Settings { history: Some(History::of_user()), ..arguments.test.settings(&sites) };
    crate::live::run(Plan::Checkup(sites), &settings, output, |_| ())
}
