# Run as a script from the source root. Writes the embedded texts and the table of C cases.
cmake_minimum_required(VERSION 3.18)
include("${GENERATED}/files.cmake")

set(definitions "")
set(file_rows "")
foreach(path IN LISTS embedded_files)
  string(MAKE_C_IDENTIFIER "${path}" symbol)
  file(READ "${path}" text) # drops the CR of a checkout with Windows line ends
  string(HEX "${text}" bytes)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND definitions "static const unsigned char ${symbol}[] = {${bytes}0};\n")
  string(APPEND file_rows "    {\"${path}\", (const char *)${symbol}},\n")
endforeach()

set(case_rows "")
foreach(path IN LISTS case_files)
  string(MAKE_C_IDENTIFIER "${path}" symbol)
  file(READ "${path}" text)
  string(REGEX MATCHALL "\"[a-z0-9_]+\"" names "${text}")
  list(REMOVE_DUPLICATES names)
  foreach(name IN LISTS names)
    string(REPLACE "\"" "" name "${name}")
    if("cases/kernels/${name}.cl" IN_LIST embedded_files)
      file(READ "cases/kernels/${name}.cl" kernel)
      string(APPEND text "${kernel}")
    endif()
  endforeach()
  if(path MATCHES "^cases/builtin/")
    file(SHA256 runner/builtins/tables.bin tables_digest)
    string(APPEND text "${tables_digest}")
  endif()
  string(SHA256 digest "${text}")
  string(SUBSTRING "${digest}" 0 16 revision)
  string(APPEND definitions "extern const CaseFile ${symbol};\n")
  string(APPEND case_rows "    {&${symbol}, \"${revision}\"},\n")
endforeach()

file(WRITE "${GENERATED}/embedded_files.c"
"#include \"base/embedded.h\"
#include \"catalogue/catalogue.h\"
${definitions}
const EmbeddedFile embedded_files[] = {
${file_rows}    {NULL, NULL},
};
const RegisteredFile registered_files[] = {
${case_rows}    {NULL, NULL},
};
")
