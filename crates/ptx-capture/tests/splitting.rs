//! Recognising PTX, and what goes into each kernel's text.

mod common;

use common::{corpus, names};
use ptx_capture::{ErrorKind, Filter, Image, Kernel, Module, is_ptx};

const HEADER: &str = ".version 8.0\n.target sm_80\n.address_size 64\n";

fn split(body: &str) -> ptx_capture::Result<Vec<Kernel>> {
    Module::parse(format!("{HEADER}{body}"))?.kernels()
}

fn kernel(file: &str, name: &str) -> Kernel {
    Image::from_bytes(corpus(file))
        .kernels()
        .unwrap()
        .into_iter()
        .find(|k| k.name() == name)
        .unwrap()
}

#[test]
fn ptx_is_version_after_space_and_comments() {
    for start in
        ["", " \t\r\n", "// a\n//b\r\n", "/* a\n * b */", "/**//* // */\n", "// /*\n", "\u{feff}"]
    {
        assert!(is_ptx(format!("{start}.version 8.0").as_bytes()), "{start:?}");
    }
    for start in
        ["x", "/", "// ", "/* ", "/*/", "#line 1\n", "\0", "// \0\n", "/* \0 */", ".target sm_80\n"]
    {
        assert!(!is_ptx(format!("{start}.version 8.0").as_bytes()), "{start:?}");
    }
    let whole = b"/* c */ .version 8.0";
    assert!((0..whole.len()).all(|cut| !is_ptx(&whole[..cut])));
    assert!(!is_ptx(b".versions 8.0"));
}

#[test]
fn a_read_stops_at_the_nul_and_at_the_limit() {
    let text = format!("{HEADER}.entry a() {{}}\0.entry b() {{}}");
    assert_eq!(names(&Image::from_bytes(text.clone()).kernels().unwrap()), ["a"]);
    let size = text.find('\0').unwrap();
    assert!(Image::from_bytes(text.clone()).max_module_bytes(size).kernels().is_ok());
    let error = Image::from_bytes(text).max_module_bytes(size - 1).kernels().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
}

#[test]
fn a_record_has_its_names_and_keys() {
    let scale = kernel("templates.ptx", "_ZN3ops5scaleIfLi2EEEvPT_");
    assert_eq!(scale.demangled_name(), "void ops::scale<float, 2>(float*)");
    assert_eq!(scale.arch(), "sm_89");
    assert_eq!(kernel("multi.ptx", "add").name_md5(), "34ec78fcc91ffb1e54cd85e4a0924332");
    // Stored captures name their files by this hash.
    assert_eq!(
        kernel("multi.ptx", "add").module().hash().to_string(),
        "c6cc0e984e7fa7f0aadf15da891eafe4"
    );
}

#[test]
fn a_kernel_brings_what_it_reaches_and_nothing_else() {
    for (file, name, present, absent) in [
        (
            "multi.ptx",
            "uses_const",
            &[".const .align 4 .b8 coeffs"][..],
            &[".func", ".entry add"][..],
        ),
        (
            "debug_odd_path.ptx",
            "add_helper",
            &["_Z4leaff(", "_Z6helperf("],
            &["coeffs", ".entry add("],
        ),
        (
            "printf_globals.ptx",
            "hello",
            &["table[24]", "$str[18]", "vprintf\n("],
            &["ops", "_Z3inci"],
        ),
        (
            "printf_globals.ptx",
            "indirect",
            &["ops[2]", "_Z3deci\n(", "_Z3deci("],
            &["table", "vprintf"],
        ),
        ("forward_decl.ptx", "first", &[".entry later("], &["kernel_table"]),
        ("asm_comments.ptx", "last", &[], &["_in_comment"]),
    ] {
        let ptx = kernel(file, name).ptx();
        present.iter().for_each(|part| assert!(ptx.contains(part), "{name} lacks {part}:\n{ptx}"));
        absent.iter().for_each(|part| assert!(!ptx.contains(part), "{name} has {part}:\n{ptx}"));
    }
}

#[test]
fn every_way_of_naming_a_symbol_is_followed() {
    for (needed, body) in [
        (".global .u32 a, b = 1;", "ld.u32 %r, [b];"),
        (".global .u32 a[2] = {1, 2}, b;", "@!%p ld.u32 %r, [b+4];"),
        (".global .u32 %g;", "{ { ld.u32 %r, [%g]; } }"),
        (".global .u32 g<3>;", "ld.u32 %r, [g2];"),
        (".pragma \"nounroll\";", ""),
        (".func real() { ret; }\n\n.func other();\n\n.alias other, real;", "here: call other;"),
        (".func .attribute(.unified(1, 2)) (.reg .u32 r) f() { ret; }", "list: .calltargets f;"),
        (".extern .func f() .pragma \"nounroll\";", "call f;"),
        (".global .texref image;", "tex.1d.v4.s32.s32 {a, b, c, d}, [image, {x}];"),
        (".shared .u32 s;", "ld.shared::cta.u32 %r, [s];"),
    ] {
        let kernels = split(&format!("{needed}\n.entry k() {{ {body} ret; }}")).unwrap();
        assert_eq!(names(&kernels), ["k"], "{needed}");
        assert!(kernels[0].ptx().contains(needed), "{needed}");
    }
}

#[test]
fn a_prototype_needs_no_semicolon() {
    let kernel = ".visible .entry k() { call f; ret; }";
    let hash = |text: String| split(&text).unwrap()[0].hash();
    for prototype in [".extern .func f()", ".extern .func f", ".func (.reg .u32 r) f() .noreturn"] {
        for between in ["", ".global .u32 g;", ".file 1 \"a\"", ".func other() { ret; }"] {
            let kernels = split(&format!("{prototype} // note\n{between}\n{kernel}")).unwrap();
            assert_eq!(names(&kernels), ["k"], "{prototype} {between}");
            assert_eq!(kernels[0].ptx(), format!("{HEADER}\n{prototype}\n;\n\n{kernel}\n"));
            assert_eq!(kernels[0].hash(), hash(format!("{prototype}; {kernel}")));
        }
    }
    assert_eq!(names(&split(".entry k() {} .extern .func f()").unwrap()), ["k"]);
}

#[test]
fn any_directive_may_stand_before_a_body() {
    for directive in [".language 3", ".maxntid 1, 1, 1", ".of_the_future"] {
        let first = format!(".entry a() .pragma \"nounroll\"; {directive} {{ ret; }}");
        let kernels = split(&format!("{first}\n.entry b() {{ ret; }}\x1a")).unwrap();
        assert_eq!(names(&kernels), ["a", "b"], "{directive}");
        assert_eq!(kernels[0].ptx(), format!("{HEADER}\n{first}\n"));
    }
}

#[test]
fn opcodes_and_labels_are_not_symbols() {
    let text = ".entry add() {} .entry ret() {} .entry k() { add.u32 a, b, c; @p add.u32 a, b, c; x: { ret; } ret; }";
    assert_eq!(split(text).unwrap()[2].ptx().matches(".entry").count(), 1);
}

#[test]
fn debug_data_goes_and_code_stays() {
    let text = ".version 8.0\n.target sm_80, debug\n.file 1 \"C:\\{dir\\\", 1, 2\n#line 7 \"x\"\n.entry k() {\n\
                // note\n.loc 1 2 3\n.loc 1 2 3, function_name $L__s+4, inlined_at 1 5 6 exit;\n}\n\
                .section .debug_str { $L__s: .b8 0 }\n@@DWARF .byte 0";
    let ptx = Module::parse(text).unwrap().kernels().unwrap()[0].ptx();
    assert_eq!(ptx, ".version 8.0\n.target sm_80\n\n.entry k() {\n// note\n exit;\n}\n");
}

#[test]
fn the_hash_follows_the_code_and_not_its_layout() {
    let hash = |text: &str| split(text).unwrap().last().unwrap().hash();
    let first = hash(".const .u32 c = 1; .entry k() { ld.u32 %r, [c]; }");
    assert_eq!(first, hash(".const .u32 c=1; .entry other {} .entry k()\n{ // c\nld.u32 %r,[c];}"));
    assert_ne!(first, hash(".const .u32 c = 2; .entry k() { ld.u32 %r, [c]; }"));
}

#[test]
fn broken_text_is_an_error_with_its_line() {
    for (body, message) in [
        ("\n.entry k() { ret;", "line 5: the text is cut off"),
        (".entry k(", "line 4: the text is cut off"),
        (".entry k() { /* ret; }", "line 4: a comment is never closed"),
        (".file 1 \"a\n.entry k() {}", "line 4: a string is never closed"),
        (".entry k() {} }", "line 4: expected a directive"),
        (".entry () {}", "has no name"),
        (".func f()", "line 4: the text is cut off"),
        (".global .u32 g\n.entry k() {}", "line 4: the statement that starts here has no end"),
        (".entry j()\n.entry k() {}", "line 4: the statement that starts here has no end"),
        (HEADER, "a second .version"),
    ] {
        let error = split(body).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Malformed);
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn filters_match_whole_names_and_architectures() {
    let all = Image::from_bytes(corpus("multi_default.fatbin")).kernels().unwrap();
    let count = |filter: Filter| all.iter().filter(|kernel| filter.matches(kernel)).count();
    assert_eq!(count(Filter::new()), 12);
    assert_eq!(count(Filter::new().name("add")), 2);
    assert_eq!(count(Filter::new().name("add*").name("no_args")), 6);
    assert_eq!(count(Filter::new().name("overloaded").arch("compute_80")), 2);
    assert_eq!(count(Filter::new().name("overloaded(int*)").arch("90a")), 1);
    assert_eq!(count(Filter::new().arch("sm_90")), 0);
}
