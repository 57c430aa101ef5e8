#include <stdio.h>
#include <time.h>

int main() {
    static char view[1 << 16];
    int turns = 0;
    while (fgets(view, sizeof view, stdin)) {
        puts(turns++ % 2 ? "left" : "right");
        fflush(stdout);
    }
    if (clock() > 0) fprintf(stderr, "%d turns\n", turns);
}
