# glslcc's own targets, and the helpers that glslang.cmake and shaderc.cmake make their peers' targets with. All compile the
# amalgamated sources that subproject.mk lists. A project may add glslcc twice, as glslang and as shaderc, or have one of
# the real ones too, so each group of targets is made only if its names are free.
include(GNUInstallDirs)
option(GLSLCC_STAND_INS "Give the targets of glslang and shaderc too" ON)

set(here "${CMAKE_CURRENT_LIST_DIR}")
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)

# Sets `sources` to the folder of the amalgamated sources. The tarball has them, and a checkout's Makefile writes them.
function(_glslcc_find_sources)
  if(EXISTS "${PROJECT_SOURCE_DIR}/amalgamation/glslcc.c")
    set(sources "${PROJECT_SOURCE_DIR}/amalgamation" PARENT_SCOPE)
    return()
  endif()
  if(NOT SPIRV_HEADERS AND SPIRV-Headers_SOURCE_DIR)
    set(SPIRV_HEADERS "${SPIRV-Headers_SOURCE_DIR}/include")
  endif()
  execute_process(COMMAND sh "${here}/generate" "${PROJECT_BINARY_DIR}/make" "${SPIRV_HEADERS}"
    RESULT_VARIABLE status OUTPUT_VARIABLE inputs ERROR_VARIABLE errors OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "A checkout of glslcc needs sh, GNU make, flex, bison and SPIRV-Headers. "
      "The tarball of 'make dist' needs none of them.\n${errors}")
  endif()
  string(REPLACE "\n" ";" inputs "${inputs}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
  set(sources "${PROJECT_BINARY_DIR}/make/subproject" PARENT_SCOPE)
endfunction()

# This folder inherits the project's flags, which were chosen for other code. Its warnings must not stop the build, and its
# fast arithmetic must not change how constants fold.
get_directory_property(inherited COMPILE_OPTIONS)
list(FILTER inherited EXCLUDE REGEX "^[-/]std[=:](c|gnu)\\+\\+")
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${inherited}")
remove_definitions(-std=c++11 -std=c++14 -std=c++17 -std=c++20)
if(MSVC)
  add_compile_options(/w /fp:precise /utf-8)
  set(system_libraries "")
else()
  add_compile_options(-w -fno-fast-math -ffp-contract=off)
  set(system_libraries m ${CMAKE_DL_LIBS})
endif()
set(system posix)
if(WIN32)
  set(system windows)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_WINDOWS_EXPORT_ALL_SYMBOLS ON)

# _glslcc_add_library(NAME TYPE [SOURCES ...] [INCLUDES ...]): a library that holds the whole compiler, so that a project
# can install or export it with no target that it has not heard of.
function(_glslcc_add_library name type)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;INCLUDES")
  add_library(${name} ${type} ${arg_SOURCES} $<TARGET_OBJECTS:glslcc-objects>)
  foreach(folder IN LISTS arg_INCLUDES sources)
    target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  endforeach()
  target_include_directories(${name} INTERFACE "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  target_link_libraries(${name} PRIVATE ${system_libraries})
endfunction()

# A library whose work `whole` does. It is no alias or interface, since projects set its properties and install it.
function(_glslcc_add_part name whole)
  add_library(${name} STATIC "${here}/empty.c")
  target_link_libraries(${name} PUBLIC ${whole})
endfunction()

function(_glslcc_add_aliases namespace)
  foreach(name IN LISTS ARGN)
    if(NOT TARGET ${namespace}::${name})
      add_library(${namespace}::${name} ALIAS ${name})
    endif()
  endforeach()
endfunction()

# The command, under the file name that picks its command line. A project that has turned off one peer's programs has not
# heard of the other's, so those are then built only on demand.
function(_glslcc_add_program name file)
  add_executable(${name} "${here}/empty.c" $<TARGET_OBJECTS:glslcc-command-objects>)
  set_target_properties(${name} PROPERTIES OUTPUT_NAME ${file})
  if(SHADERC_SKIP_EXECUTABLES OR NOT ENABLE_GLSLANG_BINARIES)
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  target_link_libraries(${name} PRIVATE glslcc $<$<BOOL:${MINGW}>:-municode>)
  if(NOT WIN32)
    find_package(Threads REQUIRED)
    target_link_libraries(${name} PRIVATE Threads::Threads)
  endif()
endfunction()

if(TARGET glslcc)
  get_target_property(sources glslcc GLSLCC_SOURCES)
else()
  _glslcc_find_sources()
  add_library(glslcc-objects OBJECT "${sources}/glslcc.c")
  _glslcc_add_library(glslcc STATIC SOURCES "${here}/empty.c")
  set_target_properties(glslcc PROPERTIES GLSLCC_SOURCES "${sources}")
  add_library(glslcc::static ALIAS glslcc)
  add_library(glslcc-command-objects OBJECT EXCLUDE_FROM_ALL "${sources}/command.c" "${sources}/${system}.c")
endif()

if(GLSLCC_STAND_INS)
  option(ENABLE_GLSLANG_BINARIES "Give the program glslang" ON)
  option(SHADERC_SKIP_EXECUTABLES "Leave out the program glslc" OFF)
  # These choose among parts that glslcc lacks or always has. Reading them keeps CMake from calling them unused.
  set(ignored ${ALLOW_EXTERNAL_SPIRV_TOOLS} ${BUILD_EXTERNAL} ${ENABLE_CTEST} ${ENABLE_EXCEPTIONS} ${ENABLE_GLSLANG_JS}
    ${ENABLE_HLSL} ${ENABLE_OPT} ${ENABLE_PCH} ${ENABLE_RTTI} ${ENABLE_SPIRV} ${ENABLE_SPVREMAPPER} ${GLSLANG_TESTS}
    ${SHADERC_ENABLE_SHARED_CRT} ${SHADERC_ENABLE_WERROR_COMPILE} ${SHADERC_SKIP_COPYRIGHT_CHECK} ${SHADERC_SKIP_EXAMPLES}
    ${SHADERC_SKIP_TESTS})
  foreach(peer glslang shaderc)
    if(NOT TARGET ${peer})
      # As the peer's project() would set them.
      set(${peer}_SOURCE_DIR "${PROJECT_SOURCE_DIR}" CACHE INTERNAL "")
      set(${peer}_BINARY_DIR "${PROJECT_BINARY_DIR}" CACHE INTERNAL "")
      include("${here}/${peer}.cmake")
    endif()
  endforeach()
endif()
