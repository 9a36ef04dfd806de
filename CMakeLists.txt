cmake_minimum_required(VERSION 3.22)
project(Gnomon VERSION 0.1.0 LANGUAGES C CXX) # C is for finding HDF5

option(GNOMON_NATIVE "Tune for the processor of this machine" OFF)
option(GNOMON_STRICT "Make a CPU refuse what a GPU would get wrong, in all that links Gnomon" OFF)
option(GNOMON_WERROR "Treat warnings in the library and the program as errors" OFF)
option(GNOMON_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GNOMON_BUILD_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(cmake/backend.cmake)
include(cmake/device_check.cmake)
include(cmake/warnings.cmake)

add_subdirectory(src)
if(GNOMON_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(GNOMON_BUILD_BENCHMARKS)
  add_subdirectory(perf)
endif()
