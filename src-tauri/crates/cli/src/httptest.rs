//! The output and exit codes of the httptest tool, for monitoring that is built on it.

use burstscope_engine::{Ending, Fetched};
use burstscope_model::{Failure, FailureKind::*, Millis};
use burstscope_wording::inert;
use clap::Args;

pub const USAGE: u8 = 8;

#[derive(Debug, Args)]
#[command(next_help_heading = "Monitoring")]
pub struct Flags {
    /// Print one line for monitoring: code dns connect response transfer bytes bytes_per_second url
    #[arg(long, value_parser = ["httptest"], conflicts_with_all = ["json", "runs", "confirm", "experiment", "large_file", "locate"])]
    pub format: Option<String>,
    /// Text that must be in the response
    #[arg(short = 'r', value_name = "TEXT", requires = "format", allow_hyphen_values = true)]
    required: Option<String>,
    /// Print the response
    #[arg(short = 'p', requires = "format")]
    print: bool,
    /// Print each step on standard error
    #[arg(short = 'd', requires = "format")]
    pub debug: bool,
    /// Fail on a bad certificate [default]
    #[arg(long, requires = "format", overrides_with = "no_check_certificate")]
    check_certificate: bool,
    /// Accept any certificate, as httptest does, unless there is a secret to send or --ca-file is given
    #[arg(long, requires = "format", overrides_with = "check_certificate")]
    pub no_check_certificate: bool,
    /// Print InfluxDB line protocol, beginning with this
    #[arg(short = 'i', value_name = "PREFIX", requires = "format")]
    influx: Option<String>,
}

/// Four times in seconds, the bytes, and the bytes per second.
type Figures = ([f64; 4], i64, f64);

impl Flags {
    pub fn needs_body(&self) -> bool {
        self.print || self.required.is_some()
    }

    /// The exit status, and what to print.
    pub fn answer(&self, url: &str, fetched: &Result<Fetched, Failure>) -> (u8, Vec<u8>) {
        let result = fetched.as_ref().map_err(code_of).and_then(|fetched| self.figures(fetched));
        let code = result.err().unwrap_or(0);
        let (times, bytes, speed) = match result {
            Ok((times, bytes, speed)) => {
                (times.map(|seconds| format!("{seconds:.4}")), bytes, format!("{speed:.0}"))
            }
            Err(_) => (["0"; 4].map(String::from), 0, "0".into()),
        };
        let [dns, connect, response, transfer] = times;
        let line = match &self.influx {
            Some(prefix) => format!(
                "{prefix} code={},dns_time={dns},connect_time={connect},response_time={response},transfer_time={transfer},content_len={bytes},transfer_rate={speed}\n",
                10 - code
            ),
            None if code == 0 => {
                format!("0 {dns} {connect} {response} {transfer} {bytes} {speed} {}\n", inert(url))
            }
            None => format!("{code} 0 0 0 0 0 {}\n", inert(url)),
        };
        let mut text = fetched.iter().filter(|_| self.print).flat_map(whole_response).collect::<Vec<u8>>();
        text.extend(text.last().is_some_and(|last| *last != b'\n').then_some(b'\n'));
        text.extend(line.bytes());
        (code, text)
    }

    fn figures(&self, fetched: &Fetched) -> Result<Figures, u8> {
        match &fetched.ending {
            Ending::Failed(failure) => return Err(code_of(failure)),
            Ending::TimeLimit => return Err(3),
            Ending::Complete | Ending::SizeLimit => {}
        }
        let hop = fetched
            .hops
            .last()
            .filter(|hop| hop.response.as_ref().is_some_and(|response| response.status == 200))
            .ok_or(4)?;
        if let Some(text) = self.required.as_ref().filter(|text| !text.is_empty())
            && !whole_response(fetched).windows(text.len()).any(|window| window == text.as_bytes())
        {
            return Err(5);
        }
        let [dns, wait] = [hop.dns_ms, hop.wait_ms].map(Option::unwrap_or_default);
        let transfer = fetched.first_byte.map_or(Millis::ZERO, |at| fetched.ended - at);
        let connect = hop.end_ms - hop.start_ms - dns - wait - transfer;
        // Never 0, so that the speed is always the bytes divided by the time as printed.
        let transfer = Millis((transfer.0 * 10.0).round().max(1.0) / 10.0);
        let bytes = fetched.head.len() as i64 + fetched.body_bytes.0;
        Ok((
            [dns, connect, wait, transfer].map(|time| time.positive().0 / 1e3),
            bytes,
            bytes as f64 * 1e3 / transfer.0,
        ))
    }
}

fn whole_response(fetched: &Fetched) -> Vec<u8> {
    [&fetched.head[..], &fetched.body].concat()
}

fn code_of(failure: &Failure) -> u8 {
    match failure.code {
        NoSuchName | DnsFailed => 1,
        Refused | Unreachable | ConnectTimeout | ProxyUnreachable | ProxyLogin | ProxyScheme
        | ProxyRefused | ProxyNoTicket | ProxyLoginRefused | ProxyCertificate => 2,
        NoTicket | LoginRefused => 4,
        BadCaFile | BadHeader | BadProxy | BadClientCertificate | ClientCertificatePassword => USAGE,
        CertificateUntrusted
        | CertificateTooLong
        | CertificateExpired
        | CertificateWrongName
        | TlsFailed
        | TlsTimeout
        | NoCommonCipher
        | ClientCertificateNeeded
        | ClientCertificateRefused => 9,
        BadAddress | UnsupportedScheme | BadPaste | NotAGet => 10,
        _ => 3,
    }
}
