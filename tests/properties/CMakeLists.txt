add_executable(gnomon_property_tests main.cpp spaces.cpp
  column_physics_test.cpp files_test.cpp reductions_test.cpp remap_test.cpp solvers_test.cpp
  steppers_test.cpp transport_test.cpp)
target_link_libraries(gnomon_property_tests PRIVATE gnomon_test_support)
gnomon_compile_quickly(gnomon_property_tests ../support/fields.hpp)

add_test(NAME Properties.1 COMMAND gnomon_property_tests)
set_tests_properties(Properties.1 PROPERTIES LABELS properties TIMEOUT 600
  ENVIRONMENT "OMP_NUM_THREADS=2;OMP_WAIT_POLICY=passive")
if(GNOMON_MPI)
  # Many of the spaces have fewer than 4 elements, so some ranks are empty.
  add_test(NAME Properties.4 COMMAND ${MPIEXEC_EXECUTABLE} -n 4 $<TARGET_FILE:gnomon_property_tests>)
  set_tests_properties(Properties.4 PROPERTIES LABELS properties RUN_SERIAL ON TIMEOUT 600
    ENVIRONMENT "${mpi_environment}")
endif()
