cmake_minimum_required(VERSION 3.21)
project(game C CXX)

if(WITH_FIND_VULKAN)
  find_package(Vulkan QUIET)
  set(common "${CMAKE_SOURCE_DIR}/shaders/common files")
  foreach(name sky.vert sum.comp)
    add_custom_command(
      OUTPUT ${name}.spv DEPFILE ${name}.d DEPENDS shaders/${name} VERBATIM
      COMMAND "${Vulkan_GLSLC_EXECUTABLE}" -I "${common}" -DWIDTH=64 -MD -MF ${name}.d
              "${CMAKE_SOURCE_DIR}/shaders/${name}" -o "${CMAKE_BINARY_DIR}/${name}.spv")
  endforeach()
  add_custom_command(
    OUTPUT sky.frag.spv DEPFILE sky.frag.d DEPENDS shaders/sky.frag VERBATIM
    COMMAND "${Vulkan_GLSLANG_VALIDATOR_EXECUTABLE}" -V "-I${common}" --depfile sky.frag.d
            "${CMAKE_SOURCE_DIR}/shaders/sky.frag" -o "${CMAKE_BINARY_DIR}/sky.frag.spv")
  add_custom_target(shaders ALL DEPENDS sky.vert.spv sky.frag.spv sum.comp.spv)
  return()
endif()

find_package(glslcc 0.1 REQUIRED)
glslcc_add_shaders(sky SOURCES shaders/sky.vert shaders/sky.frag INCLUDE_DIRECTORIES "shaders/common files" OPTIONS -O)

configure_file(embedded.c.in embedded.c COPYONLY)
add_executable(embedded "${CMAKE_BINARY_DIR}/embedded.c")
glslcc_add_shaders(embedded SOURCES shaders/sum.comp FORMAT c OUTPUT_DIRECTORY generated DEFINITIONS WIDTH=64)

add_compile_options(-Wall -Wextra -Werror -pedantic)
add_executable(example_c example.c)
target_link_libraries(example_c glslcc::static)
add_executable(example_cpp example.cpp)
target_link_libraries(example_cpp glslcc::shared)
