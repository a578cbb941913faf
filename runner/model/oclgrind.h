/* Reads an attempt on Oclgrind, the simulator that tells whether a kernel is valid. */
#pragma once

#include "model/listing.h"
#include "model/result.h"

enum { OCLGRIND_OPENCL_VERSION = 120 };

OclgrindView oclgrind_view(const Attempt *attempt, const Listing *listing);
/* An objection holds for every part, since a faulty one can spoil the others. */
OclgrindView oclgrind_view_of_part(const Attempt *attempt, size_t number);
/* It takes an image's pixels, and memory that the host lends, for uninitialised. */
bool oclgrind_doubts_the_hosts_data(const Attempt *attempt);
/* Its check for uninitialised values gives up where sincos writes to a private variable. The option
 * computes the two values apart, and has no blank since Oclgrind would split it there. */
bool oclgrind_gave_up_on_sincos(const Attempt *attempt);
#define OCLGRIND_SINCOS_OPTION \
    "-Dsincos(x,cosine)=({__typeof__(+(x))angle_=(x);*(cosine)=cos(angle_);sin(angle_);})"
/* The view of a failure on another driver. Where that one refused to build the program, all that
 * counts is whether Oclgrind's compiler warns of the same invalid C. */
OclgrindView oclgrind_view_beside(const Attempt *attempt, const Attempt *other,
                                  const Listing *listing);
/* What it then objects to first, and the lines of the kernel that it means. Or NULL. */
char *oclgrind_complaint(const Attempt *attempt, const Attempt *other, const Listing *listing);
