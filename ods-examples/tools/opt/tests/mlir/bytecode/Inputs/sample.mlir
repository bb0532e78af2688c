#id = distinct[0]<>
#file = #llvm.di_file<"gain.c" in "/src">
#float = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "float", sizeInBits = 32, encoding = DW_ATE_float>
#unit = #llvm.di_compile_unit<id = #id, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = true, emissionKind = Full>
#signature = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #float, #float>
#gain = #llvm.di_subprogram<compileUnit = #unit, scope = #file, name = "gain", line = 3, subprogramFlags = Definition, type = #signature>

module @sample attributes {my.types = [si8, ui128, bf16, f80, f8E5M2, complex<f16>, tuple<index, none>, vector<2x[4]xi1>,
    tensor<*xf64>, tensor<?x2xf32, "tiled">, memref<4xi8, strided<[2]>, 3>, memref<*xi8, 1>, !my.handle<1>]} {
  memref.global "private" constant @table : memref<4xi8> = dense_resource<table>

  func.func @pick(%flag: i1 loc("flag"), %n: index) -> index attributes {my.peer = @sample::@gain} {
    cf.br ^start
  ^exit(%result: index):
    %sum = arith.addi %result, %one overflow<nsw> : index loc("sum.py":1:2 to 3:4)
    return %sum : index loc(callsite("inner"("a.py":1:1) at fused<"why">["b.py":2:2, "c.py":3:3 to :9]))
  ^start:
    %one = arith.constant 1 : index
    %total = scf.for %i = %one to %n step %one iter_args(%so_far = %one) -> index {
      %next = arith.muli %so_far, %n : index
      scf.yield %next : index
    }
    cf.cond_br %flag, ^exit(%total : index), ^exit(%one : index)
  }

  llvm.func @gain(%x: f32) -> f32 {
    llvm.return %x : f32
  } loc(fused<#gain>["gain.c":3:1])

  "my.constants"() {bits = dense<[true, false, true]> : tensor<3xi1>, big = -2 : i100, half = 1.5 : f16,
    list = array<i16: -1, 2>, few = sparse<[[1], [3]], [7, 8]> : tensor<5xi32>, label = "x" : i8,
    words = dense<["a", "b"]> : tensor<2x!my.word>} : () -> ()
}

{-#
  dialect_resources: { builtin: { table: "0x0800000001020304" } },
  external_resources: { my_tool: { on: true, note: "kept", raw: "0x02000000FF" } }
#-}
