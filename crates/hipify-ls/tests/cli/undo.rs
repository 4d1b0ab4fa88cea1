use crate::scratch::{CUDA, HIP, Ran, Scratch, WARP};

#[test]
fn undo_brings_the_tree_back_and_leaves_nothing() {
    let project = Scratch::new(&[("a.cu", CUDA), ("src/b.cu", WARP)]);
    let before = project.tree();
    project.ok("convert --in-place");
    project.ok("undo src").says("Restored 3 files");
    assert_eq!(project.tree(), before);
    project.run("undo").exits(2).says("no conversion to undo");
}

#[test]
fn conversions_are_undone_one_by_one() {
    let project = Scratch::new(&[("a.cu", CUDA), ("b.cu", CUDA)]);
    project.ok("convert --in-place a.cu");
    project.ok("convert --in-place");
    project.ok("undo").says("1 earlier conversion");
    assert_eq!((project.read("a.cu"), project.read("b.cu")), (HIP.into(), CUDA.into()));
    project.ok("undo");
    assert_eq!(project.read("a.cu"), CUDA);
}

#[test]
fn the_command_in_the_summary_undoes_a_conversion_elsewhere() {
    let project = Scratch::new(&[("sub/a.cu", CUDA)]);
    project.ok("convert --in-place sub").says("`hipify-ls undo sub`");
    project.ok("undo");
    assert_eq!(project.read("sub/a.cu"), CUDA);
}

#[test]
fn later_edits_are_kept_with_the_header_they_need() {
    let project = Scratch::new(&[("a.cu", CUDA), ("b.cu", WARP)]);
    let before = project.tree();
    project.ok("convert --in-place");
    let converted = project.read("b.cu");
    project.write("b.cu", format!("{converted}// later\n"));
    project.run("undo").exits(2).says("b.cu: not restored: it was edited");
    assert_eq!(project.read("a.cu"), CUDA);
    assert!(project.read("b.cu").ends_with("// later\n") && project.has("hipify_support.h"));

    project.write("b.cu", converted);
    project.ok("undo");
    assert_eq!(project.tree(), before);
}

#[test]
fn a_file_that_a_power_cut_left_blank_is_restored() {
    let project = Scratch::new(&[("a.cu", CUDA), ("b.cu", WARP)]);
    let before = project.tree();
    project.ok("convert --in-place");
    project.write("a.cu", "");
    project.write("b.cu", [0; 90]);
    project.write("hipify_support.h", "");
    project.ok("undo");
    assert_eq!(project.tree(), before);
}

#[test]
fn force_restores_edited_files_and_keeps_the_edits() {
    let project = Scratch::new(&[("a.cu", CUDA), ("a.cu.bak", "older"), ("b.cu", CUDA)]);
    project.ok("convert --in-place");
    project.write("a.cu", "later");
    std::fs::remove_file(project.path("b.cu")).unwrap();
    project.run("undo").exits(2).says("undo --force").omits("--forget");
    project.ok("undo --force").says("a.cu.2.bak").says("Restored 2 files");
    let expected = [("a.cu", CUDA), ("a.cu.bak", "older"), ("a.cu.2.bak", "later"), ("b.cu", CUDA)];
    assert_eq!(project.tree(), Scratch::new(&expected).tree());
}

#[test]
fn git_does_not_see_the_records() {
    let project = Scratch::new(&[("a.cu", CUDA)]);
    Ran::of(project.command("git").arg("init")).exits(0);
    project.ok("convert --in-place");
    assert_eq!(Ran::of(project.command("git").args(["status", "--porcelain"])).out, "?? a.cu\n");
}

/// The record of a conversion that changed `a.cu`, and renamed `old.cu` to `old.hip`.
const FORMAT_1: &str = include_str!("fixtures/undo-format-1");

fn with_record(record: &str) -> Scratch {
    Scratch::new(&[("a.cu", HIP), ("old.hip", HIP), (".hipify-undo/1.done", record)])
}

#[test]
fn a_record_of_format_1_is_undone() {
    let project = with_record(FORMAT_1);
    project.ok("undo");
    assert_eq!(project.tree(), Scratch::new(&[("a.cu", CUDA), ("old.cu", CUDA)]).tree());
}

#[test]
fn a_record_that_cannot_be_trusted_changes_nothing() {
    for (record, cause) in [
        (FORMAT_1.replace("undo 1", "undo 2"), "format 2"),
        (FORMAT_1.replace("end\n", ""), "damaged"),
        (FORMAT_1.replace("old.cu", "../.cu"), "damaged"),
    ] {
        let project = with_record(&record);
        project.run("undo").exits(2).says(cause);
        assert_eq!((project.read("a.cu"), project.read(".hipify-undo/1.done")), (HIP.into(), record));
    }
}
