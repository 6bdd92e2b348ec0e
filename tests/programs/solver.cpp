// A solver that takes arguments or reads cin, and answers in several forms. The environment
// chooses its convention and its bug.

#include <array>
#include <cstdlib>
#include <iostream>
#include <set>
#include <string>
#include <vector>

namespace {

struct Tile {
    std::vector<std::array<int, 2>> cells;
    int missing_corner;
};

std::vector<Tile> tiles;

std::string setting(const char *name) {
    const char *value = std::getenv(name);
    return value ? value : "";
}

void cover(int top, int left, int side, int row, int col) {
    if (side == 1) return;
    const int half = side / 2;
    const int taken = 2 * (row >= top + half) + (col >= left + half);
    Tile tile{{}, taken};
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        int r = top + half - 1 + quadrant / 2, c = left + half - 1 + quadrant % 2;
        if (quadrant == taken) {
            r = row;
            c = col;
        } else {
            tile.cells.push_back({r, c});
        }
        cover(top + quadrant / 2 * half, left + quadrant % 2 * half, half, r, c);
    }
    if (setting("BUG") != "at-8x8" || side != 8) tiles.push_back(tile);
}

using Grid = std::vector<std::vector<std::string>>;

std::string free_colour(const Grid &grid, const Tile &tile) {
    const int side = static_cast<int>(grid.size());
    std::set<std::string> used;
    for (const auto &cell : tile.cells) {
        for (int r = cell[0] - 1; r <= cell[0] + 1; r++) {
            for (int c = cell[1] - 1; c <= cell[1] + 1; c++) {
                if (r >= 0 && c >= 0 && r < side && c < side) used.insert(grid[r][c]);
            }
        }
    }
    std::string colour = "A";
    while (used.count(colour)) colour[0]++;
    return colour;
}

}  // namespace

int main(int count, char **words) {
    int size = 0, row = 0, col = 0;
    if (setting("ARGS") == "yes") {
        if (count != 4) {
            std::cerr << "usage: solver SIZE ROW COL\n";
            return 2;
        }
        size = std::atoi(words[1]);
        row = std::atoi(words[2]);
        col = std::atoi(words[3]);
    } else {
        std::cin >> size >> row >> col;
    }
    const int side = setting("SIZE") == "n" ? size : 1 << size;
    const int base = setting("BASE") == "0" ? 0 : 1;
    if (row < base || col < base || row - base >= side || col - base >= side) return 1;
    cover(0, 0, side, row - base, col - base);

    const std::string answer = setting("ANSWER");
    Grid grid(side, std::vector<std::string>(side, answer.empty() ? "0" : "#"));
    int number = 0;
    for (const Tile &tile : tiles) {
        std::string label = std::to_string(++number);
        if (answer == "colours") label = free_colour(grid, tile);
        if (answer == "shapes") label = std::to_string(tile.missing_corner + 1);
        if (answer == "letters") label = std::string(1, "pqrs"[3 - tile.missing_corner]);
        for (const auto &cell : tile.cells) {
            grid[cell[0]][cell[1]] = label;
            if (answer == "list") std::cout << cell[0] + base << ' ' << cell[1] + base << ' ';
        }
        if (answer == "list") std::cout << '\n';
    }
    if (answer == "list") return 0;
    for (const auto &cells : grid) {
        for (const auto &cell : cells) std::cout << cell << ' ';
        std::cout << '\n';
    }
}
