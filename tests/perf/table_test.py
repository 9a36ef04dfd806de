"""The arithmetic of perf/table, on a stand-in for the benchmarks that reports round numbers."""
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TABLE = Path(__file__).resolve().parents[2] / "perf" / "table"
PEER = "| triad `a = b + s c` | 1 to 2 | 0.5 |\n" + "".join(
    f"| {start}, and more | 80 | 10 |\n"
    for start in ("shallow-water step", "the same, Float32", "triad on fields", "`wdiv(grad f)`",
                  "weighted DSS", "`DivergenceF2C", "tridiagonal solve"))


class Table(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "bin").mkdir()
        (self.folder / "CMakeCache.txt").touch()
        (self.folder / "README.md").write_text(PEER)

    def table(self, *arguments):
        return subprocess.run([sys.executable, TABLE, *arguments], cwd=self.folder, text=True,
                              env=dict(os.environ, GNOMON_REFERENCE_DIR=str(self.folder)),
                              capture_output=True, check=False)

    def measure(self, name, ns, triad):
        case = {"name": "columns/dss/Float64/iterations:1", "nodes": 10, "ns_per_node": ns,
                "bytes_per_node": 48, "operations_per_node": 30, "triad_ns": triad,
                "peak_gflops": 20, "setup_ms": 1}
        report = {"context": {"date": "", "device": "chip", "backend": "OpenMP"},
                  "benchmarks": [case]}
        program = self.folder / "bin" / "gnomon_benchmarks"
        program.write_text(f"#!/bin/sh\necho '{json.dumps(report)}'\n")
        program.chmod(0o755)
        return self.table("run", "--build", str(self.folder), "--ways", "1-thread", "2-threads",
                          "--json", name).stdout

    def test_ratios(self):
        printed = self.measure("a.json", ns=6, triad=1.5)
        # The floor is 3 ns and the peak 1.5. The peer would take 60 on one thread, and 30 on two.
        start = "| columns/dss | 6.00; - | 48; - | 2.00; - | 4.00; - |"
        self.assertEqual([line[len(start):] for line in printed.splitlines() if start in line],
                         ["  |", "  |", " 0.10; - |", " 0.20; - |", "  |", "  |"])
        self.assertEqual(self.table("show", "a.json").stdout, printed)

    def test_comparison(self):
        self.measure("old.json", ns=6, triad=1)
        self.measure("new.json", ns=9, triad=2)
        printed = self.table("compare", "old.json", "new.json").stdout
        self.assertIn("| columns/dss | Float64 | usual | 1-thread | 6.00 | 9.00 | 1.50 | 0.75 |",
                      printed)
        self.assertIn("Geometric mean: 1.50; scaled by the triad, 0.75", printed)

    def test_bad_input_is_named(self):
        for arguments, cause in ((("show", "README.md"), "README.md holds no timings"),
                                 (("show", "absent.json"), "absent.json"),
                                 (("run", "--build", "nowhere"), "there is no nowhere/bin")):
            done = self.table(*arguments)
            self.assertEqual(done.returncode, 1)
            self.assertRegex(done.stderr, f"^table: .*{cause}")


if __name__ == "__main__":
    unittest.main()
