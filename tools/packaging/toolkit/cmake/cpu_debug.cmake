# Answers find_package(tikicpulib). The C++ sources of a target that links tikicpulib::<chip> are
# Ascend C, so the driver compiles them.
include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/toolkit.cmake)
cmake_policy(VERSION 3.20)

function(aicsim_add_cpu_debug_targets)
  file(GLOB chips RELATIVE ${AICSIM_TOOLKIT}/tools/simulator ${AICSIM_TOOLKIT}/tools/simulator/*)
  string(TOLOWER "${chips}" lower_case)
  string(REPLACE Ascend ascend mixed_case "${chips}")
  list(APPEND chips ${lower_case} ${mixed_case})
  if(SOC_VERSION AND NOT SOC_VERSION IN_LIST chips)
    aicsim_check_chip(${SOC_VERSION})
    list(APPEND chips ${SOC_VERSION})
  endif()
  list(REMOVE_DUPLICATES chips)
  foreach(chip ${chips})
    add_library(tikicpulib::${chip} INTERFACE IMPORTED GLOBAL)
    target_compile_definitions(tikicpulib::${chip} INTERFACE ASCENDC_CPU_DEBUG=1 __CCE_KT_TEST__=1)
    target_compile_options(tikicpulib::${chip} INTERFACE $<$<COMPILE_LANGUAGE:CXX>:--npu-soc=${chip}>)
    target_link_libraries(tikicpulib::${chip} INTERFACE aicsim::toolkit)
  endforeach()

  # Unlike a compiler launcher, this also reaches the targets that exist already.
  get_property(launcher GLOBAL PROPERTY RULE_LAUNCH_COMPILE)
  set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE
               "\"${AICSIM_TOOLKIT}/cmake/choose-compiler\" ${launcher}")
endfunction()
aicsim_add_cpu_debug_targets()
