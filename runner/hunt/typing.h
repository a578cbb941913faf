/* The types of expressions, by the rules of OpenCL C 1.1. */
#pragma once

#include "hunt/tree.h"

/* From the types of its children and its declaration. Void where they do not fit together. */
CType type_of_expression(const Records *records, const Node *node);
/* The type in which an operator works, or void. */
CType operation_type(Operator op, CType left, CType right);
/* What C's usual arithmetic conversions make of two scalars. */
CType common_type(CType a, CType b);
bool can_assign(CType to, const Node *value);
/* An integer that can be a condition or an index. */
bool is_whole_scalar(CType type);
/* Whether the way to an object leads through a member of a union. */
bool is_inside_union(const Records *records, const Node *object);
