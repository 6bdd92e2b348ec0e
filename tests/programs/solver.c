/* A solver that reads with scanf. The environment chooses its convention and its bug. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int board[64][64];
static int tiles;

static const char *setting(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value ? value : otherwise;
}

static int is(const char *name, const char *value) {
    return strcmp(setting(name, ""), value) == 0;
}

static void cover(int top, int left, int side, int row, int col) {
    if (side == 1 && !is("BUG", "no-base-case")) return;
    int half = side / 2;
    int tile = is("BUG", "from-zero") ? tiles++ : ++tiles;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        int down = quadrant / 2, right = quadrant % 2;
        int r = top + half - 1 + down, c = left + half - 1 + right;
        if ((row >= top + half) == down && (col >= left + half) == right) {
            r = row;
            c = col;
        } else if (is("BUG", "at-8x8") && side == 8 && quadrant == 3) {
            board[r][c] = tile + 1;
        } else if (is("BUG", "swapped-branches") && side > 2 && down != right) {
            r = top + half - 1 + down + (down ? 1 : -1);
            board[r][c] = tile;
        } else if (half > 0) {
            board[r][c] = is("BUG", "moving-counter") ? tiles : tile;
        }
        if (is("BUG", "skipped-quadrant") && side == 8 && quadrant == 2) continue;
        cover(top + down * half, left + right * half, half, r, c);
    }
}

static int solve(void) {
    int size = 1, first = 1, second = 1;
    const char *format = setting("FORMAT", "%d %d %d");
    if (is("PROMPT", "yes")) printf("Enter the size and the hole: ");
    static int last[3];
    /* At the end of the input this keeps the last numbers, as a careless loop does. */
    if (scanf(format, &last[0], &last[1], &last[2]) < 0 && !is("LOOP", "yes")) return 0;
    if (last[0] == 0 && is("LOOP", "yes") && (!is("HOLE", "first") || last[2] == 0)) return 0;
    if (!is("BUG", "ignores-input")) {
        int at = is("HOLE", "first") ? 0 : 1;
        size = last[is("HOLE", "first") ? 2 : 0];
        first = last[at];
        second = last[at + 1];
    }

    int side = is("SIZE", "n") ? size : 1 << size;
    int base = atoi(setting("BASE", "1"));
    int row = (is("AXES", "xy") || is("AXES", "col-row") ? second : first) - base;
    int col = (is("AXES", "xy") || is("AXES", "col-row") ? first : second) - base;
    if (is("AXES", "xy") || is("AXES", "up-col")) row = side - 1 - row;
    if (side > 64 || row < 0 || col < 0 || row >= side || col >= side) exit(1);

    memset(board, 0, sizeof board);
    tiles = 0;
    cover(0, 0, side, row, col);
    if (is("BUG", "some-holes") && side > 2 && row == side - 1 && col == 0) board[0][0] = 99;
    for (int r = 0; r < side; r++) {
        for (int c = 0; c < side; c++) printf(setting("CELL", "%d "), board[r][c]);
        printf("\n");
    }
    return is("LOOP", "yes");
}

int main(void) {
    while (solve()) {
    }
    return is("BUG", "exit-status");
}
