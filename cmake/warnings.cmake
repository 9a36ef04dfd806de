# The warnings that Gnomon's own source is held to. Users' code does not inherit them.

function(gnomon_warn target)
  if(gnomon_backend MATCHES "CUDA|HIP")
    return() # their front ends rewrite the source, and the host build has checked it
  endif()
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wdouble-promotion -Wold-style-cast
    -Wcast-qual $<$<BOOL:${GNOMON_WERROR}>:-Werror>)
endfunction()
