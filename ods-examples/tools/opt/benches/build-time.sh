#!/usr/bin/env bash
# Measures the CPU time that a dialect takes to compile, with opdef and with pliron 0.20.
#
# Each op has two operands, an attribute, a result, three traits and a format. Dependencies are built first and
# do not count; the dialect is then compiled from scratch, by `cargo check` and by `cargo build --release`.
#
# Usage: [RUNS=5] build-time.sh [FRAMEWORK:OPS]...     (default: opdef:200 pliron:200 opdef:2000)
set -euo pipefail
root=$(cd "$(dirname "$0")/../../../.." && pwd)
work=${BUILD_TIME_DIR:-$root/target/build-time}
runs=${RUNS:-5}
export CARGO_INCREMENTAL=0 CARGO_TARGET_DIR=$work/target
TIMEFORMAT='%U %S'

opdef_dependency() { echo "opdef = { path = \"$root/runtime\" }"; }
opdef_source() {
  echo "use opdef::prelude::*;"
  echo "#[derive(Dialect)] #[dialect(name = \"big\", ops = [$(seq -f 'N%gOp' -s , "$1")])] pub struct Big;"
  for i in $(seq "$1"); do cat <<EOF
/// Op number $i.
#[op(traits = [Pure, Commutative, SameOperandsAndResultType], format = "\$lhs \`,\` \$rhs \$tag attr-dict \`:\` type(\$result)")]
pub struct N${i}Op { lhs: Operand<AnyType>, rhs: Operand<AnyType>, tag: Attr<I32Attr>, result: OpResult<AnyType> }
EOF
  done
  echo "pub fn register(context: &mut Context) { context.register(Big); }"
}

pliron_dependency() { echo 'pliron = "0.20"'; }
pliron_source() {
  echo "use pliron::{builtin::{attributes::IntegerAttr, op_interfaces::*}, derive::pliron_op};"
  for i in $(seq "$1"); do cat <<EOF
/// Op number $i.
#[pliron_op(
    name = "big.n$i", operands = (lhs, rhs), results = (result), attributes = (tag$i: IntegerAttr), verifier = "succ",
    interfaces = [SameOperandsType, SameResultsType, SameOperandsAndResultType],
    format = "\$0 \`,\` \$1 attr(\$tag$i, \$IntegerAttr) \`:\` type(\$0)"
)]
pub struct N${i}Op;
EOF
  done
}

# Runs cargo on the crate of one case, and prints the CPU seconds.
cargo_seconds() {
  local case=$1
  shift
  { time (cd "$work/${case/:/-}" && cargo --quiet "$@" 2>&3); } 3>&2 2>&1 | awk '{ printf "%.1f\n", $1 + $2 }'
}

median() { sort -n "$1" | sed -n "$(((runs + 1) / 2))p"; }

[ $# -gt 0 ] || set -- opdef:200 pliron:200 opdef:2000
for case in "$@"; do
  crate=$work/${case/:/-}
  mkdir -p "$crate/src"
  printf '[package]\nname = "big"\nedition = "2024"\n[workspace]\n[dependencies]\n%s\n' "$("${case%:*}_dependency")" > "$crate/Cargo.toml"
  true | tee "$crate"/{src/lib.rs,check,build}
  cargo_seconds "$case" check > /dev/null
  cargo_seconds "$case" build --release > /dev/null
done

# The cases take turns, so that a change in the machine's speed affects them alike.
for command in check 'build --release'; do
  for _ in $(seq "$runs"); do
    for case in "$@"; do
      "${case%:*}_source" "${case#*:}" > "$work/${case/:/-}/src/lib.rs"
      cargo_seconds "$case" $command >> "$work/${case/:/-}/${command% *}"
    done
  done
done

printf '%-9s %6s %8s %8s\n' framework ops check release
for case in "$@"; do
  crate=$work/${case/:/-}
  printf '%-9s %6s %7ss %7ss\n' "${case%:*}" "${case#*:}" "$(median "$crate/check")" "$(median "$crate/build")"
done
