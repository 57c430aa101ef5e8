// Walks a long text with each of the library's searches, which takes too long if any of them measures it every time.
#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { WORDS = 50000 };
static char text[4 * WORDS + 1];

int main(void) {
    for (int word = 0; word < WORDS; word++) memcpy(text + 4 * word, "aab,", 4);
    // The compiler must not work the answers out.
    const char *volatile letters = "ab", *volatile marks = ";,";
    for (char *at = text; *at; at += 4) {
        assert(strchr(at, marks[1]) == at + 3 && strpbrk(at, marks) == at + 3 && strstr(at, letters) == at + 1);
        assert(strspn(at, letters) == 3 && strcspn(at, marks) == 3);
    }
    assert(!strchr(text, marks[0]) && strchr(text, marks[2]) == text + 4 * WORDS && !strpbrk(letters, marks));
    assert(!strstr(text, marks) && strstr(letters, marks + 2) == letters);
    int tokens = 0;
    for (char *token = strtok(text, marks); token; token = strtok(NULL, marks)) tokens += !strcmp(token, "aab");
    assert(tokens == WORDS && !strtok(NULL, marks));
    fputs("searched\n", stderr);
    while (getchar() != EOF) puts("wait");
}
