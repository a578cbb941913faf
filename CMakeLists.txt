cmake_minimum_required(VERSION 3.18)

# A Mac binary that travels: both architectures, for every macOS since 10.13. Homebrew's libraries
# are for one architecture and one release. These must be set before project().
if(CMAKE_HOST_APPLE AND CLCANARY_STATIC)
  set(CMAKE_OSX_ARCHITECTURES "x86_64;arm64" CACHE STRING "The architectures to build for")
  set(CMAKE_OSX_DEPLOYMENT_TARGET 10.13 CACHE STRING "The oldest macOS to run on")
  set(CLCANARY_FETCH ON CACHE BOOL "")
endif()

project(clcanary VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "A regression suite for OpenCL drivers")

option(CLCANARY_WERROR "Treat warnings as errors" OFF)
option(CLCANARY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CLCANARY_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(CLCANARY_STATIC "Link libuv and Jansson statically, for a binary to copy elsewhere" OFF)
option(CLCANARY_FETCH "Use the pinned libuv, Jansson and OpenCL headers, not the system's" OFF)
option(CLCANARY_VENV "Make a Python environment for the reports under the build folder" ON)
option(BUILD_TESTING "Build the project's own tests" ON)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The kind of build" FORCE)
endif()
if(CLCANARY_STATIC)
  set(CMAKE_MSVC_RUNTIME_LIBRARY "MultiThreaded$<$<CONFIG:Debug>:Debug>")
endif()

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Dependencies)

add_library(build_settings INTERFACE)
if(MSVC)
  target_compile_options(build_settings INTERFACE /W3 /utf-8 $<$<BOOL:${CLCANARY_WERROR}>:/WX>)
  target_compile_definitions(build_settings INTERFACE _CRT_SECURE_NO_WARNINGS)
else()
  target_compile_options(build_settings INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wstrict-prototypes -Wno-missing-field-initializers
    $<$<PLATFORM_ID:Darwin>:-Wunguarded-availability> -Wno-format-truncation -Wno-unknown-warning-option $<$<BOOL:${CLCANARY_WERROR}>:-Werror>)
  target_compile_definitions(build_settings INTERFACE _GNU_SOURCE _DARWIN_C_SOURCE)
endif()
if(WIN32) # windows.h would define a STATUS_TIMEOUT of its own
  target_compile_definitions(build_settings INTERFACE WIN32_LEAN_AND_MEAN WIN32_NO_STATUS)
endif()

file(GLOB_RECURSE runner_sources CONFIGURE_DEPENDS runner/*.c)
if(WIN32)
  list(FILTER runner_sources EXCLUDE REGEX "(/main|_posix)\\.c$")
else()
  list(FILTER runner_sources EXCLUDE REGEX "(/main|_windows)\\.c$")
endif()
list(FILTER runner_sources EXCLUDE REGEX "/runner/capture/layer/")
add_library(runner STATIC ${runner_sources})
target_include_directories(runner PUBLIC runner)
target_link_libraries(runner PUBLIC build_settings dependencies)
if(CLCANARY_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_compile_options(runner PUBLIC ${sanitizers})
  target_link_options(runner PUBLIC ${sanitizers})
endif()
if(CLCANARY_SANITIZE_THREADS)
  target_compile_options(runner PUBLIC
    -fsanitize=thread -include "${PROJECT_SOURCE_DIR}/tests/plain_reference_counts.h")
  target_link_options(runner PUBLIC -fsanitize=thread)
endif()
include(Catalogue)

add_executable(clcanary runner/main.c)
target_link_libraries(clcanary PRIVATE runner)
set_target_properties(clcanary PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")

include(Capture)
include(Reports)
include(Install)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
