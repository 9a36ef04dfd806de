cmake_minimum_required(VERSION 3.22)
project(Jet LANGUAGES CXX)

find_package(Gnomon REQUIRED)
add_executable(jet jet.cpp)
target_link_libraries(jet PRIVATE Gnomon::gnomon)
