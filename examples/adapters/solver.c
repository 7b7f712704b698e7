/* cc -O2 -o solver examples/adapters/solver.c && ninefold stress --solver ./solver */

#include <stdio.h>
#include <string.h>

static char found[2][82];
static int count;

static int box(int cell) { return cell / 27 * 3 + cell % 9 / 3; }

/* A plain backtracker that stops at two solutions. Put your own solver in its place. */
static void solve(char *cells) {
    int rows[9] = {0}, columns[9] = {0}, boxes[9] = {0}, best = -1, fewest = 10, options = 0;
    for (int i = 0; i < 81; i++) {
        int bit = cells[i] == '.' ? 0 : 1 << (cells[i] - '1');
        if ((rows[i / 9] | columns[i % 9] | boxes[box(i)]) & bit) return;
        rows[i / 9] |= bit, columns[i % 9] |= bit, boxes[box(i)] |= bit;
    }
    for (int i = 0; i < 81; i++) {
        int open = 511 & ~(rows[i / 9] | columns[i % 9] | boxes[box(i)]);
        if (cells[i] == '.' && __builtin_popcount(open) < fewest)
            best = i, fewest = __builtin_popcount(open), options = open;
    }
    if (best < 0) {
        memcpy(found[count++], cells, 81);
        return;
    }
    for (int digit = 0; digit < 9 && count < 2; digit++)
        if (options >> digit & 1) cells[best] = (char)('1' + digit), solve(cells);
    cells[best] = '.';
}

int main(void) {
    char line[128];
    while (fgets(line, sizeof line, stdin)) {
        count = 0;
        solve(line);
        if (count == 0) puts("none");
        if (count == 1) printf("unique %s\n", found[0]);
        if (count == 2) printf("multiple %s %s\n", found[0], found[1]);
        fflush(stdout);
    }
}
