find_package(HDF5 REQUIRED COMPONENTS C)
find_package(tomlplusplus 3 REQUIRED)
find_package(CLI11 2 REQUIRED)

add_library(gnomon SHARED
  core/available_memory.cpp
  core/exact_sum.cpp
  core/launch.cpp
  core/memory.cpp
  core/names.cpp
  core/runtime.cpp
  core/strict.cpp
  core/team.cpp
  core/tree.cpp
  geometry/component_names.cpp
  geometry/quadrature.cpp
  mesh/cubed_sphere.cpp
  mesh/curve.cpp
  mesh/interval.cpp
  mesh/mesh.cpp
  mesh/rectangle.cpp
  space/grid.cpp
  space/node_geometry.cpp
  space/node_matrix.cpp
  space/shared_nodes.cpp
  field/checks.cpp
  field/schedule.cpp
  field/storage.cpp
  io/atomic_file.cpp
  io/hdf5.cpp
  io/parameters.cpp
  io/recipe_attributes.cpp
  io/state_file.cpp)
add_library(Gnomon::gnomon ALIAS gnomon)
target_include_directories(gnomon PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(gnomon PUBLIC cxx_std_17)
target_compile_definitions(gnomon PRIVATE
  GNOMON_VERSION="${PROJECT_VERSION}" GNOMON_BACKEND="${gnomon_backend}")
target_link_libraries(gnomon
  PUBLIC Kokkos::kokkos Kokkos::kokkoskernels
  PRIVATE HDF5::HDF5 tomlplusplus::tomlplusplus)
if(GNOMON_STRICT)
  target_compile_definitions(gnomon INTERFACE GNOMON_STRICT)
endif()
if(GNOMON_NATIVE)
  target_compile_options(gnomon PUBLIC -march=native)
endif()
gnomon_warn(gnomon)

# What the models need besides their kernels. The tests and benchmarks link it too.
add_library(gnomon_models STATIC
  models/driver/output_folder.cpp
  models/driver/progress.cpp
  models/driver/report.cpp
  models/driver/timeline.cpp
  models/shallow_water/stability.cpp
  models/shallow_water/test_cases.cpp
  models/shallow_water/zonal_jet.cpp)
target_include_directories(gnomon_models PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gnomon_models PUBLIC gnomon)
gnomon_warn(gnomon_models)

add_executable(gnomon_cli
  cli/convert.cpp
  cli/main.cpp
  cli/run_flags.cpp
  cli/shallow_water.cpp
  models/shallow_water/run.cpp)
set_target_properties(gnomon_cli PROPERTIES OUTPUT_NAME gnomon)
target_link_libraries(gnomon_cli PRIVATE gnomon_models CLI11::CLI11)
gnomon_warn(gnomon_cli)

# One object for each precision and node count, so that they compile in parallel.
foreach(real float double)
  foreach(nq 4 dynamic)
    set(instance gnomon_shallow_water_${real}_${nq})
    add_library(${instance} OBJECT models/shallow_water/simulate.cpp)
    target_compile_definitions(${instance} PRIVATE MODEL_REAL=${real} MODEL_NQ=${nq})
    target_link_libraries(${instance} PRIVATE gnomon_models)
    gnomon_warn(${instance})
    target_link_libraries(gnomon_cli PRIVATE ${instance})
  endforeach()
endforeach()
