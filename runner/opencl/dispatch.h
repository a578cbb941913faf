/* Reads the file ROWS twice, to define each row's parameters_of_NAME and dispatch_NAME.
 * FUNCTION_OF(name) is the function to call. Include it once in a file. */
#include "opencl/calls.h"
#include "opencl/parameters.h"

#define AS_NUMBER(type, text) text
#define AS_POINTER(text) text
#define AS_FUNCTION(type, text) text
#define AS_NOTHING(text) text
#define CALL(name, since, effect, ...) static const char *parameters_of_##name[] = {__VA_ARGS__};
#define MAKE(name, since, effect, type, ...) CALL(name, since, effect, __VA_ARGS__)
#define DO CALL
#include ROWS
#include "opencl/forget_rows.h"

#define AS_NUMBER(type, text) (type) words[place_of(row, text)].number
#define AS_POINTER(text) words[place_of(row, text)].pointer
#define AS_FUNCTION(type, text) (type) words[place_of(row, text)].function
#define AS_NOTHING(text)
#define DISPATCH(name, statement) \
    static Word dispatch_##name(const CallRow *row, const Word *words, Function extension) \
    { \
        (void)row, (void)words, (void)extension; \
        Word result = {0}; \
        statement; \
        return result; \
    }
#define CALL(name, since, effect, ...) \
    DISPATCH(name, result.number = (uint64_t)FUNCTION_OF(name)(__VA_ARGS__))
#define MAKE(name, since, effect, type, ...) \
    DISPATCH(name, type made = FUNCTION_OF(name)(__VA_ARGS__); result.pointer = made)
#define DO(name, since, effect, ...) DISPATCH(name, FUNCTION_OF(name)(__VA_ARGS__))
#include ROWS
#include "opencl/forget_rows.h"

/* For a third reading, with ROW(name, since, effect, returns) defined. */
#define LIST_OF(array) \
    { \
        array, COUNT_OF(array) \
    }
#define CALL(name, since, effect, ...) ROW(name, since, EFFECT_##effect, NULL)
#define MAKE(name, since, effect, type, ...) ROW(name, since, EFFECT_##effect, #type)
#define DO(name, since, effect, ...) ROW(name, since, EFFECT_##effect, "void")
