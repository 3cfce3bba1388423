# For FetchContent and add_subdirectory, in the tarball of `make dist`: the static library glslcc::static.
cmake_minimum_required(VERSION 3.14)
project(glslcc LANGUAGES C)

add_library(glslcc STATIC amalgamation/glslcc.c)
add_library(glslcc::static ALIAS glslcc)
target_include_directories(glslcc PUBLIC amalgamation)
set_target_properties(glslcc PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
if(NOT MSVC)
  target_compile_options(glslcc PRIVATE -ffp-contract=off)
  target_link_libraries(glslcc PRIVATE m)
endif()
