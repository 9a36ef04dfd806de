"""Installs with the recipe's options, and runs its stand-alone tests.

usage: install.py WORK_FOLDER KOKKOS_PREFIX VARIANTS [MORE CMAKE ARGUMENTS]
"""
import os
import subprocess
import sys
import types

from double import ROOT, Prefix, Recipe

work, kokkos, variants, *more = sys.argv[1:]
package = Recipe().package(variants, {"kokkos": kokkos, "kokkos-kernels": kokkos, "hdf5": "/usr",
                                      "mpi": "/usr", "cmake": "/usr"})
package.prefix = Prefix(os.path.join(work, "prefix"))
package.test_suite = types.SimpleNamespace(current_test_cache_dir=os.path.join(work, "tests"))
build = os.path.join(work, "build")
subprocess.run(["cmake", "-S", ROOT, "-B", build, "-G", "Ninja", *package.cmake_args(), *more,
                f"-DCMAKE_INSTALL_PREFIX={package.prefix}"], check=True)
subprocess.run(["cmake", "--build", build, "--target", "install"], check=True)
package.keep_the_tutorial()
package.test_selftest()
package.test_tutorial()
