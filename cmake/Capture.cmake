# The layer that `clcanary capture` puts into a program. Only Linux's loaders have layers.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()
file(GLOB layer_sources CONFIGURE_DEPENDS runner/capture/layer/*.c)
add_library(capture_layer MODULE ${layer_sources} runner/base/digest_step.c)
target_include_directories(capture_layer PRIVATE runner)
target_include_directories(capture_layer SYSTEM PRIVATE
  $<TARGET_PROPERTY:dependencies,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(capture_layer PRIVATE
  $<TARGET_PROPERTY:dependencies,INTERFACE_COMPILE_DEFINITIONS>)
target_link_libraries(capture_layer PRIVATE build_settings pthread)
# A loader may close its layers while the program still has threads in them.
target_link_options(capture_layer PRIVATE -Wl,--no-undefined -Wl,-z,nodelete)
set_target_properties(capture_layer PROPERTIES
  C_VISIBILITY_PRESET hidden OUTPUT_NAME clcanary-capture
  LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib/clcanary>")
add_dependencies(clcanary capture_layer)
