//! Windows' Security Support Provider Interface.

use crate::login::ServiceName;
use burstscope_model::LoginScheme;
use std::ptr::{null, null_mut};
use windows_sys::Win32::Networking::WinSock::{ADDRINFOW, AI_CANONNAME, FreeAddrInfoW, GetAddrInfoW};
use windows_sys::Win32::Security::Authentication::Identity::{
    AcquireCredentialsHandleW, DeleteSecurityContext, FreeContextBuffer, FreeCredentialsHandle,
    ISC_REQ_ALLOCATE_MEMORY, InitializeSecurityContextW, QuerySecurityPackageInfoW, SEC_CHANNEL_BINDINGS,
    SECBUFFER_CHANNEL_BINDINGS, SECBUFFER_TOKEN, SECBUFFER_VERSION, SECPKG_CRED_OUTBOUND,
    SECURITY_NATIVE_DREP, SecBuffer, SecBufferDesc,
};
use windows_sys::Win32::Security::Credentials::SecHandle;

fn wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}

/// Success and "continue needed" are not negative.
fn check(status: i32) -> Result<(), String> {
    if status < 0 { Err(std::io::Error::from_raw_os_error(status).to_string()) } else { Ok(()) }
}

pub fn library() -> Result<String, String> {
    let mut information = null_mut();
    // SAFETY: the name is terminated, and what the system allocates on success is freed once.
    unsafe {
        check(QuerySecurityPackageInfoW(wide("Negotiate").as_ptr(), &mut information))?;
        FreeContextBuffer(information.cast());
    }
    Ok("SSPI".into())
}

fn canonical_name(host: &str) -> Option<String> {
    let (hints, mut found) = (ADDRINFOW { ai_flags: AI_CANONNAME as i32, ..Default::default() }, null_mut());
    // SAFETY: Winsock was started for the connection. On success the list has a first entry, whose name is null
    // or terminated, and it is freed once, after the name is copied.
    unsafe {
        if GetAddrInfoW(wide(host).as_ptr(), null(), &hints, &mut found) != 0 {
            return None;
        }
        let name = (*found).ai_canonname;
        let name = (!name.is_null()).then(|| {
            let length = (0..).take_while(|&index| *name.add(index) != 0).count();
            String::from_utf16_lossy(std::slice::from_raw_parts(name, length))
        });
        FreeAddrInfoW(found);
        name
    }
}

/// The record with no addresses, followed by its application data. In words, so that it is aligned.
fn channel_bindings(data: &[u8]) -> (Vec<u32>, usize) {
    const HEAD: usize = size_of::<SEC_CHANNEL_BINDINGS>();
    let mut words = vec![0, 0, 0, 0, 0, 0, data.len() as u32, HEAD as u32];
    words.extend(
        data.chunks(4).map(|bytes| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte))),
    );
    (words, HEAD + data.len())
}

pub struct Context {
    credentials: SecHandle,
    context: Option<SecHandle>,
    service: Vec<u16>,
}

impl Context {
    pub(in crate::login) fn new(scheme: LoginScheme, name: &ServiceName) -> Result<Context, String> {
        let package = wide(if scheme == LoginScheme::Ntlm { "NTLM" } else { "Negotiate" });
        let mut credentials = SecHandle::default();
        // SAFETY: null asks for the logged-in user's credentials, and the other pointers outlive the call.
        check(unsafe {
            AcquireCredentialsHandleW(
                null(),
                package.as_ptr(),
                SECPKG_CRED_OUTBOUND,
                null(),
                null(),
                None,
                null(),
                &mut credentials,
                &mut 0,
            )
        })?;
        let service = wide(&format!("HTTP/{}", name.instance(canonical_name)));
        Ok(Context { credentials, context: None, service })
    }

    pub fn step(&mut self, challenge: Option<&[u8]>, binding: Option<&[u8]>) -> Result<Vec<u8>, String> {
        let (mut challenge, mut bindings) = (challenge.map(<[u8]>::to_vec), binding.map(channel_bindings));
        let mut inputs = Vec::new();
        inputs.extend(challenge.as_mut().map(|token| SecBuffer {
            cbBuffer: token.len() as u32,
            BufferType: SECBUFFER_TOKEN,
            pvBuffer: token.as_mut_ptr().cast(),
        }));
        inputs.extend(bindings.as_mut().map(|(words, length)| SecBuffer {
            cbBuffer: *length as u32,
            BufferType: SECBUFFER_CHANNEL_BINDINGS,
            pvBuffer: words.as_mut_ptr().cast(),
        }));
        let input = SecBufferDesc {
            ulVersion: SECBUFFER_VERSION,
            cBuffers: inputs.len() as u32,
            pBuffers: inputs.as_mut_ptr(),
        };
        let mut token = SecBuffer { cbBuffer: 0, BufferType: SECBUFFER_TOKEN, pvBuffer: null_mut() };
        let mut output =
            SecBufferDesc { ulVersion: SECBUFFER_VERSION, cBuffers: 1, pBuffers: &raw mut token };
        let mut context = self.context.unwrap_or_default();
        // SAFETY: all pointers outlive the call. The system allocates the token, which is copied and freed once.
        unsafe {
            check(InitializeSecurityContextW(
                &self.credentials,
                self.context.as_ref().map_or(null(), std::ptr::from_ref),
                self.service.as_ptr(),
                ISC_REQ_ALLOCATE_MEMORY,
                0,
                SECURITY_NATIVE_DREP,
                if inputs.is_empty() { null() } else { &input },
                0,
                &mut context,
                &mut output,
                &mut 0,
                &mut 0,
            ))?;
            self.context = Some(context);
            if token.pvBuffer.is_null() {
                return Ok(Vec::new());
            }
            let bytes =
                std::slice::from_raw_parts(token.pvBuffer.cast::<u8>(), token.cbBuffer as usize).to_vec();
            FreeContextBuffer(token.pvBuffer);
            Ok(bytes)
        }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: both handles came from the system, and are released once.
        unsafe {
            if let Some(context) = &self.context {
                DeleteSecurityContext(context);
            }
            FreeCredentialsHandle(&self.credentials);
        }
    }
}
