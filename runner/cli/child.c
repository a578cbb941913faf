#include "cli/child.h"

#include <uv.h>

#include "base/files.h"
#include "base/os.h"

static void on_exit_of_child(uv_process_t *process, int64_t exit_status, int signal_number)
{
    *(Exit *)process->data = (Exit){0, exit_status, signal_number};
}

Exit run_child(char **words, char **environment)
{
    uv_stdio_container_t files[] = {
        {UV_INHERIT_FD, {.fd = 0}}, {UV_INHERIT_FD, {.fd = 1}}, {UV_INHERIT_FD, {.fd = 2}}};
    uv_process_options_t options = {.exit_cb = on_exit_of_child,
                                    .file = words[0],
                                    .args = words,
                                    .env = environment,
                                    .stdio_count = COUNT_OF(files),
                                    .stdio = files};
    Exit ending = {0};
    uv_loop_t loop;
    uv_process_t process = {.data = &ending};
    uv_loop_init(&loop);
    os_begin_relay();
    ending.error = uv_spawn(&loop, &process, &options);
    if (!ending.error)
        os_relay_to(process.pid);
    uv_run(&loop, UV_RUN_DEFAULT);
    ending.was_stopped = os_end_relay();
    uv_close((uv_handle_t *)&process, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return ending;
}

char **word_list(Arena *arena, const json_t *words)
{
    char **list = arena_keep(arena, allocate((json_array_size(words) + 1) * sizeof *list));
    FOR_EACH (word, words)
        list[word_index] = (char *)text_of_json(word);
    return list;
}

const char *find_root_with(Arena *arena, const char *file)
{
    char *root = arena_keep(arena, own_executable());
    for (int level = 0; level < 2; level++) {
        root = arena_keep(arena, parent_folder(root));
        if (is_file(arena_keep(arena, format("%s/%s", root, file))))
            return root;
    }
    return NULL;
}
