//! The order of system calls, on which the state after a power cut or a kill depends.

use crate::scratch::{CUDA, PROGRAM, Ran, Scratch, WARP};

const CONVERT: &str = "convert --in-place --rename-files";

fn project() -> Scratch {
    let build = "project(p CUDA)\nadd_library(p a.cu sub/b.cu)\n";
    Scratch::new(&[("a.cu", CUDA), ("sub/b.cu", WARP), ("c.cuh", CUDA), ("CMakeLists.txt", build)])
}

/// Runs the program on one thread, and gives the lines that strace printed.
fn traced(project: &Scratch, options: &[&str], words: &str) -> Vec<String> {
    let mut strace = project.command("strace");
    strace.env("RAYON_NUM_THREADS", "1").args(["-f", "-y"]).args(options).arg(PROGRAM).args(words.split(' '));
    Ran::of(&mut strace).err.lines().map(str::to_owned).collect()
}

#[test]
#[ignore = "needs strace"]
fn nothing_goes_before_what_replaces_it_is_on_disk() {
    let project = project();
    for words in [CONVERT, "undo"] {
        let calls = traced(&project, &["-e", "trace=/^(rename|unlink|fsync)"], words);
        let (mut flushed, mut renamed_into, mut renames) = (Vec::new(), Vec::new(), 0);
        for call in calls.iter().filter(|call| call.ends_with("= 0")) {
            let path = call.split(['"', '<', '>']).find(|part| part.contains(&*project.name())).unwrap();
            let is_record = path.contains(".hipify-undo");
            if call.contains("fsync(") {
                flushed.push(path);
                renamed_into.retain(|folder| *folder != path);
            } else if call.contains("rename") && (!is_record || path.ends_with("draft")) {
                assert!(flushed.contains(&path), "{call}");
                assert!(!renamed_into.iter().any(|folder: &&str| folder.ends_with(".hipify-undo")), "{call}");
                renamed_into.push(path.rsplit_once('/').unwrap().0);
                renames += 1;
            } else if call.contains("unlink") {
                assert!(renamed_into.is_empty(), "{call}");
            }
        }
        assert!(renames >= 4, "{calls:#?}");
    }
}

#[test]
#[ignore = "needs strace"]
fn a_run_that_is_killed_at_any_step_and_run_again_ends_as_one_that_never_was() {
    let whole = project();
    let before = whole.sources();
    whole.ok(CONVERT);
    for (call, turns) in [("rename", 6), ("unlink", 2), ("fsync", 8)] {
        for turn in 1..=turns {
            let kill = format!("inject=/^{call}:signal=KILL:when={turn}");
            let project = project();
            traced(&project, &["-e", &kill], CONVERT);
            project.ok(CONVERT);
            assert_eq!(project.sources(), whole.sources(), "{kill}");
            project.run("check").omits("interrupted");

            traced(&project, &["-e", &kill], "undo");
            project.ok(CONVERT);
            assert_eq!(project.sources(), whole.sources(), "undo with {kill}");
            project.ok("undo").omits("earlier");
            assert_eq!(project.tree(), before, "{kill}");
        }
    }
}
