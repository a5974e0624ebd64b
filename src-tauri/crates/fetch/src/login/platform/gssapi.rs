//! GSS-API's C bindings (RFC 2744), loaded at run time so that a computer without Kerberos needs no library.

use crate::login::ServiceName;
use burstscope_model::LoginScheme;
use libloading::Library;
use std::ffi::{c_int, c_void};
use std::ptr::{null, null_mut};
use std::sync::LazyLock;

#[cfg(target_os = "macos")]
const LIBRARIES: &[&str] = &["/System/Library/Frameworks/GSS.framework/GSS"];
/// MIT's, then Heimdal's.
#[cfg(not(target_os = "macos"))]
const LIBRARIES: &[&str] = &["libgssapi_krb5.so.2", "libgssapi.so.3"];

/// 1.3.6.1.5.5.2, 1.3.6.1.4.1.311.2.2.10 and 1.2.840.113554.1.2.1.4.
static SPNEGO: Oid = Oid::of(b"\x2b\x06\x01\x05\x05\x02");
static NTLMSSP: Oid = Oid::of(b"\x2b\x06\x01\x04\x01\x82\x37\x02\x02\x0a");
static HOST_BASED_SERVICE: Oid = Oid::of(b"\x2a\x86\x48\x86\xf7\x12\x01\x02\x01\x04");

/// The calling and routine errors of a major status. The rest are supplementary, such as "continue needed".
const ERROR_BITS: u32 = 0xffff_0000;
const MAJOR_STATUS: c_int = 1;
const MINOR_STATUS: c_int = 2;

// Apple's header packs its records to two bytes on Intel.
#[repr(C)]
#[cfg_attr(all(target_os = "macos", target_arch = "x86_64"), repr(packed(2)))]
struct Oid {
    length: u32,
    elements: *const u8,
}

// SAFETY: it points to constant bytes.
unsafe impl Sync for Oid {}

impl Oid {
    const fn of(encoded: &'static [u8]) -> Oid {
        Oid { length: encoded.len() as u32, elements: encoded.as_ptr() }
    }
}

#[repr(C)]
#[cfg_attr(all(target_os = "macos", target_arch = "x86_64"), repr(packed(2)))]
struct Buffer {
    length: usize,
    value: *const u8,
}

impl Buffer {
    const EMPTY: Buffer = Buffer { length: 0, value: null() };

    fn of(bytes: &[u8]) -> Buffer {
        Buffer { length: bytes.len(), value: bytes.as_ptr() }
    }
}

#[repr(C)]
#[cfg_attr(all(target_os = "macos", target_arch = "x86_64"), repr(packed(2)))]
struct ChannelBindings {
    initiator_address_type: u32,
    initiator_address: Buffer,
    acceptor_address_type: u32,
    acceptor_address: Buffer,
    application_data: Buffer,
}

type Handle = *mut c_void;
type InitSecContext = unsafe extern "C" fn(
    minor: *mut u32,
    credentials: Handle,
    context: *mut Handle,
    target: Handle,
    mechanism: *const Oid,
    flags: u32,
    lifetime: u32,
    bindings: *const ChannelBindings,
    input: *const Buffer,
    actual_mechanism: *mut *const Oid,
    output: *mut Buffer,
    granted_flags: *mut u32,
    granted_lifetime: *mut u32,
) -> u32;

struct Gss {
    name: &'static str,
    import_name: unsafe extern "C" fn(*mut u32, *const Buffer, *const Oid, *mut Handle) -> u32,
    init_sec_context: InitSecContext,
    display_status: unsafe extern "C" fn(*mut u32, u32, c_int, *const Oid, *mut u32, *mut Buffer) -> u32,
    release_buffer: unsafe extern "C" fn(*mut u32, *mut Buffer) -> u32,
    release_name: unsafe extern "C" fn(*mut u32, *mut Handle) -> u32,
    delete_sec_context: unsafe extern "C" fn(*mut u32, *mut Handle, *mut Buffer) -> u32,
    _library: Library,
}

static GSS: LazyLock<Option<Gss>> = LazyLock::new(|| LIBRARIES.iter().find_map(|name| Gss::load(name).ok()));

impl Gss {
    fn get() -> Result<&'static Gss, String> {
        GSS.as_ref().ok_or_else(|| format!("{} is not installed", LIBRARIES[0]))
    }

    fn load(name: &'static str) -> Result<Gss, libloading::Error> {
        // SAFETY: the library's initialisers have no preconditions, the signatures are RFC 2744's, and the library
        // is kept for as long as its functions.
        unsafe {
            let library = Library::new(name)?;
            Ok(Gss {
                name,
                import_name: *library.get(b"gss_import_name\0")?,
                init_sec_context: *library.get(b"gss_init_sec_context\0")?,
                display_status: *library.get(b"gss_display_status\0")?,
                release_buffer: *library.get(b"gss_release_buffer\0")?,
                release_name: *library.get(b"gss_release_name\0")?,
                delete_sec_context: *library.get(b"gss_delete_sec_context\0")?,
                _library: library,
            })
        }
    }

    /// # Safety
    /// `buffer` is empty, or was filled by the library.
    unsafe fn take(&self, mut buffer: Buffer) -> Vec<u8> {
        let (value, length) = (buffer.value, buffer.length);
        if value.is_null() {
            return Vec::new();
        }
        // SAFETY: the library gave `length` bytes at `value`, which are copied before they are released, once.
        unsafe {
            let bytes = std::slice::from_raw_parts(value, length).to_vec();
            (self.release_buffer)(&mut 0, &mut buffer);
            bytes
        }
    }

    /// The mechanism's own words say more than the general ones, where it has any.
    fn check(&self, major: u32, minor: u32) -> Result<(), String> {
        let words = |status, kind| {
            let mut text = Buffer::EMPTY;
            // SAFETY: every pointer is to a local, and the library fills `text` or leaves it empty.
            let text = unsafe {
                (self.display_status)(&mut 0, status, kind, null(), &mut 0, &mut text);
                self.take(text)
            };
            Some(String::from_utf8_lossy(&text).trim_matches(['\0', ' ']).to_owned())
                .filter(|it| !it.is_empty())
        };
        if major & ERROR_BITS == 0 {
            return Ok(());
        }
        let own = (minor != 0).then(|| words(minor, MINOR_STATUS)).flatten();
        Err(own.or_else(|| words(major, MAJOR_STATUS)).unwrap_or_else(|| format!("{major:#x}")))
    }
}

pub fn library() -> Result<String, String> {
    Gss::get().map(|gss| gss.name.into())
}

pub struct Context {
    gss: &'static Gss,
    mechanism: &'static Oid,
    target: Handle,
    context: Handle,
}

// SAFETY: GSS-API's handles belong to no thread, and `step` takes them exclusively.
unsafe impl Send for Context {}
// SAFETY: nothing is done through a shared reference.
unsafe impl Sync for Context {}

impl Context {
    /// GSS-API follows an alias or not by its own settings, as it does for a browser.
    pub(in crate::login) fn new(scheme: LoginScheme, name: &ServiceName) -> Result<Context, String> {
        let (gss, service) = (Gss::get()?, format!("HTTP@{}", name.instance(|_| None)));
        let (mut minor, mut target) = (0, null_mut());
        // SAFETY: the name is only read, and all pointers outlive the call.
        let major = unsafe {
            (gss.import_name)(&mut minor, &Buffer::of(service.as_bytes()), &HOST_BASED_SERVICE, &mut target)
        };
        gss.check(major, minor)?;
        let mechanism = if scheme == LoginScheme::Ntlm { &NTLMSSP } else { &SPNEGO };
        Ok(Context { gss, mechanism, target, context: null_mut() })
    }

    pub fn step(&mut self, challenge: Option<&[u8]>, binding: Option<&[u8]>) -> Result<Vec<u8>, String> {
        let bindings = binding.map(|data| ChannelBindings {
            initiator_address_type: 0,
            initiator_address: Buffer::EMPTY,
            acceptor_address_type: 0,
            acceptor_address: Buffer::EMPTY,
            application_data: Buffer::of(data),
        });
        let (input, mut output, mut minor) = (challenge.map_or(Buffer::EMPTY, Buffer::of), Buffer::EMPTY, 0);
        // SAFETY: null asks for the user's default credentials, and declines the optional results. The other
        // pointers outlive the call, and the library fills `output` or leaves it empty.
        let (major, token) = unsafe {
            let major = (self.gss.init_sec_context)(
                &mut minor,
                null_mut(),
                &mut self.context,
                self.target,
                self.mechanism,
                0,
                0,
                bindings.as_ref().map_or(null(), std::ptr::from_ref),
                &input,
                null_mut(),
                &mut output,
                null_mut(),
                null_mut(),
            );
            (major, self.gss.take(output))
        };
        self.gss.check(major, minor).map(|()| token)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: both handles came from the library, and are released once.
        unsafe {
            if !self.context.is_null() {
                (self.gss.delete_sec_context)(&mut 0, &mut self.context, null_mut());
            }
            (self.gss.release_name)(&mut 0, &mut self.target);
        }
    }
}
