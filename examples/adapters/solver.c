/* cc -O2 -o solver examples/adapters/solver.c && ninefold stress --solver ./solver
 *
 * `main` speaks the protocol: keep that, and put your own solver in place of `solve`.
 * This one is an exact cover search. It passes the default mix, on which plain backtrackers stall,
 * because it learns which constraints run out of options, and starts again with those first. */

#include <stdio.h>
#include <string.h>

enum { FIRST_BUDGET = 500, MET = 100 };

/* Option 9 * cell + digit meets four constraints: its cell, and its digit in a row, column and box. */
static int meets[729][4], options[324][9];
/* `sizes` holds the options left for each constraint, and MET more once it is met. */
static int blocked[729], sizes[324], count;
static long weights[324], loops, limit;
static char cells[128], found[2][82];

static void make_tables(void) {
    int filled[324] = {0};
    for (int option = 0; option < 729; option++) {
        int row = option / 81, column = option / 9 % 9, box = row / 3 * 3 + column / 3, digit = option % 9;
        int own[4] = {option / 9, 81 + 9 * row + digit, 162 + 9 * column + digit, 243 + 9 * box + digit};
        for (int i = 0; i < 4; i++) options[meets[option][i] = own[i]][filled[own[i]]++] = option;
    }
}

/* Takes an option, or with a step of -1 takes it back. */
static void take(int option, int step) {
    for (int i = 0; i < 4; i++) {
        sizes[meets[option][i]] += step * MET;
        for (int j = 0; j < 9; j++) {
            int rival = options[meets[option][i]][j];
            blocked[rival] += step;
            for (int k = 0; k < 4 && blocked[rival] == (step > 0); k++) sizes[meets[rival][k]] -= step;
        }
    }
}

static void visit(void) {
    int best = -1;
    loops++;
    for (int own = 0; own < 324 && (best < 0 || sizes[best] > 1); own++)
        if (sizes[own] < MET && (best < 0 || sizes[own] < 2 || sizes[own] * weights[best] < sizes[best] * weights[own]))
            best = own;
    if (best < 0) {
        /* A restart may meet the first solution again. */
        if (count == 0 || memcmp(found[0], cells, 81)) memcpy(found[count++], cells, 81);
        return;
    }
    weights[best] += sizes[best] == 0;
    for (int j = 0; j < 9 && count < 2 && loops < limit; j++) {
        int option = options[best][j];
        if (blocked[option]) continue;
        cells[option / 9] = (char)('1' + option % 9);
        take(option, 1);
        visit();
        take(option, -1);
    }
}

/* Puts up to two solutions of `cells` into `found`. */
static void solve(void) {
    memset(blocked, 0, sizeof blocked);
    for (int own = 0; own < 324; own++) sizes[own] = 9, weights[own] = 1;
    count = 0, loops = 1, limit = 0;
    for (int cell = 0; cell < 81; cell++) {
        if (cells[cell] == '.') continue;
        if (blocked[9 * cell + cells[cell] - '1']) return;
        take(9 * cell + cells[cell] - '1', 1);
    }
    while (count < 2 && loops >= limit) {
        limit = 2 * loops + FIRST_BUDGET;
        visit();
    }
}

int main(void) {
    const char *words[] = {"none", "unique", "multiple"};
    make_tables();
    while (fgets(cells, sizeof cells, stdin)) {
        solve();
        printf("%s", words[count]);
        for (int i = 0; i < count; i++) printf(" %s", found[i]);
        printf(" loops=%ld\n", loops);
        fflush(stdout);
    }
}
