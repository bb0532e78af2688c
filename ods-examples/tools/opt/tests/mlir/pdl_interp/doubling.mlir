// RUN: opdef-opt %s -allow-unregistered-dialect -apply-pdl -verify-diagnostics

module @patterns {
  pdl.pattern : benefit(1) {
    %all = pdl.operands
    %op = pdl.operation "x.grow"(%all : !pdl.range<value>)
    pdl.rewrite %op {
      pdl.operation "x.grow"(%all, %all : !pdl.range<value>, !pdl.range<value>)
      pdl.erase %op
    }
  }
}

module @ir {
  %seed = "x.seed"() : () -> i1
  // expected-note @+2 {{while applying the pattern}}
  // expected-error @below {{a pattern creates an op with more operands than the limit of 262144}}
  "x.grow"(%seed) : (i1) -> ()
}
