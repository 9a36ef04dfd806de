"""The Spack recipe, against the stand-in."""
import re
import unittest

from double import ROOT, Recipe

RECIPE = Recipe()


def options(text):
    return dict(re.match(r"-D(\w+):\w+=(.*)", word).groups() for word in RECIPE.package(text).cmake_args())


class RecipeTest(unittest.TestCase):
    def test_variants_choose_the_backend_and_its_compiler(self):
        for text, backend, compiler in (
                ("", "OpenMP", None), ("~openmp", "Serial", None),
                ("+cuda cuda_arch=90", "CUDA", "/opt/kokkos/bin/nvcc_wrapper"),
                ("+rocm amdgpu_target=gfx90a", "HIP", "/opt/hip/bin/hipcc")):
            self.assertEqual(options(text)["GNOMON_BACKEND"], backend)
            self.assertEqual(options(text).get("CMAKE_CXX_COMPILER"), compiler)

    def test_the_gpu_is_forwarded(self):
        for name in ("kokkos", "kokkos-kernels"):
            asked = RECIPE.asked_of(name, "+cuda cuda_arch=90")
            self.assertLessEqual({"+cuda", "cuda_arch=90"}, asked)
            self.assertNotIn("cuda_arch=80", asked)
        amd = "+rocm amdgpu_target=gfx90a"
        self.assertLessEqual({"+rocm", "~cuda", "amdgpu_target=gfx90a"}, RECIPE.asked_of("kokkos", amd))
        self.assertEqual(RECIPE.asked_of("kokkos-kernels", amd), {"+shared"})

    def test_hdf5_follows_mpi(self):
        for text, value in (("+mpi", "ON"), ("~mpi", "OFF")):
            self.assertEqual(RECIPE.asked_of("hdf5", text), {text})
            self.assertEqual(options(text)["GNOMON_MPI"], value)

    def test_conflicts(self):
        for text in ("+cuda", "+rocm", "+cuda cuda_arch=90 +rocm amdgpu_target=gfx90a"):
            self.assertEqual(len(RECIPE.refusals(text)), 1, text)

    def test_the_project_has_each_option_and_this_version(self):
        build = "".join(path.read_text() for path in (ROOT / "CMakeLists.txt", ROOT / "cmake/backend.cmake"))
        for name in options(""):
            if name.startswith("GNOMON"):
                self.assertRegex(build, rf"(option|set)\({name} ")
        self.assertIn(f"project(Gnomon VERSION {RECIPE.versions[0]} ", build)

    def test_each_environment_names_a_valid_spec(self):
        backends = set()
        for path in ROOT.glob("spack/environments/*/spack.yaml"):
            text = path.read_text()
            version, spec = re.search(r"- gnomon@(\S+) (.*)", text).groups()
            self.assertIn(version, RECIPE.versions)
            self.assertEqual(RECIPE.refusals(spec), [])
            self.assertTrue((path.parent / re.search(r"gnomon: (\S+)", text)[1] / "repo.yaml").exists())
            self.assertEqual((path.parent / re.search(r"path: (\S+)", text)[1]).resolve(), ROOT)
            backends.add(options(spec)["GNOMON_BACKEND"])
        self.assertEqual(backends, {"OpenMP", "CUDA", "HIP"})


if __name__ == "__main__":
    unittest.main()
