//! A request's body: filler that is made as it is sent.

use crate::journal::Journal;
use burstscope_model::Bytes;
use http::Method;
use hyper::body::{Body, Frame, SizeHint};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, ready};

const PIECE: Bytes = Bytes(64 * 1024);

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Upload {
    is_post: bool,
    may_replace: bool,
    size: Bytes,
}

impl Upload {
    pub fn put(size: Bytes) -> Upload {
        Upload { is_post: false, may_replace: false, size: size.max(Bytes::ZERO) }
    }

    pub fn post(size: Bytes) -> Upload {
        Upload { is_post: true, ..Upload::put(size) }
    }

    pub fn replacing(self, may_replace: bool) -> Upload {
        Upload { may_replace, ..self }
    }

    /// A POST's address is that of a handler, which is always there.
    pub(crate) fn must_be_new(self) -> bool {
        !self.is_post && !self.may_replace
    }

    pub fn size(self) -> Bytes {
        self.size
    }

    pub(crate) fn method(self) -> Method {
        if self.is_post { Method::POST } else { Method::PUT }
    }
}

/// Random throughout, so that nothing on the way can compress it or recognise a piece. By default, empty.
#[derive(Default)]
pub(crate) struct Filler {
    size: Bytes,
    made: Bytes,
    gate: Option<Pin<Box<dyn Future<Output = ()> + Send + Sync>>>,
    brake: Brake,
    journal: Option<Journal>,
}

/// Holds back the rest of a body. To end it instead would fail the request, and lose the server's answer.
#[derive(Clone, Default)]
pub(crate) struct Brake(Arc<AtomicBool>);

impl Brake {
    pub fn pull(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Filler {
    pub fn of(size: Bytes, journal: &Journal) -> Filler {
        Filler { size, journal: Some(journal.clone()), ..Filler::default() }
    }

    pub fn hold_until(&mut self, gate: impl Future<Output = ()> + Send + Sync + 'static) {
        self.gate = Some(Box::pin(gate));
    }

    pub fn brake(&self) -> Brake {
        self.brake.clone()
    }
}

impl Body for Filler {
    type Data = bytes::Bytes;
    type Error = aws_lc_rs::error::Unspecified;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Self::Data>, Self::Error>>> {
        if self.is_end_stream() {
            return Poll::Ready(None);
        }
        if let Some(gate) = &mut self.gate {
            ready!(gate.as_mut().poll(context));
            self.gate = None;
        }
        if self.brake.0.load(Ordering::Relaxed) {
            return Poll::Pending;
        }
        let mut piece = vec![0; (self.size - self.made).min(PIECE).0 as usize];
        aws_lc_rs::rand::fill(&mut piece)?;
        self.made += Bytes::of(piece.len());
        if let Some(journal) = &self.journal {
            journal.note(|hop| hop.uploaded_bytes = Some(self.made));
        }
        Poll::Ready(Some(Ok(Frame::data(piece.into()))))
    }

    fn is_end_stream(&self) -> bool {
        self.made == self.size
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact((self.size - self.made).0 as u64)
    }
}
