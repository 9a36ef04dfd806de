add_library(gnomon SHARED
  core/available_memory.cpp
  core/exact_sum.cpp
  core/launch.cpp
  core/memory.cpp
  core/names.cpp
  core/runtime.cpp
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
  field/schedule.cpp
  field/storage.cpp)
add_library(Gnomon::gnomon ALIAS gnomon)
target_include_directories(gnomon PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(gnomon PUBLIC cxx_std_17)
target_compile_definitions(gnomon PRIVATE
  GNOMON_VERSION="${PROJECT_VERSION}" GNOMON_BACKEND="${gnomon_backend}")
target_link_libraries(gnomon PUBLIC Kokkos::kokkos Kokkos::kokkoskernels)
if(GNOMON_NATIVE)
  target_compile_options(gnomon PUBLIC -march=native)
endif()
gnomon_warn(gnomon)
