# Run as a script. Writes the built-ins' tables as little-endian words, which compile much faster
# than bytes.
cmake_minimum_required(VERSION 3.18)
file(SIZE "${INPUT}" size)
file(WRITE "${OUTPUT}" "#include <stdint.h>\nconst uint64_t builtin_tables[] = {\n")
# In pieces, since CMake's regular expressions slow down on a long text.
foreach(offset RANGE 0 ${size} 8192)
  file(READ "${INPUT}" bytes OFFSET ${offset} LIMIT 8192 HEX)
  string(REGEX REPLACE "(..)(..)(..)(..)(..)(..)(..)(..)" "0x\\8\\7\\6\\5\\4\\3\\2\\1,\n" words "${bytes}")
  file(APPEND "${OUTPUT}" "${words}")
endforeach()
file(APPEND "${OUTPUT}" "};\n")
