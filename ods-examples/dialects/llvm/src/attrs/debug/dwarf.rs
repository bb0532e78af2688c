//! The names of DWARF's constants. An attribute holds the name, which is also what LLVM IR spells.

use opdef::parametric::Parameter;
use opdef::prelude::*;
use opdef::syntax::Parser;

/// Declares parameters that are a keyword: a prefix, and then a name that passes a test.
macro_rules! keywords {
    ($($(#[$doc:meta])* $name:ident: $noun:literal = $prefix:literal + $is_known:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(pub Str);

        impl $name {
            pub(super) fn parse(p: &mut Parser<'_>) -> Result<Self> {
                let start = p.location();
                let keyword = p.keyword()?;
                let is_known: fn(&str) -> bool = $is_known;
                if !keyword.strip_prefix($prefix).is_some_and(is_known) {
                    return Err(p.error_at(start, format_args!("invalid debug info debug info {} name: {keyword}", $noun)));
                }
                Ok(Self(keyword.into()))
            }
        }

        impl Parameter for $name {
            const DEF: &'static AttrConstraintDef = &<StrAttr as AttrConstraint>::DEF.spelled(AttrSyntax::Custom {
                starts: Starts::ALL,
                parse: &|p| Self::parse(p).map(Self::encode),
                print: &|p, attr| _ = p.keyword_or_string(attr.as_str().unwrap_or_default()),
            });

            fn encode(self) -> Attribute {
                Attribute::string(self.0)
            }

            fn decode(attr: Attribute) -> Option<Self> {
                attr.as_str().map(Self)
            }

            fn placeholder() -> Self {
                Self(Str::EMPTY)
            }
        }
    )*};
}

keywords! {
    /// What kind of thing a node describes, such as `DW_TAG_member`.
    DwarfTag: "tag" = "DW_TAG_" + |name| is_in(TAGS, name);
    /// A source language, such as `DW_LANG_Rust`.
    DwarfLanguage: "language" = "DW_LANG_" + |name| is_in(LANGUAGES, name);
    /// How to read the bits of a basic type, such as `DW_ATE_signed`.
    DwarfEncoding: "encoding" = "DW_ATE_" + |name| is_in(ENCODINGS, name);
    /// A calling convention, such as `DW_CC_normal`.
    DwarfConvention: "calling convention" = "DW_CC_" + |name| is_in(CONVENTIONS, name);
    /// A step of an expression, such as `DW_OP_deref`.
    DwarfOperation: "operation encoding" = "DW_OP_" + |name| is_in(OPERATIONS, name) || is_numbered(name);
}

fn is_in(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

/// The operations that come in 32 variants.
fn is_numbered(name: &str) -> bool {
    ["lit", "reg", "breg"].iter().any(|stem| name.strip_prefix(stem).is_some_and(|n| matches!(n.parse(), Ok(0_u8..32))))
}

/// In the order of their numbers, from 1.
pub(super) const ENCODINGS: &str = "\
    address boolean complex_float float signed signed_char unsigned unsigned_char imaginary_float packed_decimal \
    numeric_string edited signed_fixed unsigned_fixed decimal_float UTF UCS ASCII";

const TAGS: &str = "\
    access_declaration array_type atomic_type base_type cH3 call_site call_site_parameter catch_block class_template \
    class_typDW_TAG_inlined_sDW_TAG_volatile_DW_TAG_rvalue_resite class_type coarray_type common_block \
    common_inclusion common_inlags compile_unit condition const_type constant dwarf_procedure dynamic_type entry_poiD \
    W_TAG_subrange_DW_TAG_access_deDW_TAG_thrown_ty_GNU_const_indexDW_ATE_HP_compleDW_LANG_Mips_AssDW_CC_LLVM_Presen \
    entry_point enumeration_type enumerator fH3 file_type formal_parameter format_label friend function_template \
    generic_sDW_TAG_dynamic_ttemplate generic_subrange immutable_type imported_declaration imported_module \
    imported_unit inheritance inlined_subroutine interface_type lH3 label lexical_block mH3 member module nH3 \
    namelist namelist_item namespace null packed_type partial_unit pointer_tDW_TAG_enumeratitype pointer_type \
    ptr_to_member_type reference_type restrict_type rvalue_reference_type sH3 set_type shared_type skeleton_unit \
    string_type structure_type subprogram subrange_type subroutine_type tH3 template_alias template_type_parameter \
    template_value_parameter thrown_type try_block type_unit typedef union_type unspecified_parameters \
    unspecified_type vH3 variable variant variant_part volatile_type with_stmt ALTIUM_circ_type ALTIUM_mwa_circ_type \
    ALTIUM_rev_carry_type ALTIUM_rom APPLE_property \
    APPLE_prorect_inheritanceDW_OP_LLVM_impliDW_ATE_packed_deDW_CC_pass_by_re BORLAND_Delphi_dynamic_array \
    BORLAND_Delphi_set BORLAND_Delphi_string BORLAND_Delphi_variant BORLAND_property GHS_namespace \
    GHS_template_templ_param GHS_using_declaration GHS_using_namespace GNU_BINCL GNU_EINCL GNU_call_site \
    GNU_call_site_parameter GNU_formal_parameter_pack GNU_template_parameter_pack GNU_template_template_param \
    LLVM_annotation LLVM_ptrauth_type MIPS_loop MIPS_loopDW_TAG_SUN_strucDW_OP_implicit_vt8 PGI_interface_block \
    PGI_kanjiDW_OP_entry_valuge PGI_kanji_type SH SUN_class_template SUN_codeflags SUN_dtor SUN_dtor_info \
    SUN_f90_interface SUN_fortran_vax_structure SUN_function_template SUN_hi \
    SUN_indirDW_TAG_PGI_interDW_OP_GNU_addr_ixtract_bits_sextDW_LANG_Assemblyy SUN_indirect_inheritance \
    SUN_memop_info \
    SUN_omp_c_LLVM_annotationBORLAND_propertyDW_OP_xderef_sizOP_WASM_locationDW_ATE_HP_floathDW_LANG_RenderScC \
    SUN_omp_child_func SUN_rtti_descriptor SUN_struct_template SUN_union_template UPC_relaxed UPC_shared_type \
    UPC_strict_type";

const LANGUAGES: &str = "\
    A Ada2005 Ada2012 Ada83 Ada95 Assembly BLISS BORLAND_DW_CC_BORLAND_sa BORLAND_Delphi C C11 C17 C89 C99 \
    CPP_for_OpenCL C_plus_plus C_plus_plus_03 C_plus_plus_11 C_plus_plus_14 C_plus_plus_17 C_plus_plus_20 C_sharp \
    Cobol74 Cobol85 Crystal D Dylan Fortran03 Fortran08 Fortran0plus Fortran18 Fortran77 Fortran90 Fortran95 GLSL \
    GLSL_ES GOOGLE_RenderScript Go H9 HIP HLSL Haskell Hylo I9E Java Julia Kotlin Metal Mips_Assembler Modula2 \
    Modula3 Mojo Move OCaml ObjC ObjC_plus_plus OpenCL OpenCL_CPP PLI Pascal83 Python RenderScript Ruby Rust SYCL \
    Swift UPC Zig";

const CONVENTIONS: &str = "\
    noH nocall normal pass_by_reference pass_by_value prH3 program BORLAND_fastcall BORLAND_msfastcall \
    BORLAND_msreturn BORLAND_pascal BORLAND_safecall BORLAND_stdcall BORLAND_thiscall GDB_IBM_OpenCL \
    GNU_borland_fastcall_i386 GNU_renesas_sh LLVM_AAPCS LLVM_AAPCS_VFP LLVM_DeviceKernel LLVM_IntelOclBicc \
    LLVM_M68kRTD LLVM_PreserveAll LLVM_PreserveMost LLVM_PreserveNone LLVM_RISCVVLSCall LLVM_RISCVVectorCall \
    LLVM_SpirFunction LLVM_Swift LLVM_SwiftTail LLVM_Win64 LLVM_X86RegCall LLVM_X86Restrp LLVM_X86_64SysV \
    LLVM_vectorcall LLfH";

const OPERATIONS: &str = "\
    abH3 abs adH3 addr addrx anH3 and biL3 bit_piece brH3 brL bra bregx caH call2 call4 call_frame_cfa call_ref coH \
    coH3 const1s const1u const2s const2u const4s const4u const8s const8u const_type consts constu constx convert deH3 \
    deref deref_size deref_type diH3 div drH3 drop duH3 dup entry_value eq eqH9 fbH3 fbreg \
    form_tls_aDW_OP_const_typeread_num form_tls_address ge geH9 gt gtH9 implicit_pointer implicit_value le leH9 liH3 \
    liL lt ltH9 miH3 minus moH3 mod muH3 mul ne neH3 neH9 neg noH3 nop not or orH9 ovH3 over piH3 pick piece plH3 \
    plus plus_uconsDW_OP_LLVM_fragmG_C_plus_plus_17DW_LNAME_Crystal_BORLAND_stdcall plus_uconst push_object_address \
    reH reH3 reL regval_type regx reinterpret roH3 rot shH shH3 shl shr shra skH3 skip stack_value swH3 swap xdH3 \
    xderef xderef_size xderef_type xoH3 xor APPLE_uninit GNU_addr_index GNU_const_index GNU_entry_value \
    GNU_implicit_pointer GNU_push_tls_address HP HPL3 HP_fltconst4 HP_fltconst8 HP_is_value HP_mod_range HP_tls \
    HP_unmod_range INTEL_bit_piece LLH3 LLL3 LLVM_arg LLVM_aspace_bregx LLVM_bit_offset LLVM_call_frame_entry_reg \
    LLVM_convert LLVM_entry_value LLVM_extend LLVM_extract_bits_sext LLVM_extract_bits_zext LLVM_form_aspace_address \
    LLVM_fragment LLVM_implicit_pointer LLVM_nop LLVM_offset LLVM_offset_uconst LLVM_piece_end LLVM_push_lane \
    LLVM_select_bit_piece LLVM_tag_offset LLVM_undefined LLfH \
    PGI_omp_thDW_ATE_unsigned_DW_VIRTUALITY_noCINFO_start_file PGI_omp_thread_num WASM_location WASM_location_int";
