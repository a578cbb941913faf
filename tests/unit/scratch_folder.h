/* A test that is listed with IN_A_FOLDER runs in a new, empty working folder. */
#pragma once

#include "unit.h"

#include <uv.h>

#include "base/files.h"

static inline int enter_scratch_folder(void **state)
{
    *state = make_temporary_folder();
    return uv_chdir(*state);
}

static inline int leave_scratch_folder(void **state)
{
    int error = uv_chdir("..");
    remove_tree(*state);
    free(*state);
    return error;
}

#define IN_A_FOLDER(test) \
    cmocka_unit_test_setup_teardown(test, enter_scratch_folder, leave_scratch_folder)
