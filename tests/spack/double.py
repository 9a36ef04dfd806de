"""A stand-in for as much of Spack as the recipe uses. It records directives; it does not solve."""
import contextlib
import os
import pathlib
import runpy
import shutil
import subprocess
import sys
import types

ROOT = pathlib.Path(__file__).resolve().parents[2]


class Prefix(str):
    @property
    def bin(self):
        return os.path.join(self, "bin")


class Spec:
    """Words such as +cuda, ~mpi and cuda_arch=90, with a prefix for each dependency."""

    def __init__(self, words, prefixes):
        self.words, self.prefixes = set(words), prefixes

    def satisfies(self, condition):
        return set(condition.split()) <= self.words

    def __getitem__(self, name):
        prefix = Prefix(self.prefixes.get(name, f"/opt/{name}"))
        return types.SimpleNamespace(prefix=prefix, hipcc=f"{prefix.bin}/hipcc",
                                     kokkos_cxx=f"{prefix.bin}/nvcc_wrapper")


class CMakePackage:
    def __getitem__(self, name):
        return self.spec[name]

    @staticmethod
    def define(name, value):
        if isinstance(value, bool):
            return f"-D{name}:BOOL={'ON' if value else 'OFF'}"
        return f"-D{name}:STRING={value}"

    def define_from_variant(self, name, variant):
        assert self.spec.satisfies(f"+{variant}") != self.spec.satisfies(f"~{variant}"), variant
        return self.define(name, self.spec.satisfies(f"+{variant}"))


class CudaPackage:
    cuda_arch_values = ("70", "80", "90")


class ROCmPackage:
    amdgpu_targets = ("gfx908", "gfx90a", "gfx942")


def cache_extra_test_sources(package, folders):
    for folder in folders:
        shutil.copytree(ROOT / folder, os.path.join(package.test_suite.current_test_cache_dir, folder))


class Recipe:
    def __init__(self):
        self.defaults = {"cuda": False, "rocm": False}
        self.dependencies, self.conflicts, self.versions = [], [], []
        directives = {
            "license": lambda name: None,
            "requires": lambda spec, when: None,
            "version": self.versions.append,
            "variant": lambda name, default, description: self.defaults.update({name: default}),
            "depends_on": lambda spec, when="", type=(): self.dependencies.append((spec, when)),
            "conflicts": lambda spec, when, msg: self.conflicts.append((f"{spec} {when}", msg)),
            "run_after": lambda phase: lambda method: method,
            "join_path": os.path.join,
            "working_dir": contextlib.chdir,
            "cache_extra_test_sources": cache_extra_test_sources,
            "Executable": lambda path: lambda *words: subprocess.run([path, *words], check=True),
        }
        systems = "spack_repo.builtin.build_systems"
        for name, members in (("spack.package", directives),
                              (f"{systems}.cmake", {"CMakePackage": CMakePackage}),
                              (f"{systems}.cuda", {"CudaPackage": CudaPackage}),
                              (f"{systems}.rocm", {"ROCmPackage": ROCmPackage})):
            sys.modules[name] = types.ModuleType(name)
            vars(sys.modules[name]).update(members)
        path = ROOT / "spack/spack_repo/gnomon/packages/gnomon/package.py"
        self.kind = runpy.run_path(str(path))["Gnomon"]

    def package(self, text="", prefixes=None):
        chosen = dict(self.defaults, cuda_arch="none", amdgpu_target="none")
        for word in text.split():
            name, value = word.split("=") if "=" in word else (word[1:], word[0] == "+")
            assert name in chosen, f"there is no variant {name}"
            chosen[name] = value
        package = self.kind()
        package.spec = Spec([f"{'~+'[value]}{name}" if isinstance(value, bool) else f"{name}={value}"
                             for name, value in chosen.items()], prefixes or {})
        return package

    def asked_of(self, dependency, text):
        """The words that the recipe asks of a dependency."""
        spec = self.package(text).spec
        return {word for wanted, when in self.dependencies
                if wanted.split()[0].split("@")[0] == dependency and spec.satisfies(when)
                for word in wanted.split()[1:]}

    def refusals(self, text):
        return [message for when, message in self.conflicts if self.package(text).spec.satisfies(when)]
