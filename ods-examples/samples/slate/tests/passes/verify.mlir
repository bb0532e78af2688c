// RUN: slate %s -split-input-file -verify-diagnostics -slate-lower

func.func @wrong_shape(%m: !slate.matrix<2, 3>) {
  // expected-error @below {{'slate.transpose' op gives a !slate.matrix<3, 2>}}
  %t = slate.transpose %m : (!slate.matrix<2, 3>) -> !slate.matrix<2, 3>
  return
}

// -----

func.func @no_counter(%m: !slate.unsized) {
  // expected-error @below {{needs a body that takes an index and a !slate.unsized}}
  %r = slate.repeat 2 from %m { slate.yield %m : !slate.unsized } : !slate.unsized
  return
}

// -----

func.func @no_shape(%m: !slate.unsized) {
  // expected-error @below {{failed to legalize operation 'slate.show'}}
  slate.show %m : !slate.unsized
  return
}
