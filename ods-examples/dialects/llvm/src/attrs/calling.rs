//! How functions are called.

use opdef::prelude::*;

/// A calling convention. Each has the number that LLVM gives it, and `C` is that of the target's C compiler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64, mnemonic = "cconv", summary = "LLVM Calling Convention specification")]
#[expect(missing_docs, reason = "the enum explains its cases")]
pub enum CConv {
    #[keyword = "ccc"]
    C = 0,
    #[keyword = "fastcc"]
    Fast = 8,
    #[keyword = "coldcc"]
    Cold = 9,
    #[keyword = "cc_10"]
    Ghc = 10,
    #[keyword = "cc_11"]
    HiPe = 11,
    #[keyword = "anyregcc"]
    AnyReg = 13,
    #[keyword = "preserve_mostcc"]
    PreserveMost = 14,
    #[keyword = "preserve_allcc"]
    PreserveAll = 15,
    #[keyword = "swiftcc"]
    Swift = 16,
    #[keyword = "cxx_fast_tlscc"]
    CxxFastTls = 17,
    #[keyword = "tailcc"]
    Tail = 18,
    #[keyword = "cfguard_checkcc"]
    CfGuardCheck = 19,
    #[keyword = "swifttailcc"]
    SwiftTail = 20,
    #[keyword = "x86_stdcallcc"]
    X86StdCall = 64,
    #[keyword = "x86_fastcallcc"]
    X86FastCall = 65,
    #[keyword = "arm_apcscc"]
    ArmApcs = 66,
    #[keyword = "arm_aapcscc"]
    ArmAapcs = 67,
    #[keyword = "arm_aapcs_vfpcc"]
    ArmAapcsVfp = 68,
    #[keyword = "msp430_intrcc"]
    Msp430Intr = 69,
    #[keyword = "x86_thiscallcc"]
    X86ThisCall = 70,
    #[keyword = "ptx_kernelcc"]
    PtxKernel = 71,
    #[keyword = "ptx_devicecc"]
    PtxDevice = 72,
    #[keyword = "spir_funccc"]
    SpirFunc = 75,
    #[keyword = "spir_kernelcc"]
    SpirKernel = 76,
    #[keyword = "intel_ocl_bicc"]
    IntelOclBi = 77,
    #[keyword = "x86_64_sysvcc"]
    X86_64SysV = 78,
    #[keyword = "win64cc"]
    Win64 = 79,
    #[keyword = "x86_vectorcallcc"]
    X86VectorCall = 80,
    #[keyword = "hhvmcc"]
    Hhvm = 81,
    #[keyword = "hhvm_ccc"]
    HhvmC = 82,
    #[keyword = "x86_intrcc"]
    X86Intr = 83,
    #[keyword = "avr_intrcc"]
    AvrIntr = 84,
    #[keyword = "avr_builtincc"]
    AvrBuiltin = 86,
    #[keyword = "amdgpu_vscc"]
    AmdgpuVs = 87,
    #[keyword = "amdgpu_gscc"]
    AmdgpuGs = 88,
    #[keyword = "amdgpu_cscc"]
    AmdgpuCs = 90,
    #[keyword = "amdgpu_kernelcc"]
    AmdgpuKernel = 91,
    #[keyword = "x86_regcallcc"]
    X86RegCall = 92,
    #[keyword = "amdgpu_hscc"]
    AmdgpuHs = 93,
    #[keyword = "msp430_builtincc"]
    Msp430Builtin = 94,
    #[keyword = "amdgpu_lscc"]
    AmdgpuLs = 95,
    #[keyword = "amdgpu_escc"]
    AmdgpuEs = 96,
    #[keyword = "aarch64_vectorcallcc"]
    AArch64VectorCall = 97,
    #[keyword = "aarch64_sve_vectorcallcc"]
    AArch64SveVectorCall = 98,
    #[keyword = "wasm_emscripten_invokecc"]
    WasmEmscriptenInvoke = 99,
    #[keyword = "amdgpu_gfxcc"]
    AmdgpuGfx = 100,
    #[keyword = "m68k_intrcc"]
    M68kIntr = 101,
}

/// Whether a call reuses the frame of its caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64, mnemonic = "tailcallkind", summary = "LLVM Calling Convention specification")]
pub enum TailCallKind {
    /// The optimizer decides.
    None = 0,
    /// It must not.
    #[keyword = "notail"]
    NoTail = 3,
    /// It must.
    #[keyword = "musttail"]
    MustTail = 2,
    /// It may, as the callee does not touch that frame.
    Tail = 1,
}

/// The syntax of inline assembly for x86.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(width = 64, summary = "ATT (0) or Intel (1) asm dialect")]
pub enum AsmDialect {
    /// That of AT&T.
    Att,
    /// That of Intel.
    Intel,
}
