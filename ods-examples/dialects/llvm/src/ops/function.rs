//! Defining a function.

use opdef::LocationKind;
use opdef::attributes::{ArrayAttr, SymbolRefAttr};
use opdef::prelude::*;

use super::exceptions::verify_exception_types;
use super::labels::verify_tags;
use super::linking::verify_comdat;
use crate::types::is_compatible;
use crate::{
    CConv, DiSubprogramAttr, FramePointerKind, FuncType, Linkage, MemoryEffectsAttr, TargetFeaturesAttr, UnnamedAddr,
    UwTableKind, VScaleRangeAttr, VecTypeHintAttr, Visibility,
};

/// Defines a function, or declares one if it has no body. An attribute without a description here is the function
/// attribute of that name in LLVM IR.
///
/// ```mlir
/// llvm.func @printf(!llvm.ptr, ...) -> i32
///
/// llvm.func internal @twice(%x: i32 {llvm.noundef}) -> i32 attributes {no_unwind} {
///   %sum = llvm.add %x, %x : i32
///   llvm.return %sum : i32
/// }
/// ```
#[op(
    traits = [AffineScope, AutomaticAllocationScope, IsolatedFromAbove, Symbol],
    interfaces = [FunctionLike, SymbolUser],
)]
pub struct FuncOp {
    sym_name: Attr<StrAttr>,
    /// Who may refer to it in the IR. The linker goes by `linkage` instead.
    sym_visibility: Option<Attr<StrAttr>>,
    function_type: Attr<TypeAttrOf<FuncType>>,
    #[default = Linkage::External]
    linkage: Attr<Linkage>,
    /// Promises that the definition is in the same shared library.
    dso_local: Flag,
    #[name = "CConv"]
    #[default = CConv::C]
    cconv: Attr<CConv>,
    /// The `llvm.comdat_selector` of its group.
    comdat: Option<Attr<SymbolRefAttr>>,
    convergent: Flag,
    /// The function that decides which landing pad handles an exception.
    personality: Option<Attr<FlatSymbolRefAttr>>,
    #[name = "garbageCollector"]
    garbage_collector: Option<Attr<StrAttr>>,
    /// More attributes of LLVM IR, each a name or a pair of a name and a value.
    passthrough: Option<Attr<ArrayAttr>>,
    /// The attributes of each argument.
    arg_attrs: Option<Attr<DictArrayAttr>>,
    /// The attributes of the result.
    res_attrs: Option<Attr<DictArrayAttr>>,
    /// How often a profile saw it called.
    function_entry_count: Option<Attr<I64Attr>>,
    memory_effects: Option<Attr<MemoryEffectsAttr>>,
    #[name = "visibility_"]
    #[default = Visibility::Default]
    link_visibility: Attr<Visibility>,
    arm_streaming: Flag,
    arm_locally_streaming: Flag,
    arm_streaming_compatible: Flag,
    arm_new_za: Flag,
    arm_in_za: Flag,
    arm_out_za: Flag,
    arm_inout_za: Flag,
    arm_preserves_za: Flag,
    section: Option<Attr<StrAttr>>,
    unnamed_addr: Option<Attr<UnnamedAddr>>,
    alignment: Option<Attr<I64Attr>>,
    vscale_range: Option<Attr<VScaleRangeAttr>>,
    frame_pointer: Option<Attr<FramePointerKind>>,
    target_cpu: Option<Attr<StrAttr>>,
    tune_cpu: Option<Attr<StrAttr>>,
    reciprocal_estimates: Option<Attr<StrAttr>>,
    prefer_vector_width: Option<Attr<StrAttr>>,
    target_features: Option<Attr<TargetFeaturesAttr>>,
    no_infs_fp_math: Option<Attr<BoolAttr>>,
    no_nans_fp_math: Option<Attr<BoolAttr>>,
    no_signed_zeros_fp_math: Option<Attr<BoolAttr>>,
    denormal_fp_math: Option<Attr<StrAttr>>,
    denormal_fp_math_f32: Option<Attr<StrAttr>>,
    fp_contract: Option<Attr<StrAttr>>,
    instrument_function_entry: Option<Attr<StrAttr>>,
    instrument_function_exit: Option<Attr<StrAttr>>,
    no_inline: Flag,
    always_inline: Flag,
    inline_hint: Flag,
    no_unwind: Flag,
    will_return: Flag,
    optimize_none: Flag,
    vec_type_hint: Option<Attr<VecTypeHintAttr>>,
    work_group_size_hint: Option<Attr<DenseI32ArrayAttr>>,
    reqd_work_group_size: Option<Attr<DenseI32ArrayAttr>>,
    intel_reqd_sub_group_size: Option<Attr<I32Attr>>,
    uwtable_kind: Option<Attr<UwTableKind>>,
    /// The blocks, of which the first receives the arguments.
    body: Region,
}

impl FuncOp {
    /// The debug information that its location carries.
    pub fn subprogram(self, ir: &Ir) -> Option<DiSubprogramAttr> {
        let mut pending = vec![self.location(ir)];
        while let Some(location) = pending.pop() {
            match location.kind() {
                LocationKind::Fused { metadata: Some(scope), .. } if let Some(found) = scope.cast() => {
                    return Some(found);
                }
                LocationKind::Fused { locations, .. } => pending.extend(locations.iter().rev()),
                LocationKind::Named { child, .. } => pending.push(child),
                _ => {}
            }
        }
        None
    }
}

impl Callable for FuncOp {
    fn has_opaque_calls(&self, ir: &Ir) -> bool {
        let is_settled = match self.linkage(ir) {
            Linkage::Private | Linkage::Internal => true,
            // The linker may add callers, even to a function that the IR calls private.
            Linkage::External => self.as_op().visibility(ir) == opdef::symbols::Visibility::Public,
            _ => false,
        };
        let ty = self.function_type(ir);
        let is_copied = |index| {
            let attrs = self.argument_attrs(ir, index);
            ["llvm.byval", "llvm.inalloca", "llvm.preallocated"].iter().any(|name| attrs.contains(name))
        };
        !is_settled || ty.is_variadic || (0..ty.inputs.len()).any(is_copied)
    }

    fn signature(&self, ir: &Ir) -> FunctionType {
        let ty = self.function_type(ir);
        FunctionType::new(&ty.inputs, ty.returned().as_slice())
    }
}

impl FunctionLike for FuncOp {
    fn set_signature(&self, ir: &mut Ir, signature: FunctionType) {
        assert!(signature.results().len() <= 1, "an 'llvm.func' has at most one result");
        let is_variadic = self.function_type(ir).is_variadic;
        let ty = FuncType { is_variadic, ..FuncType::new(signature.inputs(), signature.results().first().copied()) };
        self.set_function_type(ir, ty);
        // Setting one entry fits its whole list to the new signature.
        self.set_argument_attrs(ir, 0, self.argument_attrs(ir, 0));
        self.set_result_attrs(ir, 0, self.result_attrs(ir, 0));
    }
}

impl Verify for FuncOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let linkage = self.linkage(ir);
        if linkage == Linkage::Common {
            return Err(self.error(ir, "functions cannot have 'common' linkage"));
        }
        if self.is_external(ir) {
            if !matches!(linkage, Linkage::External | Linkage::ExternWeak) {
                return Err(self.error(ir, "external functions must have 'external' or 'extern_weak' linkage"));
            }
            return Ok(());
        }
        if self.no_inline(ir) && self.always_inline(ir) {
            return Err(self.plain_error(ir, "no_inline and always_inline attributes are incompatible"));
        }
        if self.optimize_none(ir) && !self.no_inline(ir) {
            return Err(self.error(ir, "with optimize_none must also be no_inline"));
        }
        Ok(())
    }
}

impl SymbolUser for FuncOp {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
        verify_comdat(ir, symbols, **self, self.comdat(ir))
    }
}

impl VerifyRegions for FuncOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        if let Some(index) = ir.types_of(self.body(ir).arguments(ir)).position(|ty| !is_compatible(ty)) {
            return Err(self.error(ir, format_args!("entry block argument #{index} is not of LLVM type")));
        }
        verify_exception_types(ir, self)?;
        verify_tags(ir, self)
    }
}
