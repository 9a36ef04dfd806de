# gnomon_add_device_check(<target> [BACKENDS CUDA HIP] [EXCLUDE_FROM_ALL])
#
# Compiles the target's sources for GPUs as well, as C++17 and on a machine that has none, so that a
# host-only call in a kernel is an error. It adds the target <target>_device_check, and uses the
# toolchains that `cmake/bootstrap toolchain BACKEND` provides: by default, all that are there.
# In a build for a GPU that target does nothing, because the build is its own check.

# nvcc only warns of a host function or variable in device code, and then emits a broken kernel.
set(GNOMON_NVCC_ERRORS "" CACHE INTERNAL "")
foreach(number 20011 20013 20014 20015)
  set(GNOMON_NVCC_ERRORS ${GNOMON_NVCC_ERRORS} -Xcudafe --diag_error=${number} CACHE INTERNAL "")
endforeach()

# Sets <result> to the command that compiles for <backend>, or to nothing without its toolchain.
function(gnomon_device_compiler backend result)
  string(TOLOWER ${backend} name)
  set(cache "$ENV{HOME}/.cache")
  if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(cache "$ENV{XDG_CACHE_HOME}")
  endif()
  set(prefix "${cache}/gnomon/kokkos-3.4.01-${name}")
  set(cuda_flags -expt-extended-lambda -arch=sm_80 ${GNOMON_NVCC_ERRORS})
  set(hip_flags -fno-gpu-rdc)
  set(${result} "" PARENT_SCOPE)
  if(EXISTS "${prefix}/complete")
    set(${result} "${prefix}/bin/c++" -std=c++17 -O1 ${${name}_flags} -isystem "${prefix}/include"
        PARENT_SCOPE)
  endif()
endfunction()

function(gnomon_add_device_check target)
  cmake_parse_arguments(PARSE_ARGV 1 check EXCLUDE_FROM_ALL "" BACKENDS)
  if(check_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "gnomon_add_device_check: unknown argument ${check_UNPARSED_ARGUMENTS}.")
  endif()
  get_target_property(built_for Gnomon::gnomon GNOMON_BACKEND)
  if(built_for MATCHES "CUDA|HIP")
    add_custom_target(${target}_device_check)
    return()
  endif()

  set(backends CUDA HIP)
  if(check_BACKENDS)
    set(backends ${check_BACKENDS})
  endif()
  get_target_property(sources ${target} SOURCES)
  get_target_property(source_dir ${target} SOURCE_DIR)
  list(FILTER sources INCLUDE REGEX "\\.(cpp|cc|cxx|C)$")
  if(NOT sources)
    message(FATAL_ERROR "gnomon_add_device_check: ${target} has no C++ sources yet.")
  endif()
  # As system folders, which are searched in order, so that the toolchain's Kokkos is found first.
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(includes "$<FILTER:${includes},EXCLUDE,^/usr/include$>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")

  set(objects "")
  foreach(backend IN LISTS backends)
    gnomon_device_compiler(${backend} compiler)
    if(NOT compiler AND NOT check_BACKENDS)
      continue()
    elseif(NOT compiler)
      message(FATAL_ERROR "gnomon_add_device_check: there is no toolchain for ${backend}. Run "
                          "`${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bootstrap toolchain ${backend}`.")
    endif()
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${source_dir})
      list(LENGTH objects number)
      set(object ${CMAKE_CURRENT_BINARY_DIR}/${target}_device_check_${number}.o)
      list(APPEND objects ${object})
      add_custom_command(OUTPUT ${object}
        COMMAND ${compiler} "$<$<BOOL:${includes}>:-isystem;$<JOIN:${includes},;-isystem;>>"
                "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},;-D>>"
                -MD -MT ${object} -MF ${object}.d -c ${source} -o ${object}
        DEPENDS ${source} DEPFILE ${object}.d COMMAND_EXPAND_LISTS VERBATIM
        COMMENT "Compiling ${source} for ${backend}")
    endforeach()
  endforeach()
  if(NOT objects)
    message(FATAL_ERROR "gnomon_add_device_check: there is no GPU toolchain. Run "
                        "`${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bootstrap toolchain HIP`, or CUDA.")
  endif()
  if(check_EXCLUDE_FROM_ALL)
    add_custom_target(${target}_device_check DEPENDS ${objects})
  else()
    add_custom_target(${target}_device_check ALL DEPENDS ${objects})
  endif()
endfunction()
