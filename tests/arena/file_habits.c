// Tries each of a table of habits in an empty folder, and logs a line of what it saw.
// Natively the folder is the current one. In the arena it is /data, and the program goes on to play a turn of Paint.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Enough files, with long enough names, that a listing takes many calls.
enum { MANY = 600 };
#define LONG_NAME "a-name-that-is-long-enough-to-fill-a-buffer-%03d"

#define say(...) fprintf(stderr, __VA_ARGS__)

// Errors have other numbers and messages in WASI, so they are logged by name.
static void outcome(long result) {
    if (result >= 0) {
        say(" %ld", result);
        return;
    }
    switch (errno) {
    case EBADF: say(" EBADF"); break;
    case EEXIST: say(" EEXIST"); break;
    case EINVAL: say(" EINVAL"); break;
    case ENOENT: say(" ENOENT"); break;
    default: say(" error %d", errno);
    }
}

static void put(int fd, const char *text) { outcome(write(fd, text, strlen(text))); }

// Makes a file that holds `text`, and leaves it open.
static int create(const char *name, const char *text) {
    int fd = open(name, O_RDWR | O_CREAT | O_TRUNC, 0600);
    put(fd, text);
    return fd;
}

static void show_open(int fd) {
    char bytes[64];
    long len = pread(fd, bytes, sizeof bytes, 0);
    outcome(len);
    say(" \"");
    for (long i = 0; i < len; i++) say("%c", bytes[i] ? bytes[i] : '_');
    say("\"");
}

static void show(const char *name) {
    say(" %s:", name);
    int fd = open(name, O_RDONLY);
    if (fd < 0) {
        outcome(fd);
        return;
    }
    show_open(fd);
    close(fd);
}

static const char *next_file(DIR *folder) {
    struct dirent *entry;
    do entry = readdir(folder);
    while (entry && entry->d_name[0] == '.');
    return entry ? entry->d_name : NULL;
}

static int count_files(void) {
    DIR *folder = opendir(".");
    int count = 0;
    while (next_file(folder)) count++;
    closedir(folder);
    return count;
}

static int remove_all(void) {
    DIR *folder = opendir(".");
    int removed = 0;
    for (const char *name; (name = next_file(folder));) removed += unlink(name) == 0;
    closedir(folder);
    return removed;
}

static void create_many(void) {
    for (int i = 0; i < MANY; i++) {
        char name[64];
        snprintf(name, sizeof name, LONG_NAME, i);
        close(open(name, O_WRONLY | O_CREAT, 0600));
    }
}

static void rename_before_closing(void) {
    FILE *file = fopen("book.new", "w");
    fputs("openings", file);
    outcome(rename("book.new", "book"));
    outcome(fclose(file));
    show("book");
    show("book.new");
}

static void replace_a_file_that_is_open(void) {
    int old = create("book", "old");
    close(create("book.new", "new"));
    outcome(rename("book.new", "book"));
    put(old, "er");
    show_open(old);
    show("book");
    close(old);
}

static void rotate_a_log(void) {
    int first = create("log", "one");
    outcome(rename("log", "log.1"));
    int second = create("log", "two");
    outcome(rename("log.1", "log.2"));
    put(first, "!");
    show("log");
    show("log.1");
    show("log.2");
    close(first);
    close(second);
}

static void rename_to_the_same_name(void) {
    int fd = create("a", "one");
    outcome(rename("a", "a"));
    outcome(rename("absent", "a"));
    put(fd, "two");
    show("a");
    close(fd);
}

static void use_a_scratch_file(void) {
    int fd = create("scratch", "one");
    outcome(unlink("scratch"));
    put(fd, "two");
    outcome(ftruncate(fd, 8));
    show_open(fd);
    outcome(lseek(fd, 0, SEEK_END));
    outcome(count_files());
    close(fd);
    show("scratch");
}

static void reuse_the_name_of_an_unlinked_file(void) {
    int writer = create("a", "old"), reader = open("a", O_RDONLY);
    outcome(unlink("a"));
    close(create("a", "new"));
    put(writer, "er");
    close(writer);
    show_open(reader);
    show("a");
    struct stat unlinked, named;
    fstat(reader, &unlinked);
    stat("a", &named);
    say(" links %d and %d, same file %d", (int)unlinked.st_nlink, (int)named.st_nlink, unlinked.st_ino == named.st_ino);
    close(reader);
}

static void truncate_by_opening_again(void) {
    int fd = create("a", "one");
    close(open("a", O_WRONLY | O_TRUNC));
    put(fd, "two");
    show("a");
    close(fd);
}

static void use_a_descriptor_in_the_wrong_mode(void) {
    close(create("a", "kept"));
    int reader = open("a", O_RDONLY), writer = open("a", O_WRONLY);
    outcome(ftruncate(reader, 0));
    put(reader, "lost");
    show_open(writer);
    show("a");
    outcome(ftruncate(writer, 2));
    outcome(truncate("a", 3));
    show("a");
    close(reader);
    close(writer);
}

static void append_from_two_descriptors(void) {
    int plain = create("a", "1"), appending = open("a", O_WRONLY | O_APPEND);
    put(plain, "22");
    put(appending, "3");
    put(plain, "4");
    put(appending, "5");
    show("a");
    close(plain);
    close(appending);
}

static void seek_past_either_end(void) {
    int fd = create("a", "one");
    outcome(lseek(fd, -4, SEEK_END));
    outcome(lseek(fd, 2, SEEK_END));
    put(fd, "two");
    show("a");
    close(fd);
}

static void take_a_lock_file(void) {
    close(open("lock", O_WRONLY | O_CREAT | O_EXCL, 0600));
    outcome(open("lock", O_WRONLY | O_CREAT | O_EXCL, 0600));
    outcome(unlink("lock"));
    outcome(unlink("lock"));
}

static void remove_while_listing(void) {
    create_many();
    outcome(remove_all());
    outcome(count_files());
}

// Whether a listing shows the new files is unspecified, but it must show each of the others once.
static void back_up_while_listing(void) {
    create_many();
    DIR *folder = opendir(".");
    int seen = 0;
    for (const char *name; (name = next_file(folder));) {
        if (name[0] == '0') continue;
        char backup[300];
        snprintf(backup, sizeof backup, "0%s", name);
        close(open(backup, O_WRONLY | O_CREAT, 0600));
        seen++;
    }
    closedir(folder);
    outcome(seen);
    outcome(count_files());
}

static void rewind_a_listing(void) {
    create_many();
    DIR *folder = opendir(".");
    for (int i = 0; i < MANY / 2; i++) unlink(next_file(folder));
    rewinddir(folder);
    int left = 0;
    while (next_file(folder)) left++;
    closedir(folder);
    outcome(left);
}

#define HABIT(function) {#function, function}

static const struct {
    const char *name;
    void (*run)(void);
} HABITS[] = {
    HABIT(rename_before_closing),
    HABIT(replace_a_file_that_is_open),
    HABIT(rotate_a_log),
    HABIT(rename_to_the_same_name),
    HABIT(use_a_scratch_file),
    HABIT(reuse_the_name_of_an_unlinked_file),
    HABIT(truncate_by_opening_again),
    HABIT(use_a_descriptor_in_the_wrong_mode),
    HABIT(append_from_two_descriptors),
    HABIT(seek_past_either_end),
    HABIT(take_a_lock_file),
    HABIT(remove_while_listing),
    HABIT(back_up_while_listing),
    HABIT(rewind_a_listing),
};

int main(void) {
#ifdef __wasi__
    if (chdir("/data") != 0) return 1;
#endif
    for (size_t i = 0; i < sizeof HABITS / sizeof *HABITS; i++) {
        say("%s:", HABITS[i].name);
        HABITS[i].run();
        say("\n");
        remove_all();
    }
    say("done\n");
    for (int byte; (byte = getchar()) != EOF;) {
        if (byte == '\n') puts("up");
    }
}
