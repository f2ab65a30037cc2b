#include "import/crash_guard.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "import/memory.h"
#include "terminal/report.h"

enum { STACK_SIZE = 1 << 17, SIGNAL_COUNT = 5 };

static const int crashes[SIGNAL_COUNT] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};

static struct {
    char *message;
    size_t length;
    struct sigaction earlier[SIGNAL_COUNT];
    stack_t earlier_stack;
    char stack[STACK_SIZE]; /* the usual one may be what overflowed */
} guard;

static void on_crash(int number)
{
    (void)number;
    ssize_t written = write(STDERR_FILENO, guard.message, guard.length);
    (void)written;
    _exit(CLI_BAD_INPUT);
}

void cli_raise_crash_guard(const char *path)
{
    FILE *text = open_memstream(&guard.message, &guard.length);
    if (!text)
        cli_exit_out_of_memory();
    cli_print_text(text, path);
    fputs(": cannot be read: Assimp crashed on it, so it is probably damaged; export it again\n", text);
    if (fclose(text) != 0)
        cli_exit_out_of_memory();

    sigaltstack(&(stack_t){.ss_sp = guard.stack, .ss_size = STACK_SIZE}, &guard.earlier_stack);
    struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK};
    sigemptyset(&action.sa_mask);
    for (int i = 0; i < SIGNAL_COUNT; i++)
        sigaction(crashes[i], &action, &guard.earlier[i]);
}

void cli_lower_crash_guard(void)
{
    for (int i = 0; i < SIGNAL_COUNT; i++)
        sigaction(crashes[i], &guard.earlier[i], NULL);
    sigaltstack(&guard.earlier_stack, NULL);
    free(guard.message);
}
