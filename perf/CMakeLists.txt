find_package(benchmark REQUIRED)
find_package(CLI11 2 REQUIRED)

add_executable(gnomon_benchmarks cells.cpp columns.cpp machine.cpp main.cpp measure.cpp operators.cpp
  remap.cpp step.cpp tendency.cpp write.cpp)
target_link_libraries(gnomon_benchmarks
  PRIVATE gnomon_atmosphere gnomon_shallow_water gnomon_hdf5 benchmark::benchmark CLI11::CLI11)

add_library(gnomon_profile OBJECT machine.cpp profile.cpp)
target_link_libraries(gnomon_profile PUBLIC gnomon_driver)
foreach(model atmosphere ocean)
  add_executable(gnomon_${model}_step ${model}.cpp)
  target_link_libraries(gnomon_${model}_step PRIVATE gnomon_profile gnomon_${model} CLI11::CLI11)
endforeach()

add_executable(gnomon_scaling scaling.cpp)
target_link_libraries(gnomon_scaling PRIVATE gnomon_driver CLI11::CLI11)

add_executable(gnomon_dissipation dissipation.cpp)
target_link_libraries(gnomon_dissipation PRIVATE gnomon CLI11::CLI11)

add_executable(gnomon_radiation radiation.cpp)
target_link_libraries(gnomon_radiation PRIVATE gnomon CLI11::CLI11)

if(gnomon_backend MATCHES "OpenMP|Serial")
  # It links the library only to be compiled with the same flags.
  add_executable(gnomon_yardstick yardstick.cpp)
  target_link_libraries(gnomon_yardstick PRIVATE gnomon)
endif()
