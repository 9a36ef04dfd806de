add_executable(gnomon_rank_tests main.cpp destinations.cpp cells_test.cpp files_test.cpp galerkin_test.cpp
  noise_test.cpp ocean_parts_test.cpp remap_test.cpp same_bits_test.cpp verdicts_test.cpp)
target_link_libraries(gnomon_rank_tests PRIVATE gnomon_test_support)
gnomon_compile_quickly(gnomon_rank_tests ../support/fields.hpp cells_test.cpp same_bits_test.cpp)

# Other settings vary with the count, so that these runs cover them too.
set(setting_2 OMP_NUM_THREADS=3)
set(setting_3 GNOMON_GPU_AWARE_MPI=0)
set(counts 1 2 3)
if(GNOMON_SLOW_TESTS)
  list(APPEND counts 5 7)
endif()
foreach(ranks IN LISTS counts)
  add_test(NAME Ranks.${ranks} COMMAND ${MPIEXEC_EXECUTABLE} -n ${ranks} $<TARGET_FILE:gnomon_rank_tests>)
  set_tests_properties(Ranks.${ranks} PROPERTIES LABELS "ranks;galerkin" RUN_SERIAL ON TIMEOUT 600
    ENVIRONMENT "${mpi_environment};${setting_${ranks}}")
endforeach()

add_test(NAME Example.ranks_on_3 COMMAND ${MPIEXEC_EXECUTABLE} -n 3 $<TARGET_FILE:example_ranks>)
set_tests_properties(Example.ranks_on_3 PROPERTIES RUN_SERIAL ON TIMEOUT 600 ENVIRONMENT "${mpi_environment}")

add_executable(gnomon_failing_rank failing_rank.cpp)
target_link_libraries(gnomon_failing_rank PRIVATE gnomon)
target_sources(gnomon_tests PRIVATE ../cli/mpirun_test.cpp)
target_compile_definitions(gnomon_tests PRIVATE GNOMON_FAILING_RANK="$<TARGET_FILE:gnomon_failing_rank>")
add_dependencies(gnomon_tests gnomon_failing_rank)
