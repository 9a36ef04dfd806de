# What shortens a build, and leaves its kernels as they are.

# Kokkos may have put a launcher of its own there, to reach nvcc, and it allows no other after it.
get_property(gnomon_launcher GLOBAL PROPERTY RULE_LAUNCH_COMPILE)
if(PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER AND NOT gnomon_launcher)
  find_program(GNOMON_CCACHE ccache)
  if(GNOMON_CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${GNOMON_CCACHE})
  endif()
endif()

# For a target that runs no kernel in a time step.
function(gnomon_optimise_less target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# A small source spends nearly all its time on the headers of Kokkos, above all under a GPU's
# compiler. So each folder is compiled as one file, and its private names must not clash.
function(gnomon_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Takes the sources that match the patterns out of their folders' files, into one that is optimised
# less. Code that handles names and text then compiles in half the time.
function(gnomon_compile_as_text target group)
  get_target_property(sources ${target} SOURCES)
  list(JOIN ARGN "|" pattern)
  list(FILTER sources INCLUDE REGEX "^(${pattern})[.]cpp$")
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  # A source with options of its own would be compiled alone.
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
endfunction()
