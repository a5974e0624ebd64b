//! The one part of Burstscope that ever runs with capture rights. The app starts it; people do not.

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [channel] = &arguments[..] else {
        eprintln!("burstscope-helper is started by Burstscope when you ask it to capture packets.");
        return ExitCode::from(2);
    };
    match burstscope_capture::helper::serve(channel.as_ref()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("burstscope-helper: {error}");
            ExitCode::FAILURE
        }
    }
}
