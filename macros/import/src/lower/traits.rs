//! The traits and interfaces of an op, apart from its effects and the relations between its types.

use opdef::OpTrait;
use opdef::definition::TraitDef;
use opdef::traits::SingleBlock;

use super::ops::Op;
use super::{Lowering, effects, standard};
use crate::rust::{self, Type};
use crate::source::records::Record;
use crate::source::{catalog, cpp};

/// How many ops `HasParent` takes.
const MAX_PARENTS: usize = 8;

/// The standard traits whose C++ names differ.
const RENAMED: [(&str, &str); 7] = [
    ("HasOnlyGraphRegion", "GraphRegions"),
    ("IsCommutative", "Commutative"),
    ("IsIdempotent", "Idempotent"),
    ("IsInvolution", "Involution"),
    ("IsIsolatedFromAbove", "IsolatedFromAbove"),
    ("IsTerminator", "Terminator"),
    ("SymbolOpInterface", "Symbol"),
];

/// The hooks and interfaces that stand for MLIR's interfaces.
const HOOKS: [(&str, &str); 19] = [
    ("BranchOpInterface", "Branch"),
    ("CallOpInterface", "Call"),
    ("CallableOpInterface", "Callable"),
    ("CastOpInterface", "CastLike"),
    ("DestinationStyleOpInterface", "DestinationStyle"),
    ("FunctionOpInterface", "FunctionLike"),
    ("InferTensorType", "InferResultTypes"),
    ("InferTypeOpAdaptor", "InferResultTypes"),
    ("InferTypeOpInterface", "InferResultTypes"),
    ("LoopLikeOpInterface", "LoopLike"),
    ("OffsetSizeAndStrideOpInterface", "OffsetSizeAndStride"),
    ("OpAsmOpInterface", "AsmNames"),
    ("RegionBranchOpInterface", "RegionBranch"),
    ("RegionBranchTerminatorOpInterface", "RegionBranchTerminator"),
    ("SelectLikeOpInterface", "SelectLike"),
    ("ShapedDimOpInterface", "ShapedDim"),
    ("SymbolUserOpInterface", "SymbolUser"),
    ("ViewLikeOpInterface", "ViewLike"),
    ("WeightedBranchOpInterface", "WeightedBranch"),
];

/// The standard traits that compare shapes or element types.
const ON_SHAPES: [&str; 7] = [
    "ResultsAreFloatLike",
    "ResultsBroadcastableShape",
    "SameOperandsAndResultElementType",
    "SameOperandsAndResultRank",
    "SameOperandsAndResultShape",
    "SameOperandsElementType",
    "SameOperandsShape",
];

/// A trait, as source and as the macros will see it.
pub(super) struct Trait {
    pub(super) rust: Type,
    pub(super) def: &'static TraitDef,
}

impl Trait {
    pub(super) fn standard(name: &str) -> Option<Self> {
        Some(Self { rust: Type::plain(name), def: standard::trait_def(name)? })
    }

    /// A trait whose rules the importer has made sure of.
    pub(super) fn unchecked(rust: Type) -> Self {
        Self { rust, def: opdef::traits::MemRefsNormalizable::DEF }
    }
}

impl Op<'_> {
    pub(super) fn add_trait(&mut self, new: Trait) {
        if self.traits.iter().all(|known| known.rust != new.rust) {
            self.traits.push(new);
        }
    }
}

/// The C++ name of a trait, without its namespace and parameters. It is empty for one that is not MLIR's own.
pub(super) fn cpp_name(record: Record<'_>) -> String {
    let name = cpp::normalize(&format!("{}::{}", record.text("cppNamespace"), record.text("trait")));
    let name = name.split('<').next().unwrap_or_default().trim_end_matches("::Trait").trim_start_matches("OpTrait::");
    if name.contains("::") { String::new() } else { name.into() }
}

/// The C++ classes in the angle brackets of a trait.
fn cpp_parameters(record: Record<'_>) -> Vec<String> {
    let text = cpp::normalize(record.text("trait"));
    let inside = text.split(['<', '>']).nth(1).unwrap_or_default();
    inside.split(',').map(str::to_owned).collect()
}

fn has_cpp_trait(op: Record<'_>, name: &str) -> bool {
    op.traits().into_iter().any(|it| cpp_name(it) == name)
}

impl<'a> Lowering<'a> {
    pub(super) fn add_traits(&mut self, op: &mut Op<'a>) {
        for record in op.record.traits() {
            let name = cpp_name(record);
            let rust_name = standard::find(&RENAMED, &name).unwrap_or(&name);
            let hides_shape = op.fields.iter().any(|field| field.type_rule.as_ref().is_some_and(|it| it.hides_shape));
            match rust_name {
                _ if record.is("PredTrait") => self.add_relation(op, record),
                _ if effects::is_effect(record) => {}
                _ if hides_shape && ON_SHAPES.contains(&rust_name) => _ = op.hooks.insert("Verify"),
                "ConstantLike" if !self.implements(op, "Fold") => {
                    let remedy = format!("implement `Fold` for `{}`, and import again", op.name);
                    self.report_op(op, "is not `ConstantLike`, as its folder is C++", remedy);
                    op.hooks.remove("Fold");
                }
                "HasParent" => self.add_parents(op, record),
                "SingleBlockImplicitTerminator" => self.add_terminator(op, record),
                "RegionKindInterface" if has_cpp_trait(op.record, "HasOnlyGraphRegion") => {}
                "RegionKindInterface" => self.add_region_kinds(op),
                "RegionBranchTerminatorOpInterface" if has_cpp_trait(op.record, "ReturnLike") => {}
                _ if let Some(standard) = Trait::standard(rust_name) => op.add_trait(standard),
                _ if let Some(hook) = standard::find(&HOOKS, &name) => _ = op.hooks.insert(hook),
                _ => self.report_interface(op.record, record),
            }
        }
        if op.has_trait("SingleBlockImplicitTerminator") {
            op.traits.retain(|it| it.rust.name != "SingleBlock");
        }
    }

    /// Reports a trait or an interface that opdef has no counterpart of, at its first use in the dialect.
    pub(super) fn report_interface(&mut self, user: Record<'a>, record: Record<'a>) {
        let text = record.optional_text("trait").unwrap_or(record.name);
        let name = cpp::unqualified(text.split('<').next().unwrap_or(text).trim_end_matches("::Trait"));
        if self.module().reported_interfaces.insert(name.into()) {
            let remedy = if record.is("InterfaceTrait") {
                "if a pass needs it, declare it with `#[interface]` and attach it"
            } else {
                "if it checks something, implement `Verify` for the ops that have it"
            };
            self.report(user, name, "is left out here and in the rest of the dialect, as it is C++", remedy);
        }
    }

    /// The record and the path of the imported op with this C++ class.
    fn imported_op(&mut self, user: Record<'a>, class: &str) -> Option<(Record<'a>, String)> {
        let (module, record) = catalog::lookup(&self.catalog.ops, user.text("cppNamespace"), class)?;
        let name = self.modules[module].op_names.get(record.text("opName"))?.clone();
        Some((record, self.path(module, &name)))
    }

    fn parent(&mut self, op: &Op<'a>, class: &str) -> Option<String> {
        if let Some((record, path)) = self.imported_op(op.record, class) {
            return record.dag("regions").next().map(|_| path);
        }
        if class == "ModuleOp" {
            return Some("opdef::builtin::ModuleOp".into());
        }
        let item = standard::find(standard::PARENTS, class)?;
        self.module().standard_dependencies.insert(item.dialect);
        Some(item.path.into())
    }

    fn add_parents(&mut self, op: &mut Op<'a>, record: Record<'a>) {
        let classes = cpp_parameters(record);
        let parents: Option<Vec<_>> = classes.iter().map(|class| self.parent(op, class).map(Type::plain)).collect();
        match parents.filter(|parents| parents.len() <= MAX_PARENTS) {
            Some(parents) => op.add_trait(Trait::unchecked(Type::generic("HasParent", parents))),
            None => {
                let stand_in = format!("may have any parent, as `HasParent` cannot name {}", rust::join(&classes));
                if !self.implements(op, "Verify") {
                    self.report_op(op, stand_in, format!("implement `Verify` for `{}`", op.name));
                }
            }
        }
    }

    fn add_terminator(&mut self, op: &mut Op<'a>, record: Record<'a>) {
        let class = cpp_parameters(record).concat();
        // The trait reads the terminator's traits, so two such traits could depend on each other.
        let is_usable = |terminator: Record<'_>| {
            has_cpp_trait(terminator, "IsTerminator") && !has_cpp_trait(terminator, "SingleBlockImplicitTerminator")
        };
        let terminator = self.imported_op(op.record, &class).filter(|&(record, _)| is_usable(record));
        match terminator.filter(|_| !has_cpp_trait(op.record, "NoTerminator")) {
            Some((_, path)) => {
                let rust = Type::plain(path).inside("SingleBlockImplicitTerminator");
                op.add_trait(Trait { rust, def: SingleBlock::DEF });
            }
            None => {
                let stand_in = format!("needs its terminator spelled out, as `{class}` cannot be an implicit one");
                self.report_op(op, stand_in, format!("implement `Syntax` for `{}`", op.name));
            }
        }
    }

    /// C++ says which regions are graphs, so each that can be one is.
    fn add_region_kinds(&mut self, op: &mut Op<'a>) {
        if !op.has(opdef::definition::Kind::Region) || self.implements(op, "RegionKinds") {
            return;
        }
        let method = "fn is_graph_region(&self, ir: &Ir, index: usize) -> bool {
    let region = self.as_op().regions(ir)[index];
    region.blocks(ir).nth(1).is_none()
}";
        op.impls.push(format!("impl RegionKinds for {} {{\n{}}}\n", op.name, rust::indented(method)));
        let remedy = format!("implement `RegionKinds` for `{}`, and import again", op.name);
        self.report_op(op, "takes each region of one block for a graph, as their kinds are C++", remedy);
    }
}
