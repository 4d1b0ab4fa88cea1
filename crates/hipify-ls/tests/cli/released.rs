//! What users stored with the first release opens in this one. The fixtures were written by that release.

use crate::scratch::{CUDA, HIP, Scratch};

const RULE_CODES: &str = include_str!("fixtures/released-rule-codes");

#[test]
fn every_key_of_its_hipify_toml_is_read() {
    let settings = r#"
        rocm = "6.4"
        arch = ["gfx90a", "gfx942"]
        mode = "convert"
        warp = "cuda"
        style = "keep"
        strings = true
        roc = false
        miopen = false
        rename-files = true
        exclude = ["third_party/", "*.gen.cu"]
        extensions = { "cu.in" = "cuda" }
        severity = { needs-rocm = "warning", rename = "error" }
        mappings = { cudaMallocHost = "poolMallocHost" }
    "#;
    let project = Scratch::new(&[
        ("hipify.toml", settings),
        ("a.cu", CUDA),
        ("b.cu.in", "void g(void** p) { cudaMallocHost(p, 1); }\n"),
        ("third_party/c.cu", CUDA),
    ]);
    project.run("check").exits(1).says("error[rename]").says("ROCm 6.4 (from hipify.toml), gfx90a, gfx942");
    project.ok("convert --in-place");
    assert_eq!(["a.hip", "third_party/c.cu"].map(|path| project.read(path)), [HIP, CUDA]);
    assert!(project.read("b.cu.in").contains("poolMallocHost"));
}

#[test]
fn its_rule_codes_turn_rules_off_in_settings_and_in_comments() {
    let settings: String = RULE_CODES.lines().map(|code| format!("severity.{code} = 'off'\n")).collect();
    let comment = format!("// hipify: off[{}]\n{CUDA}", RULE_CODES.lines().collect::<Vec<_>>().join(", "));
    for files in [[("hipify.toml", &*settings), ("a.cu", CUDA)], [("hipify.toml", ""), ("a.cu", &comment)]] {
        assert_eq!(Scratch::new(&files).flagged(""), [""; 0]);
    }
}
