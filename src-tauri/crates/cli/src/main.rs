use burstscope_engine::*;
fn main() {
    let a: Vec<String> = std::env::args().collect();
    let c = Cancel::new();
    if a[1] == "connections" {
        println!("{}", serde_json::to_string(&list_connections(a[2].as_ref(), &c, |_| ()).unwrap()).unwrap())
    } else {
        println!(
            "{}",
            serde_json::to_string(&report_of(vec![analyze_file(
                &CaptureFile { path: a[2].clone().into(), connection: None },
                &c,
                |_| ()
            )]))
            .unwrap()
        )
    }
}
