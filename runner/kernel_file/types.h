/* The types of a source, as far as they show without a preprocessor. */
#pragma once

#include "kernel_file/tokens.h"

/* Takes in the words of a type one by one, as in "unsigned short int". */
void add_type_word(Label *type, Token word);
/* The scalar or vector that a typedef or a macro stands for, or else the type as it is. */
Label resolved_type(const char *source, Label type);
/* The struct of that name as a kernel file writes it, as in "struct{int,float[2]}". Or "", unless
 * the source defines it just once, with plain members and no attribute. */
Label struct_named(const char *source, const char *name);
/* The same for the elements of a buffer. Floats of one type need no struct, and then can have a
 * tolerance. A scalar or a vector stays as it is. */
Label element_type_of(const char *source, const char *type);
/* A scalar or a vector. */
bool is_number_type(const char *type);
