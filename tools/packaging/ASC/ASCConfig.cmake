# Answers find_package(ASC), so that a project written for the vendor's toolkit builds unchanged:
# the other files here teach CMake the language ASC, with aicsim's driver as its compiler.
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
cmake_path(SET aicsim_file NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../aicsim/toolkit/cmake/libraries.cmake)
include(${aicsim_file})
# Plain C++ sources expect the toolkit's host headers, such as acl/acl.h.
include_directories(SYSTEM $<$<COMPILE_LANGUAGE:CXX>:${AICSIM_TOOLKIT}/include>)

function(ascendc_library target type)
  set_source_files_properties(${ARGN} PROPERTIES LANGUAGE ASC)
  aicsim_add_kernel_library(${ARGV})
endfunction()
