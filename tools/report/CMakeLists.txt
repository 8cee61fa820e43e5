# The library puts these files into each report.html, so that the report opens offline.
find_file(AICSIM_D3 d3.min.js PATHS /usr/share/nodejs/d3/dist NO_DEFAULT_PATH
          DOC "d3 version 5, from the package node-d3")
if(NOT AICSIM_D3)
  message(FATAL_ERROR "d3.min.js is missing: install node-d3, or set AICSIM_D3 to a copy of d3 5")
endif()

file(GLOB assets CONFIGURE_DEPENDS page/*)
foreach(asset ${assets} ${AICSIM_D3})
  cmake_path(GET asset FILENAME name)
  configure_file(${asset} ${PROJECT_BINARY_DIR}/share/aicsim/report/${name} COPYONLY)
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/aicsim/report DESTINATION share/aicsim)

find_package(pugixml REQUIRED)
add_library(aicsim_report STATIC junit.cpp run_diff.cpp run_junit.cpp run_summary.cpp)
target_link_libraries(aicsim_report PUBLIC aicsim_builtin
                      PRIVATE fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml)
