# Finds MPI if it is wanted, and an HDF5 that suits the choice. Provides the target gnomon_hdf5.

set(HDF5_PREFER_PARALLEL ${GNOMON_MPI})
find_package(HDF5 1.10.3 REQUIRED COMPONENTS C)

if(GNOMON_MPI OR HDF5_IS_PARALLEL) # a parallel HDF5 includes mpi.h, whether we use it or not
  find_package(MPI 3 COMPONENTS C)
  if(NOT MPI_FOUND)
    message(FATAL_ERROR "MPI was not found. Set MPI_HOME, or build without it: -DGNOMON_MPI=OFF, "
                        "with a serial HDF5.")
  endif()
  # Only the C interface is used. The C++ one left the standard, and needs a library of its own.
  set(gnomon_skip_mpi_cxx OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  set_property(TARGET MPI::MPI_C APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS ${gnomon_skip_mpi_cxx})
endif()
if(GNOMON_MPI AND NOT HDF5_IS_PARALLEL)
  message(FATAL_ERROR "GNOMON_MPI is on, but the HDF5 in ${HDF5_INCLUDE_DIRS} is not parallel. Set "
                      "HDF5_ROOT to a parallel one and use a new build folder, or build without "
                      "MPI: -DGNOMON_MPI=OFF.")
endif()

add_library(gnomon_hdf5 INTERFACE)
target_link_libraries(gnomon_hdf5 INTERFACE HDF5::HDF5 $<$<BOOL:${HDF5_IS_PARALLEL}>:MPI::MPI_C>)
