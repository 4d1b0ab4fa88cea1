//! Tells a finished port from a project that never had GPU code. Neither has findings.

use bstr::ByteSlice;
use hipify_analysis::FileKind;

/// Whether a file is HIP by its name, or includes a header from one of HIP's folders, as converted files do.
pub fn is_hip_code(text: &[u8], kind: FileKind) -> bool {
    let includes_hip = |keyword: usize| {
        let path = text[keyword + "include".len()..].trim_ascii_start().get(1..).unwrap_or_default();
        let (folder, rest) = path.split_at(path.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
        text[..keyword].trim_ascii_end().ends_with(b"#") && rest.starts_with(b"/") && is_hip_folder(folder)
    };
    kind == FileKind::Hip || kind.is_source() && text.find_iter("include").any(includes_hip)
}

/// `hip`, or a library's folder such as `hipblas`.
fn is_hip_folder(folder: &[u8]) -> bool {
    let mut libraries = hipify_mapping::Library::all().map(|library| library.hip_name().as_bytes());
    folder == b"hip" || libraries.any(|name| name.eq_ignore_ascii_case(folder))
}
