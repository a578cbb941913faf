/* Makes Jansson count references without atomics, as it does with MSVC, so that ThreadSanitizer
 * reports a JSON value that two threads share. */
#include <jansson_config.h>

#undef JSON_HAVE_ATOMIC_BUILTINS
#undef JSON_HAVE_SYNC_BUILTINS
#define JSON_HAVE_ATOMIC_BUILTINS 0
#define JSON_HAVE_SYNC_BUILTINS 0
