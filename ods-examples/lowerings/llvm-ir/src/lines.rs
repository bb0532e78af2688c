//! Line tables: the source position of each instruction, with the scopes and the inlined calls around it.
//!
//! LLVM drops all the debug information of a module that breaks one of these rules:
//!
//! - A subprogram that is a definition has a compile unit, and belongs to at most one function.
//! - The outermost scope of each position in a function lies in that function's subprogram.
//! - In such a function, every call has a position.

use opdef::LocationKind;
use opdef::prelude::*;
use opdef_llvm::{
    DiCompileUnitAttr, DiEmissionKind, DiFileAttr, DiLexicalBlockAttr, DiLexicalBlockFileAttr, DiSubprogramAttr, FuncOp,
};
use rustc_hash::FxHashMap;

use crate::module::Exporter;
use crate::text::{quoted, when};

/// The node of each compile unit.
pub(crate) type Units = FxHashMap<Attribute, usize>;

/// The line table of one function.
pub(crate) struct Lines {
    own: Scope,
    /// `None` for an attribute that is no scope of code.
    scopes: FxHashMap<Attribute, Option<Scope>>,
}

/// The numbers of two metadata nodes.
#[derive(Clone, Copy)]
struct Scope {
    node: usize,
    subprogram: usize,
}

impl Lines {
    /// `None` if the function has no debug information.
    pub(crate) fn new(module: &mut Exporter<'_>, function: FuncOp) -> Option<Self> {
        let subprogram = function.subprogram(module.ir)?;
        let own = module.subprogram(&subprogram)?;
        Some(Self { own, scopes: FxHashMap::from_iter([(subprogram.into(), Some(own))]) })
    }

    pub(crate) fn subprogram(&self) -> usize {
        self.own.subprogram
    }

    /// The node for the location of an op. One without a position gets line 0.
    pub(crate) fn location(&mut self, module: &mut Exporter<'_>, location: Location) -> usize {
        let found = self.find(module, location, Some(self.own), None);
        found.unwrap_or_else(|| module.metadata.node(format!("!DILocation(line: 0, scope: !{})", self.own.node)))
    }

    fn find(
        &mut self,
        module: &mut Exporter<'_>,
        location: Location,
        scope: Option<Scope>,
        inlined_at: Option<usize>,
    ) -> Option<usize> {
        opdef::stack::grow(|| match location.kind() {
            LocationKind::Named { child, .. } => self.find(module, child, scope, inlined_at),
            LocationKind::Fused { locations, metadata } => {
                let scope = metadata.and_then(|attr| self.scope(module, attr)).or(scope);
                locations.iter().find_map(|&part| self.find(module, part, scope, inlined_at))
            }
            LocationKind::CallSite { callee, caller } => {
                let call = self.find(module, caller, scope, inlined_at)?;
                self.find(module, callee, None, Some(call)).or(Some(call))
            }
            LocationKind::File { line, column, .. } => {
                let is_foreign = inlined_at.is_none() && scope?.subprogram != self.own.node;
                let scope = if is_foreign { self.own } else { scope? };
                let inlined_at = inlined_at.map(|call| format!(", inlinedAt: !{call}")).unwrap_or_default();
                let column = short_column(column);
                let text = format!("!DILocation(line: {line}, column: {column}, scope: !{}{inlined_at})", scope.node);
                Some(module.metadata.node(text))
            }
            _ => None,
        })
    }

    fn scope(&mut self, module: &mut Exporter<'_>, attr: Attribute) -> Option<Scope> {
        if let Some(&known) = self.scopes.get(&attr) {
            return known;
        }
        let scope = opdef::stack::grow(|| self.new_scope(module, attr));
        self.scopes.insert(attr, scope);
        scope
    }

    fn new_scope(&mut self, module: &mut Exporter<'_>, attr: Attribute) -> Option<Scope> {
        let (kind, parent, file, fields) = if let Some(DiLexicalBlockAttr { scope, file, line, column }) = attr.cast() {
            let column = if line == 0 { 0 } else { short_column(column) };
            ("DILexicalBlock", scope, file, format!("line: {line}, column: {column}"))
        } else if let Some(DiLexicalBlockFileAttr { scope, file, discriminator }) = attr.cast() {
            ("DILexicalBlockFile", scope, file, format!("discriminator: {discriminator}"))
        } else {
            return module.subprogram(&attr.cast()?);
        };
        let parent = self.scope(module, parent)?;
        let file = file.map(|file| format!("file: !{}, ", module.file(file))).unwrap_or_default();
        let node = module.metadata.distinct(&format!("!{kind}(scope: !{}, {file}{fields})", parent.node));
        Some(Scope { node, ..parent })
    }
}

/// LLVM keeps a column in 16 bits, and 0 stands for an unknown one.
fn short_column(column: u32) -> u16 {
    column.try_into().unwrap_or(0)
}

impl Exporter<'_> {
    fn file(&mut self, file: DiFileAttr) -> usize {
        self.metadata.node(format!("!DIFile(filename: {}, directory: {})", quoted(file.name), quoted(file.directory)))
    }

    /// A new node for `subprogram`, unless that has no compile unit.
    fn subprogram(&mut self, subprogram: &DiSubprogramAttr) -> Option<Scope> {
        let unit = subprogram.compile_unit?;
        let file = self.file(subprogram.file.unwrap_or(unit.get().file));
        let unit = self.unit(unit.attr(), &unit.get());
        let ty = self.metadata.node("!DISubroutineType(types: !{})".to_owned());
        let mut text = format!("!DISubprogram(name: {}", quoted(subprogram.name.unwrap_or_default()));
        if let Some(name) = subprogram.linkage_name {
            text += &format!(", linkageName: {}", quoted(name));
        }
        text += &format!(", scope: !{file}, file: !{file}, line: {}, type: !{ty}", subprogram.line);
        text += &format!(", scopeLine: {}, unit: !{unit}", subprogram.scope_line);
        text += &format!(", spFlags: DISPFlagDefinition | {})", subprogram.flags.0);
        let node = self.metadata.distinct(&text);
        Some(Scope { node, subprogram: node })
    }

    fn unit(&mut self, attr: Attribute, unit: &DiCompileUnitAttr) -> usize {
        if let Some(&node) = self.units.get(&attr) {
            return node;
        }
        let kind = match unit.emission_kind {
            DiEmissionKind::None => "NoDebug",
            DiEmissionKind::DebugDirectivesOnly => "DebugDirectivesOnly",
            DiEmissionKind::Full | DiEmissionKind::LineTablesOnly => "LineTablesOnly",
        };
        let mut text = format!("!DICompileUnit(language: {}, file: !{}", unit.language.0, self.file(unit.file));
        text += &format!(", producer: {}", quoted(unit.producer.unwrap_or_default()));
        text += when(unit.is_optimized, ", isOptimized: true");
        let node = self.metadata.distinct(&format!("{text}, emissionKind: {kind})"));
        self.metadata.add_to("llvm.dbg.cu", node);
        self.units.insert(attr, node);
        node
    }
}
