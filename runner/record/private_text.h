/* Takes a person's and a machine's name out of one string, and puts them back into a path. */
#pragma once

typedef struct {
    const char *home, *user, *host; /* "" for what need not be hidden */
} Identity;

/* Only a real path changes: one that starts at a root, a drive, "~", "." or "..". So the
 * expression `sum/root` and the case `area/root` stay, whoever runs them. In a path the home folder
 * becomes "~" (or "$HOME" further in), the user's name "$USER" and the host's "$HOSTNAME". */

/* For a string that is one path, blanks and all, or else a case's id or a library's name. */
char *redact_path(const Identity *identity, const char *path);
/* For a shell command, whose words text_add_shell_word() has quoted. */
char *redact_command(const Identity *identity, const char *command);
/* For sentences that may mention paths, or user@host. */
char *redact_message(const Identity *identity, const char *message);
/* The same for what a driver printed, where the host's name also goes when it stands alone. */
char *redact_log(const Identity *identity, const char *log);

/* Undoes redact_path(), so that a recorded command works as it stands. A "~" or "$USER" is left
 * where a file really has that name. */
char *expand_path(const Identity *identity, const char *path);
