# cmake -DPROGRAMS=FILES -DCPU_PROGRAM=FILE -DSTRIP=FILE -DBUNDLE=FOLDER -P pack.cmake
#
# Gathers the programs, their libraries and a CPU's answers into BUNDLE, and packs BUNDLE.tar.gz.
cmake_minimum_required(VERSION 3.22)

if(NOT EXISTS "${CPU_PROGRAM}")
  message(FATAL_ERROR "The bundle's answers come from a CPU's gnomon, and there is no "
                      "${CPU_PROGRAM}. Run `cmake/bootstrap build gnomon_programs`, or set GNOMON_CPU_PROGRAM.")
endif()
file(REMOVE_RECURSE ${BUNDLE})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/check ${CMAKE_CURRENT_LIST_DIR}/runs DESTINATION ${BUNDLE})
file(COPY ${PROGRAMS} DESTINATION ${BUNDLE}/bin)
file(GLOB copies ${BUNDLE}/bin/*)
execute_process(COMMAND ${STRIP} ${copies} COMMAND_ERROR_IS_FATAL ANY)

# The C library and the GPU's driver must be the host's own.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${PROGRAMS} RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|util|cuda)\\.so")
file(COPY ${libraries} DESTINATION ${BUNDLE}/lib FOLLOW_SYMLINK_CHAIN)

file(MAKE_DIRECTORY ${BUNDLE}/answers)
file(STRINGS ${BUNDLE}/runs runs REGEX "^[^#]")
foreach(run IN LISTS runs)
  separate_arguments(words UNIX_COMMAND "${run}")
  list(POP_FRONT words name tolerance)
  execute_process(COMMAND ${CPU_PROGRAM} ${words} --output-nsteps 1000000 --output-dir ${BUNDLE}/run
    OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME ${BUNDLE}/run/state_000001.hdf5 ${BUNDLE}/answers/${name}.hdf5)
  file(REMOVE_RECURSE ${BUNDLE}/run)
endforeach()

cmake_path(GET BUNDLE FILENAME name)
execute_process(COMMAND ${CMAKE_COMMAND} -E tar czf ${name}.tar.gz ${name}
  WORKING_DIRECTORY ${BUNDLE}/.. COMMAND_ERROR_IS_FATAL ANY)
message(STATUS "Wrote ${BUNDLE}.tar.gz")
