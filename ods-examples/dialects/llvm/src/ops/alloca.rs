//! Allocating on the stack.

use opdef::prelude::*;
use opdef_slots::{DestructurableSlot, PromotableSlot};

use crate::constraints::Pointer;
use crate::types::is;
use crate::{PointerType, TargetExtType};

/// Makes room for some values in the frame of the function, until that returns.
///
/// ```mlir
/// llvm.func @scratch(%count: i64) {
///   %buffer = llvm.alloca %count x f32 {alignment = 16} : (i64) -> !llvm.ptr
///   llvm.return
/// }
/// ```
#[op(traits = [MemAlloc<res, AutomaticAllocationScopeResource>], interfaces = [PromotableSlot, DestructurableSlot])]
pub struct AllocaOp {
    /// How many values.
    #[name = "arraySize"]
    array_size: Operand<AnySignlessInteger>,
    /// What the address is a multiple of. By default, the alignment of the type.
    alignment: Option<Attr<I64Attr>>,
    /// The type of each value.
    elem_type: Attr<TypeAttr>,
    /// Whether the memory holds the arguments of a call.
    inalloca: Flag,
    res: OpResult<Pointer>,
}

impl Verify for AllocaOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.elem_type(ir).cast::<TargetExtType>().is_some_and(|target| !target.fits_in_memory()) {
            return Err(self.error(ir, "this target extension type cannot be used in alloca"));
        }
        Ok(())
    }
}

impl Syntax for AllocaOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        if p.eat("inalloca") {
            state.set_attr("inalloca", Attribute::unit());
        }
        let count = p.operand()?;
        p.expect("x")?;
        let element = p.ty()?;
        let mut attrs = p.optional_dictionary()?.unwrap_or_default();
        p.expect(":")?;
        let type_location = p.location();
        let signature = p.ty()?.cast::<FunctionType>();

        match attrs.get("alignment").map(Attribute::cast::<IntegerAttr>) {
            Some(None) => return Err(p.error_at(p.name_location(), "expected integer alignment")),
            Some(Some(alignment)) if alignment.value().is_zero() => attrs = attrs.without("alignment"),
            _ => {}
        }
        let Some((&[count_type], &[result])) = signature.map(|ty| (ty.inputs(), ty.results())) else {
            return Err(p.error_at(type_location, "expected trailing function type with one argument and one result"));
        };
        state.add_operands([p.resolve(count, count_type)?]).add_result_types([result]);
        if is::<PointerType>(result) {
            state.set_attr("elem_type", element);
        }
        p.add_new_attrs(state, attrs)
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter<'_>) {
        p.text(if self.inalloca(ir) { " inalloca " } else { " " });
        p.value(self.array_size(ir)).text(" x ").ty(self.elem_type(ir));
        let no_alignment = if self.alignment(ir) == Some(0) { "alignment" } else { "" };
        p.attr_dict(*self, &["elem_type", "inalloca", no_alignment]);
        p.text(" : ").function_type(self.operand_types(ir), self.result_types(ir));
    }
}
