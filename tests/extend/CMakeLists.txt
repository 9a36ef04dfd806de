# The examples of docs/extend, built against the installed package as a user would, and then run.

set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
set(examples ${CMAKE_CURRENT_BINARY_DIR}/examples)

add_test(NAME Extend.Install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
add_test(NAME Extend.Build COMMAND ${CMAKE_CTEST_COMMAND}
  --build-and-test ${PROJECT_SOURCE_DIR}/docs/extend ${examples} --build-generator ${CMAKE_GENERATOR}
  --build-options -DCMAKE_PREFIX_PATH=${prefix} -DCMAKE_BUILD_TYPE=Release
    -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS}")
set_tests_properties(Extend.Install PROPERTIES FIXTURES_SETUP installed)
set_tests_properties(Extend.Build PROPERTIES FIXTURES_REQUIRED installed FIXTURES_SETUP extended
  PROCESSORS 2)
set_tests_properties(Extend.Install Extend.Build PROPERTIES LABELS extend)

add_executable(gnomon_extend_tests examples_test.cpp ../support/main.cpp)
target_link_libraries(gnomon_extend_tests PRIVATE gnomon_test_support)
target_compile_definitions(gnomon_extend_tests PRIVATE GNOMON_EXAMPLES="${examples}")
target_compile_options(gnomon_extend_tests PRIVATE -O0)
gtest_discover_tests(gnomon_extend_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
  PROPERTIES LABELS extend FIXTURES_REQUIRED extended ENVIRONMENT OMP_NUM_THREADS=1 TIMEOUT 600)
