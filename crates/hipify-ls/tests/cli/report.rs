use crate::scratch::{CUDA, Scratch, UNSUPPORTED};

const MARKUP: &str = "</script><!--<img src=x onerror=document.title=1>";

fn project() -> Scratch {
    let source = UNSUPPORTED.replace("}\n", &format!("}} // {MARKUP}\n"));
    let name = if cfg!(unix) { "<img src=y>/b.cu" } else { "sub/b.cu" };
    let later = "#include <hip/hip_runtime.h>\nvoid g() { cudaGraphAddNode(0, 0, 0, 0, 0); }\n";
    let project = Scratch::new(&[("a.cu", CUDA), (name, &source), ("later.cu", later)]);
    project.ok("report -o page.html --rocm 6.0").says("2 errors");
    project
}

#[test]
fn the_page_holds_users_text_only_as_data() {
    let page = project().read("page.html");
    assert!(page.contains("\\u003cimg src=x") && !page.contains("<img"));
    assert_eq!(page.matches("</script>").count(), 2);
}

#[test]
fn the_page_never_replaces_a_source_file() {
    let project = Scratch::new(&[("a.cu", CUDA)]);
    project.run("report -o a.cu").exits(2);
    assert_eq!(project.read("a.cu"), CUDA);
}
