cmake_minimum_required(VERSION 3.22)
project(Couple LANGUAGES C CXX Fortran)

find_package(Gnomon REQUIRED COMPONENTS c fortran shallow_water)
find_package(MPI REQUIRED COMPONENTS Fortran)

add_executable(coupler coupler.f90)
target_link_libraries(coupler PRIVATE Gnomon::fortran MPI::MPI_Fortran)

add_executable(cooling cooling.c)
target_link_libraries(cooling PRIVATE Gnomon::c)

add_library(dyed_model MODULE dyed_model.cpp)
target_link_libraries(dyed_model PRIVATE Gnomon::c Gnomon::shallow_water)
