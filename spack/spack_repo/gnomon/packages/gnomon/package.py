import os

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
    variant("fft", default=True, description="Solve for pressure with FFTW (GPL), cuFFT or hipFFT")
    variant("netcdf", default=True, description="Read and write NetCDF")
    variant("plot", default=True, description="Draw pictures")
    variant("shared", default=True, description="Build a shared library")
    variant("strict", default=False, description="Make a CPU refuse what a GPU would get wrong")

    depends_on("c", type="build")
    depends_on("cxx", type="build")
    depends_on("cmake@3.22:", type=("build", "run"))
    depends_on("cli11@2:", type="build")
    depends_on("tomlplusplus@3")
    depends_on("zlib-api")
    depends_on("udunits@2")
    depends_on("sleef@3.5.1:", when="~cuda ~rocm")
    # Not fftw-api, whose other providers need not have FFTW's own libraries. cuFFT comes with CUDA.
    depends_on("fftw@3: precision=float,double", when="+fft ~cuda ~rocm")
    depends_on("fftw ~mpi", when="+fft ~mpi ~cuda ~rocm")
    depends_on("hipfft +rocm", when="+fft +rocm")
    depends_on("netcdf-c", when="+netcdf")
    depends_on("libgd", when="+plot")
    depends_on("mpi@3:", when="+mpi")
    depends_on("hdf5@1.10.3: +mpi", when="+mpi")
    depends_on("hdf5@1.10.3: ~mpi", when="~mpi")

    # Kokkos's default execution space is the backend, so it must have no other that it prefers.
    depends_on("kokkos@3.7: +serial ~threads ~sycl ~hpx")
    depends_on("kokkos-kernels")
    # A loop's variable stays on the class, where a plain name could hide one of Spack's own.
    for _backend in ("openmp", "cuda", "rocm"):
        depends_on(f"kokkos +{_backend}", when=f"+{_backend}")
        depends_on(f"kokkos ~{_backend}", when=f"~{_backend}")
    # A static Kokkos inside a shared Gnomon would be a second copy of its state.
    depends_on("kokkos +shared", when="+shared")
    depends_on("kokkos-kernels +shared", when="+shared")
    depends_on("kokkos ~cuda_relocatable_device_code", when="+cuda")
    depends_on("kokkos ~hip_relocatable_device_code", when="+rocm")
    requires("^kokkos +wrapper", when="+cuda %cxx=gcc")
    requires("^kokkos +cuda_lambda ~cuda_uvm", when="+cuda ^kokkos@:4")

    for _arch in CudaPackage.cuda_arch_values:
        depends_on(f"kokkos cuda_arch={_arch}", when=f"+cuda cuda_arch={_arch}")
        depends_on(f"kokkos-kernels +cuda cuda_arch={_arch}", when=f"+cuda cuda_arch={_arch}")
    for _target in ROCmPackage.amdgpu_targets:
        depends_on(f"kokkos amdgpu_target={_target}", when=f"+rocm amdgpu_target={_target}")
        depends_on(f"hipfft amdgpu_target={_target}", when=f"+fft +rocm amdgpu_target={_target}")

    conflicts("+cuda", when="+rocm", msg="A build has one backend: choose +cuda or +rocm")
    conflicts("+cuda", when="cuda_arch=none", msg="Name the GPU, as in cuda_arch=90")
    conflicts("+rocm", when="amdgpu_target=none", msg="Name the GPU, as in amdgpu_target=gfx90a")

    _tutorial = join_path("docs", "tutorial")

    def _default_backend(self) -> str:
        for name, backend in (("cuda", "CUDA"), ("rocm", "HIP"), ("openmp", "OpenMP")):
            if self.spec.satisfies(f"+{name}"):
                return backend
        return "Serial"

    def _toolchain_args(self) -> "list[str]":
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

    def cmake_args(self) -> "list[str]":
        args = self._toolchain_args()
        if self.spec.satisfies("~cuda ~rocm"):
            args.append(self.define("SLEEF_ROOT", self.spec["sleef"].prefix))
        for root, package, backend in (
            ("FFTW_ROOT", "fftw", "~cuda ~rocm"),
            ("CUFFT_ROOT", "cuda", "+cuda"),
            ("HIPFFT_ROOT", "hipfft", "+rocm"),
        ):
            if self.spec.satisfies(f"+fft {backend}"):
                args.append(self.define(root, self.spec[package].prefix))
        return args + [
            self.define("UDUNITS_ROOT", self.spec["udunits"].prefix),
            self.define("GNOMON_BACKEND", self._default_backend()),
            self.define_from_variant("GNOMON_MPI", "mpi"),
            self.define_from_variant("GNOMON_FFT", "fft"),
            self.define_from_variant("GNOMON_NETCDF", "netcdf"),
            self.define_from_variant("GNOMON_PLOT", "plot"),
            self.define_from_variant("GNOMON_SHARED", "shared"),
            self.define_from_variant("GNOMON_STRICT", "strict"),
            self.define("GNOMON_BUILD_TESTS", False),
            self.define("GNOMON_BUILD_BENCHMARKS", False),
        ]

    @run_before("cmake")
    def _check_the_source(self) -> None:
        if not os.path.exists(join_path(self.stage.source_path, "CMakeLists.txt")):
            raise InstallError(
                "Gnomon is built from a checkout. Use an environment of spack/environments, or "
                "run `spack develop --path CHECKOUT gnomon` in your own."
            )

    @run_after("install")
    def _keep_the_tutorial(self) -> None:
        cache_extra_test_sources(self, [self._tutorial])

    def test_selftest(self) -> None:
        """Check every kind of kernel against known answers"""
        Executable(join_path(self.prefix.bin, "gnomon"))("selftest")

    def test_tutorial(self) -> None:
        """Build the tutorial's model against the installed library, and run it"""
        cmake = Executable(join_path(self.spec["cmake"].prefix.bin, "cmake"))
        with working_dir(join_path(self.test_suite.current_test_cache_dir, self._tutorial)):
            package = self.define("Gnomon_ROOT", self.prefix)
            cmake("-S", ".", "-B", "build", package, *self._toolchain_args())
            cmake("--build", "build")
            Executable(join_path("build", "jet"))()
