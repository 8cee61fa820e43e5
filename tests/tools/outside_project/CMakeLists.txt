# A user's project. It fetches aicsim if AICSIM_GIT_URL is given, and else finds an installed one.
cmake_minimum_required(VERSION 3.25)
project(outside LANGUAGES CXX)

if(AICSIM_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(aicsim GIT_REPOSITORY ${AICSIM_GIT_URL} GIT_TAG ${AICSIM_GIT_TAG})
  FetchContent_MakeAvailable(aicsim)
else()
  find_package(aicsim 0.1 REQUIRED)
endif()

aicsim_add_executable(scale SOURCES scale.asc ARCHS 2201 3510)
target_sources(scale PRIVATE main.cpp)
target_compile_definitions(scale PRIVATE FACTOR=3.0f)
