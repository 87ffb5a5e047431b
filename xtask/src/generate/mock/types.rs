//! The layouts of C types. Their fields come from the source of `nvml-wrapper-sys`, and their sizes
//! and offsets from the compiler.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use anyhow::{Context, Result, bail};

use super::super::spec::{Function, Spec};
use crate::product::dependency_folder;

pub struct Types<'a> {
    spec: &'a Spec,
    aliases: HashMap<String, String>,
    /// The name and type of each field, by struct or union.
    fields: HashMap<String, Vec<(String, String)>>,
    /// The source of each layout that has been used.
    layouts: BTreeMap<String, String>,
}

impl<'a> Types<'a> {
    pub fn read(spec: &'a Spec) -> Result<Types<'a>> {
        let mut types = Types {
            spec,
            aliases: HashMap::new(),
            fields: HashMap::new(),
            layouts: BTreeMap::new(),
        };
        let source = std::fs::read_to_string(
            dependency_folder("nvml-wrapper-sys")?.join("src/bindings.rs"),
        )?
        .replace("raw::", "");
        let source = source.split_whitespace().collect::<Vec<_>>().join(" ");
        for item in source.split("pub type ").skip(1) {
            let (name, rest) = item.split_once(" = ").context("an alias has no type")?;
            types
                .aliases
                .insert(name.to_owned(), rest.split(';').next().unwrap_or(rest).to_owned());
        }
        for item in source.split("pub use self::").skip(1) {
            if let Some((target, name)) =
                item.split(';').next().and_then(|it| it.split_once(" as "))
            {
                types.aliases.insert(name.to_owned(), target.to_owned());
            }
        }
        for item in source.replace("pub union ", "pub struct ").split("pub struct ").skip(1) {
            let Some((name, rest)) = item.split_once(" { ") else { continue };
            let body = rest.split(", }").next().unwrap_or(rest);
            let fields =
                body.split(", ").filter_map(|field| field.strip_prefix("pub ")?.split_once(": "));
            types.fields.insert(
                name.to_owned(),
                fields.map(|(name, ty)| (name.to_owned(), ty.to_owned())).collect(),
            );
        }
        for (name, fields) in &spec.structs {
            types.fields.insert(
                name.clone(),
                fields.iter().map(|it| (it.name.clone(), it.ty.clone())).collect(),
            );
        }
        Ok(types)
    }

    pub fn into_source(self) -> String {
        let head = "//! The structs that the functions take.\n\n\
            use std::mem::offset_of;\n\nuse nvml_raw::{newer, sys};\n\n\
            use super::super::layout::*;\n\n";
        self.layouts.into_values().fold(head.to_owned(), |source, layout| source + &layout)
    }

    fn resolve<'t>(&'t self, ty: &'t str) -> &'t str {
        self.aliases.get(ty).map_or(ty, |target| self.resolve(target))
    }

    /// The expression of the mock's `Type` for a type of the spec or of a field. The `function`
    /// that takes a struct says what its version is, and what it points to.
    pub fn describe(&mut self, ty: &str, function: Option<&Function>) -> Result<String> {
        if let Some((item, length)) = ty.strip_prefix('[').and_then(|it| it.split_once("; ")) {
            let length = length.trim_end_matches(']').trim_end_matches("usize");
            return Ok(match item {
                "c_char" => format!("Type::Chars({length})"),
                _ => format!("Type::Array(&{}, {length})", self.describe(item, None)?),
            });
        }
        let handle = ty.strip_prefix("nvml").and_then(|it| it.strip_suffix("_t")).unwrap_or(ty);
        Ok(match (handle, self.resolve(ty)) {
            ("Device" | "GpuInstance" | "ComputeInstance", _) => {
                format!("Type::Handle(Handle::{handle})")
            }
            ("Unit" | "EventSet" | "SystemEventSet" | "GpmSample", _) => {
                "Type::Handle(Handle::Numbered)".into()
            }
            (_, "u8" | "c_uchar") => "U8".into(),
            (_, "c_ushort") => "U16".into(),
            (_, "u32" | "c_uint") => "U32".into(),
            (_, "u64" | "c_ulonglong") => "U64".into(),
            (_, "c_ulong") => "ULONG".into(),
            (_, "i32" | "c_int") => "I32".into(),
            (_, "c_longlong") => "I64".into(),
            (_, "f64") => "Type::Double".into(),
            (_, "nvmlValue_st") => "Type::Number".into(),
            (_, "CStr" | "*const c_char") => "Type::String".into(),
            (_, name) => {
                let name = name.to_owned();
                self.add_layout(&name, function)?;
                format!("Type::Struct(&{name})")
            }
        })
    }

    /// The struct's other versions, as `nvmlX_v1_t` is to `nvmlX_v2_t`, from the newest down.
    fn other_versions(&self, name: &str) -> Vec<(u32, String)> {
        let stem = name.rsplit_once("_v").map_or(name, |(stem, _)| stem);
        let version = |number| {
            let other = self.resolve(&format!("{stem}_v{number}_t")).to_owned();
            let is_versioned = self.fields.get(&other)?.first()?.0 == "version";
            // A struct of the spec's own comes with a function of its own.
            let is_ours =
                self.spec.structs.contains_key(&other) || self.spec.structs.contains_key(name);
            (is_versioned && other != name && !is_ours).then_some((number, other))
        };
        (1..=9).rev().filter_map(version).collect()
    }

    fn add_layout(&mut self, name: &str, function: Option<&Function>) -> Result<()> {
        let number = function.and_then(|function| function.version);
        let others = if number.is_some() { self.other_versions(name) } else { Vec::new() };
        for (number, other) in &others {
            self.write_layout(other, function, Some(*number), &[])?;
        }
        self.write_layout(name, function, number, &others)
    }

    fn write_layout(
        &mut self,
        name: &str,
        function: Option<&Function>,
        number: Option<u32>,
        others: &[(u32, String)],
    ) -> Result<()> {
        if self.layouts.contains_key(name) {
            return Ok(());
        }
        let rust = self.spec.rust_type(name);
        let version = match number {
            Some(number) => format!("version_word::<{rust}>({number})"),
            // This one's version is a plain number.
            None if name == "nvmlGpmSupport_t" => "Some(1)".to_owned(),
            None => "None".to_owned(),
        };
        let mut fields = String::new();
        for (field, ty) in
            self.fields.get(name).with_context(|| format!("unknown type {name}"))?.clone()
        {
            let ty = match (ty.strip_prefix("*mut "), function.and_then(|it| it.array.as_ref())) {
                (None, _) => self.describe(&ty, None)?,
                (Some(item), array) => {
                    let (room, length) = match array {
                        Some(array) => (array.count.as_str(), array.count.as_str()),
                        None if name == "nvmlSystemEventSetWaitRequest_v1_t" => {
                            ("dataSize", "numEvent")
                        }
                        None => bail!("{name} points to an array, and its function has no `array`"),
                    };
                    let item = self.describe(item, None)?;
                    format!("Type::Pointer {{ item: &{item}, room: {room:?}, length: {length:?} }}")
                }
            };
            write!(fields, "field({:?}, offset_of!({rust}, {field}), {ty}),", header_name(&field))?;
        }
        let others: String = others.iter().map(|(_, other)| format!("&{other},")).collect();
        let source = format!(
            "pub(super) static {name}: Struct = Struct {{ size: size_of::<{rust}>(), \
             version: {version}, other_versions: &[{others}], fields: &[{fields}] }};\n\n"
        );
        self.layouts.insert(name.to_owned(), source);
        Ok(())
    }
}

/// A field's name in the header, which Rust may have had to change.
pub fn header_name(field: &str) -> &str {
    field.trim_end_matches('_')
}
