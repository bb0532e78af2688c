// RUN: opdef-opt %s -transform-interpreter -split-input-file -verify-diagnostics

// A matcher is no call, so the verifier does not see that this one reaches itself.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @any(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @again(%op: !transform.any_op {transform.consumed}) {
    // expected-error @below {{nested deeper than the limit of 10000}}
    %same = transform.foreach_match restrict_root in %op @any -> @again : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  func.func private @leaf()
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %leaf = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.include @again failures(propagate) (%leaf) : (!transform.any_op) -> ()
    transform.yield
  }
}
