//! The real window under Xvfb: its frame rates, or with `-- hour` its memory over an hour of work.

cfg_select! {
    target_os = "linux" => {
        #[path = "../../tests/support/desktop.rs"]
        #[allow(dead_code)]
        mod desktop;
        mod hour;
        #[path = "../../tests/support/program.rs"]
        #[allow(dead_code)]
        mod program;
        mod rates;
    }
    _ => {
        fn main() {}
    }
}

#[cfg(target_os = "linux")]
fn main() {
    if std::env::args().any(|argument| argument == "hour") {
        hour::measure_memory()
    } else {
        rates::measure_frame_rates()
    }
}
