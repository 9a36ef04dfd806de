# Looks for HDF5 as Gnomon does, and finds a package like HDF5 2's, which does not tell FindHDF5
# that it is parallel. HEADERS and LIBRARY are a parallel HDF5's. With OTHER_MPI, a file that names
# the other family's symbols stands for the library.
cmake_minimum_required(VERSION 3.22)
project(Hdf5Package LANGUAGES C)

set(HDF5_DIR ${PROJECT_BINARY_DIR}/package)
if(OTHER_MPI)
  file(STRINGS ${LIBRARY} handles REGEX "^ompi_mpi_comm_null$")
  set(LIBRARY ${HDF5_DIR}/libhdf5.so)
  file(WRITE ${LIBRARY} "MPI_Comm_dup\n")
  if(NOT handles)
    file(APPEND ${LIBRARY} "ompi_mpi_comm_null\n")
  endif()
endif()
file(WRITE ${HDF5_DIR}/hdf5-config-version.cmake
  "set(PACKAGE_VERSION 2.2.0)\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\n")
file(CONFIGURE OUTPUT ${HDF5_DIR}/hdf5-config.cmake CONTENT [[
set(HDF5_PROVIDES_PARALLEL ON)
set(HDF5_INCLUDE_DIR "@HEADERS@")
add_library(hdf5-shared SHARED IMPORTED)
set_target_properties(hdf5-shared PROPERTIES IMPORTED_CONFIGURATIONS RELEASE
  IMPORTED_LOCATION_RELEASE "@LIBRARY@")
]] @ONLY)

set(GNOMON_MPI ON)
include(../../cmake/mpi.cmake)
message(STATUS "Accepted HDF5 ${HDF5_VERSION}")
