pdl.pattern : benefit(1) {
  %op = operation "t.noise"
  rewrite %op { erase %op }
}
