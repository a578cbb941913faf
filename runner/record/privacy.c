#include "record/privacy.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/json.h"
#include "base/memory.h"

typedef char *Redactor(const Identity *identity, const char *text);

/* A place is the keys that lead to a string, each after a dot; arrays add nothing. The first glob
 * that matches decides, and a string in no place of this table stays as it is. */
static const struct {
    const char *place;
    Redactor *redactor;
} machine_text[] = {
    {".environment.*", redact_log},
    {".settings.selection", redact_path},
    {".settings.drivers", redact_path},
    {".settings.known_issues", redact_path},
    {".settings.baseline", redact_path},
    {".settings.reference", redact_path},
    {"*.library", redact_path},
    {"*.path", redact_path},
    {"*.file", redact_path},
    {".command", redact_command},
    {"*.output", redact_log},
    {"*.backtrace", redact_log},
    {"*.log", redact_log},
    {"*.callbacks", redact_log},
    {"*.message", redact_message},
    {"*.label", redact_message},
    /* A driver that was built by hand may name its build folder in any of its strings. */
    {".devices.*", redact_message},
    {".loader.*", redact_message},
};

/* What a case gave and got. Its keys are the case's own, and may be any of those above. */
static const char fields_with_data[] = "args exact expected actual differences observed";

static Identity identity_here;

static void find_identity(void)
{
    static char home[4096], user[256], host[UV_MAXHOSTNAMESIZE];
    size_t length = sizeof home;
    if (uv_os_homedir(home, &length))
        length = 0;
    while (length && strchr("/\\", home[length - 1]))
        length--;
    home[length] = '\0';

    uv_passwd_t account;
    if (uv_os_get_passwd(&account) == 0) {
        snprintf(user, sizeof user, "%s", account.username);
        uv_os_free_passwd(&account);
    }
    length = sizeof host;
    uv_os_gethostname(host, &length);
    host[strcspn(host, ".")] = '\0';
    identity_here = (Identity){home, user, host};
}

const Identity *own_identity(void)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, find_identity);
    return &identity_here;
}

static json_t *redact_string(const Identity *identity, json_t *string, const char *place)
{
    for (size_t i = 0; i < COUNT_OF(machine_text); i++)
        if (glob_matches(machine_text[i].place, place)) {
            char *text = machine_text[i].redactor(identity, json_string_value(string));
            json_t *clean = json_text(text);
            free(text);
            return clean;
        }
    return json_text(json_string_value(string));
}

static json_t *redact_at(const Identity *identity, json_t *value, const char *place)
{
    if (json_is_string(value))
        return redact_string(identity, value, place);
    if (json_is_array(value)) {
        json_t *copy = json_array();
        FOR_EACH (item, value)
            json_array_append_new(copy, redact_at(identity, item, place));
        return copy;
    }
    if (!json_is_object(value))
        return json_incref(value);
    json_t *copy = json_object(), *member;
    const char *key;
    json_object_foreach (value, key, member)
        put(copy, key,
            has_word(fields_with_data, key)
                ? json_incref(member)
                : redact_at(identity, member, label("%s.%s", place, key).text));
    return copy;
}

json_t *redact(const Identity *identity, const json_t *value)
{
    return redact_at(identity, (json_t *)value, "");
}
