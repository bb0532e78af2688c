// RUN: opdef-opt %s | FileCheck %s
// RUN: opdef-opt %s -mlir-print-op-generic | opdef-opt | FileCheck %s

// CHECK-DAG: #di_file = #llvm.di_file<"sum.c" in "/src">
// CHECK-DAG: #llvm.di_composite_type<recId = distinct[{{.}}]<>, isRecSelf = true>
// CHECK-DAG: flags = "Public|TypePassByValue", elements = #di_derived_type, #llvm.di_subrange<count = 4 : i64>>
// CHECK-DAG: sourceLanguage = DW_LANG_C11, file = #di_file, isOptimized = true, emissionKind = Full, nameTableKind = GNU>
// CHECK-DAG: line = 3, subprogramFlags = "Definition|Optimized", type = #di_subroutine_type>
// CHECK-DAG: #llvm.di_subroutine_type<types = #di_null_type, #di_composite_type1>
// CHECK-DAG: #llvm.di_global_variable_expression<var = #di_global_variable, expr = <>>
// CHECK-DAG: #llvm.alias_scope<id = "a", domain = #alias_scope_domain>
// CHECK-DAG: #llvm.tbaa_type_desc<id = "int", members = {<#tbaa_root, 0>}>
// CHECK-DAG: #llvm.loop_vectorize<width = 4 : i32, followupAll = #loop_annotation>
// CHECK-DAG: parallelAccesses = #access_group, #access_group>
// CHECK: llvm.intr.dbg.declare #di_local_variable = %arg0 : !llvm.ptr
// CHECK: #llvm.di_expression<[DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_stack_value]> = %0 : i32
// CHECK: llvm.br ^bb1 {loop_annotation = #loop_annotation1}

#file = #llvm.di_file<"sum.c" in "/src">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[0]<>, isRecSelf = true>
#next = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, sizeInBits = 64, dwarfAddressSpace = 0>
#node = #llvm.di_composite_type<recId = distinct[0]<>, tag = DW_TAG_structure_type, name = "node", flags = "Public|TypePassByValue", elements = #next, #llvm.di_subrange<count = 4>>
#unit = #llvm.di_compile_unit<id = distinct[1]<>, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = true, emissionKind = Full, nameTableKind = GNU>
#sum = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #llvm.di_namespace<name = "n", exportSymbols = false>, name = "sum", file = #file, line = 3, subprogramFlags = "Definition|Optimized", type = <types = #llvm.di_null_type, #node>>
#block = #llvm.di_lexical_block<scope = #sum, line = 4, column = 2>
#total = #llvm.di_local_variable<scope = #block, name = "total", arg = 1, type = #int, flags = Artificial>
#count = #llvm.di_global_variable<scope = #unit, name = "count", file = #file, line = 1, type = #int, isDefined = true>
#group = #llvm.access_group<id = distinct[3]<>>
#scope = #llvm.alias_scope<id = "a", domain = <id = distinct[4]<>, description = "sum">>
#scalar = #llvm.tbaa_type_desc<id = "int", members = {<#llvm.tbaa_root<id = "C">, 0>}>
#tag = #llvm.tbaa_tag<base_type = #scalar, access_type = #scalar, offset = 0, constant = true>
#loop = #llvm.loop_annotation<vectorize = <width = 4 : i32, followupAll = <mustProgress = true>>, interleave = <count = 2>, startLoc = loc(fused<#sum>["sum.c":4:2]), parallelAccesses = #group, #group>

llvm.mlir.global @count(0 : i32) {dbg_exprs = [#llvm.di_global_variable_expression<var = #count, expr = <>>]} : i32

llvm.func @sum(%p: !llvm.ptr) {
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.intr.dbg.declare #total = %p : !llvm.ptr
  llvm.br ^loop
^loop:
  llvm.intr.dbg.label #llvm.di_label<scope = #block, name = "again">
  %x = llvm.load %p {access_groups = [#group], alias_scopes = [#scope], tbaa = [#tag], llvm.mmra = #llvm.mmra_tag<"a":"b">} : !llvm.ptr -> i32
  llvm.intr.dbg.value #total #llvm.di_expression<[DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_stack_value]> = %x : i32
  llvm.br ^loop {loop_annotation = #loop}
}
