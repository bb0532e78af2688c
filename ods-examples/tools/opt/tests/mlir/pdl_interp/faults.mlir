// RUN: opdef-opt %s -allow-unregistered-dialect -split-input-file -apply-pdl -verify-diagnostics

module @patterns {
  pdl.pattern @too_eager : benefit(1) {
    %type = type
    %op = operation "t.make" -> (%type : !pdl.type)
    rewrite %op { erase %op }
  }
}
module @ir {
  // expected-error @below {{cannot be erased while it has uses}}
  // expected-note @below {{while applying the pattern 'too_eager'}}
  %x = "t.make"() : () -> i1
  // expected-note @below {{used here}}
  "t.use"(%x) : (i1) -> ()
}

// -----

module @patterns {
  pdl.pattern @half_a_sum : benefit(1) {
    %x = operand
    %type = type
    %op = operation "t.op"(%x : !pdl.value) -> (%type : !pdl.type)
    rewrite %op {
      %new = operation "arith.addi"(%x : !pdl.value) -> (%type : !pdl.type)
      replace %op with %new
    }
  }
}
module @ir {
  %x = "t.make"() : () -> i8
  // expected-error @below {{expected 2 operands}}
  // expected-note @below {{the pattern 'half_a_sum' left it like this}}
  %y = "t.op"(%x) : (i8) -> i8
  "t.use"(%y) : (i8) -> ()
}

// -----

module @patterns {
  pdl.pattern @again : benefit(1) {
    %op = operation "t.op"
    rewrite %op { %new = operation "t.op"  erase %op }
  }
}
module @ir {
  // expected-warning @below {{does not converge and was stopped; the pattern 'again' applied last}}
  "t.op"() : () -> ()
}

// -----

module @patterns {
  pdl.pattern @no_such_result : benefit(1) {
    %op = operation "t.op"
    rewrite %op {
      %missing = result 3 of %op
      %new = operation "t.use"(%missing : !pdl.value)
    }
  }
}
module @ir {
  // expected-error @below {{that does not exist}}
  // expected-note @below {{while applying the pattern 'no_such_result'}}
  "t.op"() : () -> ()
}

// -----

module @patterns {
  pdl.pattern : benefit(1) {
    %op = operation "t.op"
    // expected-error @below {{no native rewrite is registered as 'nobody'}}
    rewrite %op with "nobody"
  }
}
module @ir {}

// -----

module @patterns {
  // expected-error @below {{has blocks that form a cycle}}
  pdl_interp.func @matcher(%op: !pdl.operation) {
    pdl_interp.branch ^round
  ^round:
    pdl_interp.branch ^round
  }
}
module @ir {}

// -----

module @patterns {
  pdl_interp.func @matcher(%op: !pdl.operation) {
    // expected-error @below {{cannot be run in a matcher}}
    pdl_interp.erase %op
    pdl_interp.finalize
  }
}
module @ir {}
