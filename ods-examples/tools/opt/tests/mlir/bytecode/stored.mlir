// Users store bytecode, so these files are never written again. Each was made from `Inputs/sample.mlir` on the standard
// input: by a release of opdef, or by mlir-opt 22 in one version of the format.
// RUN: opdef-opt %S/Inputs/opdef-0.1.mlirbc -allow-unregistered-dialect -mlir-print-debuginfo | FileCheck %s
// RUN: opdef-opt %S/Inputs/mlir-22-v0.mlirbc -allow-unregistered-dialect -mlir-print-debuginfo | FileCheck %s
// RUN: opdef-opt %S/Inputs/mlir-22-v1.mlirbc -allow-unregistered-dialect -mlir-print-debuginfo | FileCheck %s
// RUN: opdef-opt %S/Inputs/mlir-22-v2.mlirbc -allow-unregistered-dialect -mlir-print-debuginfo | FileCheck %s
// RUN: opdef-opt %S/Inputs/mlir-22-v3.mlirbc -allow-unregistered-dialect -mlir-print-debuginfo | FileCheck %s
// RUN: opdef-opt %S/Inputs/mlir-22-v4.mlirbc -allow-unregistered-dialect -mlir-print-debuginfo | FileCheck %s
// RUN: opdef-opt %S/Inputs/mlir-22-v5.mlirbc -allow-unregistered-dialect -mlir-print-debuginfo | FileCheck %s
// RUN: opdef-opt %S/Inputs/mlir-22-v6.mlirbc -allow-unregistered-dialect -mlir-print-debuginfo | FileCheck %s
// RUN: opdef-opt -allow-unregistered-dialect -emit-bytecode < %S/Inputs/sample.mlir \
// RUN:   | opdef-opt -allow-unregistered-dialect -mlir-print-debuginfo -split-input-file | FileCheck %s

// The locations in these files name the standard input, which now has no lines to show.
// RUN: not opdef-opt -allow-unregistered-dialect -p 'builtin.module(func.func(symbol-dce))' < %S/Inputs/mlir-22-v6.mlirbc 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NO-LINE
// NO-LINE: <stdin>:12:3: error:
// NO-LINE-NEXT: note: see current operation

// RUN: not opdef-opt %S/Inputs/opdef-0.1.mlirbc 2>&1 | FileCheck %s --check-prefix=UNREGISTERED
// UNREGISTERED: opdef-0.1.mlirbc:0:0: error: cannot read the bytecode at offset {{[0-9]+}}: 'my.constants' is of an unregistered dialect

// CHECK{LITERAL}: #loc3 = loc("flag")
// CHECK{LITERAL}: #loc4 = loc("<stdin>":12:42)
// CHECK{LITERAL}: #loc6 = loc("<stdin>":14:9)
// CHECK{LITERAL}: #loc17 = loc("<stdin>":26:19)
// CHECK{LITERAL}: module @sample attributes {my.types = [si8, ui128, bf16, f80, f8E5M2, complex<f16>, tuple<index, none>, vector<2x[4]xi1>, tensor<*xf64>, tensor<?x2xf32, "tiled">, memref<4xi8, strided<[2]>, 3>, memref<*xi8, 1>, !my.handle<1>]} {
// CHECK{LITERAL}:   memref.global "private" constant @table : memref<4xi8> = dense_resource<table> loc(#loc1)
// CHECK{LITERAL}:   func.func @pick(%arg0: i1 loc("flag"), %arg1: index loc("<stdin>":12:42)) -> index attributes {my.peer = @sample::@gain} {
// CHECK{LITERAL}:     cf.br ^bb2 loc(#loc5)
// CHECK{LITERAL}:   ^bb1(%0: index loc("<stdin>":14:9)):  // 2 preds: ^bb2, ^bb2
// CHECK{LITERAL}:     %1 = arith.addi %0, %c1 overflow<nsw> : index loc(#loc7)
// CHECK{LITERAL}:     return %1 : index loc(#loc22)
// CHECK{LITERAL}:   ^bb2:  // pred: ^bb0
// CHECK{LITERAL}:     %c1 = arith.constant 1 : index loc(#loc11)
// CHECK{LITERAL}:     %2 = scf.for %arg2 = %c1 to %arg1 step %c1 iter_args(%arg3 = %c1) -> (index) {
// CHECK{LITERAL}:       %3 = arith.muli %arg3, %arg1 : index loc(#loc13)
// CHECK{LITERAL}:       scf.yield %3 : index loc(#loc14)
// CHECK{LITERAL}:     } loc(#loc12)
// CHECK{LITERAL}:     cf.cond_br %arg0, ^bb1(%2 : index), ^bb1(%c1 : index) loc(#loc15)
// CHECK{LITERAL}:   } loc(#loc2)
// CHECK{LITERAL}:   llvm.func @gain(%arg0: f32 loc("<stdin>":26:19)) -> f32 {
// CHECK{LITERAL}:     llvm.return %arg0 : f32 loc(#loc18)
// CHECK{LITERAL}:   } loc(#loc23)
// CHECK{LITERAL}:   "my.constants"() {big = -2 : i100, bits = dense<[true, false, true]> : tensor<3xi1>, few = sparse<[[1], [3]], [7, 8]> : tensor<5xi32>, half = 1.500000e+00 : f16, label = "x" : i8, list = array<i16: -1, 2>, words = dense<["a", "b"]> : tensor<2x!my.word>} : () -> () loc(#loc19)
// CHECK{LITERAL}: } loc(#loc)
// CHECK{LITERAL}: #di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "float", sizeInBits = 32, encoding = DW_ATE_float>
// CHECK{LITERAL}: #di_file = #llvm.di_file<"gain.c" in "/src">
// CHECK{LITERAL}: #loc = loc("<stdin>":8:1)
// CHECK{LITERAL}: #loc1 = loc("<stdin>":10:3)
// CHECK{LITERAL}: #loc2 = loc("<stdin>":12:3)
// CHECK{LITERAL}: #loc5 = loc("<stdin>":13:5)
// CHECK{LITERAL}: #loc7 = loc("sum.py":1:2 to 3:4)
// CHECK{LITERAL}: #loc8 = loc("a.py":1:1)
// CHECK{LITERAL}: #loc9 = loc("b.py":2:2)
// CHECK{LITERAL}: #loc10 = loc("c.py":3:3 to :9)
// CHECK{LITERAL}: #loc11 = loc("<stdin>":18:12)
// CHECK{LITERAL}: #loc12 = loc("<stdin>":19:14)
// CHECK{LITERAL}: #loc13 = loc("<stdin>":20:15)
// CHECK{LITERAL}: #loc14 = loc("<stdin>":21:7)
// CHECK{LITERAL}: #loc15 = loc("<stdin>":23:5)
// CHECK{LITERAL}: #loc16 = loc("gain.c":3:1)
// CHECK{LITERAL}: #loc18 = loc("<stdin>":27:5)
// CHECK{LITERAL}: #loc19 = loc("<stdin>":30:3)
// CHECK{LITERAL}: #di_compile_unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #di_file, isOptimized = true, emissionKind = Full>
// CHECK{LITERAL}: #di_subroutine_type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #di_basic_type, #di_basic_type>
// CHECK{LITERAL}: #loc20 = loc("inner"(#loc8))
// CHECK{LITERAL}: #loc21 = loc(fused<"why">[#loc9, #loc10])
// CHECK{LITERAL}: #di_subprogram = #llvm.di_subprogram<compileUnit = #di_compile_unit, scope = #di_file, name = "gain", line = 3, subprogramFlags = Definition, type = #di_subroutine_type>
// CHECK{LITERAL}: #loc22 = loc(callsite(#loc20 at #loc21))
// CHECK{LITERAL}: #loc23 = loc(fused<#di_subprogram>[#loc16])
// CHECK{LITERAL}: {-#
// CHECK{LITERAL}:   dialect_resources: {
// CHECK{LITERAL}:     builtin: {
// CHECK{LITERAL}:       table: "0x0800000001020304"
// CHECK{LITERAL}:     }
// CHECK{LITERAL}:   },
// CHECK{LITERAL}:   external_resources: {
// CHECK{LITERAL}:     my_tool: {
// CHECK{LITERAL}:       on: true,
// CHECK{LITERAL}:       note: "kept",
// CHECK{LITERAL}:       raw: "0x02000000FF"
// CHECK{LITERAL}:     }
// CHECK{LITERAL}:   }
// CHECK{LITERAL}: #-}
