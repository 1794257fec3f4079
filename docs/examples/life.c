/* Reads boards of `.` and `#`, a blank line between them, and prints the generation after each.
 *
 *     cc -O2 -o my_life life.c && life check --batch -- ./my_life
 */

#define _POSIX_C_SOURCE 200809L /* for getline */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int neighbours(char **rows, int width, int height, int x, int y) {
    int count = 0;
    for (int row = y - 1; row <= y + 1; row++) {
        for (int column = x - 1; column <= x + 1; column++) {
            int inside = row >= 0 && row < height && column >= 0 && column < width;
            if (inside && (row != y || column != x)) {
                count += rows[row][column] == '#';
            }
        }
    }
    return count;
}

static void print_next(char **rows, int height) {
    int width = (int)strcspn(rows[0], "\n");
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int around = neighbours(rows, width, height, x, y);
            putchar(around == 3 || (around == 2 && rows[y][x] == '#') ? '#' : '.');
        }
        putchar('\n');
    }
    putchar('\n');
}

int main(void) {
    char **rows = NULL;
    int height = 0;
    for (ssize_t length = 0; length >= 0;) {
        char *line = NULL;
        size_t capacity = 0;
        length = getline(&line, &capacity, stdin);
        if (length > 0 && line[0] != '\n') {
            rows = realloc(rows, (height + 1) * sizeof *rows);
            if (!rows) return EXIT_FAILURE;
            rows[height++] = line;
        } else {
            free(line);
            if (height > 0) print_next(rows, height);
            while (height > 0) free(rows[--height]);
        }
    }
    free(rows);
    return EXIT_SUCCESS;
}
