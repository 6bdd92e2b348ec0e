/* The most that `write` can do for a pipe: enlarge it to 1 MiB, and send bytes that cost nothing
 * to make. Usage: plain-pipe BYTES */

#define _GNU_SOURCE
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char chunk[256 << 10];

int main(int argc, char **argv) {
    if (argc != 2 || fcntl(STDOUT_FILENO, F_SETPIPE_SZ, 1 << 20) < 0) return 2;
    memset(chunk, '0', sizeof chunk);
    for (size_t left = strtoull(argv[1], NULL, 10); left > 0;) {
        ssize_t written = write(STDOUT_FILENO, chunk, left < sizeof chunk ? left : sizeof chunk);
        if (written <= 0) return 1;
        left -= (size_t)written;
    }
    return 0;
}
