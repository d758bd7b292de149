int main() {
    for (int row = 0; row < 10; row++) {
        for (int col = 0; col < 10; col++) one_of("#O");
        one_of("\n");
    }
    return valid_if_at_end();
}
