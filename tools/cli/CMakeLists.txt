find_package(CLI11 REQUIRED)

# Sweeps compile and run programs as `aicsim run` does.
add_library(aicsim_programs STATIC compiler_options.cpp program.cpp)
target_link_libraries(aicsim_programs PUBLIC aicsim_builtin PRIVATE fmt::fmt)

file(GLOB cli_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER cli_sources EXCLUDE REGEX "/(compiler_options|program)\\.cpp$")
file(GLOB commands CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/*/*_command.cpp)
add_executable(aicsim_cli ${cli_sources} ${commands})
set_target_properties(aicsim_cli PROPERTIES OUTPUT_NAME aicsim)
target_link_libraries(aicsim_cli PRIVATE aicsim_builtin aicsim_operators aicsim_programs CLI11::CLI11 fmt::fmt)
# The parser runs once, and takes three times as long to compile with optimisation.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
if(TARGET aicsim-cc)
  add_dependencies(aicsim_cli aicsim-cc)
endif()

# A command's folder may bring a library named after it.
list(TRANSFORM commands REPLACE "/[^/]*$" "" OUTPUT_VARIABLE command_folders)
list(REMOVE_DUPLICATES command_folders)
list(REMOVE_ITEM command_folders ${CMAKE_CURRENT_SOURCE_DIR})
foreach(folder ${command_folders})
  cmake_path(GET folder FILENAME name)
  if(EXISTS ${folder}/CMakeLists.txt AND NOT TARGET aicsim_${name})
    add_subdirectory(${folder} ${PROJECT_BINARY_DIR}/tools/${name})
  endif()
  if(TARGET aicsim_${name})
    target_link_libraries(aicsim_cli PRIVATE aicsim_${name})
  endif()
endforeach()
