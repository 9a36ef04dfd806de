# Finds MPI if it is wanted, and an HDF5 that suits the choice. Provides the target gnomon_hdf5.

set(HDF5_PREFER_PARALLEL ${GNOMON_MPI})
find_package(HDF5 1.10.3 REQUIRED COMPONENTS C)

include(CheckSymbolExists)
# Sets <result> to whether <header> defines <macro>, as it is now: the folders may have changed.
function(gnomon_header_defines header macro folders result)
  set(CMAKE_REQUIRED_INCLUDES ${folders})
  set(CMAKE_REQUIRED_QUIET ON)
  check_symbol_exists(${macro} ${header} gnomon_is_defined)
  set(${result} "${gnomon_is_defined}" PARENT_SCOPE)
  unset(gnomon_is_defined CACHE)
endfunction()

# FindHDF5 takes this from a variable of HDF5's own package, which HDF5 2 has renamed.
gnomon_header_defines(H5pubconf.h H5_HAVE_PARALLEL "${HDF5_INCLUDE_DIRS}" HDF5_IS_PARALLEL)

if(GNOMON_MPI OR HDF5_IS_PARALLEL) # a parallel HDF5 includes mpi.h, whether we use it or not
  find_package(MPI 3 COMPONENTS C)
  if(NOT MPI_FOUND)
    message(FATAL_ERROR "MPI 3 or later was not found. Set MPI_HOME, or build without it: "
                        "-DGNOMON_MPI=OFF, with a serial HDF5.")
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

# Open MPI's handles are addresses and the others' are numbers. A mixture links, and then crashes.
if(GNOMON_MPI)
  gnomon_header_defines(mpi.h OPEN_MPI "${MPI_C_INCLUDE_DIRS}" gnomon_has_open_mpi)
  set(gnomon_hdf5_file ${HDF5_C_LIBRARY} ${HDF5_C_LIBRARY_hdf5})
  list(POP_FRONT gnomon_hdf5_file gnomon_hdf5_library)
  if(EXISTS "${gnomon_hdf5_library}")
    file(STRINGS ${gnomon_hdf5_library} gnomon_calls REGEX "^(MPI_Comm_dup|ompi_mpi_comm_null)$")
    if(gnomon_calls AND ((gnomon_has_open_mpi AND NOT gnomon_calls MATCHES ompi) OR
                         (gnomon_calls MATCHES ompi AND NOT gnomon_has_open_mpi)))
      message(FATAL_ERROR "${gnomon_hdf5_library} was built for another MPI than that of "
                          "${MPI_C_COMPILER}. Set HDF5_ROOT and MPI_HOME to a pair that belong "
                          "together, and use a new build folder.")
    endif()
  endif()
endif()

add_library(gnomon_hdf5 INTERFACE)
target_link_libraries(gnomon_hdf5 INTERFACE HDF5::HDF5 $<$<BOOL:${HDF5_IS_PARALLEL}>:MPI::MPI_C>)
