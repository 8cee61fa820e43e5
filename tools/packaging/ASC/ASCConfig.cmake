# Answers find_package(ASC), so that a project written for the vendor's toolkit builds unchanged:
# the other files here teach CMake the language ASC, with aicsim's driver as its compiler.
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
cmake_path(SET AICSIM_CC NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../../bin/aicsim-cc)
# Plain C++ sources expect the toolkit's host headers, such as acl/acl.h, below ASCEND_HOME_PATH.
foreach(aicsim_folder . sim/include kernels/api/include)
  cmake_path(SET aicsim_headers NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../../include/aicsim/${aicsim_folder})
  include_directories(SYSTEM $<$<COMPILE_LANGUAGE:CXX>:${aicsim_headers}>)
endforeach()

function(ascendc_compile_definitions)
  target_compile_definitions(${ARGV})
endfunction()
function(ascendc_include_directories)
  target_include_directories(${ARGV})
endfunction()
# Host and device code go through one compiler here.
function(ascendc_compile_options)
  list(REMOVE_ITEM ARGV -forward-options-to-host-compiler)
  target_compile_options(${ARGV})
endfunction()
