# gnomon_find_library(<name> <header> <library> <option> [OPTIONAL])
#
# Provides Gnomon::<name>, for a C library whose own CMake package is often missing. <name>_ROOT
# says where it is.
function(gnomon_find_library name header library option)
  find_path(${name}_INCLUDE_DIR ${header} HINTS ${${name}_ROOT} ENV ${name}_ROOT PATH_SUFFIXES include)
  find_library(${name}_LIBRARY ${library} HINTS ${${name}_ROOT} ENV ${name}_ROOT PATH_SUFFIXES lib lib64)
  if(NOT ${name}_INCLUDE_DIR OR NOT ${name}_LIBRARY)
    if(OPTIONAL IN_LIST ARGN)
      return()
    endif()
    message(FATAL_ERROR "${name} was not found. Set ${name}_ROOT, or build without it: -D${option}=OFF.")
  endif()
  add_library(Gnomon::${name} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(Gnomon::${name} PROPERTIES IMPORTED_LOCATION ${${name}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endfunction()
