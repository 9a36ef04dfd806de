# Finds Kokkos, and checks that its default execution space is the backend that was asked for.

set(gnomon_backends CUDA HIP OpenMP Serial) # in Kokkos's order of preference
set(GNOMON_BACKEND "" CACHE STRING "OpenMP, Serial, CUDA or HIP. Empty takes that of Kokkos.")
set_property(CACHE GNOMON_BACKEND PROPERTY STRINGS "" ${gnomon_backends})

string(TOUPPER "${GNOMON_BACKEND}" gnomon_wanted)
if(NOT gnomon_wanted MATCHES "^(CUDA|HIP|OPENMP|SERIAL|)$")
  message(FATAL_ERROR "GNOMON_BACKEND is \"${GNOMON_BACKEND}\". Choose OpenMP, Serial, CUDA or HIP.")
endif()

# No version is asked for: Kokkos 3 and 4 accept only their own major version.
find_package(Kokkos QUIET)
if(NOT Kokkos_FOUND AND Kokkos_DIR AND Kokkos_NOT_FOUND_MESSAGE)
  message(FATAL_ERROR "The Kokkos in ${Kokkos_DIR} cannot be used: ${Kokkos_NOT_FOUND_MESSAGE}")
elseif(NOT Kokkos_FOUND)
  message(FATAL_ERROR "Kokkos was not found. Set Kokkos_ROOT, or let cmake/bootstrap build one.")
endif()
if(Kokkos_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "Gnomon needs Kokkos 3.4 or later, but ${Kokkos_DIR} has ${Kokkos_VERSION}.")
endif()

set(gnomon_backend "")
foreach(candidate IN LISTS gnomon_backends)
  string(TOUPPER ${candidate} device)
  if(NOT gnomon_backend AND device IN_LIST Kokkos_DEVICES)
    set(gnomon_backend ${candidate})
    set(gnomon_found ${device})
  endif()
endforeach()
if(NOT gnomon_backend OR Kokkos_DEVICES MATCHES "SYCL|OPENMPTARGET|OPENACC|THREAD|HPX")
  message(FATAL_ERROR "The Kokkos in ${Kokkos_DIR} was built for ${Kokkos_DEVICES}. Set "
                      "Kokkos_ROOT to one built for OpenMP, Serial, CUDA or HIP.")
endif()
if(gnomon_wanted AND NOT gnomon_wanted STREQUAL gnomon_found)
  message(FATAL_ERROR "GNOMON_BACKEND is ${GNOMON_BACKEND}, but the Kokkos in ${Kokkos_DIR} runs on "
                      "${gnomon_backend}. Set GNOMON_BACKEND=${gnomon_backend}, or set Kokkos_ROOT "
                      "to a Kokkos built for ${GNOMON_BACKEND} and use a new build folder.")
endif()

find_package(KokkosKernels QUIET HINTS ${Kokkos_DIR}/../KokkosKernels)
if(NOT KokkosKernels_FOUND AND KokkosKernels_DIR AND KokkosKernels_NOT_FOUND_MESSAGE)
  message(FATAL_ERROR "The Kokkos Kernels in ${KokkosKernels_DIR} cannot be used: "
                      "${KokkosKernels_NOT_FOUND_MESSAGE}")
elseif(NOT KokkosKernels_FOUND)
  message(FATAL_ERROR "Kokkos Kernels was not found. Build it against the Kokkos in ${Kokkos_DIR}, "
                      "and set KokkosKernels_ROOT.")
endif()
if(gnomon_backend STREQUAL HIP AND Kokkos_ARCH MATCHES "_APU")
  message(FATAL_ERROR "The Kokkos in ${Kokkos_DIR} is for ${Kokkos_ARCH}, whose memory is unified. "
                      "Gnomon keeps the host's apart: build Kokkos for the architecture without _APU.")
endif()
if(gnomon_backend MATCHES "CUDA|HIP" AND
   Kokkos_OPTIONS MATCHES "RELOCATABLE_DEVICE_CODE|CUDA_UVM|UNIFIED_MEMORY")
  message(FATAL_ERROR "The Kokkos in ${Kokkos_DIR} has relocatable device code or unified memory "
                      "on. Gnomon is a shared library that uses neither: build Kokkos without them.")
endif()
message(STATUS "Gnomon: ${gnomon_backend} backend, on Kokkos ${Kokkos_VERSION} in ${Kokkos_DIR}")
