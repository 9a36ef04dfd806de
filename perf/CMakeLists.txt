find_package(benchmark REQUIRED)

add_executable(gnomon_benchmarks columns.cpp main.cpp measure.cpp operators.cpp step.cpp tendency.cpp
  triad.cpp)
target_link_libraries(gnomon_benchmarks PRIVATE gnomon_models benchmark::benchmark)
