# Lays out lib/aicsim/toolkit, which stands in for the vendor's toolkit. It is on no default search
# path. It has no links, which a wheel cannot hold: small files lead to the real ones.
set(toolkit ${PROJECT_BINARY_DIR}/lib/aicsim/toolkit)

# Writes `text` to `file`, with @TARGET@ as the relative path from there to `target`.
function(lead_to file target text)
  cmake_path(GET file PARENT_PATH folder)
  cmake_path(RELATIVE_PATH target BASE_DIRECTORY ${toolkit}/${folder} OUTPUT_VARIABLE TARGET)
  file(CONFIGURE OUTPUT ${toolkit}/${file} CONTENT "${text}\n" @ONLY)
endfunction()

file(GLOB_RECURSE own_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} bin/* cmake/* *.sh)
foreach(file ${own_files})
  configure_file(${file} ${toolkit}/${file} COPYONLY)
endforeach()

lead_to(bin/setenv.bash ${toolkit}/set_env.sh [[source "$(dirname "${BASH_SOURCE[0]}")/@TARGET@"]])

foreach(folder bin compiler/ccec_compiler/bin tools/ccec_compiler/bin tools/bisheng_compiler/bin)
  foreach(name ccec bisheng)
    lead_to(${folder}/${name} ${PROJECT_BINARY_DIR}/bin/aicsim-cc [[#!/bin/sh
exec "$(dirname "$(readlink -f "$0")")/@TARGET@" "$@"]])
    file(CHMOD ${toolkit}/${folder}/${name} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
         GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  endforeach()
endforeach()

set(include_it [[include("${CMAKE_CURRENT_LIST_DIR}/@TARGET@")]])
foreach(folder compiler tools)
  lead_to(${folder}/tikcpp/ascendc_kernel_cmake/ascendc.cmake ${toolkit}/cmake/kernel_launch.cmake
          "${include_it}")
endforeach()
lead_to(tools/tikicpulib/lib/cmake/tikicpulib-config.cmake ${toolkit}/cmake/cpu_debug.cmake
        "${include_it}")

# Linker scripts. The driver also knows the toolkit's libraries by these files.
function(lead_to_library file)
  lead_to(${file} ${PROJECT_BINARY_DIR}/lib/libaicsim.so "INPUT(@TARGET@)")
endfunction()
foreach(name acl_op_compiler acl_rt ascend_dump ascend_hal ascendalog ascendc_acl_stub ascendc_runtime
             ascendcl c_sec cpudebug_acl_stub error_manager exe_graph ge_common_base graph graph_base
             mmpa nnopbase npu_drv npu_drv_camodel pem_davinci platform profapi register runtime
             runtime_camodel tiling_api unified_dlog)
  lead_to_library(lib64/lib${name}.so)
endforeach()
# Scripts take this folder as the sign that a chip can be simulated.
file(GLOB platforms CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/configs/*.yaml)
foreach(platform ${platforms})
  cmake_path(GET platform STEM chip)
  lead_to_library(tools/simulator/${chip}/lib/libruntime_camodel.so)
endforeach()

# One include folder for aicsim's three. As system headers they pass the project's -Werror.
function(lead_to_headers root)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/${root})
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/${root} ${ARGN})
  list(FILTER headers EXCLUDE REGEX "^kernels/builtin/|/include/")
  foreach(header ${headers})
    lead_to(include/${header} ${PROJECT_BINARY_DIR}/include/aicsim/${root}${header}
            "#pragma GCC system_header\n#include \"@TARGET@\"")
  endforeach()
endfunction()
lead_to_headers("" isa/*.h models/*.h sim/*.h kernels/*.h)
lead_to_headers(sim/include/ *.h)
lead_to_headers(kernels/api/include/ *.h)

if(PROJECT_IS_TOP_LEVEL)
  install(DIRECTORY ${toolkit} DESTINATION lib/aicsim USE_SOURCE_PERMISSIONS)
endif()
