# How a project finds glslang. The install tests point it at the stand-in.
cmake_minimum_required(VERSION 3.21)
project(client C CXX)
find_package(glslang 14 REQUIRED)
foreach(source glslang_c.c glslang_cpp.cpp)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)
endforeach()
