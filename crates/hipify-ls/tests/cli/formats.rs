use serde_json::json;

use crate::scratch::{CUDA, HIP, Scratch, UNSUPPORTED, WARP};

#[test]
fn json_is_one_array_of_all_findings() {
    assert_eq!(Scratch::new(&[("a.cu", HIP)]).ok("check --format json").json(), json!([]));
    let project = Scratch::new(&[("a.cu", CUDA), ("b.cu", HIP), ("c.cu", UNSUPPORTED)]);
    let findings = project.run("check --format json").exits(1).json();
    let row = |at: usize| {
        ["path", "line", "column", "severity", "code", "fixable"].map(|key| findings[at][key].clone())
    };
    assert_eq!(json!(row(1)), json!(["a.cu", 2, 19, "info", "rename", true]));
    assert_eq!(json!(row(2)), json!(["c.cu", 2, 12, "error", "unsupported", false]));
}

#[test]
fn sarif_has_rules_escaped_paths_and_fixes() {
    let project = Scratch::new(&[("a dir/é#1.cu", CUDA)]);
    let log = project.ok("check --format sarif").json();
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][1]);
    assert!(
        run["tool"]["driver"]["rules"].as_array().unwrap().iter().any(|rule| rule["id"] == result["ruleId"])
    );
    assert_eq!(
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "a%20dir/%C3%A9%231.cu"
    );
    let region = json!({ "startLine": 2, "startColumn": 19, "endLine": 2, "endColumn": 27 });
    let replacement = json!([{ "deletedRegion": region, "insertedContent": { "text": "hipFree" } }]);
    assert_eq!(result["fixes"][0]["artifactChanges"][0]["replacements"], replacement);
}

#[test]
fn sarif_offers_no_fix_that_is_wrong_alone() {
    let log = Scratch::new(&[("a.cu", WARP)]).run("check --format sarif").json();
    let results = log["runs"][0]["results"].as_array().unwrap();
    assert_eq!(results.iter().map(|result| result.get("fixes").is_some()).collect::<Vec<_>>(), [true, false]);
}

#[cfg(unix)]
#[test]
fn github_annotations_are_escaped() {
    let project = Scratch::new(&[("a,b::c%\n::error::.cu", UNSUPPORTED), ("renames.cu", CUDA)]);
    let ran = project.run("check --format github").exits(1);
    let opening = "::error file=a%2Cb%3A%3Ac%25%0A%3A%3Aerror%3A%3A.cu,line=2,endLine=2,col=12,endColumn=44,title=unsupported::";
    assert!(ran.out.starts_with(opening) && ran.out.lines().count() == 1, "{}", ran.out);
}
