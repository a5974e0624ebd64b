use crate::report;
use crate::servers::listen;
use burstscope_model::{Bytes, Party};
use std::io::{BufRead, BufReader, Read, Write};

const SIZE: usize = 3_000_000;

/// Sends the body back in pieces of this size, each as soon as it has come.
fn echoing(piece: usize) -> String {
    let port = listen(move |socket| {
        let mut stream = BufReader::new(socket);
        let head = (&mut stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).count();
        let mut answer = format!("HTTP/1.1 200 OK\r\nContent-Length: {SIZE}\r\n\r\n").into_bytes();
        for _ in 0..SIZE / piece * head.min(1) {
            (&mut stream).take(piece as u64).read_to_end(&mut answer).unwrap();
            stream.get_mut().write_all(&std::mem::take(&mut answer)).unwrap();
        }
    });
    format!("http://127.0.0.1:{port}/echo")
}

#[test]
fn an_upload_that_the_server_echoes_was_taken() {
    for piece in [SIZE, 10_000] {
        let url = echoing(piece);
        let (status, report) =
            report(&["upload", &url, "--size", "3", "--method", "post", "--no-capture", "--replace"]);
        let side = &report.sides[0];
        assert_eq!((status, &side.instead), (0, &None), "{piece}");
        let transfer = side.transfer.as_ref().unwrap();
        assert_eq!(transfer.sender, Party::Client);
        assert!(transfer.bytes > Bytes::of(SIZE) * 0.8, "{piece}: {transfer:?}");
    }
}
