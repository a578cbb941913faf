/* Apart from calls.h, which every case includes: on Windows, cl_icd.h brings in all of Direct3D. */
#pragma once

#include "model/opencl_headers.h"

#include <CL/cl_icd.h>

/* The entries of calls.def, once the loader is open. Those after 1.1 may be NULL. */
extern cl_icd_dispatch cl;
