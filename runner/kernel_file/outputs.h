/* Makes a file's arguments from memory that was seen on a device. */
#pragma once

#include "kernel_file/latitude.h"

/* Gives the argument these bytes, which it does not copy, as elements of its `type_name`. Where
 * they do not divide into those, it becomes one of uchar, and floats may then vary. */
void set_contents(FileArgument *argument, const void *bytes, size_t size);
/* Widens an output's tolerance until another driver's honest rounding passes. `before` is what the
 * memory held at the start, or NULL. */
void allow_for_rounding(FileArgument *output, const void *before, Latitude latitude);
/* Structs are compared byte by byte, which leaves no room for the rounding of their floats. */
bool holds_inexact_structs(const FileArgument *argument);
/* Has the file need the extensions that its first test plainly uses, so that a device without them
 * skips it. */
void require_used_extensions(KernelFile *file);
/* The entry that an index's buffer or image belongs to: itself, or its parent's. */
const FileArgument *root_argument(const FileTest *test, unsigned index);
/* Shares all but the lists of tests and arguments with the original, which must outlast it. */
KernelFile *borrow_kernel_file(const KernelFile *file);
void remove_file_argument(FileTest *test, size_t place);
/* Reads a whole file of at most MOST_BYTES_IN_A_TEST into the arena. NULL where it cannot. */
const void *read_bytes(Arena *arena, const char *path, size_t *size);
