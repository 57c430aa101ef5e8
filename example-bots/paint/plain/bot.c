// An ordinary program with no SDK: it reads a line of JSON each turn and writes a word. It mows the board row by row.
// arena: stack = 8KiB
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Enough for the fields before the board, and its first row, with 255 players.
static char view[16 << 10];

// Keeps the start of the next line and drops the rest, which may be megabytes of board.
static bool read_view(void) {
    static char dropped[16 << 10];
    size_t kept = 0;
    for (;;) {
        size_t room = sizeof view - 1 - kept;
        char *to = room ? view + kept : dropped;
        ssize_t got = read(STDIN_FILENO, to, room ? room : sizeof dropped);
        if (got <= 0) return false;
        if (room) view[kept += got] = '\0';
        if (to[got - 1] == '\n') return true;
    }
}

// A view starts with "me", so there is no need to search further than this.
enum { ME_SIZE = 40 };

static int number_after(const char *key) { return atoi(strstr(view, key) + strlen(key)); }

static int board_size(void) {
    int size = 1;
    for (const char *at = strstr(view, "\"board\":"); *at != ']'; at++) size += *at == ',';
    return size;
}

int main(void) {
    int size = 0;
    bool upwards = false;
    while (read_view()) {
        if (!size) size = board_size();
        view[ME_SIZE] = '\0';
        int x = number_after("\"x\":"), y = number_after("\"y\":");
        if (y == 0 || y == size - 1) upwards = y > 0;
        bool leftwards = (y % 2 == 0) == upwards;
        bool row_is_done = x == (leftwards ? 0 : size - 1);
        const char *move = row_is_done ? (upwards ? "up\n" : "down\n") : (leftwards ? "left\n" : "right\n");
        if (write(STDOUT_FILENO, move, strlen(move)) < 0) return 1;
    }
    return 0;
}
