// Zig's C library measures the whole string before each search in it, so that scanning a long text takes quadratic
// time. These replace its weak ones, and stop at what they find. This is compiled as C and as C++.
#ifdef __cplusplus
extern "C" {
#endif

#define SEARCH __attribute__((no_builtin))
typedef __SIZE_TYPE__ Size;

static char *find(const char *text, char wanted) {
    while (*text && *text != wanted) text++;
    return (char *)text;
}

static char *skip(const char *text, const char *set, int while_in_set) {
    while (*text && (*find(set, *text) != 0) == while_in_set) text++;
    return (char *)text;
}

SEARCH char *strchr(const char *text, int wanted) {
    char *found = find(text, (char)wanted);
    return *found == (char)wanted ? found : 0;
}

SEARCH Size strspn(const char *text, const char *set) { return skip(text, set, 1) - text; }

SEARCH Size strcspn(const char *text, const char *set) { return skip(text, set, 0) - text; }

SEARCH char *strpbrk(const char *text, const char *set) {
    char *found = skip(text, set, 0);
    return *found ? found : 0;
}

SEARCH char *strstr(const char *text, const char *wanted) {
    for (;; text++) {
        Size same = 0;
        while (wanted[same] && text[same] == wanted[same]) same++;
        if (!wanted[same]) return (char *)text;
        if (!text[same]) return 0;
    }
}

static char *next_token(char *text, const char *separators, char **rest) {
    if (!text && !(text = *rest)) return 0;
    char *start = skip(text, separators, 1), *end = skip(start, separators, 0);
    *rest = *end ? end + 1 : end;
    if (*end) *end = 0;
    return *start ? start : 0;
}

SEARCH char *strtok_r(char *text, const char *separators, char **rest) { return next_token(text, separators, rest); }

SEARCH char *strtok(char *text, const char *separators) {
    static char *rest;
    return next_token(text, separators, &rest);
}

#ifdef __cplusplus
}
#endif
