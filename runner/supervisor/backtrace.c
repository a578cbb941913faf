#include "supervisor/backtrace.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/os.h"

char *find_debugger(void)
{
    char *gdb = find_program("gdb");
#ifdef OS_IS_MACOS /* Without these tools, lldb is a stub that opens a window. */
    if (!is_folder("/Library/Developer/CommandLineTools") && !is_folder("/Applications/Xcode.app"))
        return gdb;
#endif
    return gdb ? gdb : find_program("lldb");
}

/* gdb starts a frame's line with "#0", and lldb with "frame #0". */
static char *frames_in(const char *output)
{
    Text frames = {0};
    char *lines = copy_text(output ? output : ""), *cursor = lines;
    for (char *line; (line = next_field(&cursor, "\n")) != NULL;) {
        line += strspn(line, " *");
        line += starts_with(line, "frame #") ? strlen("frame ") : 0;
        if (glob_matches("#0 *", line) || glob_matches("#0:*", line))
            frames.length = 0; /* the first is also shown where it stops */
        if (*line == '#' && isdigit((unsigned char)line[1]))
            text_add(&frames, "%s\n", line);
    }
    free(lines);
    if (frames.data && strstr(frames.data, "\n#1"))
        return frames.data;
    free(frames.data); /* that is only where it was attached */
    return NULL;
}

void take_backtrace(Investigation *investigation, const Attempt *crashed, const char *signal)
{
    char *debugger = starts_with(signal, "SIG") ? find_debugger() : NULL;
    if (!debugger)
        return;
    Request request = {.is_probe = true,
                       .first_part = crashed->first_part,
                       .debugger = debugger,
                       .fatal_signal = signal};
    Attempt attempt = attempt_apart(investigation->bench, investigation->listing, request);
    investigation->inquiry.backtrace = arena_keep(&investigation->arena, frames_in(attempt.output));
    free_attempt(&attempt);
    free(debugger);
}
