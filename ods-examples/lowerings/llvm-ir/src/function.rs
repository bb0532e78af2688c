//! The first line of a function.

use opdef::prelude::*;
use opdef_llvm::{FuncOp, Linkage};

use crate::attributes::{calling_convention, of_function};
use crate::body::Body;
use crate::globals::{linker_keywords, placement, unnamed_addr};
use crate::lines::Lines;
use crate::module::Exporter;
use crate::refusal;
use crate::text::{identifier, list, quoted, when};

impl Exporter<'_> {
    pub(crate) fn function(&mut self, function: FuncOp) -> Result<String> {
        let ir = self.ir;
        let signature = self.signature(function)?;
        let attachments = self.attachments(function)?;
        if function.is_external(ir) {
            return Ok(format!("declare{attachments}{signature}\n"));
        }
        if function.linkage(ir) == Linkage::ExternWeak {
            return Err(refusal("the body of a function with 'extern_weak' linkage"));
        }

        let mut text = format!("define{signature}");
        if let Some(personality) = function.personality(ir) {
            text += &format!(" personality ptr {}", identifier('@', personality)?);
        }
        text += &attachments;
        let lines = Lines::new(self, function);
        if let Some(lines) = &lines {
            text += &format!(" !dbg !{}", lines.subprogram());
        }
        Ok(format!("{text} {{\n{}}}\n", Body::new(self, function.body(ir), lines).write()?))
    }

    fn signature(&mut self, function: FuncOp) -> Result<String> {
        let ir = self.ir;
        let ty = function.function_type(ir);
        let has_body = !function.is_external(ir);
        let mut inputs = list(ty.inputs.iter().enumerate(), |(index, &input)| {
            let name = if has_body { format!(" %v{index}") } else { String::new() };
            Ok(format!("{}{}{name}", self.types.text(input)?, self.parameter_attrs(*function, "arg_attrs", index)?))
        })?;
        inputs += when(ty.is_variadic, if ty.inputs.is_empty() { "..." } else { ", ..." });

        let mut text = linker_keywords(ir, *function);
        text += &calling_convention(function.cconv(ir));
        text += &self.parameter_attrs(*function, "res_attrs", 0)?;
        text += &format!(" {} {}({inputs})", self.types.text(ty.result)?, identifier('@', function.sym_name(ir))?);
        text += &unnamed_addr(ir, *function);
        text += &of_function(ir, *function)?;
        // A declaration is in no group.
        let comdat = function.comdat(ir).filter(|_| has_body);
        text += &placement(" ", function.section(ir), comdat, function.alignment(ir))?;
        if let Some(collector) = function.garbage_collector(ir) {
            text += &format!(" gc {}", quoted(collector));
        }
        Ok(text)
    }

    /// The metadata that says how a kernel must be launched.
    fn attachments(&mut self, function: FuncOp) -> Result<String> {
        let ir = self.ir;
        let sub_group_size = function.intel_reqd_sub_group_size(ir).map(|size| [size]);
        let sizes = [
            ("reqd_work_group_size", function.reqd_work_group_size(ir)),
            ("intel_reqd_sub_group_size", sub_group_size.as_ref().map(|size| &size[..])),
        ];
        let mut text = String::new();
        for (name, sizes) in sizes {
            if let Some(sizes) = sizes {
                text += &format!(" !{name} !{}", self.metadata.tuple(&list(sizes, |size| Ok(format!("i32 {size}")))?));
            }
        }
        Ok(text)
    }
}
