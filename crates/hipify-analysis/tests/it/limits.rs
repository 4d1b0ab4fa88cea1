//! Input that is large, deep or both.

use hipify_analysis::{MAX_FILE_BYTES, Severity, analyze};

use crate::fixture::Fixture;

#[test]
fn a_file_past_the_limit_is_refused_by_its_size() {
    let fixture = Fixture::cu("");
    let refusal =
        analyze(&vec![b' '; MAX_FILE_BYTES + 1], &fixture.input(0, &fixture.project())).unwrap_err();
    assert!(refusal.0.contains("32 MiB"));
}

#[test]
fn no_depth_hides_a_name_or_overflows_the_stack() {
    for (open, close) in
        [("(", ")"), ("{", "}"), ("namespace n {", "}"), ("#if A\n", "\n#endif\n"), ("T<", ">")]
    {
        let text = format!("{} cudaFree(0) {}", open.repeat(20_000), close.repeat(20_000));
        assert!(Fixture::cu(&text).converted_once().text(0).contains(" hipFree(0) "), "{open}");
    }
}

#[test]
fn a_statement_too_long_to_parse_is_reported() {
    let text = format!("void f() {{ int {} *cudaFree; }}", "a, ".repeat(2000));
    assert_eq!(Fixture::cu(&text).problems(), [(Severity::Warning, "too-complex", "cudaFree".into())]);
}
