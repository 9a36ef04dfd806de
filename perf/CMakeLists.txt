find_package(benchmark REQUIRED)
find_package(CLI11 2 REQUIRED)

add_executable(gnomon_benchmarks cells.cpp columns.cpp machine.cpp main.cpp measure.cpp operators.cpp
  remap.cpp step.cpp tendency.cpp write.cpp)
target_link_libraries(gnomon_benchmarks
  PRIVATE gnomon_atmosphere gnomon_shallow_water gnomon_hdf5 benchmark::benchmark CLI11::CLI11)

add_executable(gnomon_atmosphere_step atmosphere.cpp machine.cpp)
target_link_libraries(gnomon_atmosphere_step PRIVATE gnomon_atmosphere CLI11::CLI11)

add_executable(gnomon_scaling scaling.cpp)
target_link_libraries(gnomon_scaling PRIVATE gnomon_driver CLI11::CLI11)

add_executable(gnomon_dissipation dissipation.cpp)
target_link_libraries(gnomon_dissipation PRIVATE gnomon CLI11::CLI11)

if(gnomon_backend MATCHES "OpenMP|Serial")
  # It links the library only to be compiled with the same flags.
  add_executable(gnomon_yardstick yardstick.cpp)
  target_link_libraries(gnomon_yardstick PRIVATE gnomon)
endif()
