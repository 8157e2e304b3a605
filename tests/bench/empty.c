/* The least that a shell loop could start for each match. */
int main(void) {
    return 0;
}
