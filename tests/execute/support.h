/* Memory, files and child processes for the runner. */
#ifndef TESTS_EXECUTE_SUPPORT_H
#define TESTS_EXECUTE_SUPPORT_H

#include "base/vector.h"
#include "tests/execute/vulkan/device.h"

/* Lasts as long as the process. */
extern Arena *const arena;

typedef VECTOR(const char *) Words;

/* Appends the words of `text`, which white space separates. */
void split_words(Words *words, const char *text);
/* Returns what follows the prefix, or NULL if the text does not begin with it. */
const char *after(const char *text, const char *prefix);

Text read_file(const char *path);
void write_file(const char *path, const char *text);

/* Runs a program with all its output sent to the file `log`. Returns its exit status, or -1 if a signal ended it. */
int run_program(Words arguments, const char *log);

/* Finds the row of an array whose `name` is the word, or gives NULL. */
#define FIND(table, word)                                                                                              \
    ((__typeof__(&(table)[0]))find_row(table, &(table)[0].name, COUNT_OF(table), sizeof(table)[0], word))
const void *find_row(const void *rows, const char *const *first_name, size_t count, size_t row_size, const char *word);

#endif
