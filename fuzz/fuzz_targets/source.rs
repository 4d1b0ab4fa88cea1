//! The lexer and every rule on sources.
#![no_main]

use hipify_analysis::{Mode, Settings, Style};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let mut settings = Settings { rocm: "6.4".parse().unwrap(), ..Settings::default() };
    match text.len() % 8 {
        0 => settings.style = Style::Macros,
        1 => settings.mode = Mode::Header,
        _ => {}
    }
    hipify_fuzz::assert_settles(if text.len() % 8 == 2 { "a.h" } else { "a.cu" }, text, &settings);
});
