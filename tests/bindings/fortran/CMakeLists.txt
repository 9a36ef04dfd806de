cmake_minimum_required(VERSION 3.22)
project(FortranTests LANGUAGES C CXX Fortran)

if(CMAKE_Fortran_COMPILER_ID STREQUAL GNU)
  add_compile_options("$<$<COMPILE_LANGUAGE:Fortran>:-std=f2018;-Wall;-Wextra;-Werror;-fcheck=all>")
endif()
find_package(Gnomon REQUIRED COMPONENTS fortran shallow_water)
add_subdirectory(../../../docs/couple examples)

add_executable(every_call every_call.f90 ../../../docs/couple/dyed_model.cpp)
target_link_libraries(every_call PRIVATE Gnomon::fortran Gnomon::shallow_water)
