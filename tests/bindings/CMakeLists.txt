# The models from Python, from Fortran and from C. A test skips if it lacks its language or packages.

add_library(gnomon_own_models MODULE own_models.cpp)
target_link_libraries(gnomon_own_models PRIVATE gnomon_c gnomon_driver)
target_compile_options(gnomon_own_models PRIVATE -O0)

set(environment ${mpi_environment} PYTHONPATH=${PROJECT_BINARY_DIR}/python
  GNOMON_PROGRAM=$<TARGET_FILE:gnomon_cli> GNOMON_OWN_MODELS=$<TARGET_FILE:gnomon_own_models>
  GNOMON_HAS_NETCDF=$<BOOL:${GNOMON_NETCDF}>)
if(GNOMON_MPI)
  list(APPEND environment GNOMON_MPIEXEC=${MPIEXEC_EXECUTABLE})
endif()

function(add_script name label script)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} -v ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS ${label} ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77
    TIMEOUT 600)
endfunction()

foreach(group Runs Fields Schemes Errors Examples)
  add_script(Python.${group} python python_test.py ${group})
endforeach()

# A compiler may have been installed since the last look, whose failure CMake would remember.
if(NOT CMAKE_Fortran_COMPILER)
  unset(CMAKE_Fortran_COMPILER CACHE)
endif()
include(CheckLanguage)
check_language(Fortran)
if(NOT (CMAKE_Fortran_COMPILER AND GNOMON_MPI AND GNOMON_INSTALL))
  add_test(NAME Fortran.Examples COMMAND ${CMAKE_COMMAND} -E echo "Skipped: it needs Fortran, MPI and GNOMON_INSTALL")
  set_tests_properties(Fortran.Examples PROPERTIES LABELS fortran SKIP_REGULAR_EXPRESSION Skipped)
  return()
endif()
add_test(NAME Fortran.Build COMMAND ${CMAKE_CTEST_COMMAND}
  --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/fortran ${CMAKE_CURRENT_BINARY_DIR}/fortran
  --build-generator ${CMAKE_GENERATOR}
  --build-options -DCMAKE_PREFIX_PATH=${PROJECT_BINARY_DIR}/tests/extend/prefix
    -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_Fortran_COMPILER=${CMAKE_Fortran_COMPILER}
    -DMPI_EXECUTABLE_SUFFIX=${MPI_EXECUTABLE_SUFFIX} -DMPIEXEC_EXECUTABLE=${MPIEXEC_EXECUTABLE})
set_tests_properties(Fortran.Build PROPERTIES LABELS fortran FIXTURES_REQUIRED installed FIXTURES_SETUP coupled)
add_script(Fortran.Examples fortran fortran_test.py)
set_tests_properties(Fortran.Examples PROPERTIES FIXTURES_REQUIRED coupled)
