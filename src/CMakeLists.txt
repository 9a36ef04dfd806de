find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(tomlplusplus 3 REQUIRED)
gnomon_find_library(UDUNITS udunits2.h udunits2 "")

set(kind STATIC)
if(GNOMON_SHARED)
  set(kind SHARED)
endif()

# Templates reach into the libraries, so each minor version has a binary interface of its own.
function(gnomon_set_up_library target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endfunction()

add_library(gnomon ${kind}
  core/available_memory.cpp
  core/channel.cpp
  core/collectives.cpp
  core/communicator.cpp
  core/crowding.cpp
  core/departure.cpp
  core/device_name.cpp
  core/date.cpp
  core/error.cpp
  core/exact_sum.cpp
  core/exchange.cpp
  core/execution.cpp
  core/gpu_report.cpp
  core/handle.cpp
  core/launch.cpp
  core/memory.cpp
  core/mpi_runtime.cpp
  core/names.cpp
  core/number_text.cpp
  core/runtime.cpp
  core/strict.cpp
  core/team.cpp
  core/trace.cpp
  core/traced_launch.cpp
  core/tree.cpp
  core/unit_text.cpp
  core/units.cpp
  core/vector_math.cpp
  geometry/component_names.cpp
  geometry/quadrature.cpp
  mesh/cubed_sphere.cpp
  mesh/curve.cpp
  mesh/grid_axis.cpp
  mesh/interval.cpp
  mesh/lattice.cpp
  mesh/levels.cpp
  mesh/mesh.cpp
  mesh/panel_map.cpp
  mesh/point_cloud.cpp
  mesh/rectangle.cpp
  space/border.cpp
  space/cell_tiles.cpp
  space/cells.cpp
  space/column_values.cpp
  space/contractions.cpp
  space/elements.cpp
  space/faces.cpp
  space/grid.cpp
  space/layers.cpp
  space/mask.cpp
  space/masked_grid.cpp
  space/node_geometry.cpp
  space/node_matrix.cpp
  space/shared_nodes.cpp
  space/site.cpp
  field/adapting.cpp
  field/checks.cpp
  field/field_list.cpp
  field/ghost_columns.cpp
  field/host_values.cpp
  field/halo.cpp
  field/read_guard.cpp
  field/space_cast.cpp
  field/storage.cpp
  field/walls.cpp
  expression/derived_walls.cpp
  expression/inputs.cpp
  expression/outline.cpp
  expression/read_ahead.cpp
  expression/shared.cpp
  expression/stage_plan.cpp
  evaluation/after_kernel.cpp
  evaluation/masked_values.cpp
  evaluation/partials.cpp
  evaluation/passes.cpp
  evaluation/running_sum.cpp
  evaluation/schedule.cpp
  evaluation/tile_layout.cpp
  evaluation/tiling.cpp
  evaluation/watch.cpp
  operators/border_sum.cpp
  operators/column_sum.cpp
  operators/directional_sum.cpp
  operators/element_halo.cpp
  operators/filter.cpp
  operators/limiter.cpp
  operators/pencils.cpp
  operators/positivity.cpp
  operators/reference_state.cpp
  operators/smoothing.cpp
  operators/stencil_plan.cpp
  operators/wall_condition.cpp
  solve/blas.cpp
  solve/callbacks.cpp
  solve/failure_log.cpp
  solve/jacobian.cpp
  solve/krylov.cpp
  solve/newton_monitor.cpp
  solve/poisson/box_poisson.cpp
  solve/stages.cpp
  solve/state_sum.cpp
  solve/stationary.cpp
  solve/tableaus.cpp
  solve/working_state.cpp
  io/any_field.cpp
  io/atomic_file.cpp
  io/blocks.cpp
  io/carried.cpp
  io/catalog.cpp
  io/climacore_reader.cpp
  io/climacore_writer.cpp
  io/compare_states.cpp
  io/convert_state.cpp
  io/document.cpp
  io/formats.cpp
  io/frames.cpp
  io/gnomon_reader.cpp
  io/gnomon_writer.cpp
  io/hdf5.cpp
  io/hdf5_attributes.cpp
  io/hdf5_limits.cpp
  io/julia_type.cpp
  io/noise.cpp
  io/parameter_file.cpp
  io/parameter_text.cpp
  io/parameters.cpp
  io/path_text.cpp
  io/print_state.cpp
  io/recipe_attributes.cpp
  io/rows.cpp
  io/running_mean.cpp
  io/running_statistics.cpp
  io/same_space.cpp
  io/scratch_file.cpp
  io/shown_field.cpp
  io/state_file.cpp
  io/value_type.cpp
  io/vtk_grid.cpp
  io/write_state.cpp
  io/write_table.cpp
  io/write_vtk.cpp
  remap/area_mean.cpp
  remap/bilinear_weights.cpp
  remap/column_records.cpp
  remap/element_overlaps.cpp
  remap/flat_weights.cpp
  remap/level_change.cpp
  remap/map_grid.cpp
  remap/map_values.cpp
  remap/map_vectors.cpp
  remap/overlap_weights.cpp
  remap/plan.cpp
  remap/polygon.cpp
  remap/remapper.cpp
  remap/smoothed.cpp
  remap/space_remapper.cpp
  remap/space_weights.cpp
  remap/sparse_product.cpp
  remap/spectrum.cpp
  remap/sphere_weights.cpp
  remap/state_mapper.cpp
  remap/without_gaps.cpp
  remap/zonal_mean.cpp
  netcdf/calendars.cpp
  netcdf/map_series.cpp
  physics/radiation_solver.cpp
  physics/radiation_tables.cpp
  physics/sunlight.cpp)
add_library(Gnomon::gnomon ALIAS gnomon)
target_include_directories(gnomon PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(gnomon PUBLIC cxx_std_17)
target_compile_definitions(gnomon PRIVATE
  GNOMON_VERSION="${PROJECT_VERSION}" GNOMON_BACKEND="${gnomon_backend}")
target_link_libraries(gnomon
  PUBLIC Kokkos::kokkos Kokkos::kokkoskernels
  PRIVATE $<BUILD_INTERFACE:gnomon_hdf5> $<INSTALL_INTERFACE:HDF5::HDF5> Threads::Threads ZLIB::ZLIB tomlplusplus::tomlplusplus
    $<BUILD_INTERFACE:Gnomon::UDUNITS> $<INSTALL_INTERFACE:${UDUNITS_LIBRARY}> ${CMAKE_DL_LIBS})
gnomon_set_up_library(gnomon)
set_target_properties(gnomon PROPERTIES GNOMON_BACKEND ${gnomon_backend} EXPORT_PROPERTIES GNOMON_BACKEND)
# toml++ must come before HIP's headers, whose macros break it.
set_source_files_properties(io/parameter_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(Kokkos_CXX_COMPILER_ID STREQUAL "NVIDIA")
  list(JOIN GNOMON_NVCC_ERRORS " " errors)
  target_compile_options(gnomon PUBLIC "SHELL:${errors}")
  # nvcc cannot compile toml++. This option of Kokkos's wrapper picks the host compiler.
  set_source_files_properties(io/parameter_file.cpp PROPERTIES COMPILE_OPTIONS --host-only)
endif()
if(gnomon_backend MATCHES "OpenMP|Serial")
  gnomon_find_library(SLEEF sleef.h sleef "")
  target_link_libraries(gnomon PRIVATE $<BUILD_INTERFACE:Gnomon::SLEEF> $<INSTALL_INTERFACE:${SLEEF_LIBRARY}>)
  # A derivative magnifies rounding. These then round as the GPU's schedule does in a program that
  # is compiled without fused multiply-adds.
  set_source_files_properties(space/contractions.cpp PROPERTIES
    COMPILE_OPTIONS -ffp-contract=off SKIP_UNITY_BUILD_INCLUSION ON)
endif()
if(GNOMON_NETCDF)
  gnomon_find_library(NetCDF netcdf.h netcdf GNOMON_NETCDF)
  target_sources(gnomon PRIVATE netcdf/axes.cpp netcdf/encoding.cpp netcdf/positions.cpp netcdf/read.cpp
    netcdf/series.cpp netcdf/survey.cpp netcdf/table.cpp netcdf/variable.cpp netcdf/write.cpp)
  target_link_libraries(gnomon PRIVATE $<BUILD_INTERFACE:Gnomon::NetCDF> $<INSTALL_INTERFACE:${NetCDF_LIBRARY}>)
else()
  target_sources(gnomon PRIVATE netcdf/absent.cpp)
endif()
gnomon_add_fft(gnomon)
if(GNOMON_MPI)
  target_compile_definitions(gnomon PUBLIC GNOMON_HAS_MPI ${gnomon_skip_mpi_cxx})
  target_link_libraries(gnomon PUBLIC MPI::MPI_C)
endif()
if(GNOMON_STRICT)
  target_compile_definitions(gnomon INTERFACE GNOMON_STRICT)
endif()
if(GNOMON_GPU_REPORT)
  gnomon_trace_kernels(gnomon PUBLIC)
  gnomon_add_trace_hooks(gnomon)
  # These do the tracing.
  set_source_files_properties(core/team.cpp core/trace.cpp core/traced_launch.cpp PROPERTIES
    COMPILE_OPTIONS "${gnomon_untraced}" SKIP_UNITY_BUILD_INCLUSION ON)
endif()
if(GNOMON_NATIVE)
  target_compile_options(gnomon PUBLIC -march=native)
endif()
gnomon_warn(gnomon)
gnomon_compile_by_folder(gnomon)
gnomon_compile_as_text(gnomon formats "io/(climacore|gnomon|hdf5).*" "io/.*_(state|text|type)"
  "io/(atomic|scratch|state)_file" "io/(catalog|formats|parameters|recipe_attributes|same_space|write_table)")
gnomon_compile_as_text(gnomon conventions "netcdf/.*" "core/(date|names|unit_text|units)")

# A project that takes only the library need not have what the driver depends on.
if(GNOMON_BUILD_PROGRAM)
  find_package(CLI11 2 REQUIRED)
else()
  find_package(CLI11 2 QUIET)
endif()
if(CLI11_FOUND)
  include(models.cmake)
endif()
