# The program `gnomon`, and its models.

find_package(CLI11 2 REQUIRED)

# What the models need besides their kernels. The tests and benchmarks link it too.
add_library(gnomon_models STATIC
  models/atmosphere/global_cases.cpp
  models/atmosphere/linear_wave.cpp
  models/atmosphere/read_maps.cpp
  models/atmosphere/regional_cases.cpp
  models/atmosphere/setup.cpp
  models/atmosphere/test_case.cpp
  models/driver/gauges.cpp
  models/driver/input_maps.cpp
  models/driver/integrate.cpp
  models/driver/notes.cpp
  models/driver/output.cpp
  models/driver/output_folder.cpp
  models/driver/parameter_reader.cpp
  models/driver/progress.cpp
  models/driver/report.cpp
  models/driver/run.cpp
  models/driver/settings.cpp
  models/driver/stability.cpp
  models/driver/stop_signals.cpp
  models/driver/summary.cpp
  models/driver/timeline.cpp
  models/shallow_water/test_cases.cpp
  models/shallow_water/zonal_jet.cpp)
target_include_directories(gnomon_models PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gnomon_models PUBLIC gnomon)
gnomon_warn(gnomon_models)
gnomon_compile_by_folder(gnomon_models)

add_executable(gnomon_cli
  cli/atmosphere.cpp
  cli/convert.cpp
  cli/diff.cpp
  cli/info.cpp
  cli/inspect.cpp
  cli/main.cpp
  cli/plot.cpp
  cli/run_flags.cpp
  cli/selftest.cpp
  cli/shallow_water.cpp
  models/atmosphere/run.cpp
  models/shallow_water/run.cpp
  plot/plot_states.cpp)
if(GNOMON_PLOT)
  gnomon_find_library(GD gd.h gd GNOMON_PLOT)
  target_sources(gnomon_cli PRIVATE plot/picture.cpp)
  target_link_libraries(gnomon_cli PRIVATE Gnomon::GD)
else()
  target_sources(gnomon_cli PRIVATE plot/absent.cpp)
endif()
set_target_properties(gnomon_cli PROPERTIES OUTPUT_NAME gnomon)
target_link_libraries(gnomon_cli PRIVATE gnomon_models CLI11::CLI11)
gnomon_warn(gnomon_cli)
gnomon_compile_by_folder(gnomon_cli)
configure_file(cli/versions.hpp.in cli/versions.hpp @ONLY)
target_include_directories(gnomon_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Templates are instantiated an object at a time, so that they compile in parallel.
function(gnomon_define_instance name source)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source})
  target_compile_definitions(${name} PRIVATE ${ARGN})
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE gnomon)
  gnomon_warn(${name})
endfunction()

function(gnomon_add_instance name)
  gnomon_define_instance(${ARGV})
  target_link_libraries(gnomon_cli PRIVATE ${name})
endfunction()

foreach(real float double)
  gnomon_add_instance(gnomon_selftest_${real} selftest/checks.cpp SELFTEST_REAL=${real})
  gnomon_add_instance(gnomon_selftest_columns_${real} selftest/column_checks.cpp SELFTEST_REAL=${real})
  gnomon_add_instance(gnomon_selftest_cells_${real} selftest/cell_checks.cpp SELFTEST_REAL=${real})
  foreach(nq 4 dynamic)
    gnomon_add_instance(gnomon_shallow_water_${real}_${nq} models/shallow_water/simulate.cpp
      MODEL_REAL=${real} MODEL_NQ=${nq})
  endforeach()
endforeach()

# These take most of the build's time, so a build may leave some out of the program.
set(atmospheres "")
foreach(real float double)
  foreach(kind tuned_sphere sphere box slice column)
    set(name ${real}_${kind})
    list(APPEND atmospheres ${name})
    gnomon_define_instance(gnomon_atmosphere_${name} models/atmosphere/instance.cpp
      MODEL_REAL=${real} MODEL_KIND=${kind})
    if(GNOMON_QUICK AND NOT name STREQUAL float_tuned_sphere)
      target_compile_options(gnomon_atmosphere_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
  endforeach()
endforeach()
set(wanted ${GNOMON_ATMOSPHERES})
if(wanted STREQUAL all)
  set(wanted ${atmospheres})
elseif(wanted STREQUAL none)
  set(wanted "")
endif()
foreach(name IN LISTS wanted)
  if(NOT name IN_LIST atmospheres)
    message(FATAL_ERROR "GNOMON_ATMOSPHERES has \"${name}\". Give all, none, or some of ${atmospheres}.")
  endif()
  target_link_libraries(gnomon_cli PRIVATE gnomon_atmosphere_${name})
endforeach()
list(JOIN wanted " " gnomon_atmospheres)
configure_file(models/atmosphere/built.hpp.in models/atmosphere/built.hpp @ONLY)
