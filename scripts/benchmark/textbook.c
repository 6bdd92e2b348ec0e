/* The baselines: the textbook recursion, printed with printf or, under -DOWN_BUFFER, by hand.
 * Usage: textbook K ROW COL */
#include <stdio.h>
#include <stdlib.h>

static int *board;
static size_t side;
static int tiles;

static void cover(size_t top, size_t left, size_t size, size_t taken_row, size_t taken_col) {
    if (size == 1) return;
    int id = ++tiles;
    size_t half = size / 2;
    int taken = 2 * (taken_row >= top + half) + (taken_col >= left + half);
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        size_t down = quadrant / 2, across = quadrant % 2;
        size_t row = taken_row, col = taken_col;
        if (quadrant != taken) {
            row = top + half - 1 + down;
            col = left + half - 1 + across;
            board[row * side + col] = id;
        }
        cover(top + down * half, left + across * half, half, row, col);
    }
}

#ifdef OWN_BUFFER
static char buffer[1 << 18];
static size_t used;

static void finish(void) {
    fwrite(buffer, 1, used, stdout);
    used = 0;
}

static void print(unsigned id, int ends_row) {
    char digits[10];
    int count = 0;
    if (used > sizeof buffer - 12) finish();
    do digits[count++] = '0' + id % 10;
    while (id /= 10);
    while (count) buffer[used++] = digits[--count];
    buffer[used++] = ends_row ? '\n' : ' ';
}
#else
static void finish(void) {}

static void print(int id, int ends_row) { printf(ends_row ? "%d\n" : "%d ", id); }
#endif

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    side = (size_t)1 << atoi(argv[1]);
    board = calloc(side * side, sizeof *board);
    if (!board) return 2;
    cover(0, 0, side, strtoul(argv[2], NULL, 10), strtoul(argv[3], NULL, 10));
    for (size_t row = 0; row < side; row++)
        for (size_t col = 0; col < side; col++) print(board[row * side + col], col == side - 1);
    finish();
    return fflush(stdout) != 0;
}
