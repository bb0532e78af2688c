#!/usr/bin/env python3
"""Time opdef-run beside MLIR 22's mlir-opt and mlir-runner, in turns, from text to result.

`compile` is a generated program that ends at once, against -O0. Each other workload is a file in
kernels/ that runs for a while, against -O3. Prints medians. Exits 1 if the results differ.
"""
import argparse
import subprocess
import sys
import time
from pathlib import Path
from statistics import geometric_mean, median

HERE = Path(__file__).resolve().parent
ENTRY = "--entry-point-result=i64"
LOWER = ["mlir-opt-22", "--lower-affine", "--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts"]


def measure(source: str, commands: list[list[str]]) -> tuple[float, str]:
    """The wall seconds of a pipe of commands, and what it prints."""
    start = time.perf_counter()
    text = source
    for command in commands:
        text = subprocess.check_output(command, input=text, text=True)
    return time.perf_counter() - start, text


def race(name: str, source: str, ours: list[list[str]], theirs: list[list[str]], runs: int) -> float:
    """Our share of the reference's time."""
    turns = [(measure(source, ours), measure(source, theirs)) for _ in range(runs)]
    if len({result for turn in turns for _, result in turn}) != 1:
        sys.exit(f"{name}: the results differ")
    our_time = median(seconds for (seconds, _), _ in turns)
    their_time = median(seconds for _, (seconds, _) in turns)
    share = our_time / their_time
    print(f"{name:10} {our_time:6.3f} s  reference {their_time:6.3f} s  share {share:.2f}", flush=True)
    return share


def main() -> int:
    kernels = {path.stem: path for path in sorted(HERE.glob("kernels/*.mlir"))}
    names = ["compile", *kernels]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=" ".join(names))
    parser.add_argument("--tool", default="target/release/opdef-run")
    parser.add_argument("--size", default="30000", help="ops in the generated program")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    if unknown := set(args.workloads) - set(names):
        parser.error(f"no such workload: {', '.join(unknown)}")

    ours = [[args.tool, ENTRY]]
    shares = []
    for name in args.workloads or names:
        if name == "compile":
            source = subprocess.check_output([HERE / "generate.py", "program", args.size, args.seed], text=True)
            race(name, source, ours, [LOWER, ["mlir-runner-22", "-O0", ENTRY]], args.runs)
        else:
            source = kernels[name].read_text()
            shares.append(race(name, source, ours, [LOWER, ["mlir-runner-22", "-O3", ENTRY]], args.runs))
    if shares:
        print(f"the kernels' geometric mean share is {geometric_mean(shares):.2f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
