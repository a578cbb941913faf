#pragma once

#include "cli/options.h"
#include "supervisor/target.h"

extern const Command devices_command, list_command, run_command, hunt_command, known_command,
    explain_command, capture_command, reduce_command, diagnose_command, new_command;

#define DRIVER_OPTION \
    { \
        "--driver", "drivers", OPTION_PATH, true, "D", \
            "a driver library or .icd file, instead of the registered ones" \
    }
#define DEVICE_OPTION \
    { \
        "--device", "device", OPTION_TEXT, false, "TEXT", \
            "only devices with TEXT in their own or their platform's name" \
    }
#define REFERENCE_OPTION(help) \
    { \
        "--reference", "reference", OPTION_PATH, false, "D", help \
    }
#define KNOWN_ISSUES_OPTION \
    { \
        "--known-issues", "known_issues", OPTION_PATH, true, "DIR", \
            "further known issues, one JSON file each" \
    }
#define OUT_OPTION \
    { \
        "--out", "out", OPTION_PATH, false, "DIR", "where to write (a new folder under results/)" \
    }
#define LABEL_OPTION \
    { \
        "--label", "label", OPTION_TEXT, false, "TEXT", "a name for this run in reports" \
    }
#define JOBS_OPTION \
    { \
        "--jobs", "jobs", OPTION_COUNT, false, "N", "workers at a time (the CPUs, up to 8)" \
    }
#define NO_EVIDENCE_OPTION \
    { \
        "--no-evidence", "no_evidence", OPTION_FLAG, false, "", \
            "try no finding with -cl-opt-disable or on Oclgrind" \
    }
#define NO_REPORT_OPTION \
    { \
        "--no-report", "no_report", OPTION_FLAG, false, "", "write results.json and no HTML" \
    }
#define JSON_OPTION \
    { \
        "--json", "json", OPTION_FLAG, false, "", "print JSON" \
    }

/* The --jobs option, or its default. */
size_t job_count(const json_t *options);
/* Discovery as --driver, --timeout and --jobs ask for it. `variables` is for the workers, or NULL.
 */
Discovery discover_for(const json_t *options, const json_t *variables);
/* Prints the drivers that gave no device. */
void show_driver_trouble(const json_t *drivers);
/* Says what to install or check. */
void explain_lack_of_devices(const Discovery *discovery);
/* The --device option's devices. Ends the program where it matches none. */
json_t *chosen_devices(const json_t *devices, const json_t *options);
/* Ends the program where it cannot, or where the folder holds something. */
void make_empty_folder(const char *folder);
/* Ends the program where there is none. */
char *find_capture_layer(void);
