# Puts cases/ and known-issues/ into the `runner` library, so that a new file needs no list edited.
set(generated "${PROJECT_BINARY_DIR}/generated")
file(GLOB_RECURSE case_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" cases/*.c)
file(GLOB_RECURSE embedded_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     cases/*.cl known-issues/*.json runner/opencl/routines/*.h
     reports/clcanary_reports/drivers.json)
set(tables runner/builtins/tables.bin)

# C has no portable way for a file to register itself, so each is compiled through a wrapper.
foreach(path IN LISTS case_files)
  string(MAKE_C_IDENTIFIER "${path}" symbol)
  file(CONFIGURE OUTPUT "${generated}/${symbol}.c" CONTENT
"#include \"${PROJECT_SOURCE_DIR}/${path}\" /* NOLINT(bugprone-suspicious-include) */
#include \"catalogue/catalogue.h\"
const CaseFile ${symbol} = {\"${path}\", cases, COUNT_OF(cases)};
")
  target_sources(runner PRIVATE "${generated}/${symbol}.c")
endforeach()

file(CONFIGURE OUTPUT "${generated}/files.cmake" CONTENT
"set(case_files \"${case_files}\")
set(embedded_files \"${embedded_files}\")
")
add_custom_command(
  OUTPUT "${generated}/embedded_files.c"
  COMMAND "${CMAKE_COMMAND}" "-DGENERATED=${generated}" -P cmake/Embed.cmake
  DEPENDS ${case_files} ${embedded_files} ${tables} cmake/Embed.cmake "${generated}/files.cmake"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  VERBATIM)
add_custom_command(
  OUTPUT "${generated}/builtin_tables.c"
  COMMAND "${CMAKE_COMMAND}" "-DINPUT=${tables}" "-DOUTPUT=${generated}/builtin_tables.c"
          -P cmake/EmbedTables.cmake
  DEPENDS ${tables} cmake/EmbedTables.cmake
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  VERBATIM)

# Runs on every build, and rewrites its file only after a commit.
add_custom_target(version_stamp
  COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${generated}/version.c" "-DVERSION=${PROJECT_VERSION}"
          -P cmake/Version.cmake
  BYPRODUCTS "${generated}/version.c"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  VERBATIM)
add_dependencies(runner version_stamp)
target_sources(runner PRIVATE
  "${generated}/embedded_files.c" "${generated}/builtin_tables.c" "${generated}/version.c")
