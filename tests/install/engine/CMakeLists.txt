# An engine that vendors glslang and shaderc, and treats them as real engines do. With FETCH set to the arguments of
# FetchContent_Declare it fetches one copy, and otherwise it has one of each in subprojects/.
cmake_minimum_required(VERSION 3.24)
project(engine CXX)

add_compile_options(-std=c++17 -Wall -Wextra -Werror -ffast-math)
add_compile_definitions(DEBUG RELEASE _GNU_SOURCE UNICODE)
set(ENABLE_OPT OFF CACHE BOOL "")
set(ENABLE_HLSL OFF)
set(SHADERC_SKIP_TESTS ON)

if(FETCH)
  include(FetchContent)
  FetchContent_Declare(glslang ${FETCH})
  FetchContent_MakeAvailable(glslang)
else()
  add_subdirectory(subprojects/glslang)
  add_subdirectory(subprojects/shaderc EXCLUDE_FROM_ALL)
endif()

foreach(target glslang SPIRV OSDependent MachineIndependent GenericCodeGen OGLCompiler shaderc shaderc_combined glslc)
  set_target_properties(${target} PROPERTIES FOLDER third_party CXX_VISIBILITY_PRESET hidden)
  target_compile_definitions(${target} PRIVATE NDEBUG)
endforeach()

add_library(renderer STATIC with_glslang.cpp with_shaderc.cpp)
target_link_libraries(renderer PRIVATE SPIRV glslang::glslang-default-resource-limits shaderc)
target_include_directories(renderer PRIVATE "${glslang_SOURCE_DIR}/glslang/Include" "${shaderc_SOURCE_DIR}/libshaderc/include")
if(NOT GLSLANG_ENABLE_INSTALL)
  install(TARGETS renderer glslang SPIRV glslang-default-resource-limits shaderc EXPORT engine)
  install(EXPORT engine DESTINATION lib/cmake/engine)
endif()

add_executable(engine main.cpp)
target_link_libraries(engine renderer glslcc::static)

set(shader "${PROJECT_SOURCE_DIR}/fold.comp")
add_custom_command(OUTPUT glslang.spv glslc.spv glslc_exe.spv
  COMMAND glslang::glslang-standalone -V "${shader}" -o glslang.spv
  COMMAND glslc "${shader}" -o glslc.spv
  COMMAND glslc_exe "${shader}" -o glslc_exe.spv
  DEPENDS "${shader}" glslang-standalone glslc glslc_exe VERBATIM)
add_custom_target(shaders ALL DEPENDS glslang.spv)
