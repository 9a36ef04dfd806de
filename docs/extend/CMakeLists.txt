cmake_minimum_required(VERSION 3.22)
project(Extend LANGUAGES CXX)

find_package(Gnomon REQUIRED COMPONENTS driver atmosphere ocean shallow_water)

add_executable(warm_pool warm_pool.cpp)
target_link_libraries(warm_pool PRIVATE Gnomon::atmosphere)

add_executable(dyed_wave dyed_wave.cpp)
target_link_libraries(dyed_wave PRIVATE Gnomon::shallow_water)

add_executable(bickley bickley.cpp)
target_link_libraries(bickley PRIVATE Gnomon::driver)

add_executable(sunlit_sea sunlit_sea.cpp)
target_link_libraries(sunlit_sea PRIVATE Gnomon::ocean)
