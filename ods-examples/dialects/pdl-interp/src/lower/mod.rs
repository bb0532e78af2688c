//! From `pdl` to `pdl_interp`: each pattern becomes a list of questions, and all lists one decision tree.

mod matcher;
mod pattern;
mod question;
mod rewriter;
mod roots;
mod tree;

use opdef::builtin::ModuleOp;
use opdef::prelude::*;
use opdef::symbols::SymbolIndex;
use opdef_pdl::{Entity, PatternOp};

use self::pattern::Analysis;
use self::question::Positions;
use self::rewriter::Recipe;
use self::tree::Tree;
use crate::{FuncOp, MATCHER, REWRITERS, UNNAMED_REWRITER};

/// Replaces the `pdl` patterns of a module with one matcher and their rewriters, in `pdl_interp`.
///
/// What several patterns ask of an op is asked once.
#[derive(Debug, Pass)]
#[pass(name = "convert-pdl-to-pdl-interp", on = ModuleOp)]
pub struct ConvertPdl;

impl Run for ConvertPdl {
    fn run(&self, ir: &mut Ir, module: Op) -> Result<()> {
        let patterns = patterns_in(ir, module);
        let lowering = Lowering::new(ir, &patterns, Rewrites::Kept)?;
        check_names_are_free(ir, module)?;
        patterns.into_iter().try_for_each(|pattern| ir.erase_op(*pattern))?;
        module.regions(ir)[0].entry(ir).map_or(Ok(()), |body| lowering.emit(ir, body))
    }
}

pub(crate) fn patterns_in(ir: &Ir, module: Op) -> Vec<PatternOp> {
    module.children(ir).filter_map(|op| op.cast::<PatternOp>(ir)).collect()
}

/// Refuses a module that has a matcher already.
pub(crate) fn check_names_are_free(ir: &Ir, module: Op) -> Result<()> {
    let is_taken =
        |op: &Op| !op.is::<PatternOp>(ir) && op.symbol_name(ir).is_some_and(|it| it == MATCHER || it == REWRITERS);
    module.children(ir).find(is_taken).map_or(Ok(()), |op| {
        Err(op.error(ir, format_args!("has a name that converted patterns need: @{MATCHER} or @{REWRITERS}")))
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rewrites {
    Kept,
    /// For a caller that only matches.
    Dropped,
}

/// All that is needed to write the `pdl_interp` ops, in any [`Ir`].
pub(crate) struct Lowering {
    positions: Positions,
    patterns: Vec<(Analysis, Recipe)>,
    tree: Tree,
}

impl Lowering {
    pub(crate) fn new(ir: &Ir, patterns: &[PatternOp], rewrites: Rewrites) -> Result<Self> {
        if let Some(marked) = patterns.iter().find(|pattern| pattern.nonmaterializable(ir)) {
            return Err(marked.plain_error(ir, "pdl_interp backend does not support non-materializable patterns"));
        }
        let mut positions = Positions::default();
        let lower = |&pattern: &PatternOp| {
            let analysis = Analysis::new(ir, pattern, &mut positions)?;
            let recipe = match pattern.rewriter(ir).filter(|_| rewrites == Rewrites::Kept) {
                Some(rewrite) => Recipe::new(ir, rewrite, &analysis)?,
                None => Recipe::default(),
            };
            Ok((analysis, recipe))
        };
        let patterns: Vec<_> = patterns.iter().map(lower).collect::<Result<_>>()?;
        let tree = Tree::new(&positions, patterns.iter().map(|(analysis, _)| analysis.conditions.as_slice()));
        Ok(Self { positions, patterns, tree })
    }

    /// Writes the matcher and the rewriters at the start of `block`.
    pub(crate) fn emit(&self, ir: &mut Ir, block: Block) -> Result<()> {
        let location = block.parent(ir).map_or(Location::UNKNOWN, |module| module.location(ir));
        let mut builder = Builder::new(ir, InsertPoint::Start(block), location);
        let (_, entry) = create_function(&mut builder, MATCHER.into(), &[Entity::Operation.one()]);
        let module = builder.create(ModuleOp::build().sym_name(REWRITERS));
        let body = module.body(&builder);
        let body = builder.append_block(body, []);

        let mut symbols = SymbolIndex::new(ir, *module);
        let mut names = Vec::new();
        for (analysis, recipe) in &self.patterns {
            let mut builder = Builder::new(ir, InsertPoint::End(body), analysis.location);
            let name = analysis.name.unwrap_or_else(|| UNNAMED_REWRITER.into());
            let (function, entry) = create_function(&mut builder, name, &recipe.input_types());
            recipe.emit(&mut builder.at(InsertPoint::End(entry)), entry);
            names.push(symbols.insert(ir, *function)?.symbol_name(ir).unwrap_or(name));
        }
        matcher::emit(Builder::new(ir, InsertPoint::End(entry), location), entry, self, &names);
        Ok(())
    }
}

fn create_function(builder: &mut Builder<'_>, name: Str, inputs: &[Type]) -> (FuncOp, Block) {
    let function = builder.create(FuncOp::build(name, FunctionType::new(inputs, &[])));
    let body = function.body(builder);
    (function, builder.append_block(body, inputs.iter().copied()))
}
