// RUN: opdef-opt %s -canonicalize -verify-meaning | FileCheck %s

// CHECK-LABEL: func @true_assertion
// CHECK-NEXT: cf.assert %arg0, "stays"
// CHECK-NEXT: return
func.func @true_assertion(%flag: i1) {
  %true = arith.constant true
  cf.assert %true, "goes"
  cf.assert %flag, "stays"
  return
}

// CHECK-LABEL: func @straight_line
// CHECK-NEXT: arith.subi %arg1, %arg0
func.func @straight_line(%a: i3, %b: i3) -> i3 {
  cf.br ^next(%b, %a : i3, i3)
^next(%x: i3, %y: i3):
  %difference = arith.subi %x, %y : i3
  return %difference : i3
}

// CHECK-LABEL: func @forwarding_block
// CHECK: ^bb3(
// CHECK-NOT: ^bb4
func.func @forwarding_block(%flag: i1, %a: i3, %b: i3) -> i3 {
  cf.cond_br %flag, ^sum, ^product
^sum:
  %sum = arith.addi %a, %b : i3
  cf.br ^swap(%sum, %a : i3, i3)
^product:
  %product = arith.muli %a, %b : i3
  cf.br ^end(%product, %b : i3, i3)
^swap(%p: i3, %q: i3):
  cf.br ^end(%q, %p : i3, i3)
^end(%x: i3, %y: i3):
  %difference = arith.subi %x, %y : i3
  return %difference : i3
}

// CHECK-LABEL: func @shared_forwarding_block
// CHECK-NOT: arith.select
func.func @shared_forwarding_block(%first: i1, %second: i1, %a: i3, %b: i3) -> i3 {
  cf.cond_br %first, ^sum, ^test
^sum:
  %sum = arith.addi %a, %b : i3
  cf.br ^swap(%sum, %a : i3, i3)
^test:
  cf.cond_br %second, ^swap(%a, %b : i3, i3), ^product
^product:
  %product = arith.muli %a, %b : i3
  cf.br ^end(%product, %b : i3, i3)
^swap(%p: i3, %q: i3):
  cf.br ^end(%q, %p : i3, i3)
^end(%x: i3, %y: i3):
  %difference = arith.subi %x, %y : i3
  return %difference : i3
}

// CHECK-LABEL: func @constant_condition
// CHECK-NEXT: return %arg1
func.func @constant_condition(%a: i3, %b: i3) -> i3 {
  %false = arith.constant false
  cf.cond_br %false, ^yes, ^no
^yes:
  return %a : i3
^no:
  return %b : i3
}

// CHECK-LABEL: func @equal_successors
// CHECK-NEXT: arith.select %arg0, %arg1, %arg2
func.func @equal_successors(%flag: i1, %a: i3, %b: i3) -> i3 {
  cf.cond_br %flag, ^end(%a : i3), ^end(%b : i3)
^end(%x: i3):
  return %x : i3
}

// CHECK-LABEL: func @repeated_test
// CHECK: cf.cond_br
// CHECK-NOT: cf.cond_br
func.func @repeated_test(%flag: i1, %a: i3, %b: i3) -> i3 {
  cf.cond_br %flag, ^again, ^sum
^again:
  cf.cond_br %flag, ^product, ^sum
^sum:
  %sum = arith.addi %a, %b : i3
  return %sum : i3
^product:
  %product = arith.muli %a, %b : i3
  return %product : i3
}

// CHECK-LABEL: func @known_condition
// CHECK-NOT: arith.andi
func.func @known_condition(%flag: i1, %other: i1) -> i1 {
  cf.cond_br %flag, ^yes, ^no
^yes:
  %both = arith.andi %flag, %other : i1
  return %both : i1
^no:
  return %flag : i1
}

// CHECK-LABEL: func @unreachable_successor
// CHECK-NEXT: return %arg1
func.func @unreachable_successor(%flag: i1, %a: i3) -> i3 {
  cf.cond_br %flag, ^never, ^end
^never:
  ub.unreachable
^end:
  return %a : i3
}

// CHECK-LABEL: func @lone_default
// CHECK-NEXT: return %arg1
func.func @lone_default(%flag: i3, %a: i3) -> i3 {
  cf.switch %flag : i3, [default: ^end(%a : i3)]
^end(%x: i3):
  return %x : i3
}

// CHECK-LABEL: func @case_like_default
// CHECK: default:
// CHECK-NEXT: 2:
// CHECK-NEXT: ]
func.func @case_like_default(%flag: i3, %a: i3, %b: i3) -> i3 {
  cf.switch %flag : i3, [default: ^end(%a : i3), 1: ^end(%a : i3), 2: ^end(%b : i3)]
^end(%x: i3):
  return %x : i3
}

// CHECK-LABEL: func @constant_flag
// CHECK-NEXT: return %arg1
func.func @constant_flag(%a: i3, %b: i3) -> i3 {
  %flag = arith.constant -2 : i3
  cf.switch %flag : i3, [default: ^end(%a : i3), 2: ^end(%a : i3), -2: ^end(%b : i3)]
^end(%x: i3):
  return %x : i3
}

// CHECK-LABEL: func @forwarding_case
// CHECK: 1: ^bb1(%arg2, %arg1
func.func @forwarding_case(%flag: i3, %a: i3, %b: i3) -> i3 {
  cf.switch %flag : i3, [default: ^end(%a, %b : i3, i3), 1: ^swap(%a, %b : i3, i3)]
^swap(%p: i3, %q: i3):
  cf.br ^end(%q, %p : i3, i3)
^end(%x: i3, %y: i3):
  %difference = arith.subi %x, %y : i3
  return %difference : i3
}

// CHECK-LABEL: func @repeated_switch
// CHECK-COUNT-2: cf.switch
// CHECK-NOT: cf.switch
func.func @repeated_switch(%flag: i3, %a: i3, %b: i3) -> i3 {
  cf.switch %flag : i3, [default: ^not_one, 1: ^one]
^one:
  cf.switch %flag : i3, [default: ^end(%a : i3), 1: ^end(%b : i3)]
^not_one:
  cf.switch %flag : i3, [default: ^end(%flag : i3), 1: ^end(%b : i3), 2: ^end(%a : i3)]
^end(%x: i3):
  return %x : i3
}

// CHECK-LABEL: func @tested_before
// CHECK-COUNT-2: cf.cond_br
// CHECK-NOT: cf.cond_br
func.func @tested_before(%flag: i1, %a: i3, %b: i3) -> i3 {
  %same = arith.cmpi eq, %a, %b : i3
  cf.cond_br %same, ^first, ^no
^second:
  %sum = arith.addi %a, %b : i3
  cf.cond_br %flag, ^yes, ^no
^first:
  cf.cond_br %flag, ^second, ^no
^yes:
  return %sum : i3
^no:
  return %b : i3
}
