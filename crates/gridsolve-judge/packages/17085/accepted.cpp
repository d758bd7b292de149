// Tries every pair of crosses.

#include <algorithm>
#include <bitset>
#include <iostream>
#include <string>
#include <vector>

using Cross = std::bitset<15 * 15>;

int main() {
    int rows, cols;
    std::cin >> rows >> cols;
    std::vector<std::string> board(rows);
    for (std::string& row : board) std::cin >> row;
    auto is_open = [&](int row, int col) {
        return 0 <= row && row < rows && 0 <= col && col < cols && board[row][col] == '#';
    };

    std::vector<Cross> crosses;
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            Cross cross;
            for (int arm = 0; is_open(row - arm, col) && is_open(row + arm, col) &&
                              is_open(row, col - arm) && is_open(row, col + arm);
                 arm++) {
                for (int step : {-15, 15, -1, 1}) cross.set(15 * row + col + step * arm);
                crosses.push_back(cross);
            }
        }
    }
    size_t best = 0;
    for (const Cross& first : crosses) {
        for (const Cross& second : crosses) {
            if ((first & second).none()) best = std::max(best, first.count() * second.count());
        }
    }
    std::cout << best << "\n";
}
