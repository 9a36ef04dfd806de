find_package(ZLIB REQUIRED)
find_package(tomlplusplus 3 REQUIRED)
find_package(CLI11 2 REQUIRED)

add_library(gnomon SHARED
  core/available_memory.cpp
  core/channel.cpp
  core/collectives.cpp
  core/communicator.cpp
  core/departure.cpp
  core/device_name.cpp
  core/error.cpp
  core/exact_sum.cpp
  core/exchange.cpp
  core/handle.cpp
  core/launch.cpp
  core/memory.cpp
  core/mpi_runtime.cpp
  core/names.cpp
  core/runtime.cpp
  core/strict.cpp
  core/team.cpp
  core/tree.cpp
  geometry/component_names.cpp
  geometry/quadrature.cpp
  mesh/cubed_sphere.cpp
  mesh/curve.cpp
  mesh/grid_axis.cpp
  mesh/interval.cpp
  mesh/lattice.cpp
  mesh/levels.cpp
  mesh/mesh.cpp
  mesh/rectangle.cpp
  space/border.cpp
  space/cells.cpp
  space/grid.cpp
  space/layers.cpp
  space/node_geometry.cpp
  space/node_matrix.cpp
  space/shared_nodes.cpp
  space/site.cpp
  field/after_kernel.cpp
  field/checks.cpp
  field/ghost_columns.cpp
  field/halo.cpp
  field/inputs.cpp
  field/reach.cpp
  field/schedule.cpp
  field/storage.cpp
  operators/border_sum.cpp
  operators/directional_sum.cpp
  operators/element_halo.cpp
  operators/limiter.cpp
  operators/smoothing.cpp
  operators/stencil_plan.cpp
  solve/blas.cpp
  solve/callbacks.cpp
  solve/failure_log.cpp
  solve/jacobian.cpp
  solve/krylov.cpp
  solve/stages.cpp
  solve/tableaus.cpp
  io/atomic_file.cpp
  io/blocks.cpp
  io/catalog.cpp
  io/climacore_reader.cpp
  io/climacore_writer.cpp
  io/convert_state.cpp
  io/differences.cpp
  io/document.cpp
  io/formats.cpp
  io/frames.cpp
  io/gnomon_reader.cpp
  io/gnomon_writer.cpp
  io/hdf5.cpp
  io/hdf5_attributes.cpp
  io/julia_type.cpp
  io/parameters.cpp
  io/print_state.cpp
  io/recipe_attributes.cpp
  io/rows.cpp
  io/same_space.cpp
  io/state_file.cpp
  io/value_type.cpp
  io/write_state.cpp
  io/write_table.cpp
  physics/sunlight.cpp)
add_library(Gnomon::gnomon ALIAS gnomon)
target_include_directories(gnomon PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(gnomon PUBLIC cxx_std_17)
target_compile_definitions(gnomon PRIVATE
  GNOMON_VERSION="${PROJECT_VERSION}" GNOMON_BACKEND="${gnomon_backend}")
target_link_libraries(gnomon
  PUBLIC Kokkos::kokkos Kokkos::kokkoskernels
  PRIVATE gnomon_hdf5 ZLIB::ZLIB tomlplusplus::tomlplusplus)
set_target_properties(gnomon PROPERTIES GNOMON_BACKEND ${gnomon_backend})
# toml++ must come before HIP's headers, whose macros break it.
set_source_files_properties(io/parameters.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(Kokkos_CXX_COMPILER_ID STREQUAL "NVIDIA")
  list(JOIN GNOMON_NVCC_ERRORS " " errors)
  target_compile_options(gnomon PUBLIC "SHELL:${errors}")
  # nvcc cannot compile toml++. This option of Kokkos's wrapper picks the host compiler.
  set_source_files_properties(io/parameters.cpp PROPERTIES COMPILE_OPTIONS --host-only)
endif()
# A GPU's compiler spends half its time optimising the host's code, which runs no kernel.
if(GNOMON_QUICK AND Kokkos_CXX_COMPILER_ID STREQUAL "NVIDIA")
  target_compile_options(gnomon PUBLIC -O0)
elseif(GNOMON_QUICK AND gnomon_backend STREQUAL HIP)
  target_compile_options(gnomon PUBLIC "SHELL:-Xarch_host -O0")
endif()
if(GNOMON_MPI)
  target_compile_definitions(gnomon PUBLIC GNOMON_HAS_MPI)
  target_link_libraries(gnomon PUBLIC MPI::MPI_C)
endif()
if(GNOMON_STRICT)
  target_compile_definitions(gnomon INTERFACE GNOMON_STRICT)
endif()
if(GNOMON_NATIVE)
  target_compile_options(gnomon PUBLIC -march=native)
endif()
gnomon_warn(gnomon)
gnomon_compile_by_folder(gnomon)

# What the models need besides their kernels. The tests and benchmarks link it too.
add_library(gnomon_models STATIC
  models/atmosphere/global_cases.cpp
  models/atmosphere/linear_wave.cpp
  models/atmosphere/regional_cases.cpp
  models/atmosphere/setup.cpp
  models/atmosphere/test_case.cpp
  models/driver/integrate.cpp
  models/driver/notes.cpp
  models/driver/output_folder.cpp
  models/driver/parameter_reader.cpp
  models/driver/progress.cpp
  models/driver/report.cpp
  models/driver/run.cpp
  models/driver/stability.cpp
  models/driver/stop_signals.cpp
  models/driver/summary.cpp
  models/driver/timeline.cpp
  models/shallow_water/test_cases.cpp
  models/shallow_water/zonal_jet.cpp)
target_include_directories(gnomon_models PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gnomon_models PUBLIC gnomon)
gnomon_warn(gnomon_models)
gnomon_compile_by_folder(gnomon_models)

add_executable(gnomon_cli
  cli/atmosphere.cpp
  cli/convert.cpp
  cli/diff.cpp
  cli/info.cpp
  cli/inspect.cpp
  cli/main.cpp
  cli/run_flags.cpp
  cli/selftest.cpp
  cli/shallow_water.cpp
  models/atmosphere/run.cpp
  models/shallow_water/run.cpp)
set_target_properties(gnomon_cli PROPERTIES OUTPUT_NAME gnomon)
target_link_libraries(gnomon_cli PRIVATE gnomon_models CLI11::CLI11)
gnomon_warn(gnomon_cli)
gnomon_compile_by_folder(gnomon_cli)
configure_file(cli/versions.hpp.in cli/versions.hpp @ONLY)
target_include_directories(gnomon_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Templates are instantiated an object at a time, so that they compile in parallel.
function(gnomon_add_instance name source)
  add_library(${name} OBJECT ${source})
  target_compile_definitions(${name} PRIVATE ${ARGN})
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE gnomon)
  gnomon_warn(${name})
  target_link_libraries(gnomon_cli PRIVATE ${name})
endfunction()

foreach(real float double)
  gnomon_add_instance(gnomon_selftest_${real} selftest/checks.cpp SELFTEST_REAL=${real})
  gnomon_add_instance(gnomon_selftest_columns_${real} selftest/column_checks.cpp SELFTEST_REAL=${real})
  gnomon_add_instance(gnomon_selftest_cells_${real} selftest/cell_checks.cpp SELFTEST_REAL=${real})
  foreach(nq 4 dynamic)
    gnomon_add_instance(gnomon_shallow_water_${real}_${nq} models/shallow_water/simulate.cpp
      MODEL_REAL=${real} MODEL_NQ=${nq})
  endforeach()
  foreach(kind tuned_sphere sphere box slice column)
    gnomon_add_instance(gnomon_atmosphere_${real}_${kind} models/atmosphere/instance.cpp
      MODEL_REAL=${real} MODEL_KIND=${kind})
    if(GNOMON_QUICK AND NOT ${real}_${kind} STREQUAL float_tuned_sphere)
      target_compile_options(gnomon_atmosphere_${real}_${kind} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
    target_compile_options(gnomon_atmosphere_${real}_${kind} PRIVATE ${GNOMON_ATMOSPHERE_FLAGS})
  endforeach()
endforeach()
