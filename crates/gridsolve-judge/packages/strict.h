// Reads standard input to the byte. The exit code is 42 for a valid input, and 43 for any other.

#include <cstdio>
#include <cstdlib>
#include <string>

[[noreturn]] void refuse(const std::string& expected) {
    std::fprintf(stderr, "expected %s\n", expected.c_str());
    std::exit(43);
}

char one_of(const std::string& symbols) {
    int next = std::getchar();
    if (next == EOF || symbols.find(char(next)) == std::string::npos) refuse("one of `" + symbols + "`");
    return char(next);
}

// A number in its shortest spelling, and then the character `after`.
int number(int least, int most, char after) {
    std::string word;
    int next = std::getchar();
    while (next != EOF && next != after && word.size() < 9) {
        word += char(next);
        next = std::getchar();
    }
    int value = std::atoi(word.c_str());
    if (next != after || word != std::to_string(value) || value < least || value > most) {
        refuse("a number from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return value;
}

// What follows the cell in column `col`, where the cells are set apart.
char gap(int col, int cols) { return col + 1 < cols ? ' ' : '\n'; }

int valid_if_at_end() {
    if (std::getchar() != EOF) refuse("the end");
    return 42;
}

