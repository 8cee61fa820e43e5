# The target aicsim::toolkit: the toolkit's headers and libraries, for the host's own compiler.
include_guard(GLOBAL)
if(CMAKE_VERSION VERSION_LESS 3.20)
  message(FATAL_ERROR "aicsim needs CMake 3.20 or later")
endif()

file(REAL_PATH ${CMAKE_CURRENT_LIST_DIR} aicsim_folder)
cmake_path(GET aicsim_folder PARENT_PATH aicsim_folder)
set(AICSIM_TOOLKIT ${aicsim_folder} CACHE INTERNAL "")
cmake_path(SET aicsim_folder NORMALIZE ${AICSIM_TOOLKIT}/../../../)
set(AICSIM_CC ${aicsim_folder}bin/aicsim-cc CACHE INTERNAL "")

add_library(aicsim::toolkit INTERFACE IMPORTED GLOBAL)
target_include_directories(aicsim::toolkit INTERFACE ${AICSIM_TOOLKIT}/include)
target_link_directories(aicsim::toolkit INTERFACE ${AICSIM_TOOLKIT}/lib64)
target_link_libraries(aicsim::toolkit INTERFACE ${aicsim_folder}lib/libaicsim.so)
# As an option, since an installation drops the run paths that CMake adds.
target_link_options(aicsim::toolkit INTERFACE LINKER:-rpath,${aicsim_folder}lib)

function(aicsim_check_chip chip)
  execute_process(COMMAND ${AICSIM_CC} --npu-soc=${chip} --version
                  OUTPUT_QUIET ERROR_VARIABLE complaint RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "SOC_VERSION: ${complaint}")
  endif()
endfunction()
