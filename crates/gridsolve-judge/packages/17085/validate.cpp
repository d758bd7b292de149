int main() {
    int rows = number(2, 15, ' ');
    int cols = number(2, 15, '\n');
    int open = 0;
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) open += one_of("#.") == '#';
        one_of("\n");
    }
    if (open < 2) refuse("at least two open cells");
    return valid_if_at_end();
}
