# The driver and the models, each a library, and the programs that run them.

function(gnomon_use_sources target)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  gnomon_warn(${target})
endfunction()

# Gnomon::NAME. The sources that are given run no kernel in a step, so they are optimised less.
function(gnomon_add_part name)
  add_library(gnomon_${name} ${kind} ${ARGN})
  add_library(Gnomon::${name} ALIAS gnomon_${name})
  gnomon_set_up_library(gnomon_${name})
  gnomon_use_sources(gnomon_${name})
  gnomon_compile_by_folder(gnomon_${name})
  gnomon_optimise_less(gnomon_${name})
  set_target_properties(gnomon_${name} PROPERTIES EXPORT_NAME ${name})
  # A program in strict mode has its own copies of templates, which must not replace these.
  if(GNOMON_SHARED)
    target_link_options(gnomon_${name} PRIVATE LINKER:-Bsymbolic-functions)
  endif()
endfunction()

# Templates are instantiated an object at a time, so that they compile in parallel.
function(gnomon_add_instance owner name source)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source})
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(${name} PRIVATE ${ARGN})
  target_link_libraries(${name} PRIVATE gnomon)
  gnomon_use_sources(${name})
  target_sources(${owner} PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

function(gnomon_add_program name library)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE ${library} CLI11::CLI11)
  gnomon_warn(${name})
  gnomon_optimise_less(${name})
endfunction()

# A project that takes only the library need not have libgd.
if(GNOMON_PLOT AND GNOMON_BUILD_PROGRAM)
  gnomon_find_library(GD gd.h gd GNOMON_PLOT)
elseif(GNOMON_PLOT)
  gnomon_find_library(GD gd.h gd GNOMON_PLOT OPTIONAL)
endif()
set(drawing plot/absent.cpp)
if(TARGET Gnomon::GD)
  set(drawing plot/picture.cpp)
endif()
gnomon_add_part(driver
  models/driver/budgets.cpp
  models/driver/calendar.cpp
  models/driver/changes.cpp
  models/driver/command_line.cpp
  models/driver/convert_command.cpp
  models/driver/default_step.cpp
  models/driver/definition.cpp
  models/driver/diagnostics.cpp
  models/driver/diagnostics_output.cpp
  models/driver/draw.cpp
  models/driver/ensemble.cpp
  models/driver/input_maps.cpp
  models/driver/integrate.cpp
  models/driver/mean_spectrum.cpp
  models/driver/model.cpp
  models/driver/model_faults.cpp
  models/driver/model_fields.cpp
  models/driver/name_check.cpp
  models/driver/notes.cpp
  models/driver/options.cpp
  models/driver/output.cpp
  models/driver/output_folder.cpp
  models/driver/parameter_reader.cpp
  models/driver/plot_command.cpp
  models/driver/progress.cpp
  models/driver/quantity_maps.cpp
  models/driver/record.cpp
  models/driver/report.cpp
  models/driver/run.cpp
  models/driver/run_files.cpp
  models/driver/run_flags.cpp
  models/driver/settings.cpp
  models/driver/simulate.cpp
  models/driver/stability.cpp
  models/driver/start.cpp
  models/driver/start_date.cpp
  models/driver/statistics.cpp
  models/driver/stop_signals.cpp
  models/driver/timeline.cpp
  plot/frames.cpp
  plot/netcdf_frames.cpp
  plot/slab.cpp
  plot/state_frames.cpp
  plot/ticks.cpp
  ${drawing})
target_link_libraries(gnomon_driver PUBLIC gnomon PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)
if(TARGET Gnomon::GD)
  target_link_libraries(gnomon_driver PRIVATE $<BUILD_INTERFACE:Gnomon::GD> $<INSTALL_INTERFACE:${GD_LIBRARY}>)
endif()

gnomon_add_part(shallow_water
  models/shallow_water/definition.cpp
  models/shallow_water/test_cases.cpp
  models/shallow_water/zonal_jet.cpp)
target_link_libraries(gnomon_shallow_water PUBLIC gnomon_driver)

gnomon_add_part(atmosphere
  models/atmosphere/analysis.cpp
  models/atmosphere/cases.cpp
  models/atmosphere/column_cases.cpp
  models/atmosphere/column_forcings.cpp
  models/atmosphere/complete_setup.cpp
  models/atmosphere/constants.cpp
  models/atmosphere/global_cases.cpp
  models/atmosphere/grid.cpp
  models/atmosphere/linear_wave.cpp
  models/atmosphere/read_maps.cpp
  models/atmosphere/regional_cases.cpp
  models/atmosphere/schemes.cpp
  models/atmosphere/sea_temperature.cpp
  models/atmosphere/step_limit.cpp
  models/atmosphere/thick_levels.cpp)
target_link_libraries(gnomon_atmosphere PUBLIC gnomon_driver)

gnomon_add_part(ocean
  models/ocean/cases.cpp
  models/ocean/definition.cpp)
target_link_libraries(gnomon_ocean PUBLIC gnomon_driver)

gnomon_add_part(c
  bindings/bmi.cpp
  bindings/callers_scheme.cpp
  bindings/request.cpp
  bindings/stepped_run.cpp
  bindings/variable.cpp)
# Privately, so that a compiler of C or Fortran gets none of Kokkos's flags.
target_link_libraries(gnomon_c PRIVATE gnomon_atmosphere gnomon_ocean gnomon_shallow_water)
target_include_directories(gnomon_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

gnomon_add_program(gnomon_cli gnomon_driver
  cli/diff.cpp
  cli/info.cpp
  cli/inspect.cpp
  cli/main.cpp)
set_target_properties(gnomon_cli PROPERTIES OUTPUT_NAME gnomon)
gnomon_compile_by_folder(gnomon_cli)
configure_file(cli/versions.hpp.in cli/versions.hpp @ONLY)
target_include_directories(gnomon_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# `gnomon COMMAND` runs `gnomon-COMMAND`.
gnomon_add_program(gnomon-shallow-water gnomon_shallow_water models/shallow_water/main.cpp)
gnomon_add_program(gnomon-atmosphere gnomon_atmosphere models/atmosphere/main.cpp)
gnomon_add_program(gnomon-ocean gnomon_ocean models/ocean/main.cpp)
gnomon_add_program(gnomon-selftest gnomon_driver selftest/main.cpp)
add_custom_target(gnomon_programs)
foreach(program gnomon-shallow-water gnomon-atmosphere gnomon-ocean gnomon-selftest)
  add_dependencies(${program} gnomon_cli)
  add_dependencies(gnomon_programs ${program})
endforeach()

# Ninja starts them in this order. With the longest first, no core waits at the end.
foreach(real double float)
  gnomon_add_instance(gnomon-selftest gnomon_selftest_${real} selftest/checks.cpp SELFTEST_REAL=${real})
  foreach(part column cell)
    gnomon_add_instance(gnomon-selftest gnomon_selftest_${part}s_${real} selftest/${part}_checks.cpp
      SELFTEST_REAL=${real})
  endforeach()
  foreach(part cloud_schemes dynamics physics model)
    gnomon_add_instance(gnomon_atmosphere gnomon_atmosphere_${real}_${part}
      models/atmosphere/${part}.cpp MODEL_REAL=${real})
  endforeach()
  foreach(part diagnostics eddy_mixing model sources transport)
    gnomon_add_instance(gnomon_ocean gnomon_ocean_${real}_${part} models/ocean/${part}.cpp MODEL_REAL=${real})
  endforeach()
  foreach(nq dynamic 4)
    gnomon_add_instance(gnomon_atmosphere gnomon_atmosphere_${real}_${nq}
      models/atmosphere/horizontal_instance.cpp MODEL_REAL=${real} MODEL_NQ=${nq})
    gnomon_add_instance(gnomon_shallow_water gnomon_shallow_water_${real}_${nq}
      models/shallow_water/instance.cpp MODEL_REAL=${real} MODEL_NQ=${nq})
  endforeach()
endforeach()

# As part of another project, only what that project links is built.
if(NOT GNOMON_BUILD_PROGRAM)
  set_target_properties(gnomon_driver gnomon_shallow_water gnomon_atmosphere gnomon_ocean gnomon_c gnomon_cli
    gnomon-shallow-water gnomon-atmosphere gnomon-ocean gnomon-selftest PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
