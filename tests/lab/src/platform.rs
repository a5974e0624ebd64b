//! The few system calls that the standard library lacks.
#![allow(unsafe_code)]

use std::fs::{File, OpenOptions};
use std::io;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::fs::OpenOptionsExt;
use std::time::Duration;

fn checked(status: libc::c_int) -> io::Result<()> {
    if status < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Moves the calling thread, and no other.
pub fn enter_network(namespace: &File) -> io::Result<()> {
    // SAFETY: takes only a descriptor and a flag.
    checked(unsafe { libc::setns(namespace.as_raw_fd(), libc::CLONE_NEWNET) })
}

pub fn open_tun(name: &str) -> io::Result<File> {
    let tun =
        OpenOptions::new().read(true).write(true).custom_flags(libc::O_NONBLOCK).open("/dev/net/tun")?;
    // An `ifreq`: a name of 16 bytes, then the flags.
    let mut request = [0_u8; size_of::<libc::ifreq>()];
    request[..name.len()].copy_from_slice(name.as_bytes());
    request[16..18].copy_from_slice(&((libc::IFF_TUN | libc::IFF_NO_PI) as u16).to_ne_bytes());
    // SAFETY: the request is as large as the kernel expects.
    checked(unsafe { libc::ioctl(tun.as_raw_fd(), libc::TUNSETIFF, request.as_mut_ptr()) }).map(|()| tun)
}

/// Finer than the millisecond that `poll` offers.
pub fn wait_readable(file: &impl AsFd, at_most: Duration) {
    let mut watched = libc::pollfd { fd: file.as_fd().as_raw_fd(), events: libc::POLLIN, revents: 0 };
    let timeout = libc::timespec { tv_sec: at_most.as_secs() as _, tv_nsec: at_most.subsec_nanos().into() };
    // SAFETY: both records outlive the call.
    unsafe { libc::ppoll(&mut watched, 1, &timeout, std::ptr::null()) };
}

/// A link must keep time even when the machine is busy. Where that is not allowed, it is only less exact.
pub fn keep_time() {
    // SAFETY: the record outlives the call.
    unsafe { libc::sched_setscheduler(0, libc::SCHED_FIFO, &libc::sched_param { sched_priority: 1 }) };
}

/// Those that the calling thread may run on.
pub fn processors() -> io::Result<Vec<usize>> {
    // SAFETY: zero is an empty set, the kernel is told its size, and each index is within it.
    unsafe {
        let mut set: libc::cpu_set_t = std::mem::zeroed();
        checked(libc::sched_getaffinity(0, size_of_val(&set), &mut set))?;
        Ok((0..libc::CPU_SETSIZE as usize).filter(|&index| libc::CPU_ISSET(index, &set)).collect())
    }
}

/// For the calling thread, and whatever it starts from now on.
pub fn keep_to(processors: &[usize]) -> io::Result<()> {
    // SAFETY: zero is an empty set, the kernel is told its size, and `CPU_SET` checks each index.
    unsafe {
        let mut set: libc::cpu_set_t = std::mem::zeroed();
        processors.iter().for_each(|&index| libc::CPU_SET(index, &mut set));
        checked(libc::sched_setaffinity(0, size_of_val(&set), &set))
    }
}

pub fn set_pacing_rate(socket: &impl AsFd, bytes_per_second: u32) -> io::Result<()> {
    let (descriptor, value) = (socket.as_fd().as_raw_fd(), &raw const bytes_per_second);
    // SAFETY: the kernel reads the four bytes of the rate.
    checked(unsafe {
        libc::setsockopt(descriptor, libc::SOL_SOCKET, libc::SO_MAX_PACING_RATE, value.cast(), 4)
    })
}

pub fn signal(process: u32, signal: libc::c_int) {
    // SAFETY: takes only numbers.
    unsafe { libc::kill(process as libc::pid_t, signal) };
}

pub fn signal_group(leader: u32, signal: libc::c_int) {
    // SAFETY: takes only numbers.
    unsafe { libc::killpg(leader as libc::pid_t, signal) };
}
