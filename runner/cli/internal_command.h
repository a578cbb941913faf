/* What the reports' Python asks of the runner, so that no logic stands in both languages. */
#pragma once

/* `words` follow "clcanary internal". */
int answer_python(int count, char **words);
