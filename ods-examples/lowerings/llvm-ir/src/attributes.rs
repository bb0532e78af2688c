//! The attributes of functions, calls, arguments and results. Each is written after a space.

use opdef::attributes::ArrayAttr;
use opdef::prelude::*;
use opdef_llvm::{
    CConv, ConstantRangeAttr, FramePointerKind, MemoryEffectsAttr, ModRef, TargetFeaturesAttr, UwTableKind, VScaleRangeAttr,
};

use crate::module::{Exporter, is_for_a_target};
use crate::refusal;
use crate::text::{alignment, quoted};

/// The attributes of a function that LLVM spells as a bare keyword. It takes any other name as a string.
const KEYWORDS: &str = "\
    alwaysinline builtin cold convergent coro_elide_safe coro_only_destroy_when_complete \
    disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable inlinehint jumptable minsize \
    mustprogress naked nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate nofree \
    noimplicitfloat noinline nomerge nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds \
    nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize \
    presplitcoroutine returns_twice safestack sanitize_address sanitize_alloc_token sanitize_hwaddress \
    sanitize_memory sanitize_memtag sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking \
    sanitize_thread sanitize_type shadowcallstack skipprofile speculatable speculative_load_hardening ssp sspreq \
    sspstrong strictfp uwtable willreturn";

/// The attributes of a function or a call that are a flag in MLIR.
const FLAGS: [(&str, &str); 15] = [
    ("always_inline", "alwaysinline"),
    ("convergent", "convergent"),
    ("inline_hint", "inlinehint"),
    ("no_inline", "noinline"),
    ("no_unwind", "nounwind"),
    ("optimize_none", "optnone"),
    ("will_return", "willreturn"),
    ("arm_streaming", "\"aarch64_pstate_sm_enabled\""),
    ("arm_locally_streaming", "\"aarch64_pstate_sm_body\""),
    ("arm_streaming_compatible", "\"aarch64_pstate_sm_compatible\""),
    ("arm_new_za", "\"aarch64_new_za\""),
    ("arm_in_za", "\"aarch64_in_za\""),
    ("arm_out_za", "\"aarch64_out_za\""),
    ("arm_inout_za", "\"aarch64_inout_za\""),
    ("arm_preserves_za", "\"aarch64_preserves_za\""),
];

/// The attributes of a function or a call, which both take from the properties of `op`.
pub(crate) fn of_function(ir: &Ir, op: Op) -> Result<String> {
    let mut text = String::new();
    for (name, value) in op.inherent_attrs(ir) {
        match name.as_str() {
            "passthrough" => text += &passthrough(value.cast().map_or(&[], ArrayAttr::elements))?,
            name => text.extend(of_property(name, value).map(|attribute| format!(" {attribute}"))),
        }
    }
    Ok(text)
}

/// The attribute that a property stands for, if it stands for one.
fn of_property(name: &str, value: Attribute) -> Option<String> {
    let pair = |value: &[u8]| format!("\"{}\"={}", name.replace('_', "-"), quoted(value));
    Some(match name {
        "denormal_fp_math" | "denormal_fp_math_f32" | "fp_contract" | "instrument_function_entry"
        | "instrument_function_exit" | "prefer_vector_width" | "reciprocal_estimates" | "target_cpu" | "tune_cpu" => {
            pair(value.as_str()?.bytes())
        }
        "no_infs_fp_math" | "no_nans_fp_math" | "no_signed_zeros_fp_math" => {
            pair(value.cast::<bool>()?.to_string().as_bytes())
        }
        "frame_pointer" => pair(FramePointerKind::read(value)?.keyword().as_bytes()),
        "target_features" => {
            let features: Vec<_> = value.cast::<TargetFeaturesAttr>()?.features.iter().map(|name| name.bytes()).collect();
            pair(&features.join(&b','))
        }
        "uwtable_kind" => {
            format!("uwtable({})", UwTableKind::read(value).filter(|&kind| kind != UwTableKind::None)?.keyword())
        }
        "vscale_range" => {
            let VScaleRangeAttr { min, max } = value.cast()?;
            format!("vscale_range({},{})", min.to_i64(), max.to_i64())
        }
        "memory_effects" => memory(value.cast()?),
        _ => FLAGS.iter().find(|&&(flag, _)| flag == name)?.1.to_owned(),
    })
}

fn memory(effects: MemoryEffectsAttr) -> String {
    let kinds = [
        ("argmem", effects.arguments),
        ("inaccessiblemem", effects.inaccessible),
        ("errnomem", effects.errno),
        ("target_mem0", effects.target0),
        ("target_mem1", effects.target1),
    ];
    let mut text = format!("memory({}", effects.other.keyword());
    for (kind, access) in kinds.into_iter().filter(|&(_, access)| access != effects.other) {
        text += &format!(", {kind}: {}", ModRef::keyword(access));
    }
    text + ")"
}

/// Attributes that are each a name, or a pair of a name and a value.
pub(crate) fn passthrough(attrs: &[Attribute]) -> Result<String> {
    let mut text = String::new();
    for attr in attrs {
        let unknown = || refusal(format_args!("the passthrough attribute '{attr}'"));
        let parts = attr.cast().map_or(std::slice::from_ref(attr), |pair: ArrayAttr| pair.elements());
        let parts: Vec<_> = parts.iter().map(|part| part.as_str()).collect::<Option<_>>().ok_or_else(unknown)?;
        let is_keyword = |name: Str| KEYWORDS.split(' ').any(|keyword| keyword == name.as_str());
        let attribute = match *parts {
            [name] if is_keyword(name) => name.to_string(),
            [name] => quoted(name),
            [name, value] => match (name.as_str(), value.parse::<u32>()) {
                ("alignstack", Ok(bytes)) => format!("alignstack({bytes})"),
                ("uwtable", Ok(1)) => "uwtable(sync)".to_owned(),
                ("uwtable", Ok(2)) => "uwtable(async)".to_owned(),
                // These are hints, in an encoding of LLVM's own.
                ("allockind" | "allocsize" | "memory" | "vscale_range", _) => continue,
                _ if is_keyword(name) => return Err(unknown()),
                _ => format!("{}={}", quoted(name), quoted(value)),
            },
            _ => return Err(unknown()),
        };
        text += &format!(" {attribute}");
    }
    Ok(text)
}

pub(crate) fn calling_convention(convention: CConv) -> String {
    if convention == CConv::C { String::new() } else { format!(" cc {}", convention.value()) }
}

impl Exporter<'_> {
    /// The attributes at `index` in the list `arg_attrs` or `res_attrs` of `op`.
    pub(crate) fn parameter_attrs(&mut self, op: Op, list: &str, index: usize) -> Result<String> {
        let attrs = op.attr(self.ir, list).and_then(|list| list.cast::<ArrayAttr>()?.elements().get(index)?.cast());
        let mut text = String::new();
        for (name, value) in attrs.unwrap_or(Dictionary::empty()) {
            let unknown = || refusal(format_args!("the attribute '{name}'"));
            match name.strip_prefix("llvm.") {
                Some(keyword) => text += &self.parameter_attr(keyword, value)?.ok_or_else(unknown)?,
                None if is_for_a_target(name) => return Err(unknown()),
                None => {}
            }
        }
        Ok(text)
    }

    fn parameter_attr(&mut self, name: &str, value: Attribute) -> Result<Option<String>> {
        Ok(match name {
            "allocalign" | "allocptr" | "dead_on_return" | "dead_on_unwind" | "inreg" | "nest" | "noalias" | "nofree"
            | "nonnull" | "noundef" | "readnone" | "readonly" | "returned" | "signext" | "writable" | "writeonly"
            | "zeroext" => Some(format!(" {name}")),
            "nocapture" => Some(" captures(none)".to_owned()),
            "byref" | "byval" | "elementtype" | "inalloca" | "preallocated" | "sret" => match value.cast() {
                Some(ty) => Some(format!(" {name}({})", self.types.text(ty)?)),
                None => None,
            },
            "align" if value.as_i64().is_some() => Some(alignment(" ", value.as_i64())?),
            "alignstack" | "dereferenceable" | "dereferenceable_or_null" => match value.as_i64() {
                Some(0) => Some(String::new()),
                bytes => bytes.map(|bytes| format!(" {name}({})", bytes.cast_unsigned())),
            },
            "range" => value.cast().map(|ConstantRangeAttr { lower, upper }| match lower == upper {
                true => String::new(),
                false => format!(" range(i{} {}, {})", lower.value().width(), lower.value(), upper.value()),
            }),
            "nofpclass" | "workgroup_attribution" => Some(String::new()),
            _ => None,
        })
    }
}
