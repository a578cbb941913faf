/* The cases that a run can choose from. */
#pragma once

#include "kernel_file/kernel_file.h"
#include "model/listing.h"

/* One C file under cases/. The build generates these (see cmake/Catalogue.cmake). */
typedef struct {
    const char *path;
    const Case *cases;
    size_t count;
} CaseFile;

typedef struct {
    const CaseFile *file;
    const char *revision; /* a digest of the file and of the kernels that it names */
} RegisteredFile;

/* Ends with a NULL file. */
extern const RegisteredFile registered_files[];

const Case *find_c_case(const char *id);
KernelFile *embedded_kernel_file(const char *id, Extent extent);

typedef struct {
    Arena arena;
    Listing *listings;
    size_t count;
} Selection;

/* Such a pattern is never taken for a path, even where a folder has the same name. */
bool names_catalogue_cases(const char *pattern);
/* The cases and kernel files that the patterns name, or the catalogue for none, in the order to run
 * them. Ends the program for a pattern that names nothing. */
Selection select_cases(const json_t *patterns);
/* A kernel file that the hunt has written, under an id of its choosing. */
Selection select_generated_file(const char *id, const char *path);
void free_selection(Selection *selection);
