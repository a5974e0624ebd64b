use crate::figures::{self, SenderRecord};
use burstscope_model::SocketFigures;
use objc2::rc::Retained;
use objc2::runtime::{NSObjectProtocol, ProtocolObject};
use objc2_foundation::{NSActivityOptions, NSProcessInfo, NSString};
use tokio::net::TcpStream;

const TCP_CONNECTION_INFO: libc::c_int = 0x106;

pub fn socket_figures(socket: &TcpStream) -> Option<SocketFigures> {
    super::tcp_option(socket, TCP_CONNECTION_INFO, &mut [0; figures::MACOS_SIZE]).and_then(figures::macos)
}

pub fn sender_record(socket: &TcpStream) -> Option<SenderRecord> {
    super::tcp_option(socket, TCP_CONNECTION_INFO, &mut [0; figures::MACOS_SIZE])
        .and_then(figures::macos_sender)
}

pub struct Promptly {
    pub is_granted: bool,
}

impl Promptly {
    pub fn wake_this_thread() -> Promptly {
        // SAFETY: takes only numbers.
        let status =
            unsafe { libc::pthread_set_qos_class_self_np(libc::qos_class_t::QOS_CLASS_USER_INTERACTIVE, 0) };
        Promptly { is_granted: status == 0 }
    }
}

/// Keeps App Nap from delaying the timers of a hidden window. The computer may still go to sleep.
pub struct Activity(Retained<ProtocolObject<dyn NSObjectProtocol>>);

// SAFETY: the token is only handed back to `NSProcessInfo`, which may be called on any thread.
unsafe impl Send for Activity {}
// SAFETY: nothing uses it through a shared reference.
unsafe impl Sync for Activity {}

impl Activity {
    pub fn begin() -> Activity {
        let options =
            NSActivityOptions::UserInitiatedAllowingIdleSystemSleep | NSActivityOptions::LatencyCritical;
        let reason = NSString::from_str("Timing a connection");
        Activity(NSProcessInfo::processInfo().beginActivityWithOptions_reason(options, &reason))
    }
}

impl Drop for Activity {
    fn drop(&mut self) {
        // SAFETY: this is the token that began it.
        unsafe { NSProcessInfo::processInfo().endActivity(&self.0) };
    }
}

pub fn auto_tuning() -> Option<String> {
    let names = ["net.inet.tcp.recvspace", "net.inet.tcp.autorcvbufmax"];
    let output = std::process::Command::new("/usr/sbin/sysctl").arg("-e").args(names).output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).lines().collect::<Vec<_>>().join(", "))
        .filter(|text| !text.is_empty())
}
