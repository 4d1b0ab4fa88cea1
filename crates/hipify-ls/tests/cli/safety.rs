//! Whatever happens, every file is wholly old or wholly new, and `undo` brings the tree back.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};

use crate::scratch::{CUDA, HIP, PROGRAM, Ran, Scratch, Tree, WARP};

const FILES: usize = 400;

fn many_files() -> Scratch {
    let project = Scratch::new(&[]);
    (0..FILES).for_each(|n| project.write(format!("f{n:03}.cu"), CUDA));
    project
}

fn start(project: &Scratch, words: &str) -> Child {
    project
        .command(PROGRAM)
        .args(words.split(' '))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

/// Kills the run as soon as `moment` has come.
fn kill_at(project: &Scratch, words: &str, moment: impl Fn() -> bool) {
    let mut child = start(project, words);
    while child.try_wait().unwrap().is_none() && !moment() {}
    child.kill().unwrap();
    child.wait().unwrap();
}

/// Asserts that no file is torn, and counts the converted ones.
#[track_caller]
fn converted(project: &Scratch) -> usize {
    let texts: Vec<_> = (0..FILES).map(|n| project.read(format!("f{n:03}.cu"))).collect();
    assert!(texts.iter().all(|text| text == CUDA || text == HIP));
    texts.iter().filter(|text| *text == HIP).count()
}

fn chmod(project: &Scratch, path: &str, mode: u32) {
    fs::set_permissions(project.path(path), Permissions::from_mode(mode)).unwrap();
}

fn has_temporary_file(project: &Scratch) -> bool {
    let mut entries = fs::read_dir(project.path("")).unwrap().flatten();
    entries.any(|entry| entry.file_name().as_encoded_bytes().ends_with(b".tmp"))
}

#[test]
fn a_kill_at_any_stage_is_undone() {
    let project = many_files();
    let before = project.tree();
    let moments: [&dyn Fn() -> bool; 5] = [
        &|| project.has(".hipify-undo"),
        &|| project.has(".hipify-undo/1.unfinished"),
        &|| has_temporary_file(&project),
        &|| project.read("f000.cu") == HIP,
        &|| project.read("f100.cu") == HIP,
    ];
    for moment in moments {
        kill_at(&project, "convert --in-place", moment);
        converted(&project);
        project.run("undo");
        assert!(project.tree() == before);
    }
}

/// Kills conversions until one is caught with only some of its files written.
fn half_converted() -> (Scratch, Tree) {
    let project = many_files();
    let before = project.tree();
    for _ in 0..100 {
        kill_at(&project, "convert --in-place", || project.read("f000.cu") == HIP);
        if converted(&project) < FILES {
            return (project, before);
        }
        project.ok("undo");
    }
    panic!("no conversion was caught halfway");
}

#[test]
fn one_undo_takes_back_a_killed_conversion_and_the_one_that_completed_it() {
    let (project, before) = half_converted();
    project.ok("check").says("was interrupted");
    project.ok("convert --in-place");
    assert!(converted(&project) == FILES && !has_temporary_file(&project));
    project.ok("undo");
    assert!(project.tree() == before);
}

#[test]
fn a_killed_undo_can_be_run_again() {
    let project = many_files();
    let before = project.tree();
    project.ok("convert --in-place");
    kill_at(&project, "undo", || project.read("f000.cu") == CUDA);
    converted(&project);
    project.run("undo");
    assert!(project.tree() == before);
}

#[test]
fn two_conversions_at_once_are_one_conversion() {
    let project = many_files();
    let before = project.tree();
    let children = [start(&project, "convert --in-place"), start(&project, "convert --in-place")];
    assert!(children.map(|mut child| child.wait().unwrap().success()).contains(&true));
    assert_eq!(converted(&project), FILES);
    project.ok("undo");
    assert!(project.tree() == before);
}

#[test]
fn a_second_writer_is_told_to_wait() {
    let project = Scratch::new(&[("a.cu", CUDA), (".hipify-undo/lock", "")]);
    let lock = File::options().write(true).open(project.path(".hipify-undo/lock")).unwrap();
    lock.lock().unwrap();
    project.run("convert --in-place").exits(2).says("another conversion").says("no file was changed");
    assert_eq!(project.read("a.cu"), CUDA);
}

#[test]
fn a_write_that_runs_out_of_room_changes_nothing() {
    // The limit of 1 KiB or less stops the undo record of the first project, and the support header of the second.
    for text in [&CUDA.repeat(100), WARP] {
        let project = Scratch::new(&[("a.cu", CUDA), ("b.cu", text)]);
        let before = project.tree();
        let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" convert --in-place";
        Ran::of(project.command("sh").args(["-c", script, PROGRAM])).exits(2).says("no file was changed");
        assert_eq!(project.tree(), before);
    }
}

#[test]
#[ignore = "needs Linux user namespaces, for `unshare -rm`"]
fn a_full_disk_changes_nothing() {
    let project = Scratch::new(&[("disk/.keep", "")]);
    (0..20).for_each(|n| project.write(format!("source/f{n}.cu"), CUDA.repeat(64)));
    // The sources take 80 KiB. The disk fills up at the lock, at the undo record, and among the new files.
    for size in ["80k", "120k", "200k"] {
        let script = "mount -t tmpfs -o size=$1 none disk && cp source/* disk && ! \"$0\" convert --in-place disk && diff -r source disk";
        let ran = Ran::of(project.command("unshare").args(["-rm", "sh", "-c", script, PROGRAM, size]));
        ran.exits(0).says("No space left").says("no file was changed");
    }
}

#[test]
fn a_read_only_file_is_named_and_the_rest_goes_on() {
    let project = Scratch::new(&[("locked.cu", CUDA), ("script.cu", CUDA)]);
    let before = project.tree();
    chmod(&project, "locked.cu", 0o444);
    chmod(&project, "script.cu", 0o750);
    project
        .run("convert --in-place")
        .exits(2)
        .says("locked.cu: not converted: it is read-only")
        .says("in 1 file;");
    assert_eq!((project.read("locked.cu"), project.read("script.cu")), (CUDA.into(), HIP.into()));
    assert_eq!(project.path("script.cu").metadata().unwrap().mode() & 0o777, 0o750);
    project.ok("undo");
    assert_eq!(project.tree(), before);
}

#[test]
fn a_renamed_file_keeps_its_mode_both_ways() {
    let project = Scratch::new(&[("a.cu", CUDA)]);
    chmod(&project, "a.cu", 0o600);
    for (words, path) in [("convert --in-place --rename-files", "a.hip"), ("undo", "a.cu")] {
        project.ok(words);
        assert_eq!(project.path(path).metadata().unwrap().mode() & 0o777, 0o600);
    }
}

#[test]
fn folders_without_permission_are_named() {
    let project = Scratch::new(&[("p/a.cu", CUDA), ("p/locked/b.cu", CUDA), ("p/closed/c.cu", CUDA)]);
    // Root may write anywhere, so it runs a copy of the program as nobody.
    Ran::of(project.command("cp").args([PROGRAM, "program"])).exits(0);
    let is_root = project.path("").metadata().unwrap().uid() == 0;
    let convert = || {
        let mut command = project.command(project.path("program"));
        if is_root {
            command.uid(65534);
        }
        Ran::of(command.args(["convert", "--in-place", "p"])).exits(2)
    };
    [("", 0o755), ("p", 0o555), ("p/locked", 0o555), ("p/closed", 0)]
        .into_iter()
        .for_each(|(path, mode)| chmod(&project, path, mode));
    convert().says("no file was changed");
    chmod(&project, "p", 0o777);
    convert().says("p/locked/b.cu: not converted: Permission denied").says("p/closed: not converted");
    ["p/locked", "p/closed"].into_iter().for_each(|path| chmod(&project, path, 0o755));
    assert_eq!((project.read("p/a.cu"), project.read("p/locked/b.cu")), (HIP.into(), CUDA.into()));
}

#[test]
fn links_never_lead_a_write_outside_and_loops_end() {
    let project = Scratch::new(&[("in/a.cu", CUDA), ("outside/b.cu", CUDA)]);
    let links = [
        ("a.cu", "alias.cu"),
        ("../outside/b.cu", "b.cu"),
        ("../outside", "away"),
        (".", "loop"),
        ("self.cu", "self.cu"),
    ];
    links.into_iter().for_each(|(target, link)| symlink(target, project.path("in").join(link)).unwrap());
    assert_eq!(project.flagged("in"), ["in/a.cu", "in/b.cu"]);
    project
        .run("convert --in-place in")
        .exits(2)
        .says("in/b.cu: not converted: a link")
        .says("in/away: passed over");
    project.run("convert --in-place in/b.cu").exits(2);
    project.run("hipify -inplace in/b.cu").exits(2);
    assert_eq!((project.read("in/alias.cu"), project.read("outside/b.cu")), (HIP.into(), CUDA.into()));
    assert!(project.path("in/alias.cu").is_symlink());
}

#[test]
fn links_in_the_output_folder_are_not_written_through() {
    let project = Scratch::new(&[
        ("in/a.cu", CUDA),
        ("in/sub/b.cu", CUDA),
        ("outside/b.cu", "mine"),
        ("out/.keep", ""),
    ]);
    symlink("../outside", project.path("out/sub")).unwrap();
    symlink("../outside/b.cu", project.path("out/a.cu")).unwrap();
    project.run("convert in --out-dir out").exits(2).says("out/a.cu").says("out/sub/b.cu");
    assert_eq!(project.read("outside/b.cu"), "mine");
}

#[test]
fn undo_does_not_follow_a_folder_that_became_a_link() {
    let project = Scratch::new(&[("in/sub/a.cu", CUDA)]);
    project.ok("convert --in-place in");
    fs::rename(project.path("in/sub"), project.path("outside")).unwrap();
    symlink("../outside", project.path("in/sub")).unwrap();
    project.run("undo in").exits(2).says("symbolic link");
    assert_eq!(project.read("outside/a.cu"), HIP);
}

#[test]
fn an_output_never_replaces_the_settings_and_a_dash_is_standard_output() {
    let project = Scratch::new(&[("hipify.toml", "rocm = '6.4'"), ("a.cu", CUDA)]);
    symlink("hipify.toml", project.path("page.html")).unwrap();
    let before = project.tree();
    for words in ["report -o hipify.toml", "report -o page.html", "hipify a.cu -o=hipify.toml"] {
        project.run(words).exits(2).says("holds settings");
    }
    project.run("hipify a.cu -print-stats-csv -o-stats=a.cu").exits(2);
    assert!(project.ok("report -o -").out.contains("</html>"));
    assert_eq!(project.ok("hipify a.cu -o=-").out, HIP);
    assert_eq!(project.tree(), before);
}
