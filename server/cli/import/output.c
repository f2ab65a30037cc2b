#include "import/output.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "import/memory.h"

static const char temporary_name[] = "/.tactus-import-XXXXXX";

/* With room for the temporary name after it. */
static char *folder_of(const char *path)
{
    size_t size = strlen(path) + 1;
    char *copy = memcpy(cli_allocate(size + sizeof temporary_name, 1), path, size);
    const char *folder = dirname(copy);
    return memmove(copy, folder, strlen(folder) + 1);
}

cli_exit cli_check_output(const char *path, const char *input_path)
{
    struct stat output, input;
    if (!path)
        return CLI_SUCCESS;
    if (stat(path, &output) != 0) {
        char *folder = folder_of(path);
        cli_exit status = access(folder, W_OK) == 0 ? CLI_SUCCESS : cli_fail_errno(path, "cannot write");
        free(folder);
        return status;
    }
    bool is_input =
        stat(input_path, &input) == 0 && input.st_dev == output.st_dev && input.st_ino == output.st_ino;
    if (!is_input && !S_ISDIR(output.st_mode))
        return access(path, W_OK) == 0 ? CLI_SUCCESS : cli_fail_errno(path, "cannot write");
    tac_error error;
    tac_fail(&error, TAC_ERROR_INVALID, NULL, "is %s; give --output the name of a scene file",
             is_input ? "the input" : "a folder");
    return cli_fail(path, &error);
}

static bool write_all(int descriptor, const tac_buffer *bytes)
{
    for (size_t done = 0; done < bytes->size;) {
        ssize_t written = write(descriptor, bytes->bytes + done, bytes->size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written < 0 ? 0 : (size_t)written;
    }
    return true;
}

/* Keeps the errno of an earlier failure. */
static bool close_after(int descriptor, bool succeeded)
{
    int cause = errno;
    bool closed = descriptor >= 0 && close(descriptor) == 0;
    if (!succeeded)
        errno = cause;
    return succeeded && closed;
}

/* Signals wait until the end, so that an interrupt leaves no temporary file. */
static cli_exit replace(const char *path, mode_t mode, const tac_buffer *bytes)
{
    char *resolved = realpath(path, NULL);
    const char *target = resolved ? resolved : path;
    char *temporary = folder_of(target);
    memcpy(temporary + strlen(temporary), temporary_name, sizeof temporary_name);
    sigset_t all, earlier;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &earlier);

    int descriptor = mkstemp(temporary);
    if (descriptor >= 0)
        fchmod(descriptor, mode); /* which some file systems refuse, harmlessly */
    bool written =
        close_after(descriptor, descriptor >= 0 && write_all(descriptor, bytes) && fsync(descriptor) == 0);
    cli_exit status =
        written && rename(temporary, target) == 0 ? CLI_SUCCESS : cli_fail_errno(path, "cannot write");
    if (status != CLI_SUCCESS && descriptor >= 0)
        unlink(temporary);

    sigprocmask(SIG_SETMASK, &earlier, NULL);
    free(temporary);
    free(resolved);
    return status;
}

cli_exit cli_write_output(const char *path, const tac_buffer *bytes)
{
    /* A file size limit is then an error like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    if (!path)
        return write_all(STDOUT_FILENO, bytes) ? CLI_SUCCESS
                                               : cli_fail_errno("standard output", "cannot write");
    struct stat old;
    if (stat(path, &old) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return replace(path, 0666 & ~mask, bytes);
    }
    if (S_ISREG(old.st_mode))
        return replace(path, old.st_mode & 0777, bytes);
    /* A pipe or a device must stay what it is. */
    int descriptor = open(path, O_WRONLY);
    return close_after(descriptor, descriptor >= 0 && write_all(descriptor, bytes))
               ? CLI_SUCCESS
               : cli_fail_errno(path, "cannot write");
}
