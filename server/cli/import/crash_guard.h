/* Some damaged files crash Assimp. While the guard is up, a crash names the file and exits with status 2. */
#pragma once

void cli_raise_crash_guard(const char *path);
void cli_lower_crash_guard(void);
