find_package(benchmark REQUIRED)
find_package(CLI11 2 REQUIRED)

add_executable(gnomon_benchmarks cells.cpp columns.cpp machine.cpp main.cpp measure.cpp operators.cpp
  remap.cpp step.cpp tendency.cpp write.cpp)
target_link_libraries(gnomon_benchmarks PRIVATE gnomon_models gnomon_atmosphere_float_tuned_sphere
  gnomon_hdf5 benchmark::benchmark CLI11::CLI11)
if(GNOMON_ATMOSPHERES MATCHES "^all$|double_tuned_sphere")
  target_link_libraries(gnomon_benchmarks PRIVATE gnomon_atmosphere_double_tuned_sphere)
  target_compile_definitions(gnomon_benchmarks PRIVATE PERF_DOUBLE_ATMOSPHERE)
endif()

add_executable(gnomon_atmosphere_step atmosphere.cpp machine.cpp)
target_link_libraries(gnomon_atmosphere_step
  PRIVATE gnomon_models gnomon_atmosphere_float_tuned_sphere CLI11::CLI11)

add_executable(gnomon_scaling scaling.cpp)
target_link_libraries(gnomon_scaling PRIVATE gnomon_models CLI11::CLI11)

add_executable(gnomon_dissipation dissipation.cpp)
target_link_libraries(gnomon_dissipation PRIVATE gnomon CLI11::CLI11)
