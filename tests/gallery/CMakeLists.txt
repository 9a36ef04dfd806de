# Small programs with faults, most of which only a GPU would show. A test passes when a CPU catches them.

function(expect_fault name source)
  cmake_parse_arguments(PARSE_ARGV 2 fault COMPILES "" COMMAND)
  add_test(NAME gallery.${name} COMMAND ${CMAKE_COMMAND} -DSOURCE=${source}
    -DCOMPILES=${fault_COMPILES} -P ${CMAKE_CURRENT_SOURCE_DIR}/expect_fault.cmake
    -- ${fault_COMMAND} COMMAND_EXPAND_LISTS)
  set_tests_properties(gallery.${name} PROPERTIES LABELS gallery)
endfunction()

# Caught at run time.
file(GLOB sources CONFIGURE_DEPENDS run/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(gallery_${name} ${source})
  set_target_properties(gallery_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_definitions(gallery_${name} PRIVATE GNOMON_STRICT)
  target_compile_options(gallery_${name} PRIVATE -O0)
  target_link_libraries(gallery_${name} PRIVATE Gnomon::gnomon)
  if(first)
    target_precompile_headers(gallery_${name} REUSE_FROM ${first})
  else()
    set(first gallery_${name})
    target_precompile_headers(${first} PRIVATE <gnomon/gnomon.hpp>)
  endif()
  expect_fault(${name} ${source} COMMAND $<TARGET_FILE:gallery_${name}>)
endforeach()

set(standard 17)
if(Kokkos_VERSION VERSION_GREATER_EQUAL 5)
  set(standard 20)
endif()

# Refused by the host's compiler, in any build, with one error for each mistake.
set(includes "$<JOIN:$<TARGET_PROPERTY:gnomon,INTERFACE_INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>")
file(GLOB sources CONFIGURE_DEPENDS refused/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  expect_fault(${name} ${source} COMPILES
    COMMAND ${CMAKE_CXX_COMPILER} -std=c++${standard} -fsyntax-only -fopenmp "-I${includes}" ${source})
endforeach()

# Refused by a GPU's compiler.
foreach(backend CUDA HIP)
  string(TOLOWER ${backend} own)
  file(GLOB sources CONFIGURE_DEPENDS device/*.cpp device/${own}/*.cpp)
  gnomon_device_compiler(${backend} compiler)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM stem)
    set(name ${stem}_${backend})
    if(NOT compiler)
      add_test(NAME gallery.${name} COMMAND ${CMAKE_COMMAND} -E echo "No toolchain for ${backend}")
      set_tests_properties(gallery.${name} PROPERTIES LABELS gallery SKIP_REGULAR_EXPRESSION "No toolchain")
      continue()
    endif()
    add_executable(gallery_${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(gallery_${name} PRIVATE Gnomon::gnomon)
    gnomon_add_device_check(gallery_${name} BACKENDS ${backend} EXCLUDE_FROM_ALL)
    expect_fault(${name} ${source}
      COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target gallery_${name}_device_check)
    set_tests_properties(gallery.${name} PROPERTIES RESOURCE_LOCK build_folder)
  endforeach()
endforeach()
