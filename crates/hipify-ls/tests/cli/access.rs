//! A conversion leaves every file to the people who could use it before.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;

use crate::scratch::{CUDA, HIP, PROGRAM, Ran, Scratch, WARP};

const OWNER: u32 = 4242;
const COLLEAGUE: u32 = 4243;
const TEAM: u32 = 4244;

/// Linux's form of a list that lets one more user read and write, and the group nothing.
fn access_list() -> Vec<u8> {
    let entries = [(1, 6, !0), (2, 6, OWNER), (4, 0, !0), (16, 6, !0), (32, 0, !0)];
    let entry = |(tag, rights, who): (u32, u32, u32)| [(tag | rights << 16).to_le_bytes(), who.to_le_bytes()];
    [2u32.to_le_bytes()].into_iter().chain(entries.into_iter().flat_map(entry)).flatten().collect()
}

fn attributes(project: &Scratch, path: &str) -> (u32, Vec<(OsString, Vec<u8>)>) {
    let path = project.path(path);
    let with_value = |name: OsString| (name.clone(), xattr::get(&path, name).unwrap().unwrap());
    let mut attributes: Vec<_> = xattr::list(&path).unwrap().map(with_value).collect();
    attributes.sort();
    (path.metadata().unwrap().mode(), attributes)
}

#[test]
#[ignore = "needs a file system with access lists and extended attributes"]
fn access_lists_and_attributes_survive_a_conversion_a_rename_and_undo() {
    let project = Scratch::new(&[("a.cu", CUDA), ("b.cuh", CUDA), ("plain.cuh", CUDA)]);
    for path in ["a.cu", "b.cuh"] {
        xattr::set(project.path(path), "system.posix_acl_access", &access_list()).unwrap();
        xattr::set(project.path(path), "user.origin", b"cluster").unwrap();
    }
    xattr::set(project.path(""), "system.posix_acl_default", &access_list()).unwrap();
    let all = |unit| [unit, "b.cuh", "plain.cuh"].map(|path| attributes(&project, path));
    let before = all("a.cu");
    project.ok("convert --in-place --rename-files");
    assert_eq!(all("a.hip"), before);
    project.ok("undo");
    assert_eq!(all("a.cu"), before);
    project.ok("convert --out-dir out");
    assert_eq!(attributes(&project, "out/a.cu").0 & 0o077, 0);
}

#[test]
fn a_split_hard_link_is_named() {
    let project = Scratch::new(&[("p/a.cu", CUDA)]);
    fs::hard_link(project.path("p/a.cu"), project.path("other.cu")).unwrap();
    project.ok("convert --in-place p").says("p/a.cu: converted: it was a hard link");
    assert_eq!((project.read("p/a.cu"), project.read("other.cu")), (HIP.into(), CUDA.into()));
}

#[test]
fn a_record_is_as_private_as_any_file_in_it() {
    let project = Scratch::new(&[("a.cu", CUDA)]);
    project.ok("convert --in-place");
    assert_eq!(project.path(".hipify-undo/1.done").metadata().unwrap().mode() & 0o077, 0);
}

/// A project in `p` that a team may write to, and a copy of the program that all may run.
fn teams_project() -> Scratch {
    let project = Scratch::new(&[("p/a.cu", WARP)]);
    Ran::of(project.command("cp").args([PROGRAM, "program"])).exits(0);
    for (path, mode) in [("", 0o755), ("p", 0o775), ("p/a.cu", 0o664)] {
        chown(project.path(path), Some(OWNER), Some(TEAM)).unwrap();
        fs::set_permissions(project.path(path), Permissions::from_mode(mode)).unwrap();
    }
    project
}

fn run_as(project: &Scratch, user: u32, group: u32, words: &str) -> Ran {
    Ran::of(project.command(project.path("program")).uid(user).gid(group).args(words.split(' ')))
}

#[test]
#[ignore = "needs root"]
fn all_that_root_makes_belongs_to_the_owner_of_the_folder() {
    let project = teams_project();
    for words in
        ["convert p --out-dir new/out", "report p -o page.html", "convert p --in-place --rename-files"]
    {
        project.ok(words);
    }
    let strangers = Ran::of(project.command("find").args([".", "!", "-uid", &OWNER.to_string()]));
    assert_eq!(strangers.out, "./program\n");
    run_as(&project, OWNER, TEAM, "undo p").exits(0);
    assert_eq!(project.read("p/a.cu"), WARP);
    run_as(&project, OWNER, TEAM, "convert --in-place p").exits(0);
}

#[test]
#[ignore = "needs root"]
fn one_members_conversion_does_not_lock_out_the_team() {
    let project = teams_project();
    run_as(&project, COLLEAGUE, TEAM, "convert --in-place p").exits(0).says("it now belongs to you");
    run_as(&project, OWNER, TEAM, "convert --in-place --rename-files p").exits(0);
}

#[test]
#[ignore = "needs root"]
fn a_file_does_not_pass_to_another_group() {
    let project = teams_project();
    run_as(&project, OWNER, OWNER, "convert --in-place p").exits(2).says("another group would gain access");
    assert_eq!(project.read("p/a.cu"), WARP);
}

#[test]
#[ignore = "needs root"]
fn a_limit_on_threads_only_slows_a_run_down() {
    // No other test runs as this user, whose threads the limit counts.
    const LONER: u32 = 4245;
    for threads in [1, 2, 9] {
        let project = teams_project();
        let mut command = project.command("prlimit");
        command.uid(LONER).gid(TEAM).env("RAYON_NUM_THREADS", "64").arg(format!("--nproc={threads}"));
        Ran::of(command.args(["./program", "convert", "--in-place", "p"])).exits(0).says("Made");
    }
}
