# A prefix that can be moved, with a CMake package; and CPack's archives.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Gnomon)

# The driver, the models and their programs are installed if they have been built.
set(libraries gnomon)
set(programs "")
if(TARGET gnomon_driver)
  foreach(part driver shallow_water atmosphere ocean c)
    list(APPEND libraries gnomon_${part})
    install(TARGETS gnomon_${part} EXPORT Gnomon_${part} OPTIONAL
      INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT Gnomon_${part} NAMESPACE Gnomon:: DESTINATION ${package_dir})
  endforeach()
  set(programs gnomon_cli gnomon-shallow-water gnomon-atmosphere gnomon-ocean gnomon-selftest)
  install(TARGETS ${programs} OPTIONAL)
  install(FILES src/bindings/gnomon.f90 DESTINATION ${package_dir})
endif()
file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_property(TARGET ${libraries} APPEND PROPERTY INSTALL_RPATH $ORIGIN)
set_property(TARGET ${programs} APPEND PROPERTY INSTALL_RPATH $ORIGIN/${to_libraries})
set_target_properties(${libraries} ${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS gnomon EXPORT GnomonTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT GnomonTargets NAMESPACE Gnomon:: DESTINATION ${package_dir})
install(DIRECTORY include/gnomon TYPE INCLUDE)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES CHANGELOG.md README.md LICENSE TYPE DOC)

# The package looks first for the Kokkos that the library was built with.
set(kokkos_hint ${Kokkos_DIR})
set(kokkos_kernels_hint ${KokkosKernels_DIR})
if(GNOMON_BUNDLE_KOKKOS)
  cmake_path(SET kokkos_prefix NORMALIZE ${Kokkos_DIR}/../../..)
  if(NOT EXISTS ${kokkos_prefix}/complete OR gnomon_backend MATCHES "CUDA|HIP")
    message(FATAL_ERROR "GNOMON_BUNDLE_KOKKOS is for the Kokkos that cmake/bootstrap builds for a "
                        "CPU, not that in ${Kokkos_DIR}. Turn it off.")
  endif()
  # In a folder of its own, so that it never replaces another Kokkos in the prefix.
  install(DIRECTORY ${kokkos_prefix}/include ${kokkos_prefix}/lib
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/gnomon USE_SOURCE_PERMISSIONS)
  set_property(TARGET ${libraries} APPEND PROPERTY INSTALL_RPATH $ORIGIN/gnomon/lib)
  set_property(TARGET ${programs} APPEND PROPERTY INSTALL_RPATH $ORIGIN/${to_libraries}/gnomon/lib)
  set(kokkos_hint "\${CMAKE_CURRENT_LIST_DIR}/../../gnomon/lib/cmake/Kokkos")
  set(kokkos_kernels_hint "${kokkos_hint}Kernels")
endif()

configure_file(cmake/GnomonConfig.cmake.in package/GnomonConfig.cmake @ONLY)
write_basic_package_version_file(package/GnomonConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/GnomonConfig.cmake cmake/device_check.cmake
  ${PROJECT_BINARY_DIR}/package/GnomonConfigVersion.cmake DESTINATION ${package_dir})
install(PROGRAMS cmake/bootstrap DESTINATION ${package_dir}) # for the device check's toolchains

if(PROJECT_IS_TOP_LEVEL)
  string(TOLOWER "gnomon-${PROJECT_VERSION}-${gnomon_backend}-${CMAKE_SYSTEM_PROCESSOR}"
    CPACK_PACKAGE_FILE_NAME)
  set(CPACK_SOURCE_PACKAGE_FILE_NAME gnomon-${PROJECT_VERSION})
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_VERBATIM_VARIABLES ON)
  # Only the project's own entries: whatever else lies at the top, such as output, stays behind.
  string(REGEX REPLACE "[][+*?.()^$|\\]" "\\\\\\0" top "${PROJECT_SOURCE_DIR}")
  set(CPACK_SOURCE_IGNORE_FILES __pycache__)
  file(GLOB entries RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/*)
  list(REMOVE_ITEM entries .ci .clang-format .clang-tidy .gitignore CMakeLists.txt CMakePresets.json
    CHANGELOG.md LICENSE README.md pyproject.toml cmake docs include perf spack src tests)
  foreach(entry IN LISTS entries ITEMS build output)
    string(REGEX REPLACE "[][+*?.()^$|\\]" "\\\\\\0" entry "${entry}")
    list(APPEND CPACK_SOURCE_IGNORE_FILES "^${top}/${entry}(/|$)")
  endforeach()
  include(CPack)
endif()
