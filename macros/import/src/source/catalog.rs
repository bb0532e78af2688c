//! The dialects to import, and their parts by C++ name. A part that several files include is listed once.

use std::collections::{HashMap, HashSet};

use super::cpp;
use super::records::{Record, Records};
use crate::error::{Error, Result};

/// The dialects that opdef has crates for.
pub(crate) const STANDARD: [&str; 16] = [
    "affine",
    "arith",
    "builtin",
    "cf",
    "func",
    "index",
    "irdl",
    "llvm",
    "math",
    "memref",
    "pdl",
    "pdl_interp",
    "scf",
    "tensor",
    "transform",
    "ub",
];

pub(crate) struct Dialect<'a> {
    pub(crate) record: Record<'a>,
    pub(crate) name: &'a str,
    pub(crate) ops: Vec<Record<'a>>,
    /// The `TypeDef`s and `AttrDef`s.
    pub(crate) definitions: Vec<Record<'a>>,
}

/// A record, with the position of the dialect that it belongs to.
pub(crate) type Member<'a> = (usize, Record<'a>);

pub(crate) struct Catalog<'a> {
    pub(crate) dialects: Vec<Dialect<'a>>,
    pub(crate) ops: HashMap<String, Member<'a>>,
    pub(crate) definitions: HashMap<String, Member<'a>>,
    pub(crate) enums: HashMap<String, Record<'a>>,
    /// The enums that some op holds as an integer.
    pub(crate) integer_enums: HashSet<String>,
}

impl<'a> Catalog<'a> {
    /// Lists the dialects that are `wanted`, or else those with ops and those that the `given` files add to.
    pub(crate) fn new(files: &'a [Records], given: &[String], wanted: &[String]) -> Result<Self> {
        let dialects = select(all_dialects(files), given, wanted)?;
        let mut ops = HashMap::new();
        let mut definitions = HashMap::new();
        let mut integer_enums = HashSet::new();
        for (index, dialect) in dialects.iter().enumerate() {
            for &op in &dialect.ops {
                ops.insert(op_class(op), (index, op));
                for argument in op.dag("arguments").filter_map(|argument| argument.record) {
                    add_integer_enums(argument, &mut integer_enums);
                }
            }
            definitions.extend(dialect.definitions.iter().map(|&it| (class(it), (index, it))));
        }
        let enums = files.iter().flat_map(|file| file.instances("EnumInfo").chain(file.instances("EnumAttrInfo")));
        let enums = enums.map(|it| (enum_class(it), it)).collect();
        Ok(Self { dialects, ops, definitions, enums, integer_enums })
    }
}

fn all_dialects(files: &[Records]) -> Vec<Dialect<'_>> {
    let mut dialects: Vec<Dialect<'_>> = Vec::new();
    let mut seen = HashSet::new();
    for file in files {
        let ops = file.instances("Op").map(|op| (op, "opDialect"));
        for (member, link) in ops.chain(file.instances("AttrOrTypeDef").map(|it| (it, "dialect"))) {
            let Some(record) = member.record(link) else { continue };
            let name = record.text("name");
            let own_name = member.optional_text("opName").unwrap_or(member.text("cppClassName"));
            if !seen.insert((name, link, own_name)) {
                continue;
            }
            let index = dialects.iter().position(|dialect| dialect.name == name).unwrap_or_else(|| {
                dialects.push(Dialect { record, name, ops: Vec::new(), definitions: Vec::new() });
                dialects.len() - 1
            });
            let dialect = &mut dialects[index];
            if member.is("Op") { &mut dialect.ops } else { &mut dialect.definitions }.push(member);
        }
    }
    dialects.sort_by_key(|dialect| dialect.name);
    dialects
}

fn select<'a>(mut dialects: Vec<Dialect<'a>>, given: &[String], wanted: &[String]) -> Result<Vec<Dialect<'a>>> {
    let names: Vec<_> = dialects.iter().map(|dialect| dialect.name).collect();
    if let Some(missing) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(Error(format!("the files have no dialect `{missing}`; they have: {}", names.join(", "))));
    }
    let is_given = |record: &Record<'_>| given.iter().any(|file| file == record.location().0);
    dialects.retain(|dialect| {
        if !wanted.is_empty() {
            return wanted.iter().any(|name| name == dialect.name);
        }
        let has_new_ops = !dialect.ops.is_empty() && !STANDARD.contains(&dialect.name);
        has_new_ops || dialect.ops.iter().chain(&dialect.definitions).any(is_given)
    });
    if dialects.is_empty() {
        return Err(Error("the files define no ops; pass the `.td` file that does, or name a `--dialect`".into()));
    }
    let is_prefix = |name: &str| {
        name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    if let Some(dialect) = dialects.iter().find(|dialect| !is_prefix(dialect.name)) {
        let (file, line) = dialect.record.location();
        let rule = "the name of a dialect is made of ASCII letters, digits and `_`";
        return Err(Error(format!("{file}:{line}: {rule}; rename {:?}", dialect.name)));
    }
    Ok(dialects)
}

fn add_integer_enums(constraint: Record<'_>, found: &mut HashSet<String>) {
    if constraint.is("EnumAttrInfo") {
        found.insert(enum_class(constraint));
    } else if constraint.is("Property") {
        found.extend(constraint.record("enum").map(enum_class));
    }
    for part in constraint.parts().filter(|part| !part.is("Pred") && !part.is("Trait")) {
        add_integer_enums(part, found);
    }
}

fn qualified(namespace: &str, name: &str) -> String {
    cpp::normalize(&format!("{namespace}::{name}"))
}

/// The C++ class of a type or attribute.
pub(crate) fn class(definition: Record<'_>) -> String {
    cpp::normalize(definition.text("cppType"))
}

pub(crate) fn enum_class(info: Record<'_>) -> String {
    qualified(info.text("cppNamespace"), info.text("className"))
}

/// The C++ class of an op. ODS drops the record's name up to the first `_`.
pub(crate) fn op_class(op: Record<'_>) -> String {
    let name = match op.name.split_once('_') {
        Some((prefix, name)) if !prefix.is_empty() && !name.is_empty() => name,
        _ => op.name,
    };
    qualified(op.text("cppNamespace"), name)
}

/// What `name` refers to in C++ code that stands in `namespace`.
pub(crate) fn lookup<T: Copy>(table: &HashMap<String, T>, namespace: &str, name: &str) -> Option<T> {
    let mut scopes = std::iter::successors(Some(namespace), |scope| Some(scope.rsplit_once("::")?.0));
    scopes.find_map(|scope| table.get(&qualified(scope, name))).or(table.get(name)).copied()
}
