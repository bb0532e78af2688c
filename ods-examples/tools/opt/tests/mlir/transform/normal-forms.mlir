// RUN: opdef-opt %s -transform-interpreter -split-input-file -verify-diagnostics | FileCheck %s

// The payload is checked after parsing and after the pass. The function is checked by its handle.
// CHECK: transform.payload
// CHECK-SAME: test.counting_normal_form_count = 2 : i64
// CHECK: func.func private @plain() attributes {test.counting_normal_form_count = 1 : i64}
module attributes {transform.with_named_sequence} {
  transform.payload attributes {normal_forms = [#transform.test_counting_normal_form]} {
    builtin.module {}
  }
  func.func private @plain()
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %both = transform.structured.match ops{["transform.payload", "func.func"]} in %root : (!transform.any_op) -> !transform.normalized_op<#transform.test_counting_normal_form>
    transform.yield
  }
}

// -----

transform.payload attributes {normal_forms = [#transform.test_single_block_normal_form<nested true>]} {
  builtin.module {
    // expected-error @below {{requires payload operations to have a single region}}
    func.func private @no_block()
  }
}

// -----

// expected-error @below {{duplicate normal form: #transform.test_single_block_normal_form<nested false>}}
// expected-note @below {{previous instance: #transform.test_single_block_normal_form<nested true>}}
func.func private @f(!transform.normalized_op<#transform.test_single_block_normal_form<nested true>, #transform.test_single_block_normal_form<nested false>>)

// -----

// expected-error @below {{unknown attribute mnemonic: no_form}}
func.func private @f(!transform.normalized_op<#transform.no_form>)
