#!/usr/bin/env python3
"""Runs opdef-opt on inputs that are huge, or past a limit, and checks its status and message.

Every input that is accepted also goes through each pass. Use a release build.
"""
import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

MANY = 100_000
# The length of a chain of call sites or an affine sum.
LONG = 20_000
PASSES = ["cse", "trivial-dce", "loop-invariant-code-motion", "canonicalize", "inline", "control-flow-sink",
          "symbol-dce", "explain-effects", "lower-affine", "mlir-print-debuginfo", "sroa", "mem2reg", "sccp",
          "int-range-optimizations", "remove-dead-values"]
# Far more than any case needs. It only keeps a hang from stalling the run.
PATIENCE = 120


def each(template, count=MANY, separator="\n"):
    """Repeats a template, in which $i counts from 0 and $j from 1."""
    return separator.join(template.replace("$i", str(i)).replace("$j", str(i + 1)) for i in range(count))


def function(body):
    return f"func.func @f(%v0: i32, %c: i1, %n: index, %m: memref<i32>) {{\n{body}\nreturn\n}}\n"


def sequence(name, body):
    return f"transform.named_sequence @{name}() {{\n{body}\ntransform.yield\n}}\n"


def nest(before, inside, after, depth=MANY):
    return each(before, depth, "") + inside + after * depth


def attribute(text):
    return f'"x.op"() {{a = {text}}} : () -> ()\n'


def doubling(sigil, first, twice):
    """Aliases up to `a60`, each of which holds the one before twice."""
    return f"{sigil}a0 = {first}\n" + each(f"{sigil}a$j = {twice}", 60) + "\n"


def call_chain(result):
    link = "func.func private @f$i(%x: i32) -> i32 {\n%y = call @f$j(%x) : (i32) -> i32\n" + result + " : i32\n}"
    last = f"\nfunc.func private @f{MANY}(%x: i32) -> i32 {{\nreturn %x : i32\n}}\n"
    return each(link).replace("private ", "", 1) + last


def recursion(callees: Callable[[int], list[int]]) -> str:
    """Functions that call each other. Only the first is public."""
    def member(index: int) -> str:
        calls = "".join(f"call @f{callee % LONG}() : () -> ()\n" for callee in callees(index))
        return f"func.func private @f{index}() {{\n{calls}return\n}}\n"

    return "".join(map(member, range(LONG))).replace("private ", "", 1)


def long_sum(operand: str) -> str:
    """A sum with a term for each operand, which `operand` defines as `%a$i`."""
    dims = each("d$i", LONG, ", ")
    apply = f"affine.apply affine_map<({dims}) -> ({each('d$i * 2', LONG, ' + ')})>({each('%a$i', LONG, ', ')})"
    return function(f'{each(operand, LONG)}\n%s = {apply}\n"x.op"(%s) : (index) -> ()')


STORE = "memref.store %v0, %m[] : memref<i32>\n"
INVARIANT = "%w = arith.muli %v0, %v0 : i32\nmemref.store %w, %m[] : memref<i32>\n"
TYPES = each("i32", separator=", ")
REMARK_ON_EACH = """module attributes {transform.with_named_sequence} {
transform.named_sequence @found(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
transform.yield %op : !transform.any_op
}
transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
%all = transform.collect_matching @found in %root : (!transform.any_op) -> !transform.any_op
transform.debug.emit_remark_at %all, "here" : !transform.any_op
transform.yield
}
}"""

ACCEPTED = {
    "empty": lambda: "",
    "nested-unknown": lambda: nest('"x.op"() ({}, {\n', '"x.op"() : () -> ()\n', "}) : () -> ()\n", 500),
    "nested-modules": lambda: nest("module {\n", function(STORE), "}\n", 500),
    "nested-loops": lambda: function(nest("scf.for %i$i = %n to %k step %n {\n", INVARIANT, "}\n", 500))
    .replace("%n: index", "%n: index, %k: index"),
    "nested-ifs": lambda: function(nest("scf.if %c {\n" + STORE, INVARIANT, "}\n", 500)),
    "nested-affine": lambda: function(nest("affine.for %i$i = 0 to %n {\n", INVARIANT, "}\n", 500)),
    "blocks": lambda: function(each("cf.br ^b$i\n^b$i:")),
    "blocks-with-values": lambda: function(
        each("%w$i = arith.muli %v$i, %v0 : i32\ncf.br ^b$i(%w$i : i32)\n^b$i(%v$j: i32):\n")
        + f"memref.store %v{MANY}, %m[] : memref<i32>"),
    "blocks-with-exits": lambda: function(each('%c$i = "x.op"() : () -> i1\ncf.cond_br %c$i, ^b$i, ^end\n^b$i:')
                                          + "\ncf.br ^end\n^end:"),
    "slots": lambda: function(each("%m$i = memref.alloca() : memref<i32>\nscf.if %c {\n"
                                   "memref.store %v$i, %m$i[] : memref<i32>\n}\n%v$j = memref.load %m$i[] : memref<i32>", LONG)),
    "dead-ops": lambda: function(each("%v$j = arith.muli %v$i, %v$i : i32")),
    "sums": lambda: function(each("%c$i = arith.constant $j : i32\n%v$j = arith.addi %v$i, %c$i : i32")
                             + f"\nmemref.store %v{MANY}, %m[] : memref<i32>"),
    "adjacent-ifs": lambda: function(each("scf.if %c {\n" + STORE + "}")),
    "adjacent-ifs-with-else": lambda: function(each("scf.if %c {\n" + STORE + "} else {\n" + STORE + "}")),
    "adjacent-ifs-with-results": lambda: function(
        each('%v$j = scf.if %c -> i32 {\n%w = "x.op"(%v$i) : (i32) -> i32\nscf.yield %w : i32\n} else {\n'
             "scf.yield %v$i : i32\n}") + "\n" + each("memref.store %v$j, %m[] : memref<i32>")),
    "affine-applies": lambda: function("affine.for %a0 = 0 to %n {\n" + each(
        "%a$j = affine.apply affine_map<(d) -> (d + 1)>(%a$i)\naffine.store %v0, %m[%a$j] : memref<?xi32>") + "\n}")
    .replace("memref<i32>", "memref<?xi32>"),
    "doubling-calls": lambda: each("func.func private @f$i() {\n" + "call @f$j() : () -> ()\n" * 2 + "return\n}", 60)
    .replace("private ", "", 1) + "\nfunc.func private @f60()",
    "calls": lambda: call_chain("return %y"),
    "calls-with-work": lambda: call_chain("%z = arith.muli %y, %x : i32\nreturn %z"),
    "call-ring": lambda: recursion(lambda index: [index + 1]),
    "call-tangle": lambda: recursion(lambda index: [index + 1, index * 7 + 3]),
    "call-sites": lambda: '#c0 = loc("a")\n' + each('#c$j = loc(callsite("a":$i:1 at #c$i))', LONG)
    + "\nfunc.func private @g()\n" + function(each("call @g() : () -> () loc(#c$j)", LONG))
    + "func.func @main(%v: i32, %c: i1, %n: index, %m: memref<i32>) {\n"
    + f"call @f(%v, %c, %n, %m) : (i32, i1, index, memref<i32>) -> () loc(#c{LONG})\nreturn\n}}",
    "sum-of-values": lambda: long_sum('%a$i = "x.op"() : () -> index'),
    "sum-of-constants": lambda: long_sum("%a$i = arith.constant $i : index"),
    "sum-of-applies": lambda: long_sum("%a$i = affine.apply affine_map<(d) -> (d floordiv $j)>(%n)"),
    "includes": lambda: "module attributes {transform.with_named_sequence} {\n" + sequence("s", "transform.print")
    + each(sequence("s$i", "transform.include @s failures(propagate) () : () -> ()")) + "}",
    "operands": lambda: function(f'"x.op"({each("%v0", separator=", ")}) : ({TYPES}) -> ()'),
    "arguments": lambda: f"func.func private @g({each('%a$i: i32', separator=', ')}) -> ({TYPES}) {{\n"
    + f"return {each('%a$i', separator=', ')} : {TYPES}\n}}\n"
    + function(f"%r:{MANY} = call @g({each('%v0', separator=', ')}) : ({TYPES}) -> ({TYPES})"),
    "attributes": lambda: function(f"%w = arith.muli %v0, %v0 {{{each('a$i = $i', separator=', ')}}} : i32"),
    "long-fraction": lambda: attribute("1." + "7" * 2_000_000),
    "splat": lambda: "func.func @f() -> T {\n%a = arith.constant dense<3> : T\n%b = arith.muli %a, %a : T\n"
    "return %b : T\n}\n".replace("T", "tensor<1000000x1000000xi32>"),
}

NESTING = "nest past the limit of"
EXPANSION = "expands past the limit of"
DIGITS = "past the limit of 20000 digits"

REFUSED = {
    "deep-regions": (NESTING, lambda: nest('"x.op"() ({\n', "", "}) : () -> ()\n")),
    "deep-modules": (NESTING, lambda: nest("module {\n", "", "}\n")),
    "deep-arrays": (NESTING, lambda: attribute(nest("[", "", "]"))),
    "deep-dictionaries": (NESTING, lambda: attribute(nest("{a = ", "1", "}"))),
    "deep-elements": (NESTING, lambda: attribute(f"dense<{nest('[', '1', ']')}> : tensor<1xi32>")),
    "deep-tuples": (NESTING, lambda: attribute(nest("tuple<", "i1", ">"))),
    "deep-functions": (NESTING, lambda: attribute(nest("(", "i1", ") -> i1"))),
    "deep-locations": (NESTING, lambda: '"x.op"() : () -> () loc(' + nest('"a"(', "unknown", ")") + ")"),
    "deep-call-sites": (NESTING, lambda: attribute(f"loc({nest('callsite(unknown at ', 'unknown', ')')})")),
    "deep-parentheses": (NESTING, lambda: attribute(f"affine_map<(d) -> ({nest('(', 'd', ')')})>")),
    "deep-negations": (NESTING, lambda: attribute(f"affine_map<(d) -> ({nest('-', 'd', '')})>")),
    "deep-quotients": (NESTING, lambda: attribute(f"affine_map<(d)[s] -> ({nest('', 'd', ' floordiv s')})>")),
    "deep-aliases": (NESTING, lambda: "#a0 = []\n" + each("#a$j = [#a$i]")),
    "doubling-attributes": (EXPANSION, lambda: doubling("#", "1", "[#a$i, #a$i]") + attribute("#a60")),
    "doubling-types": (EXPANSION, lambda: doubling("!", "i1", "tuple<!a$i, !a$i>") + attribute("!a60")),
    "doubling-locations": (EXPANSION, lambda: doubling("#", 'loc("a")', "loc(callsite(#a$i at #a$i))")
                           + '"x.op"() : () -> () loc(#a60)'),
    "four-billion-results": ("4000000000", lambda: '%r:4000000000 = "x.op"() : () -> i1'),
    "long-integer": (DIGITS, lambda: attribute("7" * 2_000_000 + " : i8000000")),
    "long-element": (DIGITS, lambda: attribute(f"dense<{'7' * 2_000_000}> : tensor<i8000000>")),
    "not-utf-8": ("UTF-8", lambda: b"module {\n\xff\xfe\xc0\n}"),
    "utf-16": ("UTF-8", lambda: "module {}".encode("utf-16")),
    "bytecode": ("bytecode", lambda: b"ML\xefR\x0dMLIR22\x00\x01"),
}


def run(tool, path, flags, patience):
    """The exit status and the start of the diagnostics."""
    with tempfile.TemporaryFile() as errors:
        command = [tool, path, "-allow-unregistered-dialect", *flags]
        try:
            ended = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=errors, timeout=patience, check=False)
            status = ended.returncode
        except subprocess.TimeoutExpired:
            status = "no answer"
        errors.seek(0)
        return status, errors.read(400).decode(errors="replace")


def runs(only):
    """Each run as its name, its input, its flags and the words of its refusal."""
    for name, make in ACCEPTED.items():
        if re.search(only, name):
            text = make()
            yield from ((name, text, flags, None) for flags in [[], *([f"-{name}"] for name in PASSES)])
    if re.search(only, "remarks"):
        yield "remarks", ACCEPTED["dead-ops"]() + REMARK_ON_EACH, ["-transform-interpreter"], None
    yield from ((name, make(), [], words) for name, (words, make) in REFUSED.items() if re.search(only, name))


def cuts_are_answered(tool, path, patience):
    """Whether a file that is cut off after any byte is accepted or refused, and nothing worse."""
    whole = (Path(__file__).parent.parent / "examples/loop.mlir").read_bytes()
    path.write_bytes(b"\n// -----\n".join(whole[:end] for end in range(len(whole))))
    return run(tool, path, ["-split-input-file"], patience)[0] == 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", help="the path of opdef-opt")
    parser.add_argument("--only", default="", metavar="REGEX", help="the inputs to run, by name")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the inputs here")
    parser.add_argument("--patience", type=float, default=PATIENCE, metavar="SECONDS", help="when to give up on a run")
    options = parser.parse_args()
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        os.makedirs(folder, exist_ok=True)
        for name, text, flags, words in runs(options.only):
            path = folder / f"{name}.mlir"
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
            status, message = run(options.tool, path, flags, options.patience)
            refusal = rf"{re.escape(str(path))}:\d+:\d+: error: .*{words}"
            if not (status == 1 and re.match(refusal, message) if words else status == 0):
                failures += 1
                print(f"FAILED {name} {' '.join(flags)}: status {status}: {message[:200]}", flush=True)
        if re.search(options.only, "cut-off") and not cuts_are_answered(options.tool, folder / "cut-off.mlir", options.patience):
            failures += 1
            print("FAILED cut-off")
    print(f"{failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
