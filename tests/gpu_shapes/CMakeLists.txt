# A whole build for the GPU report would take minutes. This program has traced copies of just the
# kernels that the models' steps run, which take the place of the libraries' own.
set(sources ${PROJECT_SOURCE_DIR}/src)

function(add_traced name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PRIVATE ${sources})
  target_link_libraries(${name} PRIVATE gnomon)
  gnomon_trace_kernels(${name} PRIVATE)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_sources(gnomon_gpu_shapes PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

add_executable(gnomon_gpu_shapes ../support/main.cpp models_test.cpp report_test.cpp)
gnomon_trace_kernels(gnomon_gpu_shapes PRIVATE)
gnomon_add_trace_hooks(gnomon_gpu_shapes)
target_include_directories(gnomon_gpu_shapes PRIVATE ..)

add_traced(gnomon_traced_library ${sources}/evaluation/partials.cpp ${sources}/evaluation/running_sum.cpp
  ${sources}/field/ghost_columns.cpp ${sources}/field/halo.cpp ${sources}/operators/limiter.cpp
  ${sources}/physics/radiation_solver.cpp   ${sources}/solve/blas.cpp ${sources}/solve/poisson/box_poisson.cpp ${sources}/solve/state_sum.cpp)
foreach(real float double)
  set(atmosphere ${sources}/models/atmosphere)
  add_traced(gnomon_traced_${real} ${atmosphere}/cloud_schemes.cpp ${atmosphere}/dynamics.cpp ${atmosphere}/horizontal_instance.cpp
    ${atmosphere}/model.cpp ${atmosphere}/physics.cpp ${sources}/models/shallow_water/instance.cpp)
  target_compile_definitions(gnomon_traced_${real} PRIVATE MODEL_REAL=${real} MODEL_NQ=4)
  set(ocean ${sources}/models/ocean)
  add_traced(gnomon_traced_ocean_${real} ${ocean}/eddy_mixing.cpp ${ocean}/model.cpp ${ocean}/sources.cpp
    ${ocean}/transport.cpp)
  target_compile_definitions(gnomon_traced_ocean_${real} PRIVATE MODEL_REAL=${real})
endforeach()

# The models' libraries would call their own instances, so their plain sources come in too.
target_link_libraries(gnomon_gpu_shapes PRIVATE $<TARGET_OBJECTS:gnomon_atmosphere>
  $<TARGET_OBJECTS:gnomon_shallow_water> $<TARGET_OBJECTS:gnomon_ocean>
  gnomon_atmosphere gnomon_ocean gnomon_shallow_water GTest::gtest)
gtest_discover_tests(gnomon_gpu_shapes NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
  PROPERTIES LABELS gpu_shapes ENVIRONMENT OMP_NUM_THREADS=1 TIMEOUT 600)
