# The target gnomon_bundle: what checks a build on a machine that has nothing installed.

set(GNOMON_CPU_PROGRAM ${PROJECT_SOURCE_DIR}/build/release/bin/gnomon CACHE FILEPATH
  "A CPU's build of gnomon, which gives the bundle its answers")

add_executable(gnomon_kernel_tests EXCLUDE_FROM_ALL)
target_link_libraries(gnomon_kernel_tests PRIVATE gnomon_kernel_test_objects)

set(programs gnomon_cli gnomon-shallow-water gnomon-atmosphere gnomon-ocean gnomon-selftest gnomon_kernel_tests
  gnomon_benchmarks)
list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE files)
add_custom_target(gnomon_bundle
  COMMAND ${CMAKE_COMMAND} "-DPROGRAMS=${files}" -DCPU_PROGRAM=${GNOMON_CPU_PROGRAM}
          -DSTRIP=${CMAKE_STRIP} -DBUNDLE=${PROJECT_BINARY_DIR}/gnomon-bundle
          -P ${CMAKE_CURRENT_SOURCE_DIR}/pack.cmake
  DEPENDS ${programs} VERBATIM)
