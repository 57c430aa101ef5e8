// An ordinary program with no SDK, on the contest's text protocol. It reads each turn's lines, and waits.
// arena: stack = 8KiB
#include <stdio.h>
#include <stdlib.h>

static char line[128];

static void read_lines(int count) {
    while (count-- > 0) {
        if (!fgets(line, sizeof line, stdin)) exit(0);
    }
}

int main(void) {
    // The base, and the number of heroes.
    read_lines(2);
    for (;;) {
        // Both players' health and mana, and the number of entities. Then a line for each.
        read_lines(3);
        read_lines(atoi(line));
        fputs("WAIT\nWAIT\nWAIT\n", stdout);
        fflush(stdout);
    }
}
