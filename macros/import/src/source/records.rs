//! The records that `llvm-tblgen --dump-json` prints.
//!
//! A field that is missing, unset or of another type reads as empty, so the files of other MLIR releases load too.

use std::collections::HashMap;

use serde_json::{Map, Value};

/// The fields that the importer follows recursively.
const LINKS: [&str; 9] = [
    "attrConstraints",
    "baseAttr",
    "baseProperty",
    "baseType",
    "children",
    "constraint",
    "elementAttr",
    "predicate",
    "traits",
];
const MAX_DEPTH: usize = 128;

/// All the records of one `.td` file and its includes.
pub(crate) struct Records {
    all: Map<String, Value>,
    /// For the name of a predicate, the named constraints that have it.
    owners: HashMap<String, Vec<String>>,
}

impl Records {
    pub(crate) fn parse(json: &str) -> Result<Self, String> {
        let all: Map<String, Value> = serde_json::from_str(json).map_err(|error| error.to_string())?;
        if !all.contains_key("!instanceof") {
            return Err("this is not the output of `llvm-tblgen --dump-json`".into());
        }
        let mut records = Self { all, owners: HashMap::new() };
        let mut depths = HashMap::new();
        for record in records.all.keys().filter_map(|name| records.get(name)) {
            record.depth(&mut depths, MAX_DEPTH).ok_or_else(|| {
                format!("the record `{}` holds itself, or nests more than {MAX_DEPTH} levels deep", record.name)
            })?;
        }
        let mut owners: HashMap<String, Vec<String>> = HashMap::new();
        for constraint in records.instances("Constraint").filter(|record| !record.is_anonymous()) {
            if let Some(predicate) = constraint.record("predicate") {
                owners.entry(predicate.name.into()).or_default().push(constraint.name.into());
            }
        }
        records.owners = owners;
        Ok(records)
    }

    fn get<'a>(&'a self, name: &str) -> Option<Record<'a>> {
        let (name, fields) = self.all.get_key_value(name)?;
        Some(Record { records: self, name, fields })
    }

    /// The records that derive from `class`, in the order of the source.
    pub(crate) fn instances(&self, class: &str) -> impl Iterator<Item = Record<'_>> + use<'_> {
        let names = items(&self.all["!instanceof"][class]);
        let mut found: Vec<_> = names.filter_map(|name| self.get(name.as_str()?)).collect();
        found.sort_by_key(|record| record.location());
        found.into_iter()
    }
}

fn items(list: &Value) -> std::slice::Iter<'_, Value> {
    list.as_array().map_or(&[][..], Vec::as_slice).iter()
}

/// One `def`.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    records: &'a Records,
    pub(crate) name: &'a str,
    fields: &'a Value,
}

/// One `value:$name` of a `dag`.
#[derive(Clone, Copy)]
pub(crate) struct Argument<'a> {
    /// Empty if there is none.
    pub(crate) name: &'a str,
    pub(crate) record: Option<Record<'a>>,
    /// The value, if it is a string.
    pub(crate) text: &'a str,
}

impl<'a> Record<'a> {
    pub(crate) fn is_anonymous(self) -> bool {
        self.fields["!anonymous"] == true
    }

    /// The classes that it derives from, the most derived one last.
    pub(crate) fn classes(self) -> impl DoubleEndedIterator<Item = &'a str> {
        items(&self.fields["!superclasses"]).filter_map(Value::as_str)
    }

    pub(crate) fn is(self, class: &str) -> bool {
        self.classes().any(|own| own == class)
    }

    /// The file and the line. For a `defm`, those of the use and not of the multiclass.
    pub(crate) fn location(self) -> (&'a str, u32) {
        let location = items(&self.fields["!locs"]).next_back().and_then(Value::as_str).unwrap_or_default();
        let (file, line) = location.rsplit_once(':').unwrap_or((location, ""));
        (file, line.parse().unwrap_or(0))
    }

    pub(crate) fn optional_text(self, field: &str) -> Option<&'a str> {
        self.fields[field].as_str()
    }

    pub(crate) fn text(self, field: &str) -> &'a str {
        self.optional_text(field).unwrap_or_default()
    }

    pub(crate) fn texts(self, field: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        items(&self.fields[field]).filter_map(Value::as_str)
    }

    pub(crate) fn integer(self, field: &str) -> i64 {
        self.fields[field].as_i64().unwrap_or(0)
    }

    pub(crate) fn bit(self, field: &str) -> bool {
        self.integer(field) != 0
    }

    fn resolve(self, reference: &Value) -> Option<Self> {
        self.records.get(reference["def"].as_str()?)
    }

    pub(crate) fn record(self, field: &str) -> Option<Self> {
        self.resolve(&self.fields[field])
    }

    pub(crate) fn list(self, field: &str) -> impl Iterator<Item = Self> + use<'a> {
        items(&self.fields[field]).filter_map(move |item| self.resolve(item))
    }

    pub(crate) fn dag(self, field: &str) -> impl Iterator<Item = Argument<'a>> + use<'a> {
        items(&self.fields[field]["args"]).map(move |pair| Argument {
            name: pair[1].as_str().unwrap_or_default(),
            record: self.resolve(&pair[0]),
            text: pair[0].as_str().unwrap_or_default(),
        })
    }

    /// The named constraints whose predicate this is.
    pub(crate) fn owners(self) -> impl Iterator<Item = Self> {
        self.records.owners.get(self.name).into_iter().flatten().filter_map(move |name| self.records.get(name))
    }

    /// The traits, with each `TraitList` replaced by its members.
    pub(crate) fn traits(self) -> Vec<Self> {
        self.list("traits").flat_map(|it| if it.is("TraitList") { it.traits() } else { vec![it] }).collect()
    }

    /// The records that this one wraps or is made of.
    pub(crate) fn parts(self) -> impl Iterator<Item = Self> {
        LINKS.into_iter().flat_map(move |link| self.record(link).into_iter().chain(self.list(link)))
    }

    /// The length of the longest chain of parts, unless it exceeds `budget`.
    fn depth(self, known: &mut HashMap<&'a str, usize>, budget: usize) -> Option<usize> {
        if let Some(&depth) = known.get(self.name) {
            return if depth <= budget { Some(depth) } else { None };
        }
        let mut depth = 0;
        for part in self.parts() {
            depth = depth.max(1 + part.depth(known, budget.checked_sub(1)?)?);
        }
        known.insert(self.name, depth);
        Some(depth)
    }
}
