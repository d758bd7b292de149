int main() {
    int side = number(2, 18, '\n');
    for (int cell = 0; cell < side * side; cell++) number(0, 1, gap(cell % side, side));
    return valid_if_at_end();
}
