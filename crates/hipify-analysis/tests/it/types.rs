//! Types that differ between CUDA and HIP.

use crate::fixture::{Fixture, assert_converts, codes};

#[test]
fn missing_components_become_zeros() {
    for (before, after) in [
        ("float4 a = {0}, b{1, 2};", "float4 a = {0, 0, 0, 0}, b{1, 2, 0, 0};"),
        ("auto f(float s) { return float3{-s}; }", "auto f(float s) { return float3{-s, 0, 0}; }"),
        ("auto a = (int3){1, g(2)};", "auto a = (int3){1, g(2), 0};"),
        (
            "int3 t[2] = {{1}, {1, 2, 3}}, u[2][2] = {{0}};",
            "int3 t[2] = {{1, 0, 0}, {1, 2, 3}}, u[2][2] = {};",
        ),
        ("int2 t[] = {0}, u[] = {1, 2, 3,};", "int2 t[] = {{0, 0}}, u[] = {{1, 2}, {3, 0},};"),
        ("typedef double2 Z;\nZ one{1};", "typedef double2 Z;\nZ one{1, 0};"),
    ] {
        assert_converts(before, after);
    }
    for same in [
        "float4 f(float4 v, float4* p) { float4 a{v}, b = {p[0]}, c{g()}; return a; }",
        "#define PAIR 1, 2\nint3 v = {0, PAIR};",
        "void f(float4) { g(1); }",
        "auto f = [](float4) { return 1; };",
    ] {
        assert_converts(same, same);
    }
    assert_eq!(codes(&Fixture::cu("int2 v = {.y = 1};\n")), ["vector-braces"]);
}

#[test]
fn an_operator_on_a_typedef_from_a_header_is_preferred() {
    let source = "#include \"a.h\"\nZ operator*(Z a, Z b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }\n";
    let project = Fixture::new(&[("a.cu", source), ("a.h", "#include <cufft.h>\nusing Z = cufftComplex;\n")]);
    assert!(project.converted().text(0).contains("Z b) HIPIFY_PREFERRED {"));
}

#[test]
fn a_complex_product_for_any_type_keeps_a_warning() {
    let source = "template <class T> T operator*(const T& a, const T& b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }\n";
    assert_eq!(codes(&Fixture::cu(source).converted()), ["vector-operator"]);
}

#[test]
fn a_count_of_bits_stays_signed() {
    let function = |value: &str| {
        format!("#define COUNT(x) __popc(x)\n__device__ float f(int w, unsigned u) {{ return {value}; }}\n")
    };
    for value in ["__popc(u) + w", "w * __popc(u)", "__popc(u) > w"] {
        let converted = Fixture::cu(&function(value)).converted().text(0);
        assert_eq!(converted.matches("static_cast<int>(__popc(").count(), 2, "{converted}");
    }
    for value in ["__popc(u) + u", "2 * __popc(u) + __popc(w)", "__popc(u) == w"] {
        let converted = Fixture::cu(&function(value)).converted().text(0);
        assert_eq!(converted.matches("static_cast<int>(__popc(").count(), 1, "{converted}");
    }
}

#[test]
fn overloads_on_handles_that_are_all_void_pointers_collide() {
    let source = "void drop(cublasHandle_t h) { cublasDestroy(h); }\nvoid drop(cusparseHandle_t h) { cusparseDestroy(h); }\n";
    assert_eq!(codes(&Fixture::cu(source).converted()), ["overload-collision"]);
}

#[test]
fn an_operation_that_is_read_as_a_number_keeps_a_warning() {
    let function =
        |value: &str| Fixture::cu(&format!("int f(cublasOperation_t t) {{ return {value}; }}\n")).converted();
    for value in ["t ? 1 : 2", "!t", "names[t]", "t == 0"] {
        assert_eq!(codes(&function(value)), ["enum-as-number"], "{value}");
    }
    assert_eq!(codes(&function("CUBLAS_OP_N == t ? 1 : g(t)")), [""; 0]);
}
