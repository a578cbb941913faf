/* Examines a case that is tagged SURVEYED. See model/survey.h. */
#pragma once

#include "supervisor/investigation.h"

/* Surveys the case, has its suspects run alone in a new worker, and keeps their witnesses. */
void survey_and_confirm(Investigation *investigation);
