/* Ways to make a tree simpler. They need not keep it valid, or keep its meaning.
 *
 * Each gets a checked tree, a place and a variant, and changes nothing unless it returns true. */
#pragma once

#include "hunt/tree.h"

typedef bool Edit(Tree *tree, Site site, unsigned variant);

enum { MOST_VARIANTS = 8 };

/* statement_edits.c */
Edit keep_one_output, remove_statement, remove_the_rest;
Edit unwrap_statement, inline_function, remove_parameter, merge_into_declaration;
Edit shrink_launch;

/* expression_edits.c */
Edit replace_by_value, replace_by_part, simplify_literal, simplify_operator;
Edit inline_variable, simplify_variable, simplify_types;
