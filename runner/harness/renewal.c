#include "harness/renewal.h"

#include "harness/test.h"

void go_on_in_new_process(Test *t)
{
    t->is_tainted = t->is_halted = true;
    leave(t);
}
