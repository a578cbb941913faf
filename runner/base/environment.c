#include "base/environment.h"

#include <string.h>
#include <uv.h>

#include "base/json.h"

char **environment_with(Arena *arena, const json_t *changes)
{
    uv_env_item_t *inherited = NULL;
    int inherited_count = 0;
    uv_os_environ(&inherited, &inherited_count);
    size_t room = (size_t)inherited_count + json_object_size(changes) + 1, count = 0;
    char **environment = arena_keep(arena, allocate(room * sizeof(char *)));
    for (const uv_env_item_t *item = inherited; item < inherited + inherited_count; item++)
        if (!get(changes, item->name))
            environment[count++] = arena_keep(arena, format("%s=%s", item->name, item->value));
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)changes, name, value)
        if (json_is_string(value))
            environment[count++] = arena_keep(arena, format("%s=%s", name, text_of_json(value)));
    uv_os_free_environ(inherited, inherited_count);
    return environment;
}

char **with_setting(Arena *arena, char **environment, const char *setting)
{
    size_t count = 0, name_length = strcspn(setting, "=") + 1;
    while (environment[count])
        count++;
    char **changed = arena_keep(arena, allocate((count + 2) * sizeof *changed)), **end = changed;
    for (char **each = environment; *each; each++)
        if (strncmp(*each, setting, name_length) != 0)
            *end++ = *each;
    *end = (char *)setting;
    return changed;
}
