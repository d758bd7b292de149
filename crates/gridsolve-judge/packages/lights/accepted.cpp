// The first row's presses force all the others, so every first row is tried.

#include <iostream>
#include <vector>

// A bit for each lit cell of each row. A board without a size has ten rows of `O` and `#`.
std::vector<unsigned> read_board() {
    int side = 10;
    if (std::cin.peek() != 'O' && std::cin.peek() != '#') std::cin >> side;
    std::vector<unsigned> rows(side);
    for (unsigned& row : rows) {
        for (int col = 0; col < side; col++) {
            char cell;
            std::cin >> cell;
            row |= unsigned(cell == '1' || cell == 'O') << col;
        }
    }
    return rows;
}

int main() {
    std::vector<unsigned> rows = read_board();
    unsigned all = (1u << rows.size()) - 1;
    int fewest = -1;
    for (unsigned first = 0; first <= all; first++) {
        unsigned above = 0;
        unsigned pressed = first;
        int presses = 0;
        for (unsigned row : rows) {
            presses += __builtin_popcount(pressed);
            unsigned still_lit = (row ^ above ^ pressed ^ pressed << 1 ^ pressed >> 1) & all;
            above = pressed;
            pressed = still_lit;
        }
        if (pressed == 0 && (fewest < 0 || presses < fewest)) fewest = presses;
    }
    std::cout << fewest << "\n";
}
