//! A file as people save it converts like the clean one, and keeps its other bytes.

use bstr::ByteSlice;

use crate::scratch::{CUDA, HIP, Scratch, UNSUPPORTED};

/// Needs renames, an inserted include and the support header.
const CLEAN: &str = "// Licence: COMMENT\n\n#include <cstdio>\n#define RELEASE(p) \\\n    cudaFree(p)\n\
    __global__ void k(int* p) {\n    *p = __shfl_down_sync(0xffffffff, *p, 1);\n}\n\
    // COMMENT\nvoid f(int* p) {\n    k<<<1, 32>>>(p); /* COMMENT */ cudaDeviceSynchronize();\n}\n";

fn convert(text: &[u8]) -> Vec<u8> {
    let project = Scratch::new(&[]);
    project.write("a.cu", text);
    project.ok("convert --in-place");
    let converted = std::fs::read(project.path("a.cu")).unwrap();
    project.ok("check --fail-on info");
    project.ok("undo");
    assert_eq!(std::fs::read(project.path("a.cu")).unwrap(), text);
    converted
}

#[test]
fn saving_and_converting_commute() {
    type Save = fn(&[u8]) -> Vec<u8>;
    let variants: &[(&str, Save)] = &[
        ("CRLF", |text| text.replace("\n", "\r\n")),
        ("CR", |text| text.replace("\n", "\r")),
        ("mixed line ends", |text| text.replace(";\n", ";\r\n").replace("\\\n", "\\\r\n")),
        ("BOM", |text| [b"\xEF\xBB\xBF", text].concat()),
        ("UTF-8", |text| text.replace("COMMENT", "é 注释 😀")),
        ("Latin-1", |text| text.replace("COMMENT", b"Andr\xE9 \xA9")),
        ("GBK", |text| text.replace("COMMENT", b"\xD7\xA2\xCA\xCD\x81\x5C\xB0\xA1")),
        ("Shift-JIS", |text| text.replace("COMMENT", b"\x95\x5C\x8E\xA6")),
        ("a stray zero byte", |text| text.replacen("COMMENT", "\0", 1)),
        ("no final newline", |text| text.trim_ascii_end().to_vec()),
        ("tabs", |text| text.replace("    ", "\t")),
        ("form feeds", |text| text.replace("}\n//", "}\n\x0C\n//")),
        ("a splice between tokens", |text| text.replace("k<<<", "k\\\n<<<")),
        ("a splice in a directive", |text| text.replace("#define RELEASE", "#\\\ndefine \\\nRELEASE")),
    ];
    let expected = convert(CLEAN.as_bytes());
    assert!(expected.contains_str("hip/hip_runtime.h") && expected.contains_str("hipify_support.h"));
    for (name, save) in variants {
        assert_eq!(convert(&save(CLEAN.as_bytes())).as_bstr(), save(&expected).as_bstr(), "{name}");
    }
}

#[test]
fn places_do_not_depend_on_how_the_file_was_saved() {
    let project = Scratch::new(&[("bom.cu", &format!("\u{feff}{UNSUPPORTED}"))]);
    project.write("crlf.cu", UNSUPPORTED.replace('\n', "\r\n"));
    project.write("cr.cu", UNSUPPORTED.replace('\n', "\r"));
    project.write("utf8.cu", UNSUPPORTED.replace("void f()", "/*é😀*/ f"));
    project.write("latin1.cu", UNSUPPORTED.as_bytes().replace("void f()", b"/*\xE9\xA9*/ f"));
    let findings = project.run("check --format json").json();
    let places: Vec<_> = findings
        .as_array()
        .unwrap()
        .iter()
        .map(|found| format!("{}:{}", found["line"], found["column"]))
        .collect();
    assert_eq!(places, ["2:12"; 5]);
    project.run("check").exits(1).says("latin1.cu:2:12").says("utf8.cu:2:12");
}

#[test]
fn odd_file_names_convert_and_undo() {
    let mut names: Vec<std::ffi::OsString> =
        ["UPPER.CU", "Mixed.Cuh", "with space/é 名.cu", "-dash.cu"].map(Into::into).into();
    #[cfg(target_os = "linux")]
    names.extend(
        [&b"caf\xE9/\xFF.cu"[..], b"line\nend.cu", &[&[b'x'; 252][..], b".cu"].concat()]
            .map(|name| name.to_os_str().unwrap().into()),
    );
    let project = Scratch::new(&[]);
    names.iter().for_each(|name| project.write(name, CUDA));
    let before = project.tree();
    assert_eq!(project.flagged("").len(), names.len());
    project.ok("convert --in-place");
    assert!(names.iter().all(|name| project.read(name) == HIP));
    project.ok("undo");
    assert_eq!(project.tree(), before);
}

#[test]
fn utf_16_is_refused_by_name() {
    let encodings: [fn(u16) -> [u8; 2]; 2] = [u16::to_le_bytes, u16::to_be_bytes];
    for (mark, encode) in ["\u{feff}", "", "// 注释注释注释注释注释注释\n"]
        .into_iter()
        .flat_map(|mark| encodings.map(|encode| (mark, encode)))
    {
        let project = Scratch::new(&[("a.cu", CUDA)]);
        project.write("wide.cu", format!("{mark}{CUDA}").encode_utf16().flat_map(encode).collect::<Vec<_>>());
        project.run("check").exits(2).says("wide.cu: not checked: saved as UTF-16").omits("Nothing is left");
        project.run("convert --in-place").exits(2).says("wide.cu");
        assert_eq!(project.read("a.cu"), HIP);
    }
}

#[test]
fn binary_files_are_passed_over() {
    let project = Scratch::new(&[("empty.cu", "")]);
    project.write("object.inc", [b"\x7FELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0", CUDA.as_bytes()].concat());
    let before = project.tree();
    project.ok("check --fail-on info").says("Checked 1 file ");
    project.ok("convert --in-place");
    assert_eq!(project.tree(), before);
}
