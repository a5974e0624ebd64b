//! The app's side: asks the system for consent, and then uses the helper like any other tap.

use super::messages::{Reply, Request};
use crate::live::WHOLE_PACKET;
use crate::{FlowId, Sink, Tap, platform};
use socket2::{Domain, SockAddr, Socket, Type};
use std::io::{self, BufReader, ErrorKind};
use std::net::Shutdown;
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// Time to find an administrator and have them type a password.
const CONSENT_TIME_LIMIT: Duration = Duration::from_secs(180);
const ANSWER_TIME_LIMIT: Duration = Duration::from_secs(3);
const LOOK_EVERY: Duration = Duration::from_millis(20);

/// Where the helper is looked for: beside this program.
pub fn program() -> io::Result<std::path::PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(format!("burstscope-helper{}", std::env::consts::EXE_SUFFIX)))
}

pub struct HelperTap {
    channel: Socket,
    answers: mpsc::Receiver<u32>,
}

impl HelperTap {
    /// Blocks while the system asks. Fails if consent is refused, or once `cancelled` says so.
    pub fn ask(sink: Sink, cancelled: impl Fn() -> bool) -> io::Result<HelperTap> {
        let helper = program()?;
        helper.metadata()?;
        let folder = platform::private_folder()?;
        let path = folder.path().join("helper");
        let listener = Socket::new(Domain::UNIX, Type::STREAM, None)?;
        listener.bind(&SockAddr::unix(&path)?)?;
        listener.listen(1)?;
        listener.set_nonblocking(true)?;

        let mut consent = platform::with_consent(&helper, &path)?;
        let mut prompt = consent.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let accepted = await_helper(&listener, &mut prompt, cancelled);
        if accepted.is_err() {
            let _ = prompt.kill();
        }
        std::thread::spawn(move || prompt.wait());
        HelperTap::over(accepted?, sink)
    }

    /// Uses a helper that has connected already.
    pub fn over(channel: Socket, sink: Sink) -> io::Result<HelperTap> {
        channel.set_nonblocking(false)?;
        let (answer, answers) = mpsc::channel();
        let mut replies = BufReader::new(channel.try_clone()?);
        std::thread::Builder::new().name("helper".into()).spawn(move || {
            let mut buffer = vec![0; WHOLE_PACKET];
            while let Ok(reply) = Reply::read(&mut replies, &mut buffer) {
                match reply {
                    Reply::Frame(frame) => sink(&frame),
                    Reply::Answer(value) => _ = answer.send(value),
                }
            }
        })?;
        Ok(HelperTap { channel, answers })
    }

    fn request(&self, request: &Request, proof: Option<&Socket>) -> io::Result<u32> {
        platform::send_request(&self.channel, &request.encode()?, proof)?;
        self.answers.recv_timeout(ANSWER_TIME_LIMIT).map_err(|_| {
            // A late answer would be taken for the next request's.
            let _ = self.channel.shutdown(Shutdown::Both);
            ErrorKind::TimedOut.into()
        })
    }
}

fn await_helper(listener: &Socket, prompt: &mut Child, cancelled: impl Fn() -> bool) -> io::Result<Socket> {
    let started = Instant::now();
    loop {
        match listener.accept() {
            Ok((channel, _)) => return Ok(channel),
            Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error),
            Err(_) if prompt.try_wait()?.is_some() => return Err(ErrorKind::PermissionDenied.into()),
            Err(_) if cancelled() || started.elapsed() > CONSENT_TIME_LIMIT => {
                return Err(ErrorKind::Interrupted.into());
            }
            Err(_) => std::thread::sleep(LOOK_EVERY),
        }
    }
}

impl Tap for HelperTap {
    fn watch(&mut self, flow: FlowId, socket: &Socket) -> io::Result<()> {
        match self.request(&Request::Watch(flow), Some(socket))? {
            0 => Ok(()),
            _ => Err(ErrorKind::PermissionDenied.into()),
        }
    }

    fn stop(&mut self) -> u32 {
        self.request(&Request::Stop, None).unwrap_or(0)
    }
}

impl Drop for HelperTap {
    fn drop(&mut self) {
        let _ = self.channel.shutdown(Shutdown::Both);
    }
}
