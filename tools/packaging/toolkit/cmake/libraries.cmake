# What the vendor's two CMake styles, KernelLaunch and the language ASC, have in common.
include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/toolkit.cmake)

function(aicsim_add_kernel_library target type)
  string(TOUPPER ${type} type)
  if(NOT type MATCHES "^(SHARED|STATIC)$")
    message(FATAL_ERROR "ascendc_library(${target}): the type must be SHARED or STATIC, not ${type}")
  endif()
  add_library(${target} ${type} ${ARGN})
  target_link_libraries(${target} PUBLIC aicsim::toolkit)
  # Projects rely on the variables that this sets.
  include(GNUInstallDirs)
  install(TARGETS ${target} DESTINATION ${CMAKE_INSTALL_LIBDIR})
endfunction()

function(ascendc_fatbin_library target)
  message(FATAL_ERROR "ascendc_fatbin_library(${target}): aicsim makes no device binaries")
endfunction()

function(ascendc_compile_definitions)
  target_compile_definitions(${ARGV})
endfunction()

function(ascendc_include_directories)
  target_include_directories(${ARGV})
endfunction()

# Host and device code go through one compiler here.
function(ascendc_compile_options target scope)
  list(REMOVE_ITEM ARGN -forward-options-to-host-compiler)
  get_target_property(is_kernel_launch ${target} AICSIM_KERNEL_LAUNCH)
  if(NOT is_kernel_launch)
    target_compile_options(${target} ${scope} ${ARGN})
    return()
  endif()
  # KernelLaunch takes these alone, and none that the project set for its C++ compiler.
  foreach(option IN LISTS ARGN)
    if(option MATCHES "^SHELL:(.*)")
      separate_arguments(option UNIX_COMMAND "${CMAKE_MATCH_1}")
    endif()
    set_property(TARGET ${target} APPEND PROPERTY AICSIM_KERNEL_OPTIONS ${option})
  endforeach()
endfunction()
