//! A container that guarantees normal forms.

use opdef::prelude::*;

use crate::normal_forms::verify_forms;
use crate::{Failure, GuaranteesNormalForms, NormalForm};

/// Holds payload IR, and is valid only while it has some [normal forms](NormalForm).
///
/// It is no symbol table, so functions need a module inside it.
///
/// ```mlir
/// transform.payload attributes {normal_forms = []} {
///   builtin.module {
///     func.func private @kernel()
///   }
/// }
/// ```
#[op(
    traits = [NoTerminator, NoRegionArguments, SingleBlock],
    interfaces = [GuaranteesNormalForms],
    format = "attr-dict-with-keyword $body"
)]
pub struct PayloadOp {
    /// The forms, each of another kind.
    normal_forms: Attr<ArrayAttr>,
    /// The IR.
    body: Region<SizedRegion<1>>,
}

impl GuaranteesNormalForms for PayloadOp {
    fn guaranteed_forms(&self, ir: &Ir) -> &'static [Attribute] {
        self.normal_forms(ir)
    }
}

impl Verify for PayloadOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_forms(self.normal_forms(ir)).map_err(|error| error.or_at(self.location(ir)))
    }
}

impl VerifyRegions for PayloadOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let forms = self.normal_forms(ir).iter().filter_map(|form| form.interface::<dyn NormalForm>());
        let outcome = Failure::worst(forms.map(|form| form.check_op(ir, *self)));
        outcome.map_err(|failure| failure.into_diagnostic().or_at(self.location(ir)))
    }
}
