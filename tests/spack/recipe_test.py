"""What the Spack recipe's text can show. Only Spack can say whether it installs."""
import ast
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RECIPE = (ROOT / "spack/spack_repo/gnomon/packages/gnomon/package.py").read_text()
BUILD = "".join(path.read_text() for folder in (ROOT, ROOT / "cmake", ROOT / "src")
                for pattern in ("CMakeLists.txt", "*.cmake") for path in folder.glob(pattern))


def names_on_class(source: str) -> set[str]:
    """Those that the body of the first class binds, and that Spack could have a use for."""
    package = next(node for node in ast.parse(source).body if isinstance(node, ast.ClassDef))
    names: set[str] = set()
    waiting: list[ast.AST] = list(package.body)
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.FunctionDef):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        else:
            waiting.extend(ast.iter_child_nodes(node))
    return {name for name in names if not name.startswith("_")}


def declared(directive: str) -> set[str]:
    return set(re.findall(rf'\b{directive}\(f?"([\w.-]+)', RECIPE))


class RecipeTest(unittest.TestCase):
    def test_the_class_sets_only_the_names_of_spacks_that_it_means_to(self) -> None:
        self.assertEqual(names_on_class("class A:\n for name in 'ab':\n  f(name)"), {"name"})
        self.assertEqual(names_on_class(RECIPE), {"has_code", "test_requires_compiler", "cmake_args",
                                                  "test_selftest", "test_tutorial"})

    def test_each_option_is_set_or_left_on_purpose(self) -> None:
        options = set(re.findall(r"option\((GNOMON_\w+)", BUILD)) | {"GNOMON_BACKEND"}
        left = {"GNOMON_NATIVE", "GNOMON_WERROR", "GNOMON_INSTALL", "GNOMON_BUNDLE_KOKKOS",
                "GNOMON_BUILD_PROGRAM", "GNOMON_GPU_REPORT", "GNOMON_SLOW_TESTS"}
        self.assertEqual(set(re.findall(r'"(GNOMON_\w+)"', RECIPE)), options - left)
        self.assertLessEqual(set(re.findall(r'from_variant\("\w+", "(\w+)"', RECIPE)), declared("variant"))

    def test_each_library_that_the_build_finds_is_a_dependency(self) -> None:
        in_spack = {"kokkoskernels": "kokkos-kernels", "zlib": "zlib-api", "netcdf": "netcdf-c", "gd": "libgd",
                    "fftwf": "fftw"}
        found = re.findall(r"^ *(?:find_package|gnomon_find_library)\((\w+)", BUILD.lower(), re.MULTILINE)
        self.assertIn("hdf5", found)
        # Threads come with the compiler, and cuFFT with CUDA.
        needed = {in_spack.get(name, name) for name in found if name not in ("threads", "cufft")}
        self.assertLessEqual(needed, declared("depends_on"))

    def test_each_fft_library_is_given_its_root(self) -> None:
        # The build would otherwise take the system's, or go on with none.
        found = re.findall(r"gnomon_find_library\((\w+) .* GNOMON_FFT OPTIONAL", BUILD)
        self.assertEqual({f"{name}_ROOT" for name in found if name != "FFTWF"},
                         set(re.findall(r'"(\w*FFT\w*_ROOT)"', RECIPE)))

    def test_the_environments_build_this_checkout(self) -> None:
        (version,) = declared("version")
        self.assertIn(f"project(Gnomon VERSION {version} ", BUILD)
        for name in ("cpu", "nvidia", "amd"):
            folder = ROOT / "spack/environments" / name
            text = (folder / "spack.yaml").read_text()
            self.assertEqual(set(re.findall(r"gnomon@=?(\S+)", text)), {version})
            self.assertLessEqual(set(re.findall(r" [+~](\w+)", text)), declared("variant") | {"cuda", "rocm"})
            (repository,) = re.findall(r"gnomon: \$env/(\S+)", text)
            (source,) = re.findall(r"path: (\S+)", text)
            self.assertTrue((folder / repository / "repo.yaml").exists())
            self.assertEqual((folder / source).resolve(), ROOT)


if __name__ == "__main__":
    unittest.main()
