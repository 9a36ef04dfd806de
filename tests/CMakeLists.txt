find_package(GTest REQUIRED)
find_package(ZLIB REQUIRED)
include(GoogleTest)

# Open MPI then starts more ranks than there are cores, even in a container that has only root.
set(mpi_environment OMP_NUM_THREADS=1 OMP_WAIT_POLICY=passive
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_hwloc_base_binding_policy=none
  OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe)
list(JOIN mpi_environment " " mpi_variables)

# Tests spend longer compiling than running, and in a GPU's build the host runs no kernel.
set(less $<$<CONFIG:Release>:-O1>)
if(gnomon_backend STREQUAL CUDA AND Kokkos_CXX_COMPILER_ID STREQUAL NVIDIA)
  set(less -O0) # nvcc optimises device code whatever this says
elseif(gnomon_backend STREQUAL HIP)
  list(APPEND less "SHELL:-Xarch_host -O0")
endif()

# Optimising most tests takes far longer than it saves them, and so does reading their header anew.
# The sources that follow it run long, or check what an optimiser could spoil. A header that is a
# target's name is that target's.
function(gnomon_compile_quickly target header)
  if(gnomon_backend MATCHES "CUDA|HIP")
    target_compile_options(${target} PRIVATE ${less})
    return()
  endif()
  target_compile_options(${target} PRIVATE -O0)
  if(TARGET ${header})
    target_precompile_headers(${target} REUSE_FROM ${header})
  else()
    target_precompile_headers(${target} PRIVATE ${header})
  endif()
  if(ARGN)
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
  endif()
endfunction()

add_library(gnomon_test_support STATIC
  support/editor.cpp
  support/fields.cpp
  support/files.cpp
  support/process.cpp
  support/tools.cpp)
target_include_directories(gnomon_test_support PUBLIC .)
target_compile_definitions(gnomon_test_support
  PUBLIC GNOMON_STRICT GNOMON_PROGRAM="$<TARGET_FILE:gnomon_cli>" GNOMON_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  PRIVATE GNOMON_MPIEXEC="${MPIEXEC_EXECUTABLE}" GNOMON_MPI_ENVIRONMENT="${mpi_variables}")
target_compile_options(gnomon_test_support PRIVATE ${less})
target_link_libraries(gnomon_test_support PUBLIC gnomon GTest::gtest gnomon_hdf5)
gnomon_compile_by_folder(gnomon_test_support)

# These need no other file or program, so the bundle has them too.
add_library(gnomon_kernel_test_objects OBJECT
  support/main.cpp
  field/assign_test.cpp
  field/field_test.cpp
  field/field_list_test.cpp
  field/functions_test.cpp
  field/guards_test.cpp
  field/kernel_test.cpp
  field/levels_test.cpp
  field/mask_test.cpp
  field/packs_test.cpp
  field/reduce_test.cpp
  field/shared_test.cpp
  field/stray_reads_test.cpp
  operators/advection_test.cpp
  operators/boundary_test.cpp
  operators/cell_columns_test.cpp
  operators/derivatives_test.cpp
  operators/dss_test.cpp
  operators/extruded_test.cpp
  operators/galerkin_test.cpp
  operators/gpu_pitfalls_test.cpp
  operators/identities_test.cpp
  operators/limiters_test.cpp
  operators/node_counts_test.cpp
  operators/rectilinear_test.cpp
  operators/reference_test.cpp
  operators/resample_test.cpp
  operators/scans_test.cpp
  operators/stencils_test.cpp
  operators/walls_test.cpp
  physics/cloud_schemes_test.cpp
  physics/radiation_test.cpp
  solve/band_test.cpp
  solve/failure_test.cpp
  solve/flow_stepping_test.cpp
  solve/iterative_test.cpp
  solve/jacobian_test.cpp
  solve/newton_test.cpp
  solve/projection_test.cpp
  solve/roots_test.cpp
  solve/stepper_test.cpp)
target_link_libraries(gnomon_kernel_test_objects PUBLIC gnomon_test_support)

add_executable(gnomon_tests
  core/date_test.cpp
  core/execution_test.cpp
  core/host_utilities_test.cpp
  geometry/quadrature_test.cpp
  geometry/values_test.cpp
  mesh/levels_test.cpp
  mesh/mesh_test.cpp
  space/extruded_space_test.cpp
  space/point_cloud_test.cpp
  space/rectilinear_grid_test.cpp
  space/space_cast_test.cpp
  space/spectral_space_test.cpp
  space/stretched_elements_test.cpp
  physics/closures_test.cpp
  physics/column_schemes_test.cpp
  physics/flow_diagnostics_test.cpp
  physics/moist_values_test.cpp
  physics/ocean_parts_test.cpp
  physics/read_constants_test.cpp
  io/atomic_file_test.cpp
  io/climacore_test.cpp
  io/damage_test.cpp
  io/limits_test.cpp
  io/parameters_test.cpp
  io/running_statistics_test.cpp
  io/state_file_test.cpp
  io/stored_walls_test.cpp
  remap/map_filters_test.cpp
  remap/map_values_test.cpp
  remap/remap_test.cpp
  remap/results_test.cpp
  remap/space_remapper_test.cpp
  remap/spectrum_test.cpp
  models/atmosphere_bounds_test.cpp
  models/atmosphere_test.cpp
  models/carried_test.cpp
  models/extension_test.cpp
  models/galerkin_flows_test.cpp
  models/record_test.cpp
  models/shallow_water_cases_test.cpp
  models/shallow_water_test.cpp
  models/standard_diagnostics_test.cpp
  cli/atmosphere_test.cpp
  cli/convert_test.cpp
  cli/defaults_test.cpp
  cli/ensemble_test.cpp
  cli/inspect_test.cpp
  cli/ocean_test.cpp
  cli/parameter_files_test.cpp
  cli/restart_test.cpp
  cli/shallow_water_test.cpp
  cli/tools_test.cpp
  project/manual_test.cpp
  project/structure_test.cpp)
target_link_libraries(gnomon_tests PRIVATE gnomon_kernel_test_objects gnomon_atmosphere gnomon_ocean
  gnomon_shallow_water ZLIB::ZLIB)
gnomon_compile_quickly(gnomon_kernel_test_objects support/fields.hpp
  field/packs_test.cpp field/reduce_test.cpp operators/advection_test.cpp operators/identities_test.cpp
  operators/node_counts_test.cpp solve/stepper_test.cpp)
gnomon_compile_quickly(gnomon_tests support/fields.hpp project/manual_test.cpp project/structure_test.cpp)
add_dependencies(gnomon_tests gnomon_programs)
if(GNOMON_NETCDF)
  target_sources(gnomon_tests PRIVATE
    netcdf/conventions_test.cpp netcdf/map_series_test.cpp netcdf/read_test.cpp physics/radiation_oracle_test.cpp
    cli/diagnostics_test.cpp cli/input_maps_test.cpp cli/real_inputs_test.cpp
    cli/results_test.cpp cli/shown_states_test.cpp cli/statistics_test.cpp cli/whole_run_test.cpp)
endif()
if(GNOMON_MPI)
  add_subdirectory(ranks)
  if(EXISTS "${gnomon_hdf5_library}")
    set(look ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_SOURCE_DIR}/hdf5_package -G ${CMAKE_GENERATOR}
      -DMPI_C_COMPILER=${MPI_C_COMPILER} -DLIBRARY=${gnomon_hdf5_library})
    add_test(NAME Build.AcceptsAParallelHdf5Version2 COMMAND ${look} "-DHEADERS=${HDF5_INCLUDE_DIRS}" -B hdf5_2)
    add_test(NAME Build.RefusesTheHdf5OfAnotherMpi COMMAND ${look} "-DHEADERS=${HDF5_INCLUDE_DIRS}" -B other_mpi
      -DOTHER_MPI=ON)
    set_tests_properties(Build.AcceptsAParallelHdf5Version2 PROPERTIES PASS_REGULAR_EXPRESSION "Accepted HDF5 2.2.0")
    set_tests_properties(Build.RefusesTheHdf5OfAnotherMpi PROPERTIES PASS_REGULAR_EXPRESSION "another[ \n]+MPI")
  endif()
endif()
if(GNOMON_SLOW_TESTS)
  add_subdirectory(properties)
  # These take long to compile, and skip without the reference data.
  target_sources(gnomon_kernel_test_objects PRIVATE operators/vertical_reference_test.cpp)
  target_sources(gnomon_tests PRIVATE models/ocean_reference_test.cpp)
endif()
if(GNOMON_INSTALL)
  add_subdirectory(extend)
endif()
if(GNOMON_BUILD_BENCHMARKS)
  add_subdirectory(bundle)
endif()

# Each of these takes about half a minute or more.
if(NOT GNOMON_SLOW_TESTS)
  string(JOIN ":" slow Restart.TwoHundredKills* OceanProgram.HasTheSameBitsOnAnyRanks *Reach*Equilibrium*)
endif()

# Listed when the tests run, because a build machine may be unable to load a GPU's driver.
# Their kernels are small, so they run side by side, and idle threads give way.
function(discover label filter threads)
  gtest_discover_tests(gnomon_tests TEST_FILTER "${filter}" NO_PRETTY_VALUES
    DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS ${label} ENVIRONMENT OMP_NUM_THREADS=${threads}
      ENVIRONMENT_MODIFICATION GOMP_SPINCOUNT=set:300 TIMEOUT 600)
endfunction()
discover(reference "Reference*" 2)
discover(radiation "RadiationOracle*" 2)
discover(galerkin "Galerkin*" 1)
foreach(number RANGE 1 5)
  discover(case${number} "Case${number}.*" 2)
endforeach()
discover(unit "-Reference*:RadiationOracle*:Galerkin*:Case?.*:Atmosphere.*:${slow}" 2)
discover(atmosphere "Atmosphere.*" 1)

add_executable(gnomon_no_allocation models/no_allocation.cpp)
target_link_libraries(gnomon_no_allocation PRIVATE gnomon_atmosphere gnomon_ocean gnomon_shallow_water)
add_test(NAME Models.AStepNeverUsesTheHeap COMMAND gnomon_no_allocation)

# Whole flows would be slow in strict mode. .ci/full runs those of the full sizes.
add_executable(gnomon_ocean_flows support/main.cpp models/ocean_flows_test.cpp)
target_include_directories(gnomon_ocean_flows PRIVATE .)
target_compile_options(gnomon_ocean_flows PRIVATE ${less})
target_link_libraries(gnomon_ocean_flows PRIVATE gnomon_ocean GTest::gtest)
gtest_discover_tests(gnomon_ocean_flows TEST_FILTER "-Slow*" DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
  PROPERTIES LABELS ocean ENVIRONMENT OMP_NUM_THREADS=1 TIMEOUT 600)

add_executable(gnomon_atmosphere_flows support/main.cpp models/atmosphere_flows_test.cpp)
target_include_directories(gnomon_atmosphere_flows PRIVATE .)
target_compile_options(gnomon_atmosphere_flows PRIVATE -O0)
target_link_libraries(gnomon_atmosphere_flows PRIVATE gnomon_atmosphere GTest::gtest)
foreach(label_and_suite "atmosphere;Columns" "radiation;RadiationInModels")
  list(POP_FRONT label_and_suite label suite)
  gtest_discover_tests(gnomon_atmosphere_flows TEST_FILTER "${suite}.*-${slow}" DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS ${label} ENVIRONMENT OMP_NUM_THREADS=1 TIMEOUT 600)
endforeach()

add_test(NAME Program.Selftest COMMAND gnomon_cli selftest)
set_tests_properties(Program.Selftest Models.AStepNeverUsesTheHeap PROPERTIES RUN_SERIAL ON)
add_test(NAME Program.Info COMMAND gnomon_cli info)
set_tests_properties(Program.Info PROPERTIES PASS_REGULAR_EXPRESSION
  "version: ${PROJECT_VERSION}.backend: ${gnomon_backend}.pack width: [1-9].*Kokkos: ${Kokkos_VERSION}.*device: .*threads: [1-9]")

file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/*.cpp
  ${PROJECT_SOURCE_DIR}/docs/tutorial/*.cpp)
if(NOT GNOMON_NETCDF)
  list(FILTER examples EXCLUDE REGEX "/(land|radiation|remap).cpp$")
endif()
set(header <gnomon/gnomon.hpp>)
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  # Its thousands of steps would be slow in strict mode.
  if(NOT name STREQUAL turbulence)
    target_compile_definitions(example_${name} PRIVATE GNOMON_STRICT)
  endif()
  if(name MATCHES "^(column_heat|jet|stirred_tracer|turbulence)$")
    target_compile_options(example_${name} PRIVATE ${less})
  else()
    gnomon_compile_quickly(example_${name} ${header})
    if(NOT TARGET ${header})
      set(header example_${name})
    endif()
  endif()
  target_link_libraries(example_${name} PRIVATE Gnomon::gnomon)
  set(arguments "")
  if(name STREQUAL radiation AND DEFINED ENV{GNOMON_REFERENCE_DIR})
    set(arguments $ENV{GNOMON_REFERENCE_DIR}/radiation)
  endif()
  add_test(NAME Example.${name} COMMAND example_${name} ${arguments})
  set_tests_properties(Example.${name} PROPERTIES RUN_SERIAL ON FAIL_REGULAR_EXPRESSION OMP_PROC_BIND)
endforeach()
set_tests_properties(Example.dam_break PROPERTIES LABELS galerkin)
if(GNOMON_NETCDF)
  set_tests_properties(Example.radiation PROPERTIES LABELS radiation SKIP_RETURN_CODE 2)
endif()

find_package(Python3 3.11 QUIET COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME Spack.Recipe COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/spack/recipe_test.py)
  add_test(NAME Perf.Table COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/perf/table_test.py)
  if(GNOMON_SHARED)
    add_subdirectory(bindings)
  endif()
  if(GNOMON_NETCDF AND GNOMON_PLOT AND GNOMON_SLOW_TESTS)
    add_test(NAME Program.Readers COMMAND Python3::Interpreter -B
      ${CMAKE_CURRENT_SOURCE_DIR}/readers/readers_test.py $<TARGET_FILE:gnomon_cli>)
    set_tests_properties(Program.Readers PROPERTIES ENVIRONMENT OMP_NUM_THREADS=1 TIMEOUT 600)
  endif()
endif()

# The stand-in has only the calls that the bootstrap's Kokkos makes.
if(Kokkos_CXX_COMPILER_ID STREQUAL NVIDIA AND Kokkos_VERSION VERSION_LESS 3.5 AND Kokkos_ARCH MATCHES AMPERE80)
  add_subdirectory(cuda_host)
endif()

if(NOT gnomon_backend MATCHES "CUDA|HIP")
  add_subdirectory(gallery)
  # A sanitizer cannot share a program with the tracing, which uses another's hooks.
  string(TOUPPER "CMAKE_CXX_FLAGS_${CMAKE_BUILD_TYPE}" flags_of_type)
  if(GNOMON_SLOW_TESTS AND GNOMON_SHARED AND NOT GNOMON_STRICT
     AND NOT "${CMAKE_CXX_FLAGS} ${${flags_of_type}}" MATCHES -fsanitize)
    add_subdirectory(gpu_shapes)
  endif()

  add_test(NAME Build.RefusesABackendThatKokkosLacks COMMAND ${CMAKE_COMMAND}
    -S ${PROJECT_SOURCE_DIR} -B wrong_backend -G ${CMAKE_GENERATOR} -DGNOMON_BACKEND=CUDA
    -DKokkos_DIR=${Kokkos_DIR})
  set_tests_properties(Build.RefusesABackendThatKokkosLacks PROPERTIES
    PASS_REGULAR_EXPRESSION "GNOMON_BACKEND is CUDA, but the Kokkos")
endif()
