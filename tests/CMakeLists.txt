# The project's own tests. They stay green whatever faults the machine's driver has.
include(CatalogueTests)
if(CMAKE_CROSSCOMPILING)
  return()
endif()

find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(CMOCKA_INCLUDE_DIR AND CMOCKA_LIBRARY)
  file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
  foreach(path IN LISTS unit_tests)
    get_filename_component(name "${path}" NAME_WE)
    add_executable(${name} "${path}")
    target_include_directories(${name} SYSTEM PRIVATE "${CMOCKA_INCLUDE_DIR}")
    target_link_libraries(${name} PRIVATE runner "${CMOCKA_LIBRARY}")
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES LABELS "unit;runner")
  endforeach()
else()
  message(WARNING "cmocka was not found, so the unit tests are left out.")
endif()

# The simulated driver needs a loader that can be pointed at it.
if(NOT APPLE AND NOT WIN32)
  file(GLOB driver_sources CONFIGURE_DEPENDS driver/*.c)
  add_library(simulated_driver MODULE ${driver_sources})
  set_target_properties(simulated_driver PROPERTIES C_VISIBILITY_PRESET hidden)
  target_include_directories(simulated_driver SYSTEM PRIVATE
    $<TARGET_PROPERTY:dependencies,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_libraries(simulated_driver PRIVATE build_settings ${CMAKE_DL_LIBS})

  # The program with Apple's branches. It takes "System" in the working folder for "/System".
  set(apple_sources base/os_posix.c cli/capture_command.c cli/devices_command.c opencl/loader.c
                    supervisor/drivers.c supervisor/backtrace.c supervisor/simulator.c main.c)
  list(TRANSFORM apple_sources PREPEND "${PROJECT_SOURCE_DIR}/runner/")
  add_executable(clcanary-as-macos ${apple_sources} macos/sysctl.c)
  target_compile_definitions(clcanary-as-macos PRIVATE OS_IS_MACOS MACOS_LIBRARY="System/Library")
  target_include_directories(clcanary-as-macos BEFORE PRIVATE macos)
  target_link_libraries(clcanary-as-macos PRIVATE runner)
  set_target_properties(clcanary-as-macos PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()

if(CLCANARY_VENV AND NOT WIN32)
  add_test(NAME python_environment
    COMMAND ${make_venv} "-DREQUIREMENTS=${CMAKE_CURRENT_SOURCE_DIR}/requirements.txt" ${venv_script})
  set_tests_properties(python_environment PROPERTIES FIXTURES_SETUP python)
  add_test(NAME pytest
    COMMAND "${PROJECT_BINARY_DIR}/venv/bin/python3" -m pytest -q -n auto --maxprocesses 8 --dist worksteal
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(pytest PROPERTIES
    FIXTURES_REQUIRED python ENVIRONMENT "CLCANARY_BUILD=${PROJECT_BINARY_DIR}")
endif()
