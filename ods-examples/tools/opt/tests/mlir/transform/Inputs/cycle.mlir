module attributes {transform.with_named_sequence} {
  transform.named_sequence private @__transform_main(!transform.any_op {transform.readonly})
  transform.named_sequence @start(%op: !transform.any_op {transform.readonly}) {
    transform.include @__transform_main failures(propagate) (%op) : (!transform.any_op) -> ()
    transform.yield
  }
}
