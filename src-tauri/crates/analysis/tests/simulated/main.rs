//! The judging on virtual time: a simulated sender, link and receiver give seeded cases by the hundred. The
//! simulator shares some of the analysis' assumptions, so the kernel lab stays the judge of accuracy.

mod anomalies;
mod browsers;
mod capture;
mod comparisons;
mod network;
mod properties;
mod remarks;
mod verdicts;
mod whole_computer;
