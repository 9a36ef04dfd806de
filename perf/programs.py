"""How the scripts of this folder run the built programs, and read their times."""
import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path

PRECISIONS = ("Float64", "Float32")


def fail(message):
    sys.exit(f"{Path(sys.argv[0]).name}: {message}")


def add_build_flag(parser):
    parser.add_argument("--build", default="build/release", help="the build folder")


def parser_with_rounds(description, rounds, least=1):
    def count(text):
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"it must be {least} or more")
        return int(text)

    parser = argparse.ArgumentParser(description=description)
    add_build_flag(parser)
    parser.add_argument("--rounds", type=count, default=rounds, help="how often each is timed")
    return parser


def program(build, name):
    path = Path(build, "bin", name)
    if not path.exists():
        fail(f"there is no {path}. Build it, or name another --build.")
    return str(path.absolute())


def mpirun(ranks, *options):
    """The start of a command for Open MPI."""
    return ["mpirun", "-n", str(ranks), *options] + ["--allow-run-as-root"] * (os.geteuid() == 0)


def with_threads(count):
    return dict(os.environ, OMP_NUM_THREADS=str(count))


def output_of(command, threads=1):
    done = subprocess.run(command, env=with_threads(threads), stdout=subprocess.PIPE, text=True,
                          check=False)
    if done.returncode != 0 or not done.stdout.strip():
        fail(f"this timed nothing: {' '.join(command)}")
    return done.stdout


def step_ns(output):
    """The ns per node per step that a model or its profile has printed."""
    return float(re.search(r"ns per \w+ per step: (\S+)", output)[1])


def benchmark_report(build, pattern, *, scale=1, ranks=1, threads=1):
    """Google Benchmark's report of the benchmarks whose names match."""
    command = [program(build, "gnomon_benchmarks"), "--scale", str(scale),
               f"--benchmark_filter={pattern}", "--benchmark_format=json"]
    return json.loads(output_of(mpirun(ranks) * (ranks > 1) + command, threads))


def benchmark_steps(build, pattern, threads=1):
    """The best steps whose names match, in ns per node, by name and precision."""
    report = benchmark_report(build, f"step/({pattern})", threads=threads)
    return {tuple(case["name"].split("/")[1:3]): case["ns_per_node"] for case in report["benchmarks"]}


def yardstick_steps(build, threads=1):
    """The same for the yardstick, at panel size 128."""
    output = output_of([program(build, "gnomon_yardstick"), "128"], threads)
    return {("yardstick", precision): float(ns)
            for precision, ns in re.findall(r"(Float\d\d)\s+step (\S+)", output)}
