// RUN: opdef-opt %s -lower-to-llvm -mlir-to-llvmir | FileCheck %s

#file = #llvm.di_file<"sum.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#outer = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "outer", file = #file, line = 1, subprogramFlags = Definition>
#inner = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, name = "inner", file = #file, line = 20, subprogramFlags = Definition>
#block = #llvm.di_lexical_block<scope = #outer, line = 2, column = 3>

// CHECK: define i32 @outer(i32 %v0) !dbg ![[OUTER:[0-9]+]] {
func.func @outer(%x: i32) -> i32 {
  // CHECK: add i32 %v0, %v0, !dbg ![[IN_BLOCK:[0-9]+]]
  %0 = arith.addi %x, %x : i32 loc(fused<#block>["sum.c":3:5])
  // CHECK: mul i32 %v1, %v1, !dbg ![[INLINED:[0-9]+]]
  %1 = arith.muli %0, %0 : i32 loc(callsite(fused<#inner>["sum.c":21:2] at "sum.c":4:7))
  // CHECK: ret i32 %v2, !dbg ![[NOWHERE:[0-9]+]]
  return %1 : i32 loc(unknown)
} loc(fused<#outer>["sum.c":1:1])

// CHECK: define void @plain() {
// CHECK-NOT: !dbg
func.func @plain() {
  return
}

// CHECK: !llvm.dbg.cu = !{![[UNIT:[0-9]+]]}
// CHECK: ![[UNIT]] = distinct !DICompileUnit({{.*}}emissionKind: LineTablesOnly)
// CHECK: ![[OUTER]] = distinct !DISubprogram(name: "outer"
// CHECK: ![[BLOCK:[0-9]+]] = distinct !DILexicalBlock(scope: ![[OUTER]], line: 2, column: 3)
// CHECK: ![[IN_BLOCK]] = !DILocation(line: 3, column: 5, scope: ![[BLOCK]])
// CHECK: ![[CALL:[0-9]+]] = !DILocation(line: 4, column: 7, scope: ![[OUTER]])
// CHECK: ![[INNER:[0-9]+]] = distinct !DISubprogram(name: "inner"
// CHECK: ![[INLINED]] = !DILocation(line: 21, column: 2, scope: ![[INNER]], inlinedAt: ![[CALL]])
// CHECK: ![[NOWHERE]] = !DILocation(line: 0, scope: ![[OUTER]])
// CHECK: !{i32 2, !"Debug Info Version", i32 3}
