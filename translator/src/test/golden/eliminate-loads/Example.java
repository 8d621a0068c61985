class Example {
    int size;
    int[] items;

    void example(int item) {
        items[size] = item;
        size++;
    }
}
