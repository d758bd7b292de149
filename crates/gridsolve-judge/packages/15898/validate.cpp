int main() {
    int ingredients = number(3, 10, '\n');
    while (ingredients--) {
        for (int cell = 0; cell < 16; cell++) number(-9, 9, gap(cell % 4, 4));
        for (int cell = 0; cell < 16; cell++) {
            one_of("RBGYW");
            one_of(std::string(1, gap(cell % 4, 4)));
        }
    }
    return valid_if_at_end();
}
