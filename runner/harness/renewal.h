/* For a case whose failed part may have damaged the process. */
#pragma once

#include "harness/harness.h"

/* Call it between parts. The later ones run in a new worker, as after a crash. */
_Noreturn void go_on_in_new_process(Test *t);
