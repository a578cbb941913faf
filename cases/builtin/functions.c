/* One case for each list of scripts/builtin_tables/table.py. See docs/built-ins.md. */
#include "builtins/builtins.h"

static const char story[] =
    "Each function gets special values and their neighbours, mixed across lanes, as data and as "
    "constants. What it returns is compared with the exact value.";

#define BUILTINS(name, question, main_rule) \
    { \
        "builtin/" name, question, story, "The OpenCL C specification", main_rule, SURVEYED, \
            .run = check_builtins \
    }

static const Case cases[] = {
    BUILTINS("trigonometric", "Are sin, cos, tan and their relatives within their bounds?",
             RULE_C_ACCURACY),
    BUILTINS("inverse-trigonometric",
             "Are asin, acos, atan and their relatives within their bounds?", RULE_C_ACCURACY),
    BUILTINS("hyperbolic", "Are the hyperbolic functions and their inverses within their bounds?",
             RULE_C_ACCURACY),
    BUILTINS("exponential", "Are the exponentials and logarithms within their bounds?",
             RULE_C_ACCURACY),
    BUILTINS("powers", "Are the powers and roots within their bounds?", RULE_C_ACCURACY),
    BUILTINS("error-and-gamma", "Are the error and gamma functions within their bounds?",
             RULE_C_ACCURACY),
    BUILTINS("rounding", "Are rounding to whole numbers and the remainders exact?",
             RULE_C_ACCURACY),
    BUILTINS("exact-math", "Are fma, fmax, ldexp and the other exact math functions exact?",
             RULE_C_ACCURACY),
    BUILTINS("half-and-native",
             "Do the half_ functions keep 8192 ulp, and do the native_ ones run?", RULE_C_ACCURACY),
    BUILTINS("common", "Are clamp, mix, step and the other common functions right?", RULE_C_COMMON),
    BUILTINS("geometric", "Are dot, cross, length, distance and normalize within their bounds?",
             RULE_C_GEOMETRY),
    BUILTINS("relational", "Are the tests of reals, any, all and the selections right?",
             RULE_C_RELATIONAL),
    BUILTINS("integer", "Are the integer functions exact?", RULE_C_BUILT_IN),
    BUILTINS("operators", "Is every operator right for every type?", RULE_C_OPERATOR),
    BUILTINS("convert-between-integers", "Is every conversion between integers right?",
             RULE_C_CONVERSION),
    BUILTINS("convert-to-integer", "Is every conversion of a real to an integer right?",
             RULE_C_CONVERSION),
    BUILTINS("convert-to-real", "Is every conversion to a real correctly rounded?",
             RULE_C_CONVERSION),
    BUILTINS("reinterpret-and-shuffle", "Do as_type and the shuffles move the right bits?",
             RULE_C_BITS),
    BUILTINS("loads-and-stores", "Are the vector loads and stores right, also those of halves?",
             RULE_C_VECTOR_MEMORY),
    BUILTINS("build-options", "Do the functions keep the rules that a build option sets?",
             RULE_C_FAST_MATH),
};
