module attributes {transform.with_named_sequence} {
  transform.named_sequence @start(%op: !transform.any_value {transform.readonly}) {
    transform.yield
  }
}
