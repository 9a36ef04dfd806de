from spack_repo.builtin.build_systems.cmake import CMakePackage
from spack_repo.builtin.build_systems.cuda import CudaPackage
from spack_repo.builtin.build_systems.rocm import ROCmPackage

from spack.package import *


class Gnomon(CMakePackage, CudaPackage, ROCmPackage):
    """Fused kernels from expressions of fields, for weather, climate and ocean models."""

    # It is built from the checkout that holds this recipe: see `develop` in the environments.
    has_code = False
    test_requires_compiler = True

    license("Apache-2.0")

    version("0.1.0")

    variant("openmp", default=True, description="Use OpenMP on the host")
    variant("mpi", default=True, description="Run on many ranks")
    variant("netcdf", default=True, description="Read and write NetCDF")
    variant("plot", default=True, description="Draw pictures")
    variant("shared", default=True, description="Build a shared library")

    depends_on("c", type="build")
    depends_on("cxx", type="build")
    depends_on("cmake@3.22:", type=("build", "run"))
    depends_on("cli11@2:", type="build")
    depends_on("tomlplusplus@3")
    depends_on("zlib-api")
    depends_on("netcdf-c", when="+netcdf")
    depends_on("libgd", when="+plot")
    depends_on("mpi@3:", when="+mpi")
    depends_on("hdf5@1.10.3: +mpi", when="+mpi")
    depends_on("hdf5@1.10.3: ~mpi", when="~mpi")

    # Kokkos's default execution space is the backend, so it must have no other that it prefers.
    depends_on("kokkos@3.7: +serial ~threads ~sycl ~hpx")
    depends_on("kokkos-kernels")
    for name in ("openmp", "cuda", "rocm"):
        depends_on(f"kokkos +{name}", when=f"+{name}")
        depends_on(f"kokkos ~{name}", when=f"~{name}")
    # A static Kokkos inside a shared Gnomon would be a second copy of its state.
    depends_on("kokkos +shared", when="+shared")
    depends_on("kokkos-kernels +shared", when="+shared")
    depends_on("kokkos ~cuda_relocatable_device_code", when="+cuda")
    depends_on("kokkos ~hip_relocatable_device_code", when="+rocm")
    requires("^kokkos +wrapper", when="+cuda %cxx=gcc")
    requires("^kokkos +cuda_lambda ~cuda_uvm", when="+cuda ^kokkos@:4")

    for arch in CudaPackage.cuda_arch_values:
        depends_on(f"kokkos cuda_arch={arch}", when=f"+cuda cuda_arch={arch}")
        depends_on(f"kokkos-kernels +cuda cuda_arch={arch}", when=f"+cuda cuda_arch={arch}")
    for target in ROCmPackage.amdgpu_targets:
        depends_on(f"kokkos amdgpu_target={target}", when=f"+rocm amdgpu_target={target}")

    conflicts("+cuda", when="+rocm", msg="A build has one backend: choose +cuda or +rocm")
    conflicts("+cuda", when="cuda_arch=none", msg="Name the GPU, as in cuda_arch=90")
    conflicts("+rocm", when="amdgpu_target=none", msg="Name the GPU, as in amdgpu_target=gfx90a")

    tutorial = join_path("docs", "tutorial")

    @property
    def backend(self):
        for name, backend in (("cuda", "CUDA"), ("rocm", "HIP"), ("openmp", "OpenMP")):
            if self.spec.satisfies(f"+{name}"):
                return backend
        return "Serial"

    def toolchain_args(self):
        """What Gnomon and a program that uses it must agree on."""
        args = [
            self.define("Kokkos_ROOT", self.spec["kokkos"].prefix),
            self.define("KokkosKernels_ROOT", self.spec["kokkos-kernels"].prefix),
            self.define("HDF5_ROOT", self.spec["hdf5"].prefix),
        ]
        if self.spec.satisfies("+mpi"):
            args.append(self.define("MPI_HOME", self.spec["mpi"].prefix))
        if self.spec.satisfies("+cuda"):
            args.append(self.define("CMAKE_CXX_COMPILER", self["kokkos"].kokkos_cxx))
        if self.spec.satisfies("+rocm"):
            args.append(self.define("CMAKE_CXX_COMPILER", self.spec["hip"].hipcc))
        return args

    def cmake_args(self):
        return self.toolchain_args() + [
            self.define("GNOMON_BACKEND", self.backend),
            self.define_from_variant("GNOMON_MPI", "mpi"),
            self.define_from_variant("GNOMON_NETCDF", "netcdf"),
            self.define_from_variant("GNOMON_PLOT", "plot"),
            self.define_from_variant("GNOMON_SHARED", "shared"),
            self.define("GNOMON_BUILD_TESTS", False),
            self.define("GNOMON_BUILD_BENCHMARKS", False),
        ]

    @run_after("install")
    def keep_the_tutorial(self):
        cache_extra_test_sources(self, [self.tutorial])

    def test_selftest(self):
        """Check every kind of kernel against known answers"""
        Executable(join_path(self.prefix.bin, "gnomon"))("selftest")

    def test_tutorial(self):
        """Build the tutorial's model against the installed library, and run it"""
        cmake = Executable(join_path(self.spec["cmake"].prefix.bin, "cmake"))
        with working_dir(join_path(self.test_suite.current_test_cache_dir, self.tutorial)):
            package = self.define("Gnomon_ROOT", self.prefix)
            cmake("-S", ".", "-B", "build", package, *self.toolchain_args())
            cmake("--build", "build")
            Executable(join_path("build", "jet"))()
