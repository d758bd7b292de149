// Tries every order of three ingredients, in every turn and corner.

#include <algorithm>
#include <array>
#include <iostream>
#include <string>
#include <vector>

// An ingredient as it lies in the kiln, or the kiln itself. A colour is its weight, and white is 0.
struct Cells {
    std::array<signed char, 25> amounts{};
    std::array<signed char, 25> weights{};
};

std::vector<std::vector<Cells>> placements;

std::vector<Cells> read_placements() {
    int effects[16], weights[16];
    for (int& effect : effects) std::cin >> effect;
    for (int& weight : weights) {
        char colour;
        std::cin >> colour;
        weight = std::string("W.YG.B.R").find(colour);
    }
    std::vector<Cells> all;
    for (int turns = 0; turns < 4; turns++) {
        for (int corner : {0, 1, 5, 6}) {
            Cells placed;
            for (int cell = 0; cell < 16; cell++) {
                int turned = cell;
                for (int turn = 0; turn < turns; turn++) turned = 4 * (turned % 4) + 3 - turned / 4;
                int place = corner + 5 * (turned / 4) + turned % 4;
                placed.amounts[place] = effects[cell];
                placed.weights[place] = weights[cell];
            }
            all.push_back(placed);
        }
    }
    return all;
}

int best(const Cells& kiln, int left, unsigned used) {
    int most = 0;
    if (left == 0) {
        for (int cell = 0; cell < 25; cell++) most += kiln.amounts[cell] * kiln.weights[cell];
        return most;
    }
    for (size_t ingredient = 0; ingredient < placements.size(); ingredient++) {
        if (used >> ingredient & 1) continue;
        for (const Cells& placed : placements[ingredient]) {
            Cells next;
            for (int cell = 0; cell < 25; cell++) {
                next.amounts[cell] = std::min(9, std::max(0, kiln.amounts[cell] + placed.amounts[cell]));
                next.weights[cell] = placed.weights[cell] ? placed.weights[cell] : kiln.weights[cell];
            }
            most = std::max(most, best(next, left - 1, used | 1u << ingredient));
        }
    }
    return most;
}

int main() {
    int count;
    std::cin >> count;
    while (count--) placements.push_back(read_placements());
    std::cout << best(Cells(), 3, 0) << "\n";
}
